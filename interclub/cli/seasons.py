"""`interclub season`, `interclub verify` and `interclub report`."""

from contextlib import nullcontext
from pathlib import Path

import click

from interclub.cli.context import chosen_season, database, own_rulebooks, parse_time, say
from interclub.cli.output import format_option, print_rows
from interclub.core import clock

REHEARSAL = "It is a rehearsal: it sends no mail, puts no club in debt and takes no entry from clubs."


@click.group()
def season() -> None:
    """Import and export season folders, and pull a season from another system."""


@season.command("import")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--settled",
    type=click.IntRange(0),
    metavar="ROUND",
    help="Charge no entry fees, and no fines up to and including this round: another system has dealt with them.",
)
@click.option("--replace-rehearsal", is_flag=True, help="Delete the rehearsal that has the same name.")
def import_(folder: Path, settled: int | None, replace_rehearsal: bool) -> None:
    """Store the season in FOLDER: all of it, or nothing."""
    from interclub.core.actor import SYSTEM
    from interclub.core.language.wording import worded_as
    from interclub.league.season_folder.formats import read_season
    from interclub.league.season_folder.operations.seasons import import_season
    from interclub.league.season_setup.queries.numbers import doubts_in_words

    read = read_season(folder, own_rulebooks(), say, notify=say)
    with database():
        row = import_season(SYSTEM, read, say, settled_round=settled, replace_rehearsal=replace_rehearsal)
        archived, rehearsal = row.archived, row.rehearsal
    played = sum(bool(match.cards) for match in read.matches)
    say(f"Imported {read.name}: {len(read.teams)} teams, {played} of {len(read.matches)} matches played.")
    if rehearsal:
        say(REHEARSAL)
    elif archived:
        say("The season is over, so it is archived: it sends no mail and puts no club in debt.")
    with worded_as(read.rulebook):
        for line in doubts_in_words(read.pinned):
            say(line)


@season.command()
@click.argument("name")
def confirm(name: str) -> None:
    """Confirm the values of season NAME that no official text confirms, as they are."""
    from interclub.core.actor import SYSTEM
    from interclub.league.season_setup.operations import change_numbers
    from interclub.league.season_setup.queries.numbers import doubted, label
    from interclub.seasons.models import any_season_named

    with database():
        row = any_season_named(name)
        lines = [f"{label(one.key)}: {one.text}" for one in doubted(row.pinned)]
        change_numbers(SYSTEM, row, {}, seen=None, confirm=True)
    for line in lines:
        click.echo(line)
    say(f"Every value of {name} is confirmed.")


@season.command()
@click.argument("url")
@click.option("--name", required=True, help="Such as 2026-27. An earlier season's name is looked up in the archive.")
@click.option("--rulebook", default="", metavar="NAME", help="Needed for the first pull.")
@click.option(
    "--every", type=click.IntRange(0, 168), metavar="HOURS", help="Let the scheduler pull it too; 0 stops that."
)
def pull(url: str, name: str, rulebook: str, every: int | None) -> None:
    """Make or update a rehearsal from the site at URL, which has the federation's public API. Lists what changed."""
    from interclub.core.actor import SYSTEM
    from interclub.core.language.wording import worded_as
    from interclub.league.moving_over import labels
    from interclub.league.moving_over.operations import pulling
    from interclub.league.season_setup.queries.numbers import doubts_in_words

    with database():
        say(f"Pulling {name}")
        report = pulling.pull(SYSTEM, name, url, rulebook)
        if every is not None:
            pulling.schedule(SYSTEM, name, every or None)
        for change in report.changes or ():
            click.echo(labels.change_text(change, report.season.rulebook))
        for note in labels.source_notes(report.state):
            say(note)
    teams, matches = len(report.season.teams), report.season.matches
    played = sum(match.card is not None for match in matches)
    say(f"Pulled {name}: {teams} teams, {played} of {len(matches)} matches played.")
    if report.changes is None:
        with worded_as(report.season.rulebook):
            say("\n".join([REHEARSAL, *doubts_in_words(report.season.pinned)]))
    else:
        say(f"Changes: {len(report.changes)}." if report.changes else "Nothing changed.")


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
    with nullcontext() if folder else database():
        rows = reports.report(name, season, now, assume_upheld=assume_upheld)
    print_rows(style, reports.REPORTS[name].columns, rows)
