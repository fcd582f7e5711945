"""The plan: the dates that were set before the season had teams."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from enum import StrEnum

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.layout import FolderTable, needed, optional, small
from interclub.league.season_folder.formats.rows import Cells, Writers
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.league.plan import Plan
from interclub.rules.league.season import Season


class PlanDayKind(StrEnum):
    ROUND = "round"
    RESERVE = "reserve"
    DOUBLE = "double"
    ENTRIES_FROM = "entries-from"
    ENTRIES_UNTIL = "entries-until"
    LISTS_FROM = "lists-from"


#: Each with its field of the plan.
WINDOWS = {
    PlanDayKind.ENTRIES_FROM: "entries_from",
    PlanDayKind.ENTRIES_UNTIL: "entries_until",
    PlanDayKind.LISTS_FROM: "lists_from",
}
PLAN = FolderTable(
    "plan",
    (needed("kind", cells.choice(PlanDayKind)), needed("date", cells.day), optional("round", small)),
    (optional("division", small),),
)


def _rows(season: Season) -> Iterator[Cells]:
    if (plan := season.plan) is None:
        return
    yield from ({"kind": kind, "date": day} for kind, name in WINDOWS.items() if (day := getattr(plan, name)))
    for division, days in ((None, plan.dates), *sorted(plan.own_dates.items())):
        for number, day in enumerate(days, 1):
            yield {"kind": PlanDayKind.ROUND, "date": day, "round": number, "division": division}
    yield from ({"kind": PlanDayKind.RESERVE, "date": day} for day in plan.reserve_dates)
    yield from ({"kind": PlanDayKind.DOUBLE, "date": day} for day in plan.double_dates)


TABLES: Writers = ((PLAN, _rows),)


def read(source: FolderSource, season: Season) -> Season:
    rows, given = source.rows(PLAN), Unique("this date")
    for row in rows:
        if row.sound:
            _check(row, season, given)
    if not rows or not all(row.sound for row in rows):
        return season
    calendars: dict[int | None, dict[int, date]] = defaultdict(dict)
    for row in rows:
        if row["kind"] is PlanDayKind.ROUND:
            calendars[row["division"]][row["round"]] = row["date"]
    common = _in_order(source, calendars[None], "")
    own = {number: _in_order(source, days, f" of division {number}") for number, days in calendars.items() if number}
    reserves = tuple(row["date"] for row in rows if row["kind"] is PlanDayKind.RESERVE)
    windows = {WINDOWS[row["kind"]]: row["date"] for row in rows if row["kind"] in WINDOWS}
    doubles = tuple(sorted(row["date"] for row in rows if row["kind"] is PlanDayKind.DOUBLE))
    return replace(season, plan=Plan(common, own, reserves, double_dates=doubles, **windows))


def _check(row: Row, season: Season, given: Unique) -> None:
    kind = row["kind"]
    if kind is PlanDayKind.ROUND and not row["round"]:
        row.refuse("round", "a round's date needs its number")
    elif kind is not PlanDayKind.ROUND and (row["round"] or row["division"]):
        row.refuse("kind", "only a round's date has a round or a division")
    elif row["division"] and row["division"] not in season.rulebook.divisions:
        row.refuse("division", "is no division of the rulebook")
    else:
        which = row["date"] if kind in (PlanDayKind.RESERVE, PlanDayKind.DOUBLE) else row["round"]
        given.claim(row, "date", (kind, row["division"], which))


def _in_order(source: FolderSource, days: Mapping[int, date], whose: str) -> tuple[date, ...]:
    if missing := [number for number in range(1, max(days, default=1) + 1) if number not in days]:
        source.refuse(PLAN, f"has no date for round {missing[0]}{whose}")
    return tuple(days[number] for number in sorted(days))
