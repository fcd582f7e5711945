"""What commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

import click

if TYPE_CHECKING:
    from interclub.core.settings import Settings
    from interclub.league.rulebooks import RulebookSource
    from interclub.rules.league.season import Season

DAY = click.DateTime(["%Y-%m-%d"])


def say(message: str) -> None:
    """Standard output is for results."""
    click.echo(message, err=True)


@contextmanager
def database(settings: "Settings | None" = None, *, migrated: bool = True) -> Iterator[None]:
    """The league's database. Whoever does not want it migrated checks its revision."""
    from interclub.core import logs
    from interclub.core.database import db
    from interclub.core.database.schema import migrate
    from interclub.core.rule_files import warn_of_unstored
    from interclub.core.settings import load_settings
    from interclub.factory import create_app

    settings = settings or load_settings()
    logs.for_command(settings)
    with create_app(settings).app_context():
        try:
            if migrated:
                migrate()
                with db.engine.connect() as connection:
                    warn_of_unstored(settings, connection)
            yield
        finally:
            db.session.remove()
            db.engine.dispose()


def chosen_season(name: str | None, folder: Path | None) -> "Season":
    if name and folder:
        raise click.UsageError("Give --season or --from, not both.")
    if folder:
        from interclub.league.season_folder.formats import read_season

        return read_season(folder, own_rulebooks(), notify=say)
    from interclub.league.season_folder.operations.seasons import stored_season

    with database():
        return stored_season(name)


def own_rulebooks() -> list["RulebookSource"]:
    """It makes no database where there is none."""
    from interclub.core.rule_files import own_rulebooks_of
    from interclub.core.settings import load_settings

    return [own_rulebooks_of(load_settings())]


def parse_time(text: str, zone: ZoneInfo) -> datetime:
    """In the league's time zone, unless it carries an offset."""
    try:
        moment = datetime.fromisoformat(text)
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise click.BadParameter(f"{text!r} is not a time such as 2016-10-16T21:00.", param_hint="--as-of") from error
