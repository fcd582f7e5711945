"""The matches between two clubs, in all seasons."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement

from interclub.league.models.matches import MatchRow, of_clubs
from interclub.league.public_records import PublicMatch
from interclub.rules.common.results import Side
from interclub.seasons.models import all_seasons
from interclub.site.public.queries.matches import matches_where


@dataclass(frozen=True, slots=True)
class Balance:
    """Seen from one club, of the matches that are finished and count."""

    won: int
    drawn: int
    lost: int
    #: Its own board points and the opponent's, in halves.
    halves: tuple[int, int]

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def meetings(club_id: int, opponent_id: int) -> list[PublicMatch]:
    """Latest first, those to come too."""
    return _real(of_clubs([club_id]), of_clubs([opponent_id]))[::-1]


def balances(club_id: int) -> dict[int, Balance]:
    """Against each other club that it has met or will meet."""
    against = defaultdict(list)
    for match in _real(of_clubs([club_id])):
        against[match.teams[_side(match, club_id).other].club_id].append(match)
    return {other: balance(club_id, own) for other, own in against.items() if other != club_id}


def balance(club_id: int, matches: Iterable[PublicMatch]) -> Balance:
    """A match that both teams forfeit is lost by both."""
    margins: list[float] = []
    scores: list[Sequence[int]] = []
    for match in matches:
        state, side = match.state, _side(match, club_id)
        if state.match_points and state.score and not state.struck:
            margin = state.match_points[side] - state.match_points[side.other]
            margins.append(margin or -state.forfeits[side])
            scores.append((state.score[side], state.score[side.other]))
    halves = (sum(own for own, _ in scores), sum(theirs for _, theirs in scores))
    return Balance(sum(one > 0 for one in margins), margins.count(0), sum(one < 0 for one in margins), halves)


def _real(*conditions: ColumnElement[bool]) -> list[PublicMatch]:
    """Neither a bye nor a rehearsal's copy of a match."""
    seasons = [season.id for season in all_seasons() if not season.rehearsal]
    return matches_where(MatchRow.season_id.in_(seasons), ~MatchRow.bye, *conditions)


def _side(match: PublicMatch, club_id: int) -> Side:
    return Side.HOME if match.home.club_id == club_id else Side.AWAY
