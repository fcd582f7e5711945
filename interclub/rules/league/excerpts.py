"""A club's part of a season. Whoever judges club after club takes these, so that each costs the same in any league."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Generic, TypeVar

from interclub.rules.league.match import Match, PlayerId, TeamName
from interclub.rules.league.ruling import LOCAL
from interclub.rules.league.season import ClubId, Season

T = TypeVar("T")


class Excerpts:
    """It goes through the season once."""

    def __init__(self, season: Season) -> None:
        self._season = season
        self._matches: dict[ClubId, list[Match]] = defaultdict(list)
        for match in season.matches:
            for club_id in {season.teams[team].club_id for team in match.teams}:
                self._matches[club_id].append(match)
        self._rulings = _Index(season.rulings, lambda ruling: ruling.team if ruling.kind in LOCAL else None)
        self._pleas = _Index(season.pleas, lambda plea: plea.team)
        self._arisings = _Index(season.arisings, lambda arising: arising.team)

    def of(self, club_id: ClubId) -> Season:
        """What `judge_clubs` needs: of other clubs, only the opponents and the rulings that bear on the matches."""
        season, matches = self._season, tuple(self._matches.get(club_id, ()))
        playing = {*(team.name for team in season.teams_of(club_id)), *(team for one in matches for team in one.teams)}
        rulings = self._rulings.of([None, *playing])
        teams = sorted({*playing, *(ruling.team for ruling in rulings if ruling.team)})
        people = dict.fromkeys((*(entry.player_id for entry in season.list_of(club_id)), *_named(matches)))
        return replace(
            season,
            players={one: season.players[one] for one in people if one and one in season.players},
            teams={team: season.teams[team] for team in teams},
            lists={club_id: season.lists[club_id]} if club_id in season.lists else {},
            matches=matches,
            rulings=rulings,
            pleas=self._pleas.of(playing),
            arisings=self._arisings.of(playing),
            loaded_clubs=frozenset([club_id]),
        )


class _Index(Generic[T]):
    def __init__(self, records: Iterable[T], team_of: Callable[[T], TeamName | None]) -> None:
        self._by_team: dict[TeamName | None, list[tuple[int, T]]] = defaultdict(list)
        for place, record in enumerate(records):
            self._by_team[team_of(record)].append((place, record))

    def of(self, teams: Iterable[TeamName | None]) -> tuple[T, ...]:
        """In the order in which they came."""
        found = dict(one for team in teams for one in self._by_team.get(team, ()))
        return tuple(found[place] for place in sorted(found))


def _named(matches: Iterable[Match]) -> Iterator[PlayerId | None]:
    for match in matches:
        yield from (player for card in match.cards for board in card.boards for player in board.players)
        yield from (player for lineup in match.lineups if lineup for player in lineup.players)
