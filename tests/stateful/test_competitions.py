"""A cup and a second phase go through every kind of write, in random order, while their season is corrected."""

from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from random import Random

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.league.competitions.operations import creating, ties
from interclub.league.fixtures.operations.editing import redate
from interclub.league.matchday.operations.cards import save_card
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.rulings.operations.measures import take
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.rules.league.competition import BY_HAND, Carry, CupDraw, SecondPhase
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import every_season, season_named
from tests.league.competitions.cups import CUP, add_cup, cup
from tests.support.league import entries, titulars

START = date(2026, 10, 26)


def matches(name):
    return matches_where(MatchRow.season_id == season_named(name).id)


def play(rng, name=CUP):
    match = rng.choice(matches(name))
    if not match.is_dated:
        redate(SYSTEM, match.id, match.season.rulebook.day_of(clock.now()))
    boards = match.series.rules.boards
    card = entries(match, rng.choices("10==", k=boards), *(titulars(team.name)[:boards] for team in match.teams))
    save_card(SYSTEM, match.id, None, card, len(match.cards))


def play_the_league(rng):
    play(rng, rng.choice(["2026-27", "2026-27", "2026-27-finals"]))


def decide(rng):
    tie = rng.choice(list(cup().bracket.ties))
    ties.decide(SYSTEM, CUP, tie.round, tie.number, rng.choice(BY_HAND), rng.choice([*tie.teams, *tie.teams, 0]))


def take_back(rng):
    tie = rng.choice([tie for tie in cup().bracket.ties if tie.decisions] or [cup().tie(1, 1)])
    ties.take_back(SYSTEM, CUP, tie.round, tie.number)


def swap(rng):
    number = rng.randint(1, len(cup().knockout.rounds))
    ties.swap(SYSTEM, CUP, number, *rng.sample([slot for tie in cup().knockout.rounds[number - 1] for slot in tie], 2))


def draw(rng):
    ties.draw_next_round(SYSTEM, CUP)


def put_off(rng):
    ties.set_play_by(SYSTEM, CUP, [day + timedelta(days=2) for day in cup().knockout.play_by])


def exclude(rng):
    match = rng.choice(matches(CUP))
    ruling = Ruling(0, RulingKind.EXCLUDE, clock.now(), match.round, rng.choice(match.teams).name, "It withdrew.")
    take(SYSTEM, match.id, ruling, heard=True)


WEIGHTS = {play: 14, play_the_league: 6, decide: 5, take_back: 3, swap: 2, draw: 1, put_off: 1, exclude: 1}


@pytest.mark.slow
@pytest.mark.parametrize("pairing", [CupDraw.LOTS, CupDraw.EACH_ROUND])
def test_no_result_is_lost_and_the_bracket_has_its_matches(league, at, tmp_path, pairing):
    rng, carded = Random(pairing), set()
    teams = ["Aster 1", "Birch 1", "Cedar 1", "Dune 1", "Aster 2", "Birch 2"]
    add_cup(teams=teams, play_by=[START + timedelta(weeks=4 * number) for number in (1, 2, 3)], pairing=pairing)
    creating.create_second_phase(SYSTEM, "2026-27", "Finals", SecondPhase(4, ((1, 2), (3, 4)), Carry.ALL, False))
    for day, step in enumerate(rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=40)):
        at(f"{START + timedelta(days=day)}T22:00")
        with suppress(UserError):
            step(rng)
        now = {match.id for season in every_season() for match in matches(season.name) if match.cards}
        assert carded <= now
        carded, found = now, cup()
        for own in found.bracket.rounds:
            assert max(Counter(team for tie in own for team in tie.teams if team).values(), default=1) == 1
        assert all(tie.is_decided or tie.matches or None in tie.teams for tie in found.bracket.ties)
        assert verify() == []
    assert len(carded) > 5
    for season in every_season():
        write_season(stored_season(season.name), tmp_path / season.name)
        assert read_season(tmp_path / season.name) == stored_season(season.name)
