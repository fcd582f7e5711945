"""Who may play in a play-off, and in which order (art. 37.d)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.eligibility import Eligibility
from interclub.rules.league.forfeits import attendance
from interclub.rules.league.match import Match, MatchKind, PlayerId, TeamName
from interclub.rules.league.review import Review
from interclub.rules.league.season import Season


class BreachKind(StrEnum):
    NOT_LISTED = "not-listed"
    BARRED = "barred"
    TOO_FEW_MATCHES = "too-few-matches"
    ORDER = "order"


@dataclass(frozen=True, slots=True)
class Breach:
    kind: BreachKind
    board: int
    player_id: PlayerId
    #: The player's matches for the team.
    played: int


def appearances(season: Season, team: TeamName) -> Counter[PlayerId]:
    """League matches at which a player was present for the team. A match with a team forfeit counts for nobody."""
    season.require_clubs([season.teams[team].club_id])
    count: Counter[PlayerId] = Counter()
    for match in season.matches:
        if match.kind is MatchKind.LEAGUE and team in match.teams:
            side, present = SIDES[match.teams.index(team)], attendance(season, match, match.starts_at)
            if present and not any(present.team_forfeit):
                came = (
                    board.players[side] for board in present.boards if board.result and not board.result.absent[side]
                )
                count.update(filter(None, came))
    return count


class _Squad:
    def __init__(self, season: Season, match: Match, side: Side) -> None:
        club_id, start = season.teams[match.teams[side]].club_id, match.starts_at
        eligibility, day = Eligibility(season, Review(season, start)), season.rulebook.day_of(start)
        listed = (entry.player_id for entry in season.list_of(club_id))
        ratings = ((player, eligibility.rating(club_id, player, day, start)) for player in listed)
        self.ratings = {player: rating for player, rating in ratings if rating is not None}
        self.barred = {player for player in self.ratings if eligibility.bar(player, day, start)}
        self.played = appearances(season, match.teams[side])
        self.needed = season.rulebook.closing.play_off_matches

    def obstacle(self, player: PlayerId) -> BreachKind | None:
        if player not in self.ratings:
            return BreachKind.NOT_LISTED
        if player in self.barred:
            return BreachKind.BARRED
        return BreachKind.TOO_FEW_MATCHES if self.played[player] < self.needed else None


def may_play(season: Season, match: Match, side: Side) -> dict[PlayerId, int]:
    """In the order of the list, each with their matches for the team."""
    squad = _Squad(season, match, side)
    order = sorted(squad.ratings, key=lambda player: -squad.ratings[player])
    return {player: squad.played[player] for player in order if not squad.obstacle(player)}


def play_off_breaches(season: Season, match: Match, side: Side, players: Sequence[PlayerId | None]) -> list[Breach]:
    """Every defect of a lineup, by board; none in a league match. `season` need hold only that club's part."""
    if match.kind is not MatchKind.PLAY_OFF:
        return []
    squad, found = _Squad(season, match, side), []
    above: list[int] = []
    for board, player in enumerate(players, 1):
        if player is None:
            continue
        kinds = [squad.obstacle(player)]
        if (rating := squad.ratings.get(player)) is not None:
            kinds.append(BreachKind.ORDER if any(other < rating for other in above) else None)
            above.append(rating)
        found += [Breach(kind, board, player, squad.played[player]) for kind in kinds if kind]
    return found
