"""`interclub event`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from interclub.cli.context import say
from interclub.cli.output import format_option, print_rows

if TYPE_CHECKING:
    from interclub.rules.events.swiss.sheet import Edition


@click.group()
def event() -> None:
    """Work on a tournament's file, with no database."""


@event.command()
@click.argument("file", metavar="FILE.trf", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--round", "number", type=click.IntRange(min=1), help="By default, the first that is not paired.")
@click.option("--rules", type=click.Choice(["2017", "2026"]), help="By default the file's edition, or else 2026.")
@format_option
def pair(file: Path, number: int | None, rules: "Edition | None", style: str) -> None:
    """Pair a round by FIDE's Dutch rules, from the rounds before it.

    Prints White and Black by start number, with 0 for the bye. Whoever has H, F or Z in that round sits out.
    """
    from interclub.core.files.problems import ValidationProblems
    from interclub.core.files.reading import read_bytes
    from interclub.events.engines.editions import MAX_PLAYERS, pair_sheet
    from interclub.events.formats.trf.swiss import read_swiss

    problems = ValidationProblems()
    swiss = read_swiss(read_bytes(file), file.name, MAX_PLAYERS, problems)
    number = number or swiss.paired + 1
    sheet = swiss.before(number)
    for note in problems.notes:
        say(note)
    if not swiss.options.rounds:
        say("The file gives no number of rounds (142 or XXR), so this round is not paired as the last.")
    if not swiss.first_colour:
        say("The file gives no first colour (152 or XXC), so it is White.")
    numbers = [0, *(player.number for player in swiss.players)]
    edition = rules or swiss.options.edition or "2026"
    pairs = [(numbers[white], numbers[black]) for white, black in pair_sheet(sheet, edition)]
    pairs += [(player.number, 0) for player in swiss.players if swiss.has_bye_ahead(player, number)]
    print_rows(style, ("white", "black"), ({"white": white, "black": black} for white, black in pairs))
