"""`interclub report`."""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from interclub import clock
from interclub.cli.context import chosen_season, parse_time


@click.command()
@click.argument("name", type=click.Choice(["standings", "findings", "fines", "movements", "lists"]))
@click.option("--season", "season_name", metavar="NAME", help="A stored season; by default the latest.")
@click.option(
    "--from", "folder", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A season folder."
)
@click.option("--assume-upheld", is_flag=True, help="As if the RTN upheld every finding not yet ruled on.")
@click.option("--as-of", metavar="TIME", help="The season as it stood then, such as 2016-10-16T21:00.")
@click.option("--format", "style", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True)
def report(
    name: str, season_name: str | None, folder: Path | None, assume_upheld: bool, as_of: str | None, style: str
) -> None:
    """Print a report on a season."""
    from interclub.formats.csv_out import write_csv
    from interclub.services import reports

    season, now = chosen_season(season_name, folder), clock.now()
    if as_of is not None:
        now = parse_time(as_of, season.rulebook.timezone)
        season = season.as_of(now)
    rows = reports.report(name, season, now, assume_upheld=assume_upheld)
    columns = reports.REPORTS[name].columns
    if style == "csv":
        write_csv(sys.stdout, columns, rows)
    elif style == "json":
        click.echo(json.dumps(rows, default=float, ensure_ascii=False, indent=1))
    else:
        _print_table(columns, rows)


def _print_table(columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> None:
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
