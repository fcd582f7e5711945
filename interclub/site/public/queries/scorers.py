"""The top scorers. A division has thousands of games, so only the leaders' are worked out in full."""

from collections.abc import Iterator
from statistics import mode
from typing import NamedTuple

from sqlalchemy import select

from interclub.core.database import rows_of
from interclub.core.dependencies import depend_on
from interclub.league import changes
from interclub.league.models.matches import MatchRow
from interclub.league.public_records import PublicScore, PublicScorer
from interclub.league.visibility import Names, open_cards, published_ratings
from interclub.rules.common.results import Side
from interclub.rules.league.match import Board
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow
from interclub.site.public.queries.games import score_of
from interclub.site.public.queries.teams import teams_where

#: The ids of the home and the away team, and the boards.
_Card = tuple[int, int, tuple[Board, ...]]


class _Played(NamedTuple):
    team_id: int
    other_team_id: int
    opponent: str | None
    halves: int


def top_scorers(
    season: SeasonRow, division: int, board: int | None = None, limit: int | None = None
) -> list[PublicScorer]:
    """By points over the board, then by fewer games, then by performance."""
    depend_on(changes.of_series(one.id for one in season.series if one.division == division))
    teams = teams_where(TeamRow.season_id == season.id, SeriesRow.division == division)
    leaders = _leaders(_cards(list(teams)), board, limit)
    met = {team_id for own in leaders.values() for game in own for team_id in (game.team_id, game.other_team_id)}
    lists = published_ratings({(season.id, teams[team_id].club_id) for team_id in met})
    ratings = {team_id: lists.get((season.id, teams[team_id].club_id), {}) for team_id in met}
    names = Names([season.id], leaders)
    scores = {
        player: score_of([(ratings[game.other_team_id].get(game.opponent or ""), game.halves) for game in own])
        for player, own in leaders.items()
    }
    ranks: dict[tuple[int, int, int], int] = {}

    def scorer(place: int, player: str) -> PublicScorer:
        team_id, rank = mode(game.team_id for game in leaders[player]), ranks.setdefault(_merit(scores[player]), place)
        return PublicScorer(
            rank, names.player(season.id, player, ratings[team_id].get(player)), teams[team_id], scores[player]
        )

    order = sorted(scores, key=lambda player: (_merit(scores[player]), player))
    return [scorer(place, player) for place, player in enumerate(order[:limit], 1)]


def _cards(team_ids: list[int]) -> list[_Card]:
    """In the order of play."""
    theirs = MatchRow.home_id.in_(team_ids) & MatchRow.away_id.in_(team_ids)
    query = select(MatchRow.id, MatchRow.home_id, MatchRow.away_id).where(theirs).order_by(MatchRow.starts_at)
    cards = open_cards(theirs)
    return [(home, away, cards[match_id]) for match_id, home, away in rows_of(query) if match_id in cards]


def _games(cards: list[_Card], board: int | None) -> Iterator[tuple[str | None, int, int, str | None, int]]:
    """Each game from both sides, without the forfeits: the player, and the values of a `_Played`."""
    for home_id, away_id, boards in cards:
        for (home, away), result in boards[board - 1 : board] if board else boards:
            if result and not result.is_forfeit:
                yield home, home_id, away_id, away, result.halves[Side.HOME]
                yield away, away_id, home_id, home, result.halves[Side.AWAY]


def _leaders(cards: list[_Card], board: int | None, limit: int | None) -> dict[str, list[_Played]]:
    """The games of the first `limit`, and of whoever is level with the last of them before performance counts."""
    totals: dict[str, tuple[int, int]] = {}
    for player, _team, _other_team, _opponent, halves in _games(cards, board):
        if player:
            negated, games = totals.get(player, (0, 0))
            totals[player] = negated - halves, games + 1
    first = sorted(totals.values())[:limit]
    leaders: dict[str, list[_Played]] = {player: [] for player, total in totals.items() if total <= first[-1]}
    for game in _games(cards, board):
        if game[0] in leaders:
            leaders[game[0]].append(_Played(*game[1:]))
    return leaders


def _merit(total: PublicScore) -> tuple[int, int, int]:
    return -total.halves, total.games, -(total.performance or 0)
