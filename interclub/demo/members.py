"""Each invented club's players, and its strength list."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from random import Random

from interclub.demo.clubs import language_of
from interclub.demo.names import NameGenerator
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import ClubId, ListEntry, Player, Team

MEAN_RATING = {1: 2340, 2: 2130, 3: 1960, 4: 1820, 5: 1660, 6: 1500, 7: 1400, 8: 1350}
#: Above any real FIDE id, so that none links to somebody's profile.
FIDE_IDS = 990_000_000
TITLE_RATINGS = {"GM": 2520, "IM": 2420, "FM": 2320}


class DemoMembers:
    def __init__(self, rng: Random, names: NameGenerator, rulebook: Rulebook, first_day: date) -> None:
        self._rng, self._names, self._rulebook, self._first_day = rng, names, rulebook, first_day
        self._number = 10_000
        self.players: list[Player] = []

    def enrol(self, club_id: ClubId, teams: Sequence[Team]) -> tuple[ListEntry, ...]:
        """The list of a club with these teams, highest first. One more member joined too late to be on it."""
        free = self._rulebook.lists.free_titulars
        extra = self._rng.randint(0, 2) if free else 0
        titular_of = self._titulars(teams, extra)
        if free and self._rng.random() < 0.3:
            # One of the club's best plays too seldom to be made a titular.
            titular_of.insert(self._rng.randrange(2), None)
        entries = []
        for rank, rating in enumerate(self._adjusted_ratings(teams, extra)):
            player = self._player(club_id, rating)
            team = titular_of[rank] if rank < len(titular_of) else None
            entries.append(ListEntry(player.id, rating, team, player.national_rating, player.fide_rating))
        self._player(club_id, None)
        return tuple(entries)

    def _titular_count(self, division: int, extra: int) -> int:
        rules = self._rulebook.divisions[division]
        return min(rules.boards + extra, rules.most_titulars or rules.boards)

    def _titulars(self, teams: Sequence[Team], extra: int) -> list[TeamName | None]:
        """Art. 31.b. Some clubs spread a division's block evenly over its teams; others fill the first team first."""
        names: list[TeamName | None] = []
        for division, group in groupby(teams, key=lambda team: team.division):
            block = [team.name for team in group] * self._titular_count(division, extra)
            names += block if self._rng.random() < 0.4 else sorted(block, key=block.index)
        return names

    def _adjusted_ratings(self, teams: Sequence[Team], extra: int) -> list[int]:
        rng, form = self._rng, self._rng.gauss(0, 45)
        ratings: set[int] = set()
        floor = self._rulebook.lists.unrated_minimum
        for team in teams:
            size = len(ratings) + self._titular_count(team.division, extra)
            while len(ratings) < size:
                ratings.add(max(round(rng.gauss(MEAN_RATING[team.division] + form, 95)), floor))
        ceiling = max(MEAN_RATING[teams[-1].division] + form + 60, floor + 200)
        size = len(ratings) + rng.randint(8, 18) + round(3.6 * len(teams))
        while len(ratings) < size:
            ratings.add(round(rng.triangular(floor, ceiling, ceiling - 150)))
        return sorted(ratings, reverse=True)

    def _player(self, club_id: ClubId, adjusted: int | None) -> Player:
        rng, woman = self._rng, self._rng.random() < 0.09
        self._number += rng.randint(1, 18)
        national, fide = self._ratings(adjusted) if adjusted else (None, None)
        age = round(rng.triangular(16, 82, 45) if national else rng.triangular(9, 60, 11))
        years_a_member = rng.uniform(0.2, age - 8) if adjusted else 0
        player = Player(
            str(self._number),
            *self._names.person(language_of(club_id), woman=woman),
            club_id,
            national_rating=national,
            fide_rating=fide,
            fide_id=FIDE_IDS + self._number if fide else None,
            fide_title=next((title for title, least in TITLE_RATINGS.items() if (fide or 0) >= least), ""),
            birth_year=self._first_day.year - age,
            sex="F" if woman else "M",
            nationality="BEL" if rng.random() < 0.92 else rng.choice(("NED", "FRA", "GER", "LUX")),
            first_affiliated=self._first_day - timedelta(days=round(years_a_member * 365) + 1),
        )
        self.players.append(player)
        return player

    def _ratings(self, adjusted: int) -> tuple[int | None, int | None]:
        """A national and a FIDE rating that allow the adjusted one (art. 31.b and 31.c)."""
        rng, settings = self._rng, self._rulebook.lists
        national = adjusted + (rng.randint(-settings.adjustment, settings.adjustment) if rng.random() < 0.3 else 0)
        if national < settings.base_floor or (adjusted < 1350 and rng.random() < 0.3):
            return None, None
        return national, national + rng.randint(-40, 70) if national > rng.uniform(1450, 1950) else None
