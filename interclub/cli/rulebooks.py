"""`interclub rulebook`."""

from pathlib import Path

import click

from interclub.cli.context import own_rulebooks


@click.group()
def rulebook() -> None:
    """List, show and check rulebooks."""


@rulebook.command("list")
def list_() -> None:
    """Print the names of the installed rulebooks, and where each is."""
    from interclub.league.rulebooks import installed

    files = installed(own_rulebooks())
    for name, content in files.items():
        click.echo(f"{name:{max(map(len, files))}}  {content if isinstance(content, Path) else 'in the database'}")


@rulebook.command()
@click.argument("name")
def show(name: str) -> None:
    """Print the rulebook NAME, as a start for one of your own."""
    from interclub.league.rulebooks import find_rulebook

    click.echo(find_rulebook(name, own_rulebooks()), nl=False)


@rulebook.command()
@click.argument("source", metavar="FILE|NAME")
def check(source: str) -> None:
    """Name each invalid key of a rulebook; exit 2 if there is one."""
    from interclub.core.rule_files import is_name
    from interclub.league.rulebooks import checked, find_rulebook, read_rulebook
    from interclub.rules.league.rulebook import PinnedRulebook

    is_file = not is_name(source) or Path(source).is_file()
    text = read_rulebook(Path(source)) if is_file else find_rulebook(source, own_rulebooks())
    rules = checked(PinnedRulebook(text)).rulebook
    click.echo(f"{rules.name} is in order. Divisions: {len(rules.divisions)}.")
    if rules.unconfirmed:
        click.echo(f"Unconfirmed: {', '.join(rules.unconfirmed)}")
