"""How long and how large a run is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    #: Each row of readers reads for `read_seconds`, in each of so many turns.
    read_turns: int
    read_seconds: int
    #: How many timings a median is taken of.
    samples: int
    sunday_cards: int
    sunday_seconds: int
    #: How many times the size, and how many seasons of history.
    factor: int
    #: The rows of the member list that is imported, and the seconds of mixed use.
    members: int = 28_000
    mixed_seconds: int = 600


FULL = Scale(read_turns=3, read_seconds=5, samples=30, sunday_cards=186, sunday_seconds=20, factor=10)
QUICK = Scale(
    read_turns=1,
    read_seconds=1,
    samples=3,
    sunday_cards=12,
    sunday_seconds=4,
    factor=2,
    members=6000,
    mixed_seconds=8,
)
#: Untimed saves before the samples, which compile the templates and the queries.
WARM_UP = 3
