"""FIDE's Berger tables (handbook C.05, annex 1)."""

from functools import cache

Pairing = tuple[int, int]


def rounds_needed(size: int, legs: int = 1) -> int:
    """An odd field plays the table of the next even size, with a bye."""
    return (size + size % 2 - 1) * legs


@cache
def berger_round(size: int, number: int) -> tuple[Pairing, ...]:
    """The pairings of round `number` of the table; the number named first is at home."""
    last = size + size % 2
    circle = last - 1
    pivot = (number - 1) * (last // 2) % circle
    opening = (pivot + 1, last) if number % 2 else (last, pivot + 1)
    others = (((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, last // 2))
    return (opening, *others)


def schedule(size: int, legs: int = 1, start: int = 1) -> list[tuple[Pairing, ...]]:
    """Every round in the order played, from round `start` of the table; each further leg swaps home and away."""
    length = rounds_needed(size)
    first_leg = [berger_round(size, (start - 1 + index) % length + 1) for index in range(length)]
    return_leg = [tuple((away, home) for home, away in pairings) for pairings in first_leg]
    return [pairings for leg in range(legs) for pairings in (return_leg if leg % 2 else first_leg)]
