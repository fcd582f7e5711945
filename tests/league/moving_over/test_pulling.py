"""A rehearsal: pulled, pulled again, ruled on, and without any effect outside itself."""

from datetime import date

import pytest
from sqlalchemy import func, select
from werkzeug import Response

from interclub.core import clock, tasks
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import AuditEntry, Mail
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.finance.models import entries_where
from interclub.finance.operations import ledger
from interclub.league.amendments.operations.seasons import delete_season
from interclub.league.fines.queries import fine_lines
from interclub.league.matchday.operations.cards import save_card
from interclub.league.models.review import findings_where, rulings_of
from interclub.league.moving_over.operations import pulling
from interclub.league.reports import report
from interclub.league.rulings.operations import rulings
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season
from interclub.league.tasks.operations.tick import tick
from interclub.people.models.people import Person
from interclub.people.queries.standing import standings
from interclub.rating.queries.reports import ReportKind, rating_report
from interclub.rating.queries.tournaments import league_games
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.mail import season_mail
from interclub.seasons.models import every_season, latest_season, season_named
from tests.support.league import ASTER, BIRCH, DUNE, actor, enter, entries, match_of
from tests.support.pages import soup
from tests.support.source import differences, pull, take_over


def count(model):
    return db.session.scalar(select(func.count()).select_from(model))


def uphold(code):
    keys = [row.record.key for row in findings_where() if row.code == code]
    rulings.decide(actor("rtn"), season_named("2026-27"), keys, RulingKind.UPHOLD, "So it is.")


def test_a_second_pull_changes_nothing_and_a_failed_one_stores_nothing(bare, source):
    source.faults = {"/venue/101": [Response("", 403)]}
    with pytest.raises(UserError, match="/venue/101"):
        pull(source)
    assert every_season() == []
    source.play("Aster 2", "1+=0", home=["10109", "10110", "777", "0"], signhome_ts="2026-09-27T17:00:00")[0][
        "overruled"
    ] = "0-1"
    source.play("Aster 2", "....", 2)
    source.open_rounds = 2
    pull(source)
    before = (stored_season(), count(AuditEntry))
    assert pull(source) == []
    assert (stored_season(), count(AuditEntry)) == before


@pytest.mark.slow
def test_a_pull_applies_the_differences_as_revisions_and_lists_them(bare, source, at, tmp_path):
    source.open_rounds = 1
    source.play("Aster 1", "11==1010")[0]["overruled"] = "0-1 FF"
    pull(source)
    at("2026-10-19T09:00")
    source.open_rounds, source.dates[1] = 2, date(2026, 10, 18)
    source.play("Aster 1", "11==1010")
    source.play("Aster 2", "10=0")[3]["overruled"] = "1-0"
    source.match("Aster 3", 1)[0].clear()
    source.match("Cedar 1", 1)[0]["signhome_ts"] = "2026-09-27T17:00:00"
    source.play("Aster 3", "1111", 2)
    source.players[ASTER][19:] = [source.player(ASTER, 22)]
    source.players[BIRCH][0] |= {"assignedrating": 2250}
    source.venues.clear()
    assert pull(source) == [
        "Round 2 of 1A, 4A: Sun 11 Oct 2026 → Sun 18 Oct 2026",
        "Players added or changed: 10122",
        "Added to the list of Aster: 10122",
        "Taken off the list of Aster: 10120",
        "Changed on the list of Birch: 10201",
        "Venues of Aster changed",
        "Round 1, Aster 2 – Birch 3: card changed on board 2",
        "Round 1, Aster 3 – Birch 2: card removed",
        "Round 1, Cedar 1 – Dune 1: signed",
        "Round 2, Aster 2 – Aster 3: new card",
        "Round 1, Aster 1: withdrawn at the source: Board 1 scores 0–1 F",
        "Round 1, Birch 3: new at the source: Board 4 scores 1–0",
    ]
    assert (len(match_of("Aster 2").cards), match_of("Aster 3").outcome) == (2, None)
    assert {cause for causes in differences().values() for cause in causes} <= {"tie-break"}
    assert pull(source) == []
    write_season(stored_season(), tmp_path / "out")
    folder = read_season(tmp_path / "out")
    assert (folder, folder.rehearsal) == (stored_season(), True)
    import_season(SYSTEM, folder, replace_rehearsal=True)
    assert pull(source) == []


@pytest.mark.slow
def test_what_the_rtn_does_here_outlasts_a_pull_and_explains_each_difference(bare, source):
    source.play("Aster 2", "11=0", home=["10101", "10110", "10111", "10112"])
    source.play("Cedar 1", "1111000=")[0]["overruled"] = "0-1"
    pull(source)
    assert "ruling" not in str(differences())
    uphold("titular")
    rulings.reverse(actor("rtn"), season_named("2026-27"), 1, "It was fine.")
    match = match_of("Aster 3")
    save_card(actor("rtn"), match.id, None, entries(match, "1111"), 1)
    assert pull(source) == []
    found = differences()
    assert [found[team] for team in ("Aster 2", "Birch 3", "Cedar 1", "Aster 3")] == [["ruling"]] * 3 + [["card"]]
    source.play("Aster 3", "0000")
    assert pull(source) == ["Round 1, Aster 3 – Birch 2: card changed on board 1, 2, 3, 4"]
    tables = source.standings()
    tables[0]["teams"][0]["matchpoints"] += 2
    source.faults = {"/icstandings": [tables]}
    pull(source)
    assert differences()["Aster 1"] == ["source-total"]
    assert (count(Mail), entries_where()) == (0, [])
    delete_season(actor("rtn"), "2026-27")
    assert (every_season(), count(Person)) == ([], 0)


@pytest.mark.slow
def test_a_team_that_is_renamed_or_removed_keeps_the_history_of_the_rest(bare, source):
    source.play("Aster 2", "11=0", home=["10101", "10110", "10111", "10112"])
    source.play("Cedar 1", "1111000=")[0]["overruled"] = "0-1"
    pull(source)
    uphold("titular")
    source.play("Aster 1", "00000000")
    pull(source)
    rows = (season_named("2026-27").id, match_of("Aster 1").id, match_of("Aster 2").id)
    source.groups["1A"][2], source.groups["4A"][0] = None, "Aster Juniors 2"
    for player in source.players[ASTER]:
        player["titular"] = player["titular"] and player["titular"].replace("Aster 2", "Aster Juniors 2")
    assert pull(source) == [
        "Team changed: Aster 2 (4A/1) → Aster Juniors 2 (4A/1)",
        "Team removed: Dune 1 (1A/3)",
        "Taken off the list of Dune: " + ", ".join(str(10401 + place) for place in range(20)),
        "Round 1, Cedar 1: gone with its team or match: Board 1 scores 0–1",
    ]
    assert [(one.team.name, one.reason) for one in rulings_of(season_named("2026-27"))] == [
        ("Aster Juniors 2", "So it is.")
    ]
    assert len(match_of("Aster 1").cards) == 2
    assert (season_named("2026-27").id, match_of("Aster 1").id, match_of("Aster Juniors 2").id) == rows
    assert pull(source) == []
    source.groups["4B"], source.groups["4A"][2] = ["Birch 2", "Cedar 2", "Dune 2", None], None
    source.players[DUNE] = [source.player(DUNE, place) for place in range(1, 21)]
    source.play("Cedar 2", "1110", home=["10309", "10310", "10311", "10312"], away=["10401", "10402", "10403", "10404"])
    assert "Team changed: Birch 2 (4A/3) → Birch 2 (4B/1)" in pull(source)
    assert {"Birch 2", "Cedar 2"}.isdisjoint(differences())
    del source.groups["4B"]
    assert "Team removed: Cedar 2 (4B/2)" in pull(source)
    assert ([one.code for one in season_named("2026-27").series], match_of("Aster 1").id) == (["1A", "4A"], rows[1])


@pytest.mark.slow
def test_pairings_that_fit_no_berger_table_become_a_list_of_fixtures(bare, source, at, tmp_path):
    source.groups["4A"][2], source.open_rounds = None, 1
    source.play("Aster 2", "xxxx")
    pull(source)
    at("2026-10-12T09:00")
    source.tables["4A"], source.open_rounds = [[(1, 4), (2, 3)], [(4, 2), (1, 3)]], 2
    source.play("Birch 3", "1110", 2)
    pull(source)
    assert pull(source) == []
    assert {cause for causes in differences().values() for cause in causes} <= {"tie-break"}
    take_over(2, dates={date(2026, 10, 25): date(2026, 11, 8)})
    season = stored_season()
    assert [(one.round, one.teams, one.first_date.day) for one in season.matches if "Aster 3" in one.teams] == [
        (2, ("Birch 3", "Aster 3"), 11),
        (3, ("Aster 2", "Aster 3"), 8),
    ]
    write_season(season, tmp_path / "out")
    assert read_season(tmp_path / "out") == season


def test_a_rehearsal_bears_on_nothing_outside_itself(bare, source, at):
    source.play("Aster 2", "11=-")
    pull(source)
    for moment in ("2026-10-10T20:00", "2026-10-12T21:00"):
        at(moment)
        assert not tick(clock.now()).failing
    with pytest.raises(ForbiddenError, match="rehearsal"):
        enter("Aster 2", "1111", 2)
    with pytest.raises(UserError, match="rehearsal"):
        ledger.enter(actor("treasurer"), ASTER, EntryKind.CHARGE, 100, "Coffee")
    with pytest.raises(UserError, match="rehearsal"):
        rating_report("2026-27", ReportKind.NATIONAL, 1)
    assert [(row.code, row.status) for row in findings_where()] == [("board-forfeit", "upheld")]
    season, readers = season_named("2026-27"), users_with([Role.RTN])
    with writing(SYSTEM) as write:
        season_mail(write, season, readers, "list-added", club="Aster")
        write.housekeeping()
    assert (count(Mail), entries_where(), stored_season().published) == (0, [], ())
    assert (list(fine_lines(season)), report("fines", stored_season(), clock.now())) == ([], [])
    assert report("fines", stored_season(), clock.now(), assume_upheld=True)
    assert list(league_games(date(2026, 9, 1), date(2027, 1, 1))) == []
    assert not standings(date(2026, 10, 12))["10101"].registered


def test_a_season_that_is_played_here_is_neither_pulled_into_nor_replaced(league, source):
    with pytest.raises(UserError, match="is no rehearsal"):
        pull(source)
    source.players[ASTER][0] |= {"last_name": "Other", "natrating": 1000}
    pull(source, "copy")
    assert (latest_season().name, db.session.get(Person, "10101").last_name) == ("2026-27", "Aster01")
    assert standings(date(2026, 9, 28))["10101"].national_rating == 2180
    with pytest.raises(UserError, match="exists already"):
        import_season(SYSTEM, stored_season("2026-27"), replace_rehearsal=True)


def test_the_desk_opens_on_the_season_that_is_played_here_and_not_on_its_rehearsal(app, browser, source, at):
    with app.app_context():
        pull(source, "copy")
    at("2026-09-28T09:00")
    rtn = browser("rtn")
    for query, shown in (({}, "2026-27"), ({"season": "copy"}, "copy")):
        assert soup(rtn.get("/desk/", query_string=query)).select_one("#filter [name=season]")["value"] == shown


def test_the_scheduler_pulls_at_its_interval_and_keeps_the_cause_of_a_failure(bare, source, at):
    def turn(moment):
        at(moment)
        source.asked.clear()
        tick(clock.now(), pulling.due_pulls(clock.now()))
        return bool(source.asked), tasks.failure("pull:2026-27", clock.now())

    pull(source)
    assert turn("2026-09-29T09:00") == (False, None)
    pulling.schedule(actor("rtn"), "2026-27", 168)
    with pytest.raises(UserError, match="1 to 168 hours"):
        pulling.schedule(actor("rtn"), "2026-27", 169)
    pulling.schedule(actor("rtn"), "2026-27", 24)
    source.faults = {"/icclub": [Response("", 404)]}
    assert "/icclub: the answer has status 404" in turn("2026-09-29T09:01")[1]
    assert not turn("2026-09-29T12:00")[0]
    source.play("Aster 2", "0000")
    assert (turn("2026-09-30T09:01"), len(match_of("Aster 2").cards)) == ((True, None), 2)
