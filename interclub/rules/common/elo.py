"""The two tables of FIDE's rating regulations (handbook B.02, 8.1). Scores are in hundredths."""

from bisect import bisect_left
from collections.abc import Sequence

# fmt: off
#: Table 8.1.1: the rating difference for a score of 50, 51 ... 100.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
#: Table 8.1.2: the largest lead in rating at which a score of 50, 51 ... 99 is expected.
_MAX_LEADS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on


def expected_score(lead: int) -> int:
    """For a player who is rated that much above the opponent. Any cap on the lead is the caller's."""
    above_even = bisect_left(_MAX_LEADS, abs(lead))
    return 50 + above_even if lead >= 0 else 50 - above_even


def rating_difference(score: int) -> int:
    if not 0 <= score <= 100:
        raise ValueError(f"a score is 0 to 100 hundredths, not {score}")
    return _DIFFERENCES[score - 50] if score >= 50 else -_DIFFERENCES[50 - score]


def percentage(halves: int, games: int) -> int:
    return _rounded(50 * halves, games)


def average(ratings: Sequence[int]) -> int:
    return _rounded(sum(ratings), len(ratings))


def performance(opponents: Sequence[int], halves: int) -> int | None:
    """The opponents' average rating, plus the difference for the score against them. None without games."""
    return average(opponents) + rating_difference(percentage(halves, len(opponents))) if opponents else None


def _rounded(total: int, count: int) -> int:
    """A half goes up, where `round` would go to the even number."""
    return (2 * total + count) // (2 * count)
