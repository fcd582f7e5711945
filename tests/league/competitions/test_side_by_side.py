from datetime import date

import pytest
import tomli_w

from interclub.core.actor import SYSTEM
from interclub.finance.queries.ledgers import season_of
from interclub.league.amendments.operations.teams import rename_team
from interclub.league.entries.queries.allowances import previous_of
from interclub.league.loading import load_season
from interclub.league.matchday.operations.cards import save_card
from interclub.league.members.operations import clubs, players
from interclub.league.models.review import FindingRow
from interclub.league.rulebooks import choose_rulebook, installed, problems
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.rating.queries.tournaments import league_games
from interclub.rules.league.competition import CompetitionKind
from interclub.rules.league.competition_rules import derived
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.seasons.models import latest_season, season_named, teams_of
from interclub.site.privacy.operations.erasing import erase
from tests.league.competitions.cups import CUP, FIRSTS, add_cup, pairs, play, tie
from tests.support.league import ASTER, actor, entries, findings, prepare
from tests.support.pages import soup, text_of

SPAN = (date(2026, 11, 1), date(2027, 3, 1))


def test_a_cup_is_neither_the_latest_season_nor_the_one_before_the_next(league, at):
    at("2026-10-01T12:00")
    add_cup()
    found = (latest_season(), stored_season(), season_of(ASTER), previous_of(prepare()))
    assert [season.name for season in found] == ["2026-27"] * 4


def test_a_competition_follows_the_seasons_members_clubs_and_names(league):
    add_cup()
    main = season_named("2026-27")
    players.add_player(SYSTEM, main.name, 777, ASTER, players.Particulars("Late", "Lee", national_rating=1500))
    clubs.edit_club(SYSTEM, main.name, ASTER, "Aster Knights")
    rename_team(SYSTEM, main, teams_of(main)["Dune 1"].id, "Dune Rooks")
    own = load_season(season_named(CUP)).season
    assert own.players == load_season(main).season.players
    assert (own.players["777"].club_id, own.clubs[ASTER].name) == (ASTER, "Aster Knights")
    assert (1, "Aster 1", "Dune Rooks") in pairs()
    assert verify() == []


def test_a_cups_lineups_are_checked_against_the_seasons_lists(league, at):

    add_cup()
    play(at, "Aster 1", "Dune 1", "1111", "2026-10-01")
    match = tie("Aster 1", "Dune 1")
    card = entries(match, "1111", ["10101", "10102", "10103", "10121"], ["10401", "10402", "10403", "10404"])
    save_card(actor("rtn"), match.id, None, card, 1)
    assert findings(FindingRow.match_id == match.id) == [("Aster 1", 4, "unqualified")]


def test_an_erasure_reaches_the_copies(league, at):
    add_cup()
    play(at, "Aster 1", "Dune 1", "1111", "2026-10-01")
    erase(SYSTEM, "10101")
    assert "Aster01" not in repr(stored_season(CUP))
    assert verify() == []


@pytest.mark.slow
def test_a_clubs_calendar_and_the_match_day_have_the_cups_matches(app, browser, at):
    with app.app_context():
        add_cup()
        play(at, "Aster 1", "Dune 1", "1111", "2026-10-01")
    feed = browser().get(f"/calendars/clubs/{ASTER}.ics").text
    assert ("SUMMARY:Cup: Aster 1 – Dune 1" in feed, "SUMMARY:Aster 1 – Birch 1" in feed) == (True, True)
    for path in ("/match-day", f"/clubs/{ASTER}/live"):
        assert "Dune 1" in text_of(browser().page(path))
    assert "A level match is decided by: the Berlin score" in text_of(browser().page(f"/seasons/{CUP}/rules"))


@pytest.mark.parametrize(("rated", "games"), [(True, 4), (False, 0)])
def test_a_competitions_games_are_rated_only_if_it_says_so(league, at, rated, games):
    add_cup(rated=rated)
    play(at, "Aster 1", "Dune 1", "1111", "2026-10-01")
    assert len(list(league_games(date(2026, 9, 1), date(2026, 12, 1)))) == games


@pytest.mark.parametrize("name", sorted(installed()))
def test_each_built_in_rulebook_gives_a_competition_valid_rules(name):

    pinned = choose_rulebook(name)
    for division in pinned.rulebook.divisions:
        for kind, boards in zip(CompetitionKind, (6, 4, None), strict=True):
            assert problems(PinnedRulebook(tomli_w.dumps(derived(pinned, division, kind, "Own", boards)))) == []


def test_the_director_adds_and_decides_a_cup_and_everybody_sees_it(browser):
    director = browser("rtn")
    index = director.page("/desk/season").find("a", string="Cups and other competitions")["href"]
    new = director.page(index).find("a", string="Add a cup")["href"]
    values = {"teams": list(FIRSTS), "pairing": "seeded", "play_by": "2026-10-20"}
    assert "This cup has 2 rounds" in text_of(director.submit(new, values))
    desk = director.submit(new, values | {"play_by": "2026-10-20\n20/11/2026"}).request.path
    decide = director.page(desk).select_one('a[href$="/ties/1"]')["href"]
    assert "The tie is awarded to Dune 1." in text_of(director.submit(decide, {"winner": "4"}))
    assert "Birch 1 or Cedar 1" in text_of(browser().page(f"/seasons/{CUP}"))
    assert "Semi-finals" in text_of(browser().page("/"))
    assert browser().page("/clubs/102").select_one(f'a[href^="/seasons/{CUP}"]')
    assert "To be played by" in text_of(browser("birch-captain").page("/me/"))
    ties = browser().get(f"/api/v1/seasons/{CUP}/bracket").json["rounds"][0]["ties"]
    assert [(one["decided_by"], one["winner"] and one["winner"]["name"]) for one in ties] == [
        ("awarded", "Dune 1"),
        (None, None),
    ]
    assert "is taken back" in text_of(director.submit(decide))


@pytest.mark.slow
def test_the_director_adds_a_rapid_league_and_a_second_phase(browser):
    director, base = browser("rtn"), "/desk/season/2026-27/competitions"
    span = {"first_day": str(SPAN[0]), "last_day": str(SPAN[1]), "teams": list(FIRSTS)}
    draft = director.submit(director.submit(f"{base}/league", span).request.path).request.path
    director.submit(draft, form='form[action$="/publish"]')
    preview = director.submit(f"{base}/second-phase", {"pools": "1-2, 3-4", "skip_met": ""})
    assert "Pool B" in text_of(preview)

    director.submit(f"{base}/second-phase", page=soup(preview))
    home = text_of(browser().page("/"))
    assert ("Rapid league" in home, "Second phase · Pool B" in home) == (True, True)


def test_the_director_is_told_that_a_team_that_leaves_the_league_is_still_in_the_cup(app, browser):
    with app.app_context():
        add_cup()
        address = f"/desk/season/2026-27/teams/{teams_of(season_named('2026-27'))['Dune 1'].id}/withdraw"
    rtn = browser("rtn")
    shown = soup(rtn.submit(address, {"reason": "No players"}))
    assert "It still plays in: Cup." in text_of(rtn.submit(address, page=shown))
