"""`interclub backup` and `interclub restore`."""

from pathlib import Path

import click

from interclub.cli.context import database, say


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the whole database to FILE. The server may keep running."""
    from interclub.core.backups.taking import back_up

    with database(migrated=False):
        back_up(file)
    say(f"Wrote and checked {file}. It holds personal data: keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace the league that is there, after backing it up.")
def restore(file: Path, force: bool) -> None:
    """Fill the database from the backup in FILE: all of it, or nothing."""
    from interclub.site import backups

    with database(migrated=False):
        restored = backups.restore(file, force=force)
    say(f"Restored {file}.")
    if restored.replaced:
        say(f"What it replaced is in {restored.replaced}.")
    if restored.carried:
        say(f"Erased or shown by initials, as before the restore: {', '.join(restored.carried)}.")
    if restored.key_changed:
        say("It brought its own secret key. If a server is running on this database, restart it.")
