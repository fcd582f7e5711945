"""`interclub season`, `interclub verify` and `interclub report`."""

from pathlib import Path

import click

from interclub.cli.context import chosen_season, database, own_rulebooks, parse_time, say
from interclub.cli.output import format_option, print_rows
from interclub.core import clock


@click.group()
def season() -> None:
    """Import and export season folders."""


@season.command("import")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def import_(folder: Path) -> None:
    """Store the season in FOLDER: all of it, or nothing."""
    from interclub.core.actor import SYSTEM
    from interclub.league.season_folder.formats import read_season
    from interclub.league.season_folder.operations.seasons import import_season

    read = read_season(folder, own_rulebooks(), say, notify=say)
    with database():
        archived = import_season(SYSTEM, read, say).archived
    played = sum(bool(match.cards) for match in read.matches)
    say(f"Imported {read.name}: {len(read.teams)} teams, {played} of {len(read.matches)} matches played.")
    if archived:
        say("The season is over, so it is archived: it sends no mail and puts no club in debt.")


@season.command()
@click.argument("name")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def export(name: str, folder: Path) -> None:
    """Write season NAME to FOLDER, which must be new or empty."""
    from interclub.league.season_folder.formats import write_season
    from interclub.league.season_folder.operations.seasons import stored_season

    with database():
        write_season(stored_season(name), folder)
    say(f"Exported {name} to {folder}.")


@click.command()
def verify() -> None:
    """Recompute all that is stored from the facts and rulings; exit 1 on a difference."""
    from interclub.core.settings import load_settings
    from interclub.league.season_folder.operations import seasons
    from interclub.seasons.models import latest_season

    with database():
        differences = seasons.verify()
        if latest_season() is None:
            # Most likely the wrong data folder, which must not pass for a clean league.
            say(f"There is no running season to check. The data folder is {load_settings().data}")
            return
    for difference in differences:
        click.echo(difference)
    say(f"{len(differences)} differences." if differences else "All that is stored follows from the facts and rulings.")
    raise SystemExit(1 if differences else 0)


@click.command()
@click.argument("name", type=click.Choice(["standings", "findings", "fines", "movements", "lists"]))
@click.option("--season", "season_name", metavar="NAME", help="A stored season; by default the latest.")
@click.option(
    "--from", "folder", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A season folder."
)
@click.option("--assume-upheld", is_flag=True, help="As if the RTN upheld every finding not yet ruled on.")
@click.option("--as-of", metavar="TIME", help="The season as it stood then, such as 2016-10-16T21:00.")
@format_option
def report(
    name: str, season_name: str | None, folder: Path | None, assume_upheld: bool, as_of: str | None, style: str
) -> None:
    """Print a report on a season."""
    from interclub.league import reports

    season, now = chosen_season(season_name, folder), clock.now()
    if as_of is not None:
        now = parse_time(as_of, season.rulebook.timezone)
        season = season.as_of(now)
    rows = reports.report(name, season, now, assume_upheld=assume_upheld)
    print_rows(style, reports.REPORTS[name].columns, rows)
