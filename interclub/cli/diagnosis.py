"""Checks that a league can run. Nothing is created, migrated, stored or sent, so it does without the application."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from babel.dates import format_timedelta
from sqlalchemy import Connection, func, select, text
from sqlalchemy.exc import SQLAlchemyError

from interclub.core import clock, pdf, smtp
from interclub.core.database.outages import Cause, outage_of
from interclub.core.database.read_only import read_only_connection
from interclub.core.database.revisions import known_revision, revisions
from interclub.core.models import League, Mail
from interclub.core.outbox import FAILED, current_stop, recently_given_up
from interclub.core.rule_files import unstored
from interclub.core.settings import Settings
from interclub.errors import UserError
from interclub.league.models.tasks import Claim, Failure, Job

#: For the write lock, and for each answer of the mail server.
WAIT_SECONDS = 5
PDF_SECONDS = 25
STALLED = timedelta(minutes=5)
OLD_BACKUP = timedelta(days=2)
#: Free bytes.
NO_ROOM, LITTLE_ROOM = 50 * 10**6, 10**9
REMEDIES = {
    Cause.FULL: "Make room on the database's disk.",
    Cause.LOCKED: "End the program that holds a transaction open, or wait for it.",
    Cause.AWAY: "Check that its server runs, and INTERCLUB_DATABASE_URL.",
    Cause.UNUSABLE: "Check its file and who may write it, or restore a backup.",
}


class DiagnosisState(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "FAILED"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Diagnosis:
    topic: str
    state: DiagnosisState
    found: str
    remedy: str = ""


def check_folder(settings: Settings) -> Iterator[Diagnosis]:
    folder = settings.data
    if not folder.is_dir():
        yield Diagnosis(
            "data folder", DiagnosisState.FAILED, f"{folder} is not there.", "Set INTERCLUB_DATA to the league's."
        )
    elif not os.access(folder, os.W_OK | os.X_OK):
        yield Diagnosis(
            "data folder", DiagnosisState.FAILED, f"{folder} is read-only.", "Run this as the server's user."
        )
    else:
        free = shutil.disk_usage(folder).free
        state = (
            DiagnosisState.FAILED
            if free < NO_ROOM
            else DiagnosisState.WARNING
            if free < LITTLE_ROOM
            else DiagnosisState.OK
        )
        remedy = "" if state is DiagnosisState.OK else "Make room on that disk."
        yield Diagnosis("data folder", state, f"{folder} has {free // 10**6:,} MB free.", remedy)


def check_database(settings: Settings) -> Iterator[Diagnosis]:
    """And what only the database can tell, as far as it lets itself be read."""
    try:
        with read_only_connection(settings, WAIT_SECONDS) as connection:
            yield _takes_writes(connection)
            yield (schema := _schema(connection))
            if schema.state is DiagnosisState.OK:
                yield from (_scheduler(connection), _outbox(connection), _backups(connection, settings))
                yield _rule_files(connection, settings)
    except UserError as error:
        yield Diagnosis("database", DiagnosisState.FAILED, str(error))
    except SQLAlchemyError as error:
        yield _failed_database(error)


def _takes_writes(connection: Connection) -> Diagnosis:
    """It takes the lock of every write, and lets it go."""
    url = connection.engine.url.set(query={})
    try:
        if connection.dialect.has_table(connection, League.__tablename__):
            connection.execute(text("UPDATE league SET revision = revision WHERE id = 1"))
    except SQLAlchemyError as error:
        if (outage := outage_of(error)) and outage.cause is Cause.LOCKED:
            return _failed_database(error)
        raise
    finally:
        connection.rollback()
    return Diagnosis("database", DiagnosisState.OK, f"{url} answers.")


def _failed_database(error: SQLAlchemyError) -> Diagnosis:
    if outage := outage_of(error):
        return Diagnosis("database", DiagnosisState.FAILED, str(outage), REMEDIES[outage.cause])
    found = str(getattr(error, "orig", error)).partition("\n")[0]
    return Diagnosis(
        "database", DiagnosisState.FAILED, f"{found}.", "Check that it is the league's, and this user's rights."
    )


def _schema(connection: Connection) -> Diagnosis:
    head = revisions()[-1]
    try:
        current = known_revision(connection)
    except UserError as error:
        return Diagnosis("migrations", DiagnosisState.FAILED, str(error))
    if current == head:
        return Diagnosis("migrations", DiagnosisState.OK, f"Up to date, at {head}.")
    found = f"The database is at {current}, behind {head}." if current else "The database has no tables yet."
    return Diagnosis("migrations", DiagnosisState.FAILED, found, "Start `interclub serve`, which brings it up to date.")


def _scheduler(connection: Connection) -> Diagnosis:
    last = connection.scalar(select(League.last_tick_at))
    if last is None or clock.now() - last > STALLED:
        found = f"It last ran {_ago(last)}." if last else "It has never run."
        return Diagnosis(
            "scheduler", DiagnosisState.FAILED, found, "Start `interclub serve`; if that runs, read its log."
        )
    if failing := connection.scalars(select(Failure.job).distinct().order_by(Failure.job)).all():
        found = f"These jobs fail: {', '.join(failing)}."
        return Diagnosis("scheduler", DiagnosisState.FAILED, found, "`interclub jobs run` and the page Jobs say why.")
    return Diagnosis("scheduler", DiagnosisState.OK, f"It last ran {_ago(last)}.")


def _outbox(connection: Connection) -> Diagnosis:
    if stop := current_stop(connection):
        found = f"Mail has stopped, with {stop.waiting} waiting: {stop.reason}"
        return Diagnosis("outbox", DiagnosisState.FAILED, found, "Check INTERCLUB_MAIL_*, and the provider's limits.")
    if given_up := connection.scalar(select(func.count()).where(recently_given_up())):
        remedy = "The outbox says why, and can send them again."
        return Diagnosis("outbox", DiagnosisState.WARNING, f"Mails given up this week: {given_up}.", remedy)
    if failing := connection.scalar(select(func.count()).where(FAILED, Mail.next_attempt_at.is_not(None))):
        return Diagnosis(
            "outbox", DiagnosisState.WARNING, f"Mails that have failed so far: {failing}.", "The outbox says why."
        )
    return Diagnosis("outbox", DiagnosisState.OK, "No mail waits after a failure.")


def _backups(connection: Connection, settings: Settings) -> Diagnosis:
    if not settings.backup_nights:
        return Diagnosis(
            "backups", DiagnosisState.WARNING, "None is taken.", "Set INTERCLUB_BACKUP_NIGHTS, or take your own."
        )
    last = connection.scalar(select(func.max(Claim.done_at)).where(Claim.job == Job.BACKUP))
    found = f"The last nightly one was taken {_ago(last)}." if last else "No nightly one has been taken yet."
    if last and clock.now() - last <= OLD_BACKUP:
        return Diagnosis("backups", DiagnosisState.OK, found)
    return Diagnosis(
        "backups", DiagnosisState.WARNING, found, "Check the scheduler; till then, run `interclub backup FILE`."
    )


def _rule_files(connection: Connection, settings: Settings) -> Diagnosis:
    if unused := " ".join(unstored(settings, connection)):
        return Diagnosis("rule files", DiagnosisState.WARNING, unused, "Only the rule files in the database count.")
    return Diagnosis("rule files", DiagnosisState.OK, "The data folder has none that the database lacks.")


def _ago(moment: datetime) -> str:
    return format_timedelta(moment - clock.now(), add_direction=True, locale="en").replace("in 0 seconds", "just now")


def check_mail(settings: Settings) -> Iterator[Diagnosis]:
    if not settings.mail_server:
        yield Diagnosis(
            "mail", DiagnosisState.WARNING, "No server is set, so none is sent.", "Set INTERCLUB_MAIL_SERVER."
        )
        return
    server = f"{settings.mail_server}:{settings.mail_port}"
    try:
        smtp.greet(settings, WAIT_SECONDS)
    except smtp.ServerError as error:
        found = f"{server}: {str(error).rstrip('.')}."
        yield Diagnosis("mail", DiagnosisState.FAILED, found, "Check that server, and the INTERCLUB_MAIL_* settings.")
    else:
        yield Diagnosis(
            "mail", DiagnosisState.OK, f"{server} {'accepts the login' if smtp.logs_in(settings) else 'answers'}."
        )


def check_pango(_settings: Settings) -> Iterator[Diagnosis]:
    try:
        pdf.render_pdf_apart("<p>Interclub</p>", PDF_SECONDS)
    except TimeoutError:
        yield Diagnosis(
            "Pango", DiagnosisState.FAILED, f"A PDF takes over {PDF_SECONDS} seconds.", "Check the machine's load."
        )
    except (pdf.PangoMissingError, RuntimeError, OSError):
        yield Diagnosis("Pango", DiagnosisState.FAILED, "No PDF can be made.", f"On Debian: apt install {pdf.PACKAGES}")
    else:
        yield Diagnosis("Pango", DiagnosisState.OK, "A PDF can be made.")


def check_address(settings: Settings) -> Iterator[Diagnosis]:
    """From the settings alone: the address is not called."""
    url = settings.base_url
    if not url:
        yield Diagnosis(
            "address", DiagnosisState.WARNING, "Links in mail go to this machine.", "Set INTERCLUB_BASE_URL."
        )
    elif url.startswith("https:") and not settings.proxies:
        found = "No proxy is trusted, so all visitors share one limit on logins."
        yield Diagnosis("address", DiagnosisState.WARNING, found, "Set INTERCLUB_PROXIES to how many stand in front.")
    elif url.startswith("http:") and not settings.is_local:
        yield Diagnosis(
            "address", DiagnosisState.WARNING, f"{url} sends passwords in the clear.", "Serve it over HTTPS."
        )
    else:
        yield Diagnosis("address", DiagnosisState.OK, f"Links in mail go to {url}.")


#: Each with the topics that it reports on.
CHECKS = {
    check_folder: ("data folder",),
    check_database: ("database", "migrations", "scheduler", "outbox", "backups", "rule files"),
    check_mail: ("mail",),
    check_pango: ("Pango",),
    check_address: ("address",),
}
