"""One player's rating, from one list to the next. Scores are in halves, and expectations in hundredths."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.common import elo
from interclub.rules.rating.settings import RatingRules


class Method(StrEnum):
    START = "start"
    IDLE = "idle"
    TOO_FEW = "too-few"
    PROVISIONAL = "provisional"
    USUAL = "usual"
    RECALCULATED = "recalculated"
    FLOOR = "floor"
    FIDE = "fide"


class RatingState(NamedTuple):
    rating: int | None = None
    #: Against rated players.
    games: int = 0
    #: The sums over those games that art. 10.e needs, while the rating is not established.
    opponents: int = 0
    halves: int = 0


class RatingOutcome(NamedTuple):
    standing: RatingState
    method: Method
    k: int | None = None
    #: What the games gave, where the floor, art. 10.g or art. 10.i put something else in its place.
    calculated: int | None = None


#: The opponent's rating and the player's score.
Played = tuple[int, int]


def starting(rules: RatingRules, rating: int | None, games: int | None = None) -> RatingState:
    """Without a count, that of art. 10.h. The unknown games of a provisional rating count as draws at that rating."""
    if not rating:
        return RatingState()
    games = games or rules.games_credited(rating)
    return (
        RatingState(rating, games, rating * games, games)
        if games < rules.established_games
        else RatingState(rating, games)
    )


def expected(rules: RatingRules, rating: int, opponent: int) -> int:
    """Art. 10.f.4."""
    return elo.expected_score(max(-rules.cap, min(rules.cap, rating - opponent)))


def gain(rules: RatingRules, rating: int, k: int, game: Played) -> int:
    """K(W - We) of one game, in hundredths of a point."""
    return k * (50 * game[1] - expected(rules, rating, game[0]))


def rate(rules: RatingRules, before: RatingState, games: Sequence[Played], fide: int | None = None) -> RatingOutcome:
    """`fide` is given only for a player to whom art. 10.i applies."""
    if not games:
        outcome = RatingOutcome(before, Method.IDLE)
    elif before.rating is None or before.games < rules.established_games:
        outcome = _provisional(rules, before, games)
    else:
        outcome = _usual(rules, before.rating, before.games, games)
    after = outcome.standing
    if fide:
        count = after.games if after.games >= rules.established_games else rules.games_credited(fide)
        return RatingOutcome(RatingState(fide, count), Method.FIDE, outcome.k, after.rating)
    if after.rating is not None and after.games >= rules.established_games and after.rating < rules.floor:
        return RatingOutcome(after._replace(rating=rules.floor), Method.FLOOR, outcome.k, after.rating)
    return outcome


def _provisional(rules: RatingRules, before: RatingState, games: Sequence[Played]) -> RatingOutcome:
    """Art. 10.e, over every game so far."""
    count = before.games + len(games)
    opponents = before.opponents + sum(opponent for opponent, _halves in games)
    halves = before.halves + sum(scored for _opponent, scored in games)
    if count < rules.provisional_games:
        return RatingOutcome(RatingState(before.rating, count, opponents, halves), Method.TOO_FEW)
    return RatingOutcome(
        RatingState(sum(performance(opponents, halves, count)), count, opponents, halves), Method.PROVISIONAL
    )


def performance(opponents: int, halves: int, games: int) -> tuple[int, int]:
    """Rc and D(P) of art. 10.e.1. Their sum is at least 1, since 0 stands for no rating in every file."""
    average = (2 * opponents + games) // (2 * games)
    return average, max(1 - average, elo.rating_difference(elo.percentage(halves, games)))


def _usual(rules: RatingRules, rating: int, count: int, games: Sequence[Played]) -> RatingOutcome:
    """Art. 10.f.1, rounded once, a half upwards; then art. 10.g."""
    k = rules.k(count, rating)
    change = (sum(gain(rules, rating, k, game) for game in games) + 50) // 100
    if len(games) >= rules.recalculation_games and abs(change) > rules.recalculation_change:
        anew = sum(performance(sum(game[0] for game in games), sum(game[1] for game in games), len(games)))
        return RatingOutcome(RatingState(anew, count + len(games)), Method.RECALCULATED, k, rating + change)
    return RatingOutcome(RatingState(rating + change, count + len(games)), Method.USUAL, k)
