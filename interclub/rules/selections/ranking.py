"""The order of candidates (art. 11), and of a team's boards (art. 41.c)."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from itertools import groupby

from interclub.rules.common.titles import TITLES
from interclub.rules.selections.call import Call, CallCandidate
from interclub.rules.selections.settings import RankingKey

#: The higher comes first.
_VALUES: dict[RankingKey, Callable[[CallCandidate], int]] = {
    RankingKey.FIDE: lambda one: one.fide_rating,
    RankingKey.TITLE: lambda one: len(TITLES) - TITLES.index(one.title) if one.title in TITLES else 0,
    RankingKey.NATIONAL: lambda one: one.national_rating,
    RankingKey.HIGHER: lambda one: one.higher_rating,
}


def ranked(call: Call, candidates: Iterable[CallCandidate]) -> list[CallCandidate]:
    by_lot = sorted(candidates, key=lambda one: sha256(f"{call.seed}:{one.key}".encode()).digest())
    return _ordered(by_lot, call.preset.ranking)


def _ordered(level: list[CallCandidate], keys: Sequence[RankingKey]) -> list[CallCandidate]:
    if not keys or len(level) < 2:
        return level
    if keys[0] is RankingKey.GAIN:
        # It parts only those who were rated before, so the others keep the place that the next keys give them.
        order = _ordered(level, keys[1:])
        gainers = iter(sorted(filter(_has_gain, order), key=_gain, reverse=True))
        return [next(gainers) if _has_gain(one) else one for one in order]
    value = _VALUES[keys[0]]
    ties = groupby(sorted(level, key=value, reverse=True), value)
    return [one for _value, tie in ties for one in _ordered(list(tie), keys[1:])]


def _has_gain(candidate: CallCandidate) -> bool:
    return bool(candidate.fide_rating and candidate.previous_rating)


def _gain(candidate: CallCandidate) -> int:
    return candidate.fide_rating - candidate.previous_rating


def deciding_key(call: Call, one: CallCandidate, other: CallCandidate) -> RankingKey | None:
    """What parts the two; None for the lot."""
    for key in call.preset.ranking:
        if key is not RankingKey.GAIN:
            if _VALUES[key](one) != _VALUES[key](other):
                return key
        elif _has_gain(one) and _has_gain(other) and _gain(one) != _gain(other):
            return key
    return None


def board_order(call: Call, team: Iterable[CallCandidate]) -> list[CallCandidate]:
    """By rating. The captain's order holds for as long as it names everybody in the team."""
    by_rating = ranked(call, team)
    if all(one.key in call.order for one in by_rating):
        return sorted(by_rating, key=lambda one: call.order.index(one.key))
    return by_rating
