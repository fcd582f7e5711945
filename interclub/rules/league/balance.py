"""Whether promotion and relegation leave each division with as many teams as it has places (art. 32)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.league.decision import Placing, Reason
from interclub.rules.league.rulebook import Division, Rulebook
from interclub.rules.league.season import Season

#: The settings of a division that the board decides on.
COUNTS = ("promoted", "extra_promoted", "relegated", "extra_relegated", "series", "byes")


class SeriesShape(NamedTuple):
    """A series. Its size includes the byes."""

    size: int
    teams: int


Shapes = Mapping[int, Sequence[SeriesShape]]


@dataclass(frozen=True, slots=True)
class Flow:
    """A division, from this season to the next."""

    division: int
    teams: int
    from_above: int
    from_below: int
    up: int
    #: Withdrawals too.
    down: int
    #: None if it takes as many teams as come.
    places: int | None
    #: Those of `from_below` that fill a vacancy (art. 32.g).
    vacancies: int = 0

    @property
    def size(self) -> int:
        return self.teams + self.from_above + self.from_below - self.up - self.down

    @property
    def surplus(self) -> int:
        return 0 if self.places is None else self.size - self.places


class Misfit(StrEnum):
    TOO_MANY = "too-many"
    TOO_FEW = "too-few"
    #: The counts promise a promotion to more teams than there is room for.
    NO_ROOM = "no-room"


class Imbalance(NamedTuple):
    division: int
    kind: Misfit
    teams: int


def shapes_of(season: Season) -> dict[int, list[SeriesShape]]:
    teams = Counter(team.series for team in season.teams.values())
    shapes: dict[int, list[SeriesShape]] = {}
    for code, series in season.series.items():
        shapes.setdefault(series.division, []).append(SeriesShape(series.size, teams[code]))
    return shapes


def undrawn(rules: Division, teams: int) -> list[SeriesShape]:
    """Until the draw: as few series as hold the teams, evenly filled."""
    count = -(-teams // rules.series_size)
    sizes = (teams // count + (index < teams % count) for index in range(count))
    return [SeriesShape(size + size % 2, size) for size in sizes]


def places_in(rules: Division, shapes: Iterable[SeriesShape]) -> int:
    """Next season. A bye is a vacant place, unless the board leaves it."""
    return max((rules.series * rules.series_size or sum(shape.size for shape in shapes)) - rules.byes, 0)


def _limit(rulebook: Rulebook, shapes: Shapes, division: int) -> int | None:
    """The lowest division that is played has as many series as it needs."""
    is_limited = division in shapes and division < max(shapes)
    return places_in(rulebook.divisions[division], shapes[division]) if is_limited else None


def _going_up(rules: Division, shapes: Sequence[SeriesShape]) -> int:
    runners_up = sum(shape.teams > rules.promoted for shape in shapes)
    return sum(min(rules.promoted, shape.teams) for shape in shapes) + min(rules.extra_promoted, runners_up)


def compared(rules: Division, shapes: Iterable[SeriesShape]) -> list[SeriesShape]:
    """The series that are large enough to have a place that may go down."""
    return [one for one in shapes if rules.may_go_down(one.size - rules.relegated, one.size - rules.relegated)]


def _going_down(rules: Division, shapes: Sequence[SeriesShape]) -> int:
    """A bye takes a relegation place, an extra one too."""
    lines = [(max(shape.size - rules.relegated, rules.promoted, 1), shape.teams) for shape in shapes]
    held = [shape.teams >= shape.size - rules.relegated for shape in compared(rules, shapes)]
    extra = max(min(rules.extra_relegated, len(held)) - held.count(False), 0)
    return sum(max(teams - safe, 0) for safe, teams in lines) + extra


def planned(rulebook: Rulebook, shapes: Shapes) -> list[Flow]:
    """By the counts alone, from the top. A vacancy draws a team from below, which may leave another there."""
    flows: list[Flow] = []
    numbers = sorted(rulebook.divisions)
    for number, lower in zip(numbers, [*numbers[1:], None], strict=True):
        own, below = shapes.get(number, ()), shapes.get(lower or 0, ())
        teams, room = sum(shape.teams for shape in own), _limit(rulebook, shapes, number)
        from_above, up = (flows[-1].down, flows[-1].from_below) if flows else (0, 0)
        down = min(_going_down(rulebook.divisions[number], own), teams - up) if lower else 0
        promised = spare = 0
        if lower:
            promised = _going_up(rulebook.divisions[lower], below)
            leaving = _going_down(rulebook.divisions[lower], below) if lower != numbers[-1] else 0
            spare = sum(shape.teams for shape in below) - promised - leaving
        gap = (room or 0) - (teams + from_above + promised - up - down)
        filled = max(min(gap, spare), 0)
        flows.append(Flow(number, teams, from_above, promised + filled, up, down, room, filled))
    return flows


def actual(season: Season, placings: Iterable[Placing]) -> list[Flow]:
    """With exclusions, withdrawals and the board's decisions on single teams."""
    moves = [(season.teams[one.team].division, one.to_division, one.reason) for one in placings]
    shapes = shapes_of(season)
    return [
        Flow(
            number,
            teams=sum(was == number for was, _, _ in moves),
            from_above=sum(was < number == to for was, to, _ in moves),
            from_below=sum(was > number == to for was, to, _ in moves),
            up=sum(was == number and to is not None and to < was for was, to, _ in moves),
            down=sum(was == number and (to is None or to > was) for was, to, _ in moves),
            places=_limit(season.rulebook, shapes, number),
            vacancies=sum(to == number and reason is Reason.VACANCY for _, to, reason in moves),
        )
        for number in sorted(season.rulebook.divisions)
    ]


def of_counts(plan: Iterable[Flow]) -> list[Imbalance]:
    return [
        Imbalance(flow.division, Misfit.NO_ROOM if flow.surplus > 0 else Misfit.TOO_FEW, abs(flow.surplus))
        for flow in plan
        if flow.surplus
    ]


def imbalances(season: Season, placings: Iterable[Placing]) -> Iterator[Imbalance]:
    """A team that misses its promotion through another's step-down or forfeit is no imbalance (art. 32.e)."""
    for plan, flow in zip(planned(season.rulebook, shapes_of(season)), actual(season, placings), strict=True):
        if flow.surplus:
            yield Imbalance(flow.division, Misfit.TOO_MANY if flow.surplus > 0 else Misfit.TOO_FEW, abs(flow.surplus))
        elif (left_out := min(plan.surplus, plan.from_below - flow.from_below)) > 0:
            yield Imbalance(flow.division, Misfit.NO_ROOM, left_out)
