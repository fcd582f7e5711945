"""`interclub rating`."""

import sys
from datetime import datetime
from pathlib import Path

import click

from interclub.cli.context import DAY, database, say
from interclub.errors import UserError


@click.group()
def rating() -> None:
    """The national rating."""


@rating.command()
@click.argument("day", type=DAY)
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def start(day: datetime, file: Path | None) -> None:
    """Set the starting list of DAY, from FILE or else from the members held here."""
    from interclub.core.actor import SYSTEM
    from interclub.core.files.problems import ValidationProblems
    from interclub.rating.formats.starting_list import read_starting_list
    from interclub.rating.operations import starting

    with database():
        problems = ValidationProblems()
        listed = read_starting_list(file, file.name, problems) if file else None
        for note in problems.notes:
            say(note)
        say(f"Rated players: {starting.start(SYSTEM, day.date(), listed)}.")


@rating.command()
@click.option("--publish", metavar="FINGERPRINT", help="Publish the list whose preview gave this fingerprint.")
def compute(publish: str | None) -> None:
    """Print the ratings that the next list changes, as CSV. Nothing is stored without --publish."""
    from interclub.core.actor import SYSTEM
    from interclub.core.files.writing import write_csv
    from interclub.rating.operations import publishing
    from interclub.rating.queries.next_list import compute_list

    with database():
        draft = compute_list(SYSTEM) if publish is None else publishing.publish(SYSTEM, publish)
    columns = ("person_id", "previous", "rating", "played", "games", "k", "method")
    write_csv(sys.stdout, columns, (one._asdict() for one in draft.entries if one.played or one.rating != one.previous))
    for remark, games in (*draft.remarks.items(), ("corrected", [one.game for one in draft.corrections])):
        for game in games:
            say(f"{remark}: {game.day} {game.event!r}, {game.white_id or 'outsider'} - {game.black_id or 'outsider'}")
    for one in draft.waiting:
        say(f"Left out until {'it is accepted' if one.is_event else 'its players are matched'}: {one.name!r}")
    state = f"Its fingerprint is {draft.fingerprint}." if publish is None else "It is published."
    say(f"The list of {draft.day} counts {len(draft.games)} game(s). {state}")


@rating.command()
@click.argument("day", type=DAY, required=False)
def export(day: datetime | None) -> None:
    """Print the published list of DAY, by default the latest, as CSV."""
    from interclub.core.files.writing import write_rows
    from interclub.people.models.ratings import rating_list, rating_lists
    from interclub.rating.queries.public import table

    with database():
        if not (lists := rating_lists()):
            raise UserError("No rating list has been published yet.")
        write_rows(sys.stdout, table(rating_list(day.date()) if day else lists[0]))
