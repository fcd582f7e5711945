"""Play-offs, decisions, and closing a season."""

from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.models import balances
from interclub.league.closing import queries
from interclub.league.closing.operations import play_offs, seasons
from interclub.league.closing.operations.decisions import decide, reverse
from interclub.league.matchday.operations import notices
from interclub.league.matchday.operations.cards import save_card
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.reports import report
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.rules.common.results import Side
from interclub.rules.league.decision import DecisionKind as Kind
from interclub.seasons.models import season_named
from interclub.site.public.queries.bulletins import bulletin_sections
from tests.support.ended import HALL, NAME, add_ended, close, ended_season, order_title_match, play, state
from tests.support.league import ASTER, actor, entries, mail_to, titulars

SUNDAY = replace(HALL, day=date(2026, 9, 27))


@pytest.fixture
def tied(league):
    return add_ended()


@pytest.fixture
def ready(league):
    return add_ended(level=frozenset())


def fate(team, name=NAME):
    return next((one.to_division, one.reason) for one in state(name).revision.placings if one.team == team)


def subjects(name):
    return [mail.subject for mail in mail_to(name)]


def test_a_drawn_play_off_blocks_closing_until_its_lot_is_recorded(tied, at):
    match = order_title_match()
    assert (match.round, match.home.name) == (4, "Cedar 1")
    assert "Cedar 1 has White on board 1" in mail_to("aster-captain")[-1].body
    squad = tuple(titulars("Aster 1"))
    save_lineups(actor("aster-captain"), tied, ASTER, HALL.day, {"Aster 1": LineupDraft(squad, ())})
    assert match.lineup(Side.AWAY).players == squad
    at("2026-09-26T20:00")
    save_card(actor("cedar-captain"), match.id, Side.HOME, entries(match, "========"), 0)
    with pytest.raises(UserError, match="cannot be closed"):
        close()
    play_offs.draw_lot(SYSTEM, match.id, "Cedar 1", "A coin")
    with pytest.raises(ConflictError):
        play_offs.draw_lot(SYSTEM, match.id, "Aster 1", "A coin")
    close()
    assert [(one.team, one.prize) for one in state().revision.placings[:2]] == [("Cedar 1", 110000), ("Aster 1", 70000)]
    assert verify() == []


@pytest.mark.parametrize(
    ("black", "changes", "cause"),
    [
        ("Dune 1", {}, "level on match and board points"),
        ("Cedar 1", {}, "two teams"),
        ("Aster 1", {"venue": " aster  hall"}, "neutral"),
        ("Aster 1", {"venue": ""}, "neutral"),
        ("Aster 1", {"day": date(2026, 9, 13)}, "after the last round"),
        ("Aster 1", {"day": date(9999, 12, 31)}, "after the last round"),
    ],
)
def test_an_impossible_play_off_is_refused(tied, black, changes, cause):
    with pytest.raises(UserError, match=cause):
        play_offs.order(SYSTEM, tied, [play_offs.PlayOffPairing("Cedar 1", black, replace(HALL, **changes))])
    assert queries.play_offs_of(tied) == []


def test_three_level_teams_get_their_matches_together_and_on_different_days(league, at):
    row = add_ended(level=frozenset({"Aster 1", "Cedar 1", "Dune 1"}))
    pairs = [("Dune 1", "Aster 1"), ("Dune 1", "Cedar 1"), ("Cedar 1", "Aster 1")]
    with pytest.raises(UserError, match="two matches"):
        play_offs.order(SYSTEM, row, [play_offs.PlayOffPairing(*pair, HALL) for pair in pairs])
    days = (replace(HALL, day=date(2026, 9, day)) for day in (26, 27, 28))
    play_offs.order(SYSTEM, row, [play_offs.PlayOffPairing(*pair, day) for pair, day in zip(pairs, days, strict=True)])
    at("2026-09-28T20:00")
    for match in queries.play_offs_of(row):
        assert not state().preview.is_ready
        play(match, "1=======")
    assert [one.team for one in row.series[0].standings[:3]] == ["Dune 1", "Cedar 1", "Aster 1"]
    assert state().preview.is_ready


def test_a_play_off_counts_for_nothing_while_two_other_level_teams_have_theirs_to_play(league, at):
    row = add_ended(level=frozenset({"Aster 1", "Birch 1", "Cedar 1", "Dune 1"}))
    pairs = [("Aster 1", "Birch 1"), ("Cedar 1", "Dune 1")]
    play_offs.order(SYSTEM, row, [play_offs.PlayOffPairing(*pair, HALL) for pair in pairs])
    at("2026-09-26T20:00")
    play(queries.play_offs_of(row)[0], "1=======")
    assert ([one.play_off for one in row.series[0].standings], verify()) == ([0] * 4, [])
    assert [one.play_off for one in bulletin_sections(row, 4)[0].standings] == [0] * 4


def test_a_play_off_is_ordered_once_and_can_be_moved_or_cancelled_while_nothing_hangs_on_it(tied):
    match = order_title_match()
    with pytest.raises(ConflictError):
        order_title_match()
    for _ in range(2):
        play_offs.move(SYSTEM, match.id, SUNDAY)
    assert (match.first_date, len(mail_to("cedar-club"))) == (SUNDAY.day, 2)
    play_offs.cancel(SYSTEM, match.id)
    assert (queries.play_offs_of(tied), verify()) == ([], [])
    match = order_title_match()
    notices.announce(SYSTEM, match.id, Side.HOME, 8)
    with pytest.raises(UserError, match="Settle it by a ruling"):
        play_offs.cancel(SYSTEM, match.id)


def test_closing_posts_the_prizes_and_mails_each_club_once(ready):
    before = balances()[ASTER]
    close()
    with pytest.raises(ConflictError, match="closed already"):
        close()
    assert before - balances()[ASTER] == (1100 + 300 + 175) * 100
    (mail,) = mail_to("birch-club")
    assert "Birch 1: place 4; next season: division II. Relegated" in mail.body
    assert "Teams: 1 in division I, 2 in division II." in mail.body
    assert verify() == []


def test_only_the_rtn_closes_and_only_what_was_shown(ready):
    seen = fingerprint(state().revision)
    with pytest.raises(ForbiddenError):
        seasons.close(actor("aster-club"), ready, seen)
    decide(SYSTEM, ready, Kind.WITHDRAW, "Birch 3", "No players")
    with pytest.raises(ConflictError, match="changed"):
        seasons.close(SYSTEM, ready, seen)
    assert ready.closed_at is None


def test_an_archived_season_closes_without_mail_or_prizes(league):
    import_season(SYSTEM, ended_season(level=frozenset()))
    before = balances()
    close()
    assert (balances(), mail_to("aster-club"), bool(season_named(NAME).closed_at)) == (before, [], True)


def test_a_late_withdrawal_gives_a_new_revision_until_the_movements_are_final(ready):
    close()
    decide(SYSTEM, ready, Kind.WITHDRAW, "Aster 1", "The sponsor left")
    assert fate("Aster 2") == (1, "champion")
    assert state().decisions[0].revision != state().revision
    # The champion is also offered its place in the European Club Cup.
    assert (len(mail_to("aster-club")), len(mail_to("cedar-club"))) == (3, 1)
    seasons.finalise(SYSTEM, ready)
    for change in (
        lambda: decide(SYSTEM, ready, Kind.WITHDRAW, "Dune 1", "Late"),
        lambda: reverse(SYSTEM, ready, 2, "No"),
    ):
        with pytest.raises(UserError, match="are final"):
            change()
    reverse(SYSTEM, ready, 3, "Too early")
    reverse(SYSTEM, ready, 2, "A new sponsor")
    assert state().revision == state().decisions[0].revision


def test_after_reopening_only_the_difference_in_prizes_is_posted(ready):
    close()
    before = balances()[ASTER]
    with pytest.raises(UserError, match="reason"):
        seasons.reopen(SYSTEM, ready, " ")
    seasons.reopen(SYSTEM, ready, "An appeal was upheld")
    assert subjects("dune-captain")[-1] == "Season 2025-26 is reopened"
    decide(SYSTEM, ready, Kind.EARLIER_STEP_DOWN, "Aster 2", "Overlooked", seasons_ago=1)
    close()
    assert balances()[ASTER] - before == 17500


@pytest.mark.parametrize(
    ("kind", "team", "details", "cause"),
    [
        (Kind.WITHDRAW, "Nobody 1", {}, "this season's teams"),
        (Kind.CLOSE, "Aster 1", {}, "Choose a decision"),
        (Kind.STEP_DOWN, "Aster 2", {"division": 2}, "below its own"),
        (Kind.OVERRIDE, "Aster 2", {"division": 6}, "Choose the division"),
        (Kind.EARLIER_STEP_DOWN, "Aster 2", {"seasons_ago": 3}, "1 to 2"),
        (Kind.LOT, "Aster 2", {}, "No lot is due"),
        (Kind.WAIVE, "Aster 2", {}, "has no limit"),
        (Kind.STEP_DOWN, "Dune 1", {}, "reverse it first"),
    ],
)
def test_a_decision_that_cannot_hold_is_refused(ready, kind, team, details, cause):
    decide(SYSTEM, ready, Kind.WITHDRAW, "Dune 1", "Dissolved")
    with pytest.raises(UserError, match=cause):
        decide(SYSTEM, ready, kind, team, "Asked", **details)
    assert len(state().decisions) == 1


@pytest.mark.parametrize(("year", "expected"), [(2024, "barred"), (2023, "barred"), (2022, "best-eligible")])
def test_a_step_down_follows_the_teams_line_for_two_seasons(ready, year, expected):
    """Birch 3 had the line of today's Birch 2, and the seasons in between are not stored."""
    old = ended_season("old", tuple(date(year, 10, day) for day in (1, 8, 15)))
    lines = {"Birch 3": old.teams["Birch 2"].line, "Birch 2": "gone"}
    teams = {name: replace(team, line=lines.get(name, team.line)) for name, team in old.teams.items()}
    decide(SYSTEM, import_season(SYSTEM, replace(old, teams=teams)), Kind.STEP_DOWN, "Birch 3", "Asked")
    assert fate("Birch 2")[1] == expected
    moving = [row["team"] for row in report("movements", stored_season(NAME), clock.now())]
    assert ("Birch 2" in moving, "Birch 3" in moving) == (expected != "barred", expected == "barred")


def test_a_closed_season_survives_export_and_import(tied, at, tmp_path):
    match = order_title_match()
    at("2026-09-26T20:00")
    play(match, "1=======")
    decide(SYSTEM, tied, Kind.OVERRIDE, "Dune 1", '=Kept, "by the board"', division=1)
    close()
    decide(SYSTEM, tied, Kind.WITHDRAW, "Cedar 1", "Dissolved")
    reverse(SYSTEM, tied, 1, "A mistake")
    seasons.finalise(SYSTEM, tied)
    season = stored_season(NAME)
    season = replace(season, decisions=(replace(season.decisions[0], rivals=("Birch 1",)), *season.decisions[1:]))
    write_season(season, tmp_path / "folder")
    copy = import_season(SYSTEM, replace(read_season(tmp_path / "folder"), name="copy", ledger=()))
    assert (stored_season("copy").decisions, copy.closed_at) == (season.decisions, tied.closed_at)


def test_a_folder_with_impossible_decisions_is_refused_with_every_problem(tmp_path):
    write_season(ended_season(), tmp_path)
    lines = ["1,override,Nobody 1,9,", "2,step-down,Aster 1,,", "3,reverse,,,7", "4,finalise,,,", "5,close,,,"]
    rows = "".join(f"{line},2026-09-20T10:00\n" for line in lines)
    (tmp_path / "decisions.csv").write_text("number,decision,team,division,reverses,decided_at\n" + rows)
    with pytest.raises(UserError) as refusal:
        read_season(tmp_path)
    for cause in ("no team", "no division", "is needed", "can reverse", "season is open", "every team"):
        assert cause in str(refusal.value)


def test_the_database_refuses_to_alter_what_was_published(ready):
    close()
    for table in ("decision", "final_placing", "entitlement"):
        with pytest.raises(IntegrityError, match="append-only"):
            db.session.execute(text(f"DELETE FROM {table}"))
        db.session.rollback()
