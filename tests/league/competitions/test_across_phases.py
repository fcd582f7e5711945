"""Division 1 of the small league plays round 1, and then a pool of all four, while division 4 plays on."""

from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.amendments.operations.seasons import delete_season
from interclub.league.competitions.operations.creating import create_second_phase
from interclub.league.matchday.operations.cards import save_card
from interclub.league.models.review import FindingRow
from interclub.league.season_folder.operations.seasons import verify
from interclub.rules.league.competition import Carry, SecondPhase
from interclub.seasons.models import season_named
from tests.league.competitions.cups import pairs, tie
from tests.support.league import actor, enter, entries, findings, titulars

SEASON, POOL = "2026-27", "2026-27-pool"
PHASE = SecondPhase(1, ((1, 4),), Carry.NONE, False, dates=(date(2026, 10, 4), date(2026, 11, 8), date(2026, 11, 15)))
#: A titular of Aster 2.
GUEST = "10109"


def start(at, rule):
    season_named(SEASON).overrides = {"eligibility": {"own": rule}}
    db.session.commit()
    at("2026-09-27T20:00")


def play_in_pool(at, aster):
    at("2026-10-04T20:00")
    _round, *teams = next(one for one in pairs(POOL) if "Aster 1" in one)
    match = tie(*teams, POOL)
    lineups = (aster if team == "Aster 1" else titulars(team) for team in teams)
    save_card(actor("rtn"), match.id, None, entries(match, "=" * 8, *lineups), len(match.cards))
    return match


def own_findings(match):
    return [one[:2] for one in findings(FindingRow.match_id == match.id) if one[2] == "own"]


@pytest.mark.parametrize(
    ("rule", "boards"),
    [
        ({"kind": "appearances", "maximum": 1}, [1, 2, 3, 4, 5, 6, 7, 8]),
        ({"kind": "appearances", "maximum": "round"}, []),
        ({"kind": "one-team", "per": "season"}, [8]),
        ({"kind": "one-team", "per": "round"}, []),
    ],
)
def test_games_of_the_first_phase_count_in_the_second(league, at, rule, boards):
    start(at, rule)
    enter("Aster 1", "=" * 8)
    enter("Aster 2", "====")
    create_second_phase(SYSTEM, SEASON, "Pool", PHASE)
    match = play_in_pool(at, [*titulars("Aster 1")[:7], GUEST])
    assert [board for team, board in own_findings(match) if team == "Aster 1"] == boards
    assert verify() == []


def test_a_game_in_a_pool_counts_as_playing_up_until_its_card_is_corrected(league, at):
    start(at, {"kind": "play-up", "locks_at": 1})
    create_second_phase(SYSTEM, SEASON, "Pool", PHASE)
    play_in_pool(at, [*titulars("Aster 1")[:7], GUEST])
    at("2026-10-11T20:00")
    match = enter("Aster 2", "====", 2)
    assert own_findings(match) == [("Aster 2", 1)]
    play_in_pool(lambda _moment: None, titulars("Aster 1"))
    assert (own_findings(match), verify()) == ([], [])


def test_a_deleted_phase_gives_the_zones_back(league, at):
    at("2026-09-27T20:00")
    enter("Aster 1", "0" * 8)
    before = season_named(SEASON).series[0].standings
    create_second_phase(SYSTEM, SEASON, "Pool", PHASE)
    assert all(row.pooled for row in season_named(SEASON).series[0].standings)
    delete_season(SYSTEM, POOL)
    assert (season_named(SEASON).series[0].standings, verify()) == (before, [])
