"""`interclub export`: the rating reports and the player list."""

import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from interclub.cli.context import DAY, chosen_season, say
from interclub.errors import UserError
from interclub.rules.common.ids import club_number

if TYPE_CHECKING:
    from interclub.rating.queries.reports import RatingReport

Command = Callable[..., None]


def _options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_source = _options(
    click.option("--season", metavar="NAME", help="A stored season; by default the latest."),
    click.option("--from", "folder", type=click.Path(True, file_okay=False, path_type=Path), help="A season folder."),
    click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="By default standard output."),
)
_report = _options(
    _source,
    click.option("--since", type=DAY, help="Only games played on this day or later."),
    click.option("--until", type=DAY, help="Only games played on this day or earlier."),
    click.option("--preview", is_flag=True, help="Only list what is left out, and why."),
    click.option("--event", help="By default the setting report_event, the season and the round."),
    *(
        click.option(f"--{name}", help=f"By default the setting report_{name}.")
        for name in ("place", "federation", "officer")
    ),
)


@click.group()
def export() -> None:
    """Write a rating report or the player list."""


@export.command()
@click.option("--round", "round_", type=int, required=True, help="The play-offs follow the last round.")
@_report
@click.option("--sender", help="By default the setting report_sender.")
@click.option("--club", help="By default the setting report_club.")
def national(**options: Any) -> None:
    """The national rating report of a round."""
    _export("national", **options)


@export.command()
@click.option("--round", "round_", type=int, help="By default the whole season. The play-offs follow the last round.")
@_report
@click.option("--deputies", help="Other arbiters, separated by semicolons. By default the setting report_deputies.")
@click.option("--time-control", help="By default the rulebook's.")
@click.option("--by-player", is_flag=True, help="One line a player, and no team records.")
def fide(**options: Any) -> None:
    """FIDE's TRF of a round or of the season."""
    _export("fide", **options)


@export.command()
@click.option("--series", metavar="CODE", help="Such as 2A. By default every series.")
@_report
@click.option("--time-control", help="By default the rulebook's.")
def games(**options: Any) -> None:
    """A TRF for any rating body, with the league's own member ids and ratings."""
    _export("games", round_=None, **options)


@export.command()
@_source
@click.option("--club", type=club_number, metavar="ID", help="By default every club.")
def players(season: str | None, folder: Path | None, output: Path | None, club: int | None) -> None:
    """The filed strength lists, as a workbook."""
    from interclub.rating.queries.reports import player_list

    if not output and sys.stdout.isatty():
        raise click.UsageError("A workbook cannot be shown here. Give --output FILE.xlsx.")
    found = chosen_season(season, folder)
    _write(player_list(found, dict(found.lists), club), output)


def _export(
    kind: str,
    season: str | None,
    folder: Path | None,
    output: Path | None,
    round_: int | None,
    since: datetime | None,
    until: datetime | None,
    preview: bool,
    by_player: bool = False,
    series: str | None = None,
    **stated: str | None,
) -> None:
    from interclub.core.settings import load_settings
    from interclub.rating.queries.reports import RatingReport, ReportKind
    from interclub.rules.league.reporting import Scope

    scope = Scope(round_, since.date() if since else None, until.date() if until else None, series and series.upper())
    report = RatingReport(chosen_season(season, folder), ReportKind(kind), scope, by_player)
    if preview:
        _describe(report, click.echo)
        return
    heading = replace(report.usual_heading(load_settings()), **{k: v for k, v in stated.items() if v is not None})
    if missing := report.missing(heading):
        needed = ", ".join(f"--{name} (or the setting report_{name})" for name in missing)
        raise UserError(f"The report needs {needed}.")
    _describe(report, say)
    _write(report.write(heading), output)


def _describe(report: "RatingReport", tell: Callable[[str], None]) -> None:
    from interclub.core.files.problems import printable

    lines = [f"Games played: {report.survey.played}. Forfeits in the file: {report.survey.forfeits}."]
    for reason, matches in report.omissions().items():
        for place, boards in matches:
            unit = "round" if report.season.series[place.series].has_rounds else "match"
            where = f"{place.day}, {place.series} {unit} {place.round}, {' - '.join(place.teams)}"
            lines.append(f"Left out: {where}, board {', '.join(map(str, boards))}: {reason}.")
    for (round_, player), games in report.doubled().items():
        lines.append(f"{report.name(player)} ({player}) has {len(games)} games in round {round_}; all are in the file.")
    lines += [f"Moved from {p.first_date} to {p.day}: {' - '.join(p.teams)}." for p in report.survey.moved]
    if unknown := report.without_fide_id():
        lines.append(f"In the file without a FIDE ID: {', '.join(unknown)}.")
    if guests := report.without_member_id():
        lines.append(f"In the file without a member number: {'; '.join(map(report.name, guests))}.")
    if unspelled := report.without_fide_name():
        lines.append(f"Not known as FIDE spells them (import FIDE's list): {', '.join(unspelled)}.")
    for line in lines:
        tell(printable(line))


def _write(content: bytes, output: Path | None) -> None:
    if output is None:
        click.echo(content, nl=False)
        return
    try:
        output.write_bytes(content)
    except OSError as error:
        raise UserError(f"{output} cannot be written: {error.strerror}.") from error
