"""Whom an invented club fields, round after round."""

from collections.abc import Collection, Sequence
from itertools import groupby
from random import Random

from interclub.rules.league.lists import over_cap
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.rulebook_keys import value_at
from interclub.rules.league.season import ClubId, Season, SeriesCode, Team

TURNOUT = 0.8
#: How often a captain swaps two boards, where the rulebook allows it.
SWAPS = 0.25


class DemoSquad:
    def __init__(self, season: Season, club_id: ClubId) -> None:
        entries = season.lists[club_id]
        self.teams = season.teams_of(club_id)
        #: In the order of the list.
        self.ratings = {entry.player_id: entry.adjusted_rating for entry in entries}
        self.titular_of = {entry.player_id: season.teams[entry.titular_of] for entry in entries if entry.titular_of}
        #: The team for which a player first played in a series (art. 33.b).
        self.bound: dict[tuple[SeriesCode, PlayerId], TeamName] = {}
        #: For the round at hand.
        self.lineups: dict[TeamName, list[PlayerId]] = {}
        self.rulebook = season.rulebook
        self._entries = {entry.player_id: entry for entry in entries}
        self._season = season
        self._club_id = club_id

    def pick(self, rng: Random, playing: Collection[TeamName]) -> None:
        """Legal lineups for the next round. If too few turn out, the titulars are talked into coming after all."""
        for name, players in self.lineups.items():
            for player in players:
                self.bound.setdefault((self._season.teams[name].series, player), name)
        teams = [team for team in self.teams if team.name in playing]
        self.lineups = self._share(teams, [player for player in self.ratings if rng.random() < TURNOUT])
        if any(len(players) < self._season.division_of(name).boards for name, players in self.lineups.items()):
            self.lineups = self._share(teams, list(self.ratings))

    def _share(self, teams: Sequence[Team], free: list[PlayerId]) -> dict[TeamName, list[PlayerId]]:
        """Nobody plays in a lower division than a weaker player, which keeps the averages in order (art. 33.f)."""
        lineups = {}
        for division, group in groupby(teams, key=lambda team: team.division):
            taken: list[PlayerId] = []
            for team in group:
                allowed = [player for player in free if player not in taken and self._may_play(player, team)]
                lineups[team.name] = allowed[: self._season.rulebook.divisions[division].boards]
                taken += lineups[team.name]
            free = free[max(map(free.index, taken), default=-1) + 1 :]
        return lineups

    def _may_play(self, player: PlayerId, team: Team) -> bool:
        own = self.titular_of.get(player)
        if own and own.division <= team.division:
            return own is team
        return not self.over_cap(player, team) and self.bound.get((team.series, player), team.name) == team.name

    def over_cap(self, player: PlayerId, team: Team) -> bool:
        return over_cap(self.rulebook.divisions[team.division], self._entries[player]) is not None

    def tolerance(self, team: TeamName) -> int:
        return int(value_at(self._season.division_of(team), "eligibility.board-order.boards_off") or 0)

    def vary_order(self, rng: Random) -> None:
        for name, players in self.lineups.items():
            if self.tolerance(name) and rng.random() < SWAPS:
                board = rng.randrange(len(players) - 1)
                players[board], players[board + 1] = players[board + 1], players[board]

    def spares(self) -> list[PlayerId]:
        """Those who are no titular and do not play this round, strongest first."""
        busy = {*self.titular_of, *(player for players in self.lineups.values() for player in players)}
        return [player for player in self.ratings if player not in busy]

    def unlisted(self) -> PlayerId:
        members = (player.id for player in self._season.players.values() if player.club_id == self._club_id)
        return next(member for member in members if member not in self.ratings)

    def average(self, team: Team) -> float:
        players = self.lineups[team.name]
        return sum(self.ratings[player] for player in players) / len(players)

    def substitute(self, team: TeamName, leaving: PlayerId, entering: PlayerId) -> None:
        players = [entering if player == leaving else player for player in self.lineups[team]]
        self.lineups[team] = sorted(players, key=lambda player: -self.ratings.get(player, 0))

    def move(self, player: PlayerId, team: TeamName) -> None:
        """Into that team, whatever the rules say; a spare fills any gap that this leaves."""
        for name, players in self.lineups.items():
            if player in players:
                allowed = (spare for spare in self.spares() if not self.over_cap(spare, self._season.teams[name]))
                self.substitute(name, player, next(allowed))
        self.substitute(team, self.lineups[team][-1], player)
