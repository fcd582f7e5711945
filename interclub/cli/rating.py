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
    from interclub.services.actor import SYSTEM
    from interclub.services.rating import starting

    with database():
        listed = starting.read_file(file, file.name) if file else None
        say(f"Rated players: {starting.start(SYSTEM, day.date(), listed)}.")


@rating.command()
@click.option("--publish", metavar="FINGERPRINT", help="Publish the list whose preview gave this fingerprint.")
def compute(publish: str | None) -> None:
    """Print the ratings that the next list changes, as CSV. Nothing is stored without --publish."""
    from interclub.formats.csv_out import write_csv
    from interclub.services.actor import SYSTEM
    from interclub.services.rating import publishing

    with database():
        draft = publishing.compute(SYSTEM) if publish is None else publishing.publish(SYSTEM, publish)
    columns = ("person_id", "previous", "rating", "played", "games", "k", "method")
    write_csv(sys.stdout, columns, (one._asdict() for one in draft.entries if one.played or one.rating != one.previous))
    for remark, games in draft.remarks.items():
        for game in games:
            say(f"{remark}: {game.day} {game.event!r}, {game.white_id or 'outsider'} - {game.black_id or 'outsider'}")
    for _id, name in draft.waiting:
        say(f"Left out until its players are matched: {name!r}")
    state = f"Its fingerprint is {draft.fingerprint}." if publish is None else "It is published."
    say(f"The list of {draft.day} counts {len(draft.games)} game(s). {state}")


@rating.command()
@click.argument("day", type=DAY, required=False)
def export(day: datetime | None) -> None:
    """Print the published list of DAY, by default the latest, as CSV."""
    from interclub.formats.csv_out import write_rows
    from interclub.services.public.ratings import table
    from interclub.store.rating import rating_list, rating_lists

    with database():
        if not (lists := rating_lists()):
            raise UserError("No rating list has been published yet.")
        write_rows(sys.stdout, table(rating_list(day.date()) if day else lists[0]))
