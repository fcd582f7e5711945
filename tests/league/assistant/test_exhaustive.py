"""The assistant against trying everything, on small clubs. Only the judge says what is legal and what it costs."""

from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest

from interclub.rules.common.results import Result, Side, forfeited
from interclub.rules.league.assistant.proposal import propose
from interclub.rules.league.assistant.situation import Wishes, WishReason, survey
from interclub.rules.league.codes import Code
from interclub.rules.league.judge import judge_clubs
from interclub.rules.league.lists import titulars
from interclub.rules.league.match import Board, Card, Notice
from tests.rules.builder import SUNDAYS, League, at
from tests.rules.test_rules_2026 import FRBE_2026
from tests.support.bars import suspension

FORFEITS = {Code.BOARD_FORFEIT, Code.TEAM_FORFEIT}
#: In time for every notice, for boards only, and for none.
MOMENTS = ("2016-10-07 12:00", "2016-10-09 09:00", "2016-10-09 12:00")


class Club:
    """Ant in round 2, with three teams of three boards or two, and five or six players."""

    def __init__(self, seed, modern=False):
        random = Random(seed)
        divisions = {
            "2": {"boards": 3, "announced": [40, 10, 20], "unannounced": [45, 50, 25]},
            "4": {"boards": 2},
            "5": {"boards": 2},
        }
        if modern:
            divisions["2"] |= {"order_tolerance": 1, "reserve_cap": 1560}
            divisions["4"] |= {"reserve_cap": 1550}
            divisions["5"] |= {"reserve_cap": 1530}
        league = League(FRBE_2026, divisions=divisions) if modern else League(divisions=divisions)
        league.series("2A", "Ant 1", "Bee 1", "Cat 1", "Dog 1")
        self.orders = permutations if modern else lambda players: [players]
        if seed % 2:
            league.series("4A", "Ant 2", "Bee 2", "Cat 2", "Ant 3")
        else:
            league.series("4A", "Ant 2", "Bee 2", "Cat 2", "Dog 2").series("5A", "Ant 3", "Bee 3", "Cat 3", "Dog 3")
        for place, rating in enumerate(sorted(random.sample(range(1500, 1600), 15), reverse=True), 1):
            league.edit_list("Ant", place, adjusted_rating=rating)
        if modern:
            marks = ["Ant 1"] * 4 + ["Ant 2", "Ant 3"] * 2 + [None] * 2
            for place, mark in enumerate(random.sample(marks, 10), 1):
                fide, national = random.choice((None, random.randrange(1500, 1600))), random.randrange(1500, 1580)
                league.edit_list("Ant", place, titular_of=mark, fide_rating=fide, national_rating=national)
        league.play(1, "Ant 2", players=sorted(random.sample(range(6, 11), 2)))
        self.teams = ["Ant 1", "Ant 2", "Ant 3"]
        if random.random() < 0.4:
            league.announce(2, random.choice(self.teams), "2016-10-06 12:00", board=1)
        self.players = [f"Ant#{place}" for place in sorted(random.sample(range(1, 11), random.choice((5, 5, 6))))]
        if random.random() < 0.3:
            league.player(random.choice(self.players), bars=(suspension(SUNDAYS[1]),))
        pins = {random.choice(self.players): random.choice(self.teams) for _ in range(random.choice((0, 0, 1, 2)))}
        priority = random.choice([None, *self.teams])
        self.wishes = Wishes(dict.fromkeys(self.teams, frozenset(self.players)), pins, priority, seed % 5 == 0)
        self.league, self.season, self.now = league, league.season(), at(random.choice(MOMENTS))
        self.ratings = {entry.player_id: entry.adjusted_rating for entry in self.season.lists[1]}
        self.titulars = titulars(self.season, 1)
        self.played = cache(self._played)

    def _played(self, team, players):
        """The match after the game, with every absence announced now."""
        match = self.league.match(2, team)
        side = Side(match.teams.index(team))
        absent = forfeited(side is Side.HOME, side is Side.AWAY)
        order = 1 if side is Side.HOME else -1
        boards = tuple(Board((p, None)[::order], Result("1/2-1/2") if p else absent) for p in players)
        gaps = [board for board, player in enumerate(players, 1) if not player]
        whole = 2 * len(gaps) > len(players)
        notices = [Notice(side, board, self.now) for board in ([None] if whole else gaps)]
        return replace(match, cards=(Card(boards, match.starts_at),), notices=(*match.notices, *notices))

    def price(self, lineups):
        """None if they are illegal."""
        matches = (self.league.match(1, "Ant 2"), *(self.played(*item) for item in lineups.items()))
        judgement = judge_clubs(replace(self.season, matches=matches), self.now + timedelta(days=5), {1})
        found = [finding for finding in judgement.findings if finding.round == 2]
        if any(finding.code not in FORFEITS for finding in found):
            return None
        return sum(finding.fine for finding in found), sum(finding.code is Code.TEAM_FORFEIT for finding in found)

    def rank(self, lineups):
        """Less is better."""
        if (price := self.price(lineups)) is None:
            return None
        named = {team: list(filter(None, players)) for team, players in lineups.items()}
        total = {team: sum(self.ratings[player] for player in players) for team, players in named.items()}
        return (
            *(price[::-1] if self.wishes.keep_teams else price),
            -sum(self.titulars.get(player) == team for team, players in named.items() for player in players),
            -len(named.get(self.wishes.priority, ())),
            -total.get(self.wishes.priority, 0),
            -sum(weight * total[team] for weight, team in zip((3, 2, 1), self.teams, strict=True)),
        )

    def alone(self, team):
        """Any players on any boards, in their cheapest order, unless that is illegal whatever the other teams do."""
        boards, match = self.league.boards(team), self.league.match(2, team)
        playable = [n for n in range(boards) if n + 1 not in {notice.board for notice in match.notices}]
        for count in (count for count in range(boards + 1) if count == 0 or 2 * count >= boards):
            for players in combinations(self.players, count):
                if any((player in players) != (pin == team) for player, pin in self.wishes.pins.items()):
                    continue
                for seats in combinations(playable, count):
                    seatings = (dict(zip(seats, order, strict=True)) for order in self.orders(players))
                    lineups = (tuple(map(seating.get, range(boards))) for seating in seatings)
                    if legal := {lineup: price for lineup in lineups if (price := self.price({team: lineup}))}:
                        yield min(legal, key=legal.get)

    def best(self):
        found = [{}]
        for team in self.teams:
            options = list(self.alone(team))
            found = [
                others | {team: lineup}
                for others in found
                for lineup in options
                if not any(player and player in other for other in others.values() for player in lineup)
            ]
        return min(filter(None, map(self.rank, found)), default=None)


@pytest.mark.parametrize(("seed", "modern"), [(seed, modern) for modern in (False, True) for seed in range(10)])
def test_no_legal_lineups_beat_the_proposal_and_none_exist_if_it_refuses(seed, modern):
    club = Club(seed, modern)
    proposal, best = propose(survey(club.season, club.now, 1, SUNDAYS[1]), club.wishes), club.best()
    if best is None:
        assert proposal.refusals
        assert proposal.refusals[0].reason not in (WishReason.REJECTED, WishReason.NOT_FOUND)
    else:
        assert club.rank(proposal.lineups) == best
        assert proposal.cost == club.price(proposal.lineups)[0]
        assert proposal.best
