"""`interclub rule-file`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from interclub.cli.context import database, say

if TYPE_CHECKING:
    from interclub.services.rule_files.listing import OwnFile

kind_argument = click.argument("kind", type=click.Choice(["rulebook", "preset", "rating"]))


@click.group("rule-file")
def rule_file() -> None:
    """Keep the league's own rulebooks, event presets and rating numbers."""


@rule_file.command("list")
def list_() -> None:
    """Print the kind, the name and the state of each."""
    from interclub.services.rule_files import changing, listing
    from interclub.services.rule_files.holdings import built_in, holdings
    from interclub.store.rule_files import Kind

    rows = []
    with database():
        changing.take_in()
        for kind in Kind:
            rows += [(kind, one.name, _state(one)) for one in listing.listed(kind, holdings(kind))]
            rows += [(kind, name, "built in") for name in built_in(kind)]
    width = max(len(name) for _kind, name, _words in rows)
    click.echo("\n".join(f"{kind:8}  {name:{width}}  {words}" for kind, name, words in rows))


def _state(file: "OwnFile") -> str:
    stored = f"stored {file.stored_at:%Y-%m-%d %H:%M} UTC" if file.stored_at else "not stored"
    if file.fault:
        return f"{stored}; the data folder's file is faulty: {' '.join(file.fault.split())}"
    return f"{stored}; the data folder has an old copy, which is not used" if file.has_outdated_copy else stored


@rule_file.command()
@kind_argument
@click.argument("name", default="rating")
@click.option("--built-in", is_flag=True, help="The one that comes with Interclub, even if the league has its own.")
def show(kind: str, name: str, built_in: bool) -> None:
    """Print the file NAME. The rating numbers need no name."""
    from interclub.services.rule_files import listing
    from interclub.store.rule_files import Kind

    with database():
        text = (listing.built_in_text if built_in else listing.text_in_use)(Kind(kind), name)
    click.echo(text, nl=False)


@rule_file.command()
@kind_argument
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", help="By default the file's, without .toml.")
@click.option("--replace", is_flag=True, help="Even if the league has one of that name.")
def add(kind: str, file: Path, name: str | None, replace: bool) -> None:
    """Check FILE and store it, for all nodes."""
    from interclub.errors import ConflictError, UserError
    from interclub.services.actor import SYSTEM
    from interclub.services.rule_files import changing
    from interclub.services.rule_files.holdings import RATING_NAME
    from interclub.store.rule_files import Kind

    name = RATING_NAME if kind == Kind.RATING else name or file.stem
    with database():
        try:
            changing.save(SYSTEM, Kind(kind), name, file, None if replace else "")
        except ConflictError as error:
            raise UserError(f"The league has {name} already. To replace it, add --replace.") from error
    say(f"Stored {name}.")


@rule_file.command()
@kind_argument
@click.argument("name", default="rating")
def remove(kind: str, name: str) -> None:
    """Remove the league's own file NAME. What was made with it keeps its rules."""
    from interclub.services.actor import SYSTEM
    from interclub.services.rule_files import changing
    from interclub.store.rule_files import Kind

    with database():
        changing.remove(SYSTEM, Kind(kind), name)
    say(f"Removed {name}.")
