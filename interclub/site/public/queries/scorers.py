"""The top scorers. A division has thousands of games, so only the leaders' are worked out in full."""

from collections import defaultdict
from statistics import mode
from typing import NamedTuple

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.dependencies import depend_on
from interclub.league import changes
from interclub.league.models.matches import MatchRow
from interclub.league.public_records import PublicScore, PublicScorer
from interclub.league.visibility import Names, open_cards, published_ratings
from interclub.rules.common.results import SIDES
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow
from interclub.site.public.queries.games import score_of
from interclub.site.public.queries.teams import teams_where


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
    leaders = _leaders(_played(list(teams), board), limit)
    lists, names = (
        published_ratings({(season.id, team.club_id) for team in teams.values()}),
        Names([season.id], leaders),
    )
    ratings = {team.id: lists.get((season.id, team.club_id), {}) for team in teams.values()}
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


def _played(team_ids: list[int], board: int | None) -> dict[str, list[_Played]]:
    """By player, without the forfeits."""
    theirs = MatchRow.home_id.in_(team_ids) & MatchRow.away_id.in_(team_ids)
    cards, played = open_cards(theirs), defaultdict(list)
    query = select(MatchRow.id, MatchRow.home_id, MatchRow.away_id).where(theirs).order_by(MatchRow.starts_at)
    for match_id, *teams in db.session.execute(query):
        for number, (players, result) in enumerate(cards.get(match_id, ()), 1):
            if result and not result.is_forfeit and board in (None, number):
                for side, other in (SIDES, SIDES[::-1]):
                    if player := players[side]:
                        played[player].append(_Played(teams[side], teams[other], players[other], result.halves[side]))
    return played


def _leaders(played: dict[str, list[_Played]], limit: int | None) -> dict[str, list[_Played]]:
    """The first `limit`, and whoever is level with the last of them before performance counts."""
    totals = {player: (-sum(game.halves for game in own), len(own)) for player, own in played.items()}
    first = sorted(totals.values())[:limit]
    return {player: own for player, own in played.items() if first and totals[player] <= first[-1]}


def _merit(total: PublicScore) -> tuple[int, int, int]:
    return -total.halves, total.games, -(total.performance or 0)
