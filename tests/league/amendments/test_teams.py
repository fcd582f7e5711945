"""Changing teams after the entries have closed."""

import pytest
from sqlalchemy import select

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.database import db
from interclub.errors import ForbiddenError, UserError
from interclub.finance.models import EntryRow, balances, entries_where
from interclub.finance.operations import statements
from interclub.finance.queries.ledgers import debts
from interclub.league.amendments.operations.stages import reopen_entries, unpublish
from interclub.league.amendments.operations.teams import add_team, move_team, rename_team, withdraw_team
from interclub.league.draw.models import draw_of
from interclub.league.draw.operations import publish, start, work
from interclub.league.entries.models import wishes_of
from interclub.league.entries.operations.wishes import add_wish
from interclub.league.loading import load_season
from interclub.league.matchday.operations import notices
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import findings_where
from interclub.league.models.tasks import published_in
from interclub.league.rulings.operations.rulings import decide, reverse
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.league.tasks.operations.tick import tick
from interclub.rating.queries.tournaments import league_games
from interclub.rules.common.results import Side
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.plan import Plan
from interclub.rules.league.rulebook import merged
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.site import Wish, WishKind
from interclub.seasons.models import Stage, any_season_named, teams_of
from tests.support.apps import new_app
from tests.support.league import ASTER, BIRCH, CEDAR, DATES, actor, enter, mail_to, match_of, player


@pytest.fixture
def running(league):
    season = any_season_named("2026-27")
    season.plan = Plan(DATES)
    db.session.commit()
    return season


@pytest.fixture
def drawn(running):
    """With lists and a draw."""
    unpublish(actor("rtn"), running)
    return running


def id_of(season, name):
    return teams_of(season)[name].id


def fee(season, division):
    return season.rulebook.divisions[division].entry_fee


def preview(change, *values, **options):
    with pytest.raises(UnconfirmedError) as shown:
        change(actor("rtn"), *values, seen="", **options)
    return shown.value.facts


def places(season):
    return {group.code: group.places for group in draw_of(season).layout}


def fixtures_of(season):
    return {(one.round, one.home.name, one.away.name) for one in matches_where(MatchRow.season_id == season.id)}


def assert_moves_house(season, tmp_path):
    assert verify() == []
    write_season(stored_season(season.name), tmp_path / "out")
    here = balances(), [row.record for row in findings_where()]
    with new_app(tmp_path / "other", quick=True) as other, other.app_context():
        import_season(SYSTEM, read_season(tmp_path / "out", []))
        assert (balances(), [row.record for row in findings_where()], verify()) == (*here, [])


def test_fixtures_that_are_taken_back_can_be_published_again_as_they_were(running):
    before = fixtures_of(running), balances()
    unpublish(actor("rtn"), running, "The wrong draw.")
    assert (running.stage, fixtures_of(running)) == (Stage.DRAW, set())
    assert "The wrong draw." in mail_to("aster-captain")[-1].body
    publish(actor("rtn"), running.name)
    assert (fixtures_of(running), balances(), verify()) == (*before, [])


def test_the_fixtures_stay_once_play_has_begun(running, at):
    at("2026-09-27T14:00")
    with pytest.raises(UserError, match="Play has begun"):
        unpublish(actor("rtn"), running)


@pytest.mark.slow
def test_a_withdrawal_shows_and_then_changes_the_fees_the_list_the_wishes_and_the_draw(drawn, tmp_path):
    add_wish(SYSTEM, drawn, ASTER, Wish(WishKind.IN_TURN, ("Aster 1", "Aster 3")))
    add_wish(SYSTEM, drawn, ASTER, Wish(WishKind.TOGETHER, ("Aster 1", "Aster 2")))
    owed, team = balances(), id_of(drawn, "Aster 2")
    shown = preview(withdraw_team, drawn, team)
    assert (balances(), len(teams_of(drawn))) == (owed, 8)
    assert shown.teams == [(ASTER, ("Aster 2", 4), None), (ASTER, ("Aster 3", 4), ("Aster 2", 4))]
    assert (shown.owed, shown.draw, len(shown.titulars)) == ({ASTER: -fee(drawn, 4)}, "adjusted", 8)

    withdraw_team(actor("rtn"), drawn, team, "Too few players.", seen=fingerprint(shown))
    assert balances() == owed | {ASTER: owed[ASTER] - fee(drawn, 4)}
    assert places(drawn)["4A"] == (None, "Aster 2", "Birch 2", "Birch 3")
    assert wishes_of(drawn) == (Wish(WishKind.IN_TURN, ("Aster 1", "Aster 2")),)
    marked = [entry.player_id for entry in current_lists(drawn.id)[ASTER] if entry.titular_of == "Aster 2"]
    assert marked == [player(ASTER, place) for place in range(9, 13)]
    assert "Aster 3 is now called Aster 2." in mail_to("aster-club")[-1].body
    publish(actor("rtn"), drawn.name)
    assert_moves_house(drawn, tmp_path)


@pytest.mark.slow
def test_a_division_that_is_overfilled_is_drawn_in_one_more_series(drawn):
    drawn.overrides = merged(drawn.overrides, {"divisions": {"1": {"series_size": 4}}})
    db.session.commit()
    add_team(actor("rtn"), drawn, CEDAR, 1)
    work(start(actor("rtn"), drawn.name, seed=1))
    publish(actor("rtn"), drawn.name)
    assert sorted(len(one.teams) for one in drawn.series if one.division == 1) == [2, 3]
    assert (drawn.stage, verify()) == (Stage.RUNNING, [])


def test_a_preview_that_is_out_of_date_confirms_nothing(drawn):
    shown = preview(withdraw_team, drawn, id_of(drawn, "Aster 2"))
    withdraw_team(actor("rtn"), drawn, id_of(drawn, "Aster 3"))
    with pytest.raises(UnconfirmedError):
        withdraw_team(actor("rtn"), drawn, id_of(drawn, "Aster 2"), seen=fingerprint(shown))


def test_a_team_that_is_added_takes_a_bye_or_else_needs_a_new_draw(drawn):
    assert preview(add_team, drawn, CEDAR, 4).draw == "lost"
    withdraw_team(actor("rtn"), drawn, id_of(drawn, "Birch 3"))
    owed = balances()[CEDAR]
    add_team(actor("rtn"), drawn, CEDAR, 4)
    assert places(drawn)["4A"] == ("Aster 2", "Aster 3", "Birch 2", "Cedar 2")
    assert balances()[CEDAR] == owed + fee(drawn, 4)
    assert list_problems(load_season(drawn).season) == []


def test_a_team_that_moves_pays_its_new_division_and_the_club_is_numbered_again(drawn):
    shown = preview(move_team, drawn, id_of(drawn, "Aster 3"), 3)
    assert shown.teams == [(ASTER, ("Aster 2", 4), ("Aster 3", 4)), (ASTER, ("Aster 3", 4), ("Aster 2", 3))]
    assert shown.warnings == ["Aster 2 is alone in division III, and has nobody to play."]
    owed = balances()[ASTER]
    move_team(actor("rtn"), drawn, id_of(drawn, "Aster 3"), 3)
    assert balances()[ASTER] == owed + fee(drawn, 3) - fee(drawn, 4)
    assert list_problems(load_season(drawn).season) == []
    move_team(actor("rtn"), drawn, id_of(drawn, "Aster 2"), 4)
    assert ([series.code for series in drawn.series], balances()[ASTER]) == (["1A", "4A"], owed)


def test_a_fee_stays_overdue_when_its_team_is_renamed(drawn, at):
    add_team(actor("rtn"), drawn, CEDAR, 4)
    statements.set_payee(actor("treasurer"), "The federation", "BE68539007547034", 1)
    statements.issue(actor("treasurer"), CEDAR)
    at("2026-09-26T10:00")
    before = debts(DATES[1])
    rename_team(actor("rtn"), drawn, id_of(drawn, "Cedar 2"), "Cedar Juniors")
    assert debts(DATES[1]) == before != {}


@pytest.mark.parametrize("name", ["", "  ", "aster  1", "Aster 2", "x" * 200])
def test_a_name_must_be_new_and_nobody_elses(drawn, name):
    with pytest.raises(UserError):
        rename_team(actor("rtn"), drawn, id_of(drawn, "Aster 2"), name)


def test_only_the_rtn_changes_teams(drawn):
    with pytest.raises(ForbiddenError):
        withdraw_team(actor("aster-club"), drawn, id_of(drawn, "Aster 2"))
    with pytest.raises(ForbiddenError):
        reopen_entries(actor("aster-club"), drawn)


@pytest.mark.slow
def test_a_published_team_is_renamed_everywhere_and_no_ruling_or_rated_game_changes(running, at, tmp_path):
    at("2026-09-27T19:00")
    enter("Aster 2", "1111", home=[player(ASTER, place) for place in (9, 10, 11, 13)])
    enter("Aster 3", "11-1", home=[player(ASTER, place) for place in (14, 15, 16, 17)])
    found = next(row.record for row in findings_where() if row.record.evidence.get("team") == "Aster 3")
    decide(actor("rtn"), running, [found.key], RulingKind.UPHOLD, "A titular of another team.", 1234)
    at("2026-10-10T12:00")
    tick(clock.now())

    def unchanged():
        verdicts = [(row.id, row.status, row.fine, row.ruling, row.record.fingerprint) for row in findings_where()]
        return verdicts, balances(), list(league_games(DATES[0], DATES[2]))

    before = unchanged()
    assert preview(rename_team, running, id_of(running, "Aster 3"), "Aster Rooks").effects.is_empty
    rename_team(actor("rtn"), running, id_of(running, "Aster 3"), "Aster Rooks")
    mails = len(mail_to("aster-captain"))
    tick(clock.now())
    assert (unchanged(), len(mail_to("aster-captain"))) == (before, mails)
    tables = [table.content for series in running.series for table in published_in(series.id)]
    ledger = [row.record.team for row in entries_where(EntryRow.season_id == running.id) if row.round]
    stored = repr((tables, ledger, current_lists(running.id), [one.standings for one in running.series]))
    assert "Aster Rooks" in repr(tables)
    assert "Aster 3" not in stored
    assert_moves_house(running, tmp_path)
    with pytest.raises(UserError, match="was published as"):
        add_team(actor("rtn"), running, ASTER, ("4A", 1), "Aster 3")


def test_a_published_team_withdraws_by_a_ruling_that_can_be_reversed(running, at):
    at("2026-09-27T19:00")
    team, owed = teams_of(running)["Birch 3"], balances()
    assert preview(withdraw_team, running, team.id, "The club asked.").out_from == 2
    withdraw_team(actor("rtn"), running, team.id, "The club asked.")
    enter("Aster 2", "1111")
    assert (team.excluded_in, balances()) == (2, owed)
    reverse(actor("rtn"), running, 1, "It plays after all.")
    assert (team.excluded_in, verify()) == (None, [])


@pytest.mark.slow
def test_a_late_team_takes_a_byes_place_and_nobody_is_late_for_a_round_that_is_past(drawn, at, tmp_path):
    withdraw_team(actor("rtn"), drawn, id_of(drawn, "Birch 3"))
    publish(actor("rtn"), drawn.name)
    at("2026-09-29T12:00")
    with pytest.raises(UserError, match="not free"):
        add_team(actor("rtn"), drawn, CEDAR, ("4A", 1))
    shown = preview(add_team, drawn, CEDAR, ("4A", 4))
    assert [(one.round, one.overdue) for one in shown.matches] == [(1, True), (2, False), (3, False)]
    assert shown.owed == {CEDAR: fee(drawn, 4)}
    add_team(actor("rtn"), drawn, CEDAR, ("4A", 4), seen=fingerprint(shown))
    assert (1, "Aster 2", "Cedar 2") in fixtures_of(drawn)
    assert not [row for row in findings_where() if "Cedar 2" in (row.match.home.name, row.match.away.name)]
    assert "Cedar 2" in mail_to("birch-captain")[-1].body
    assert_moves_house(drawn, tmp_path)


def test_reopening_teams_that_came_without_entries_takes_all_their_fees_back(drawn):
    assert len(preview(reopen_entries, drawn).teams) == 8
    reopen_entries(actor("rtn"), drawn)
    assert (drawn.stage, teams_of(drawn), drawn.series, set(balances().values())) == (Stage.ENTRIES, {}, [], {0})


def test_every_opponent_hears_of_a_withdrawal_and_of_the_teams_return(running):
    team = teams_of(running)["Cedar 1"]
    withdraw_team(actor("rtn"), running, team.id, "The club asked.")
    reverse(actor("rtn"), running, 1, "It plays after all.")
    for club in ("aster", "birch", "dune"):
        news = [mail for mail in mail_to(f"{club}-captain") if "the competition" in mail.subject]
        assert [mail.subject for mail in news] == [
            "Cedar 1 is out of the competition",
            "Cedar 1 is back in the competition",
        ]
        assert all(f"{club.title()} 1" in mail.body for mail in news)


def test_until_its_series_starts_a_published_team_can_free_its_place_for_another(running, at, tmp_path):
    team, owed, fixtures = id_of(running, "Birch 3"), balances(), fixtures_of(running)
    notices.announce(actor("birch-captain"), match_of("Aster 2").id, Side.AWAY, None)
    shown = preview(withdraw_team, running, team, vacate=True)
    assert (shown.owed, len(shown.dropped)) == ({BIRCH: -fee(running, 4)}, 3)
    withdraw_team(actor("rtn"), running, team, vacate=True, seen=fingerprint(shown))
    assert "Aster 2 – Birch 3" in mail_to("aster-captain")[-1].body
    assert (fixtures_of(running), verify()) == ({one for one in fixtures if "Birch 3" not in one}, [])
    add_team(actor("rtn"), running, CEDAR, ("4A", 4))
    assert (1, "Aster 2", "Cedar 2") in fixtures_of(running)
    assert balances() == owed | {BIRCH: owed[BIRCH] - fee(running, 4), CEDAR: owed[CEDAR] + fee(running, 4)}
    at("2026-09-27T14:00")
    with pytest.raises(UserError, match="no longer give up"):
        withdraw_team(actor("rtn"), running, id_of(running, "Cedar 2"), vacate=True)


@pytest.mark.slow
def test_a_season_with_a_freed_place_moves_house(running, tmp_path):
    withdraw_team(actor("rtn"), running, id_of(running, "Birch 3"), vacate=True)
    assert_moves_house(running, tmp_path)


def test_removing_a_team_changes_no_line_of_the_ledger(drawn):
    def lines():
        return db.session.execute(select(EntryRow.__table__).order_by(EntryRow.id)).all()

    before = lines()
    withdraw_team(actor("rtn"), drawn, id_of(drawn, "Birch 3"))
    assert lines()[:-1] == before
