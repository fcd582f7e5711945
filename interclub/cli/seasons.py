"""`interclub season` and `interclub verify`."""

from pathlib import Path

import click

from interclub.cli.context import database, own_rulebooks, say


@click.group()
def season() -> None:
    """Import and export season folders."""


@season.command("import")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def import_(folder: Path) -> None:
    """Store the season in FOLDER: all of it, or nothing."""
    from interclub.formats.season_folder import read_season
    from interclub.services.actor import SYSTEM
    from interclub.services.seasons import import_season

    read = read_season(folder, own_rulebooks(), say)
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
    from interclub.formats.season_folder import write_season
    from interclub.services.seasons import stored_season

    with database():
        write_season(stored_season(name), folder)
    say(f"Exported {name} to {folder}.")


@click.command()
def verify() -> None:
    """Recompute all that is stored from the facts and rulings; exit 1 on a difference."""
    from interclub.services import seasons
    from interclub.settings import load_settings
    from interclub.store.seasons import latest_season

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
