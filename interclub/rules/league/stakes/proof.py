"""Whether a team is sure to end above a line, or under it, whatever the remaining matches bring.

A claim is proven by a search that finds no counter-example. A match may end in any score, 0-0 included, and a tie
that board points leave is taken to go against the claim. A search that runs out of steps proves nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from interclub.rules.league.stakes.situation import Pair, PointScale, SeriesSituation, final_levels

#: For one search. It counts steps and not seconds, so that every machine proves the same.
STEPS = 1500


class _OutOfStepsError(Exception):
    pass


def ends_above(situation: SeriesSituation, line: int) -> list[bool | None]:
    """For each row, whether it ends in the first `line` places; None if neither is proven."""
    if not situation.remaining:
        levels = final_levels(situation)
        return [_settled(levels, level, line) for level in levels]
    # Match points alone have few outcomes, so they prove in a few steps most of what can be proven.
    scales = (False, True) if situation.board_points_decide else (False,)
    searches = [_Search(situation, PointScale(situation, board_points=fine)) for fine in scales]
    return [_verdict(searches, team, line) for team in range(len(situation.rows))]


def _settled(levels: Sequence[int], own: int, line: int) -> bool | None:
    if sum(level >= own for level in levels) <= line:
        return True
    return False if sum(level > own for level in levels) >= line else None


def _verdict(searches: Sequence["_Search"], team: int, line: int) -> bool | None:
    try:
        if not all(search.may_reach(team, line) for search in searches):
            return False
        return None if all(search.may_miss(team, line) for search in searches) else True
    except _OutOfStepsError:
        return None


def _best(gains: set[Pair], first: int, second: int) -> list[Pair]:
    """Those that no other betters for both sides. A sign of 1 wants much for that side, -1 little."""
    kept: list[Pair] = []
    for gain in sorted(gains, key=lambda gain: (first * gain[0], second * gain[1]), reverse=True):
        if not kept or second * gain[1] > second * kept[-1][1]:
            kept.append(gain)
    return kept


class _Search:
    def __init__(self, situation: SeriesSituation, scale: PointScale) -> None:
        whole = 2 * situation.boards
        scores = ((own, other) for own in range(whole + 1) for other in range(whole + 1 - own))
        gains = {(scale.gain(own, other), scale.gain(other, own)) for own, other in scores}
        self._wins, self._losses, self._shares = _best(gains, 1, -1), _best(gains, -1, 1), _best(gains, 1, 1)
        self._most, self._pot = self._shares[0][0], max(map(sum, self._shares))
        self._start, self._remaining = scale.start, situation.remaining
        self._steps = 0

    def may_reach(self, team: int, line: int) -> bool:
        """Its rivals can all lose to each other by double forfeit, so only its own matches matter."""
        endings = self._endings(team, self._wins)
        return any(sum(total > own for total in rivals.values()) < line for own, rivals in endings)

    def may_miss(self, team: int, line: int) -> bool:
        """Whether `line` rivals can all catch it at once, although they take points from each other."""
        others = [match for match in self._remaining if team not in match]
        left = _matches_left(others, len(self._start) + 1)
        for own, rivals in self._endings(team, self._losses):
            needs = {rival: own - total for rival, total in rivals.items() if total < own}
            wanted = line - (len(rivals) - len(needs))
            able = sorted((r for r in needs if needs[r] <= left[r] * self._most), key=needs.__getitem__)
            groups = combinations(able, max(wanted, 0))
            if any(self._can_meet({rival: needs[rival] for rival in group}, others) for group in groups):
                return True
        return False

    def _endings(self, team: int, gains: Sequence[Pair]) -> Iterator[tuple[int, dict[int, int]]]:
        """Starts a search: its total and its rivals', for each way to end its own matches with these gains."""
        self._steps = 0
        opponents = [home + away - team for home, away in self._remaining if team in (home, away)]
        for choice in product(gains, repeat=len(opponents)):
            self._step()
            totals = dict(enumerate(self._start))
            own = totals.pop(team) + sum(gain for gain, _ in choice)
            for opponent, (_, gain) in zip(opponents, choice, strict=True):
                if opponent in totals:
                    totals[opponent] += gain
            yield own, totals

    def _can_meet(self, wanted: dict[int, int], matches: Sequence[Pair]) -> bool:
        """Depth first, always with a match of the team that has least to spare."""
        stack = [([wanted.get(team, 0) for team in range(len(self._start) + 1)], matches)]
        seen = set()
        while stack:
            self._step()
            needs, contested = self._conceded(*stack.pop())
            if not any(needs):
                return True
            state = (tuple(needs), contested)
            if state in seen or sum(needs) > len(contested) * self._pot:
                continue
            seen.add(state)
            left = _matches_left(contested, len(needs))
            spare, team = min((left[t] * self._most - need, t) for t, need in enumerate(needs) if need)
            if spare >= 0:
                stack += self._branches(needs, contested, team, left)
        return False

    def _conceded(self, needs: list[int], matches: Sequence[Pair]) -> tuple[list[int], tuple[Pair, ...]]:
        """A team that needs nothing more gives its opponents all there is."""
        while True:
            contested = []
            for home, away in matches:
                if needs[home] and needs[away]:
                    contested.append((home, away))
                else:
                    taker = home if needs[home] else away
                    needs[taker] = max(needs[taker] - self._most, 0)
            if len(contested) == len(matches):
                return needs, tuple(contested)
            matches = contested

    def _branches(
        self, needs: list[int], matches: tuple[Pair, ...], team: int, left: Sequence[int]
    ) -> Iterator[tuple[list[int], Sequence[Pair]]]:
        """Each useful way to end one match of the team, the most even one last."""
        at = next(number for number, match in enumerate(matches) if team in match)
        (home, away), rest = matches[at], matches[:at] + matches[at + 1 :]
        room = ((left[home] - 1) * self._most, (left[away] - 1) * self._most)
        after = {(max(needs[home] - one, 0), max(needs[away] - other, 0)) for one, other in self._shares}
        useful = _best({pair for pair in after if pair[0] <= room[0] and pair[1] <= room[1]}, -1, -1)
        for pair in sorted(useful, key=lambda pair: -max(pair[0] / (room[0] or 1), pair[1] / (room[1] or 1))):
            branch = list(needs)
            branch[home], branch[away] = pair
            yield branch, rest

    def _step(self) -> None:
        self._steps += 1
        if self._steps > STEPS:
            raise _OutOfStepsError


def _matches_left(matches: Sequence[Pair], teams: int) -> list[int]:
    left = [0] * teams
    for home, away in matches:
        left[home] += 1
        left[away] += 1
    return left
