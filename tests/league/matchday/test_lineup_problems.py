"""A saved lineup is checked again whenever something that it rests on changes."""

from datetime import date

import pytest

from interclub.core import clock
from interclub.league.availability.models import answers_where
from interclub.league.availability.operations import AvailabilityMark, fill_in
from interclub.league.matchday.operations import lineups, notices
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.matchday.queries.problems import saved_lineups
from interclub.league.models.lists import DraftLine
from interclub.league.rescheduling.operations import agreements
from interclub.league.strength_lists.operations import filing
from interclub.league.strength_lists.queries import editing
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season
from tests.support.bars import add_period, suspension
from tests.support.league import ASTER, BIRCH, DATES, actor, brussels, enter, mail_to, match_of, player, titulars
from tests.support.pages import soup, text_of

LINEUPS = "/seasons/2026-27/clubs/101/lineups/2026-09-27"


def save(team, *places, round_number=1, shown=None):
    players = tuple(place and player(ASTER, place) for place in places)
    draft = {team: LineupDraft(players, tuple(shown or titulars(team)))}
    lineups.save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[round_number - 1], draft, None)


def say(place, available, day=DATES[0]):
    season, who = latest_season(), player(ASTER, place)
    given = answers_where(season.id, ASTER, day=day).get((day, who))
    mark = AvailabilityMark(available, given.revision if given else 0)
    fill_in(actor("aster-captain"), season, ASTER, day, {who: mark})


def warnings(name="aster-captain"):
    assert not tick(clock.now()).failing
    return [mail for mail in mail_to(name) if mail.subject.startswith("Check the lineup")]


def a_player_says_no(at):
    save("Aster 2", 9, 10, 11, 12)
    yield
    say(10, False)
    yield "Board 2: Aster10 has answered that they cannot play."


def our_forfeit_is_withdrawn(at):
    notice = (actor("aster-captain"), match_of("Aster 2", 2).id, side_of("Aster 2", 2), 4)
    notices.announce(*notice)
    save("Aster 2", 9, 10, 11, 17, round_number=2)
    save("Aster 1", 1, 2, 3, 4, 5, 6, 7, 17, round_number=2)
    yield
    notices.withdraw(*notice)
    yield "Board 4: Aster17"


def their_forfeit_is_withdrawn(at):
    notice = (actor("dune-captain"), match_of("Dune 1", 3).id, side_of("Dune 1", 3), 8)
    assert match_of("Aster 1", 3) is match_of("Dune 1", 3)
    notices.announce(*notice)
    save("Aster 1", 1, 2, 3, 4, 5, 6, 7, None, round_number=3)
    yield
    notices.withdraw(*notice)
    yield "Board 8 is empty."


def a_higher_team_takes_a_player(at):
    save("Aster 3", 13, 14, 15, 17)
    yield
    save("Aster 2", 9, 10, 11, 17)
    yield "Board 4: Aster17"


def a_card_binds_a_reserve(at):
    save("Aster 3", 13, 14, 15, 17, round_number=2)
    yield
    at("2026-09-27T19:00")
    enter("Aster 2", "1111", home=[player(ASTER, place) for place in (9, 10, 11, 17)])
    yield "Board 4: Aster17"


def a_player_is_suspended(at):
    save("Aster 2", 9, 10, 11, 12)
    yield
    add_period(actor("rtn"), "2026-27", player(ASTER, 11), suspension("2026-09-26", "2026-12-01"))
    yield "Board 3: Aster11"


def a_player_is_taken_off_the_list(at):
    save("Aster 3", 13, 14, 15, 20)
    yield
    take_off(player(ASTER, 20))
    yield "Board 4: Aster20"


def the_match_moves_to_a_day_that_a_player_has_declined(at):
    def bring_forward(team):
        side = side_of(team, 3)
        change = agreements.propose(actor("rtn"), match_of(team, 3).id, side, brussels("2026-10-24T14:00"))
        agreements.answer(actor("rtn"), change.id, agree=True)

    bring_forward("Aster 1")
    say(10, False, date(2026, 10, 24))
    save("Aster 2", 9, 10, 11, 12, round_number=3)
    yield
    bring_forward("Aster 2")
    yield "Board 2: Aster10 has answered that they cannot play."


def side_of(team, round_number):
    return Side.HOME if match_of(team, round_number).home.name == team else Side.AWAY


def take_off(who):
    club_list = ClubList(latest_season(), ASTER)
    lines = editing.starting_lines(club_list, from_draft=False)
    lines = [DraftLine(who, line.rating, listed=False) if line.player_id == who else line for line in lines]
    filing.correct(actor("rtn"), latest_season(), ASTER, lines, club_list.state.version, club_error=False)


@pytest.mark.parametrize(
    "story",
    [
        a_player_says_no,
        our_forfeit_is_withdrawn,
        their_forfeit_is_withdrawn,
        a_higher_team_takes_a_player,
        a_card_binds_a_reserve,
        a_player_is_suspended,
        a_player_is_taken_off_the_list,
        the_match_moves_to_a_day_that_a_player_has_declined,
    ],
)
def test_a_lineup_that_goes_bad_is_on_the_home_page_and_in_one_mail(app, browser, at, story):
    with app.app_context():
        steps = story(at)
        next(steps)
        assert warnings() == []
        sentence = next(steps)
        (mail,) = warnings()
        assert sentence in mail.body
        assert "/clubs/101/lineups/" in mail.body
        say(19, True, DATES[1])
        assert (len(warnings()), warnings("birch-captain")) == (1, [])
    due = text_of(browser("aster-captain").page("/me/").select_one("#due"))
    assert sentence in due
    assert "Fix the lineup" in due


@pytest.mark.slow
def test_only_a_new_problem_is_mailed_and_one_that_comes_back_is_new(league):
    say(9, False)
    save("Aster 2", 9, 10, 12, 11)
    assert warnings() == []
    counts = []
    for place, available in ((10, False), (9, True), (10, True), (10, False)):
        say(place, available)
        counts.append(len(warnings()))
    assert counts == [1, 1, 1, 2]


def test_nobody_is_warned_once_the_match_has_started(league, at):
    save("Aster 2", 9, 10, 11, 12)
    say(10, False)
    at("2026-09-27T14:00")
    assert warnings() == []


def test_nothing_is_green_beside_a_problem(app, browser):
    with app.app_context():
        save("Aster 2", 9, 10, 11, 12)
        save("Aster 3", 13, None, None, None)
        say(10, False)
    captain = browser("aster-captain")
    first, declined, forfeits = captain.page(LINEUPS).select("section[id^=team]")
    assert "the team forfeits" in text_of(forfeits)
    assert [bool(team.select(".good")) for team in (first, declined, forfeits)] == [True, False, False]
    home = text_of(captain.page("/me/"))
    assert (home.count("lineup has a problem"), home.count("lineup saved")) == (2, 0)


def test_picks_that_are_not_saved_do_not_stand_under_saved(app, browser):
    with app.app_context():
        save("Aster 2", 9, 10, 11, 12)
        team = match_of("Aster 2").home_id
    captain = browser("aster-captain")
    assert text_of(captain.page(LINEUPS).select_one(f"#team{team} [data-when]:not([hidden])")).startswith("saved")
    checked = soup(captain.submit(LINEUPS, {f"team{team}-4": "10117", "check": "1"}))
    assert text_of(checked.select_one(f"#team{team} [data-when]:not([hidden])")) == "changes not saved"


def test_a_player_who_has_left_the_list_stays_in_the_select(app, browser):
    with app.app_context():
        save("Aster 3", 13, 14, 15, 20)
        take_off(player(ASTER, 20))
    picked = browser("aster-captain").page(LINEUPS).select("option[selected]")
    assert picked[-1].text == "Ann Aster20 (not listed)"


def test_the_rtns_correction_of_a_list_says_what_has_changed(app, browser, at):
    at("2026-09-28T10:00")
    address, rtn = "/me/clubs/101/lists/2026-27", browser("rtn")
    typed = {"rating-10118": "1870", "listed-10120": None, "blame": "other", "action": "file"}
    preview = rtn.submit(address, typed, form="form:has([name=players])")
    done = rtn.submit(address, {"action": "file"}, form="form:has([name=players])", page=soup(preview))
    with app.app_context():
        mail = mail_to("aster-club")[-1].body
    for text in (text_of(soup(preview).select_one("#effect")), text_of(done), mail):
        assert "Ann Aster18: rated 1870 instead of 1840; place 17 instead of 18" in text
        assert "Ann Aster20: taken off the list" in text
        assert "Ann Aster17:" not in text


def test_without_javascript_the_forfeit_link_leaves_the_picks_open(browser):
    links = browser("aster-captain").page(LINEUPS).select('a[href$="/forfeits"]')
    assert {link.get("target") for link in links} == {"_blank"}


def test_saving_a_lineup_with_a_player_who_cannot_play_says_so_beside_saved(app, browser):
    with app.app_context():
        say(10, False)
    page = browser("aster-captain").submit(LINEUPS)
    assert "Look at the warnings for Aster 2." in text_of(page)


def test_each_club_is_rechecked_on_its_own_part_of_the_season(league):
    save("Aster 2", 1, 10, 11, 12)
    draft = {"Birch 1": LineupDraft(tuple(titulars("Birch 1")), ())}
    lineups.save_lineups(actor("birch-captain"), latest_season(), BIRCH, DATES[0], draft, None)
    together = saved_lineups(latest_season(), clock.now())
    assert [(one.screen.club_id, bool(one.problems)) for one in together] == [(ASTER, True), (BIRCH, False)]
    for lineup in together:
        club, season = lineup.screen.club_id, lineup.screen.season
        assert all(club in {season.teams[team].club_id for team in match.teams} for match in season.matches)
        assert set(season.lists) == {club}
        assert len(season.players) <= len(season.list_of(club)) + 8
        assert [one.problems for one in saved_lineups(latest_season(), clock.now(), club)] == [lineup.problems]
