"""Rows on standard output: as a table, CSV or JSON."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

import click

format_option = click.option(
    "--format", "style", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)


def print_rows(style: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    from interclub.core.files.writing import write_csv

    if style == "csv":
        write_csv(sys.stdout, columns, rows)
    elif style == "json":
        click.echo(json.dumps(list(rows), default=_as_json, ensure_ascii=False, indent=1))
    else:
        _print_table(columns, rows)


def _as_json(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


def _print_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def cell(value: object) -> Text:
        text = "" if value is None or value is False else "yes" if value is True else str(value)
        return Text("".join(letter if letter.isprintable() else " " for letter in text))

    table = Table(*(Column(column, overflow="fold") for column in columns), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(cell(row[column]) for column in columns))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)
