"""The one way in which CSV is written."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

from interclub.formats.escaping import escape


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """A missing key or None is an empty cell, and other keys are left out. Open a file with `newline=""`."""
    writer = csv.writer(stream)
    writer.writerow(map(escape, columns))
    for row in rows:
        values = (row.get(column) for column in columns)
        writer.writerow("" if value is None else escape(str(value)) for value in values)
