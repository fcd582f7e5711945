"""Reassessing only what a write can touch gives what judging the whole season gives."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from interclub import clock
from interclub.errors import UserError
from interclub.rules.common.results import SIDES
from interclub.services import cards, notices, seasons
from interclub.services.tick import tick
from interclub.store.matches import matches_where
from tests.league import CLUBS, actor, brussels, entries, findings, player, titulars


def some_lineup(rng, team):
    """Mostly legal; now and then with anybody at all, of any club."""
    players = titulars(team.name)
    while rng.random() < 0.5:
        club = team.club_id if rng.random() < 0.8 else rng.choice(list(CLUBS))
        players[rng.randrange(len(players))] = player(club, rng.randint(1, 21))
    return players


def save(rng, match):
    results = rng.choices(rng.choice(["10=", "10=+-x", "10=.", "--1"]), k=match.series.rules.boards)
    boards = entries(match, results, *(some_lineup(rng, team) for team in match.teams))
    cards.save_card(actor("rtn"), match.id, rng.choice([*SIDES, None]), boards, len(match.cards))


def sign(rng, match):
    cards.sign_card(actor("rtn"), match.id, rng.choice(SIDES), len(match.cards))


def announce(rng, match):
    rng.choice([notices.announce, notices.withdraw])(actor("rtn"), match.id, rng.choice(SIDES), rng.choice([None, 1]))


def run_jobs(rng, match):
    tick(clock.now())


ACTIONS = (save, save, save, sign, announce, run_jobs)


@pytest.mark.parametrize("seed", range(4))
def test_after_any_sequence_of_writes_what_is_stored_equals_a_full_recomputation(league, at, seed):
    rng, moment, done = Random(seed), brussels("2026-09-26T12:00"), Counter()
    for step in range(80):
        moment += timedelta(hours=rng.choice([0, 1, 9, 40, 70]))
        at(moment.replace(tzinfo=None).isoformat())
        action = rng.choice(ACTIONS)
        try:
            action(rng, rng.choice(matches_where()))
        except UserError:
            continue
        done[action] += 1
        assert seasons.verify() == [], (step, action.__name__)
    assert done[save] > 5
    assert len({code for _, _, code in findings()}) > 4
