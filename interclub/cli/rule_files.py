"""`interclub rule-file`."""

from pathlib import Path

import click

from interclub.cli.context import database, say

kind_argument = click.argument("kind", type=click.Choice(["rulebook", "preset", "selection", "rating"]))


@click.group("rule-file")
def rule_file() -> None:
    """Keep the league's own rulebooks, presets and rating numbers."""


@rule_file.command("list")
def list_() -> None:
    """Print the kind, the name and the state of each."""
    from interclub.core.rule_files import RuleFileKind, built_in
    from interclub.site.rule_files import queries as rule_files_queries

    rows = []
    with database():
        for kind in RuleFileKind:
            rows += [(kind, one.name, f"stored {one.at:%Y-%m-%d %H:%M} UTC") for one in rule_files_queries.listed(kind)]
            rows += [(kind, name, "built in") for name in built_in(kind)]
    width = max(len(name) for _kind, name, _words in rows)
    click.echo("\n".join(f"{kind:9}  {name:{width}}  {words}" for kind, name, words in rows))


@rule_file.command()
@kind_argument
@click.argument("name", default="rating")
@click.option("--built-in", is_flag=True, help="The one that comes with Interclub, even if the league has its own.")
def show(kind: str, name: str, built_in: bool) -> None:
    """Print the file NAME. The rating numbers need no name."""
    from interclub.core.rule_files import RuleFileKind
    from interclub.site.rule_files import queries as rule_files_queries

    with database():
        text = (rule_files_queries.built_in_text if built_in else rule_files_queries.text_in_use)(
            RuleFileKind(kind), name
        )
    click.echo(text, nl=False)


@rule_file.command()
@kind_argument
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", help="By default the file's, without .toml.")
@click.option("--replace", is_flag=True, help="Even if the league has one of that name.")
def add(kind: str, file: Path, name: str | None, replace: bool) -> None:
    """Check FILE and store it, for all nodes."""
    from interclub.core.actor import SYSTEM
    from interclub.core.rule_files import RATING_NAME, RuleFileKind
    from interclub.errors import ConflictError, UserError
    from interclub.site.rule_files import operations as rule_files_operations
    from interclub.site.rule_files.queries import hides_built_in

    name = RATING_NAME if kind == RuleFileKind.RATING else name or file.stem
    with database():
        try:
            rule_files_operations.save(SYSTEM, RuleFileKind(kind), name, file, None if replace else "")
        except ConflictError as error:
            raise UserError(f"The league has {name} already. To replace it, add --replace.") from error
    say(f"Stored {name}.")
    if hides_built_in(RuleFileKind(kind), name):
        say(f"It takes the place of the built-in {name} until you remove it.")


@rule_file.command()
@kind_argument
@click.argument("name", default="rating")
def remove(kind: str, name: str) -> None:
    """Remove the league's own file NAME. What was made with it keeps its rules."""
    from interclub.core.actor import SYSTEM
    from interclub.core.rule_files import RuleFileKind
    from interclub.site.rule_files import operations as rule_files_operations

    with database():
        rule_files_operations.remove(SYSTEM, RuleFileKind(kind), name)
    say(f"Removed {name}.")
