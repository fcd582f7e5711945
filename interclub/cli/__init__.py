"""The `interclub` command. Commands import what they need when they run, so that each starts quickly."""

import io
import sys
from contextlib import suppress
from typing import Any

import click

from interclub.cli import (
    backups,
    doctor,
    events,
    exports,
    files,
    jobs,
    people,
    rating,
    rule_files,
    rulebooks,
    seasons,
    server,
    users,
)
from interclub.errors import UserError


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            if (message := _explained(error)) is None:
                raise
            raise BadInput(message) from error


def _explained(error: Exception) -> str | None:
    """None for a bug. What a database says of itself may run to several lines, and quote its URL."""
    from interclub.core import logs
    from interclub.core.database.outages import outage_of
    from interclub.core.settings import load_settings

    if not isinstance(error, UserError):
        message = str(outage) if (outage := outage_of(error)) else None
    elif error.__cause__ is None:
        return str(error)
    else:
        message = str(error).partition("\n")[0] if outage_of(error.__cause__) else str(error)
    with suppress(UserError):
        return message and logs.without(logs.secrets_of(load_settings()), message)
    return message


@click.group(
    cls=Commands,
    commands=[
        server.serve,
        server.demo,
        doctor.doctor,
        seasons.season,
        seasons.verify,
        backups.backup,
        backups.restore,
        rulebooks.rulebook,
        rule_files.rule_file,
        seasons.report,
        exports.export,
        events.event,
        files.file,
        jobs.jobs,
        people.person,
        rating.rating,
        users.user,
    ],
)
@click.version_option(package_name="interclub")
def main() -> None:
    """Runs a national chess team league."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
