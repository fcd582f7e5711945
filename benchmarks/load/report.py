"""The table of results."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    target: str
    figure: str
    #: None for a figure that has no target.
    holds: bool | None


VERDICTS = {True: "holds", False: "falls short", None: ""}


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"


def memory(work: str, megabytes: float) -> Row:
    return Row(work, "", f"{megabytes:.0f} MB", None)


def times_slower(work: str, most: float, subject: float, baseline: float) -> Row:
    ratio = subject / baseline
    figure = f"{ratio:.2f} ({duration(subject)} / {duration(baseline)})"
    return Row(work, f"at most {most:g}", figure, ratio <= most)


def percentile(values: Sequence[float], share: float) -> float:
    """By nearest rank, so it is a value that was measured."""
    return sorted(values)[ceil(share * len(values)) - 1]


def markdown(rows: Iterable[Row]) -> str:
    lines = [("Work", "Target", "Figure", "Verdict"), ("---",) * 4]
    lines += [(row.work, row.target, row.figure, VERDICTS[row.holds]) for row in rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
