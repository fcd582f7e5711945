"""An event's notes and figures in words."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from babel.numbers import format_decimal

from interclub.language import _, locale
from interclub.rules.events.event import Event, Note
from interclub.rules.events.table import Table


def sentence(note: Note, event: Event) -> str:
    names = [event.by_id[one].name if one in event.by_id else "?" for one in note.entrants]
    first, second = [*names, "", ""][:2]
    return _(note.text, first=first, second=second, names=", ".join(names), value=note.value)


def figure(value: Fraction | None, pattern: str = "0.##") -> str:
    if value is None:
        return ""
    return format_decimal(Decimal(value.numerator) / value.denominator, pattern, locale=locale())


def patterns(table: Table, beside: Iterable[Table] = ()) -> list[str]:
    """For `figure`, by column: as many decimals as any of its values needs, here or in the tables beside it."""
    values: dict[str, list[Fraction | None]] = defaultdict(list)
    for one in (table, *beside):
        for line in one.lines:
            for column, value in zip(one.columns, line.values, strict=True):
                values[column.key].append(value)
    return [_pattern(values[column.key]) for column in table.columns]


def _pattern(values: Iterable[Fraction | None]) -> str:
    hundredths = [round(100 * value) for value in values if value]
    if any(one % 10 for one in hundredths):
        return "0.00"
    return "0.0" if any(one % 100 for one in hundredths) else "0"
