"""What frbe-2026 takes from the regulations of 2023, and what its unconfirmed values may not do."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.rule_files import RuleFileKind, own_files
from interclub.errors import UserError
from interclub.finance.models import EntryRow, entries_where
from interclub.league.closing.operations import decisions, seasons
from interclub.league.closing.queries import waivable
from interclub.league.disputes.operations import filing
from interclub.league.disputes.queries import on_competition
from interclub.league.fines.queries import fine_lines
from interclub.league.models.review import findings_where
from interclub.league.rescheduling import queries as rescheduling
from interclub.league.rescheduling.operations import agreements, postponements
from interclub.league.rulebooks import choose_rulebook
from interclub.league.rulings.operations import rulings
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.season_setup.operations import change_numbers
from interclub.league.season_setup.queries import numbers
from interclub.league.tasks.operations.tick import tick
from interclub.rating.formats.rating_settings import read_rating_rules
from interclub.rules.common.results import Side
from interclub.rules.league.decision import DecisionKind, barred
from interclub.rules.league.dispute import reserve_deadline
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import any_season_named, latest_season, season_named
from tests.cli.commands import SAMPLE, invoke
from tests.support.ended import NAME, add_ended, state
from tests.support.league import ASTER, SERIES, actor, brussels, enter, mail_to, match_of
from tests.support.pages import soup, text_of

NEW = choose_rulebook("frbe-2026")
DOUBTS = {"unconfirmed": ["divisions.1.unannounced"], "confirm_first": True}


def switch_on(key, season=None):
    change_numbers(SYSTEM, season or latest_season(), {key: "1"}, seen=None)


def forfeit_under(app, at, overrides):
    at("2026-09-27T19:00")
    with app.app_context():
        latest_season().overrides = overrides
        db.session.commit()
        enter("Aster 1", "1111111-")
    at("2026-10-07T12:00")
    with app.app_context():
        tick(brussels("2026-10-07T12:00"))


def fines():
    return [row.amount for row in entries_where(EntryRow.kind == EntryKind.BOARD_FORFEIT)]


def test_each_unconfirmed_value_can_be_changed_on_the_page():
    assert {one.key for one in numbers.doubted(NEW)} == set(NEW.rulebook.unconfirmed)


def test_an_unconfirmed_fine_is_charged_only_once_the_rtn_has_confirmed_or_changed_it(app, at, browser):
    forfeit_under(app, at, DOUBTS)
    with app.app_context():
        assert (fines(), list(fine_lines(latest_season())), findings_where()[0].status) == ([], [], "open")
        key = findings_where()[0].record.key
        with pytest.raises(UserError, match="unconfirmed values"):
            rulings.decide(SYSTEM, latest_season(), [key], RulingKind.UPHOLD, "Why")
        with pytest.raises(UserError, match="unconfirmed values"):
            seasons.close(SYSTEM, latest_season())
    rtn = browser("rtn")
    url = rtn.page("/desk/season").select_one("a[href$='/unconfirmed']")["href"]
    preview = soup(rtn.submit(url, {"divisions-1-unannounced": "70"}, form="#setup"))
    assert "under review, €75.00 → under review, €70.00" in text_of(preview)
    rtn.submit(url, form="#preview", page=preview)
    for moment, charged in (("2026-10-15T12:00", []), ("2026-10-16T12:00", [7000])):
        at(moment)
        with app.app_context():
            tick(brussels(moment))
            assert (fines(), verify(), latest_season().pinned.doubted) == (charged, [], ())


def test_a_season_that_was_pinned_with_only_the_marks_is_charged_as_before(app, at):
    forfeit_under(app, at, DOUBTS | {"confirm_first": False})
    with app.app_context():
        assert fines() == [7500]


def test_whoever_creates_a_season_is_led_to_its_unconfirmed_values(app, browser):
    rtn = browser("rtn")
    asked = rtn.submit("/desk/season/new?source=rulebook:frbe-2026&first=2027-09-26", form="#setup")
    assert soup(asked).select_one("[name=divisions-3-eligibility-board-order-boards_off]")["value"] == "3"
    rtn.submit(asked.request.path, {"eligibility-average-rating-not_compared": "5, 6"}, form="#setup")
    with app.app_context():
        pinned = any_season_named("2027-28").pinned
        assert (pinned.awaits_confirmation, pinned.rulebook.eligibility["average-rating"].not_compared) == (
            False,
            ({5, 6},),
        )


@pytest.mark.slow
def test_an_import_lists_the_unconfirmed_values_and_a_command_confirms_them(tmp_path):
    folder = tmp_path / "season"
    folder.mkdir()
    for file in SAMPLE.iterdir():
        (folder / file.name).write_text(file.read_text().replace("frbe-2016", "frbe-2026"))
    said = invoke("season", "import", folder, data=tmp_path).stderr
    assert "Division 1 · Prizes: 1100; 700; 400; 200" in said
    first, again = (invoke("season", "confirm", "2016-17", data=tmp_path).stdout for _time in range(2))
    assert ("Division 1 · Prizes" in first, again) == (True, "")


@pytest.mark.parametrize(("name", "last"), [("frbe-2016", date(2026, 11, 11)), ("frbe-2026", date(2026, 11, 12))])
def test_armistice_day_is_no_working_day_for_a_reserve(name, last):
    rulebook = choose_rulebook(name).rulebook
    assert reserve_deadline(rulebook, brussels("2026-11-08T14:00")).at == rulebook.end_of(last)


def test_a_complaint_is_made_within_fifteen_days_of_the_facts(league):
    switch_on("disputes.complaint_from_facts")
    ground, today = on_competition(latest_season(), ASTER), date(2026, 9, 25)
    for day, refusal in ((None, "day of the facts"), (date(2026, 9, 26), "after"), (today - timedelta(16), "is over")):
        with pytest.raises(UserError, match=refusal):
            filing.file(actor("aster-club"), replace(ground, facts_on=day), "Noise")
    assert filing.file(actor("aster-club"), replace(ground, facts_on=today - timedelta(15)), "Noise").number == 1


def test_only_the_first_team_is_postponed_for_national_duty(league):
    switch_on("preparation.duty_first_team_only")

    def ask(team):
        players = ("10101", "10102")
        return postponements.ask(actor("aster-club"), match_of(team).id, Side.HOME, players, date(2026, 9, 18), "Cup")

    with pytest.raises(UserError, match="first team"):
        ask("Aster 2")
    assert ask("Aster 1").match.home.name == "Aster 1"


def test_two_teams_of_a_club_are_asked_to_play_before_round_1(app, at, browser):
    at("2026-09-10T12:00")
    with app.app_context():
        assert rescheduling.late_derbies(latest_season()) == []
        switch_on("preparation.derbies_before_round_1")
    club = browser("aster-club")
    assert "bring this match forward" in text_of(club.page(f"/me/clubs/{ASTER}/season"))
    with app.app_context():
        (match,) = rescheduling.late_derbies(latest_season(), ASTER)
        change = agreements.propose(actor("aster-club"), match.id, Side.HOME, brussels("2026-09-20T14:00"))
        agreements.answer(actor("aster-club"), change.id, agree=True)
        assert rescheduling.late_derbies(latest_season(), ASTER) == []


def test_dropping_a_higher_team_bars_the_next_one_until_the_rtn_waives_that(league):
    earlier = add_ended()
    for team in ("Aster 1", "Birch 3"):
        decisions.decide(SYSTEM, earlier, DecisionKind.WITHDRAW, team, "Too few players")
    assert barred(state("2026-27").season.decisions, 2) == set()
    switch_on("closing.withdrawal_steps_down", earlier)
    assert barred(state("2026-27").season.decisions, 2) == {"Aster 2"}
    assert waivable(state()) == waivable(state("2026-27")) == ["Aster 2"]
    decisions.decide(SYSTEM, latest_season(), DecisionKind.WAIVE_STEP_DOWN, "Aster 2", "The hall burnt down")
    assert barred(state("2026-27").season.decisions, 2) == set()


@pytest.mark.slow
def test_a_hutton_event_separates_three_level_teams_and_can_be_corrected(app, browser):
    with app.app_context():
        switch_on("closing.hutton_play_off", add_ended(level=frozenset(SERIES["1A"][:3])))
    rtn = browser("rtn")
    url = rtn.page(f"/desk/closing/{NAME}/series/1A/play-off?team=Aster 1").select_one("a[href*=hutton]")["href"]
    rtn.submit(url, {"day": "2026-09-26", "venue": "Town hall"}, form="#order form")

    def record(*points):
        rtn.submit(url, {f"points-{n}": text for n, text in enumerate(points)} | {"reason": "Played"}, form="#result")
        with app.app_context():
            rows = season_named(NAME).series[0].standings[:3]
            return [(row.team, row.play_off_due) for row in rows]

    assert all(due for _team, due in record("3", "x", "4"))
    assert record("3", "4,5", "4½")[2] == ("Aster 1", False)
    assert record("3,5", "4", "4½") == [("Dune 1", False), ("Cedar 1", False), ("Aster 1", False)]
    with app.app_context():
        assert (verify(), any("Town hall" in mail.body for mail in mail_to("dune-club"))) == ([], True)


def test_todays_rating_numbers_are_one_click_away_and_so_are_those_of_2016(app, browser):
    for name, expected in (("rating-2026", (1400, 400)), ("rating", (1150, 350))):
        browser("rtn").submit("/rule-files/", form=f"#use-{name} form")
        with app.app_context():
            rules = read_rating_rules(own_files(RuleFileKind.RATING)["rating"])
            assert (rules.floor, rules.cap) == expected
