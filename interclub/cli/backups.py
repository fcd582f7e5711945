"""`interclub backup` and `interclub restore`."""

from pathlib import Path

import click

from interclub.cli.context import database, say


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the whole database to FILE. The server may keep running."""
    from interclub.store.backups.taking import back_up

    with database(migrated=False):
        _take_in_rule_files()
        back_up(file)
    say(f"Wrote and checked {file}. It holds personal data: keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace the league that is there, after backing it up.")
def restore(file: Path, force: bool) -> None:
    """Fill the database from the backup in FILE: all of it, or nothing."""
    from interclub.services import backups

    with database(migrated=False):
        restored = backups.restore(file, force=force)
    say(f"Restored {file}.")
    if restored.replaced:
        say(f"What it replaced is in {restored.replaced}.")
    if restored.key_changed:
        say("It brought its own secret key. If a server is running on this database, restart it.")


def _take_in_rule_files() -> None:
    """A database that is outdated, or takes no writes, is backed up all the same."""
    from sqlalchemy.exc import SQLAlchemyError

    from interclub.services.rule_files.changing import take_in
    from interclub.store.database import db

    try:
        take_in()
    except SQLAlchemyError:
        say("The data folder has rule files that this backup may lack. Keep copies of those.")
    finally:
        db.session.remove()
