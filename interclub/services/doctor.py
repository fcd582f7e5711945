"""Checks that a league can run. Nothing is created, migrated, stored or sent, so it does without the application."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

from babel.dates import format_timedelta
from sqlalchemy import Connection, func, select, text
from sqlalchemy.exc import SQLAlchemyError

from interclub import clock
from interclub.documents import mail, pdf
from interclub.errors import UserError
from interclub.services.outbox import FAILED
from interclub.services.rule_files.checking import fault_of
from interclub.services.rule_files.holdings import compared
from interclub.settings import Settings
from interclub.store.onlooking import onlooking
from interclub.store.operations import League, Mail
from interclub.store.outages import Cause, outage_of
from interclub.store.revisions import known_revision, revisions
from interclub.store.rule_files import Kind, versions
from interclub.store.schedule import Claim, Failure, Job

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


class State(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "FAILED"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Diagnosis:
    topic: str
    state: State
    found: str
    remedy: str = ""


def check_folder(settings: Settings) -> Iterator[Diagnosis]:
    folder = settings.data
    if not folder.is_dir():
        yield Diagnosis("data folder", State.FAILED, f"{folder} is not there.", "Set INTERCLUB_DATA to the league's.")
    elif not os.access(folder, os.W_OK | os.X_OK):
        yield Diagnosis("data folder", State.FAILED, f"{folder} is read-only.", "Run this as the server's user.")
    else:
        free = shutil.disk_usage(folder).free
        state = State.FAILED if free < NO_ROOM else State.WARNING if free < LITTLE_ROOM else State.OK
        remedy = "" if state is State.OK else "Make room on that disk."
        yield Diagnosis("data folder", state, f"{folder} has {free // 10**6:,} MB free.", remedy)


def check_database(settings: Settings) -> Iterator[Diagnosis]:
    """And what only the database can tell, as far as it lets itself be read."""
    try:
        with onlooking(settings, WAIT_SECONDS) as connection:
            yield _takes_writes(connection)
            yield (schema := _schema(connection))
            if schema.state is State.OK:
                yield from (_scheduler(connection), _outbox(connection), _backups(connection, settings))
                yield _rule_files(connection, settings)
    except UserError as error:
        yield Diagnosis("database", State.FAILED, str(error))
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
    return Diagnosis("database", State.OK, f"{url} answers.")


def _failed_database(error: SQLAlchemyError) -> Diagnosis:
    if outage := outage_of(error):
        return Diagnosis("database", State.FAILED, str(outage), REMEDIES[outage.cause])
    found = str(getattr(error, "orig", error)).partition("\n")[0]
    return Diagnosis("database", State.FAILED, f"{found}.", "Check that it is the league's, and this user's rights.")


def _schema(connection: Connection) -> Diagnosis:
    head = revisions()[-1]
    try:
        current = known_revision(connection)
    except UserError as error:
        return Diagnosis("migrations", State.FAILED, str(error))
    if current == head:
        return Diagnosis("migrations", State.OK, f"Up to date, at {head}.")
    found = f"The database is at {current}, behind {head}." if current else "The database has no tables yet."
    return Diagnosis("migrations", State.FAILED, found, "Start `interclub serve`, which brings it up to date.")


def _scheduler(connection: Connection) -> Diagnosis:
    last = connection.scalar(select(League.last_tick_at))
    if last is None or clock.now() - last > STALLED:
        found = f"It last ran {_ago(last)}." if last else "It has never run."
        return Diagnosis("scheduler", State.FAILED, found, "Start `interclub serve`; if that runs, read its log.")
    if failing := connection.scalars(select(Failure.job).distinct().order_by(Failure.job)).all():
        found = f"These jobs fail: {', '.join(failing)}."
        return Diagnosis("scheduler", State.FAILED, found, "`interclub jobs run` and the page Jobs say why.")
    return Diagnosis("scheduler", State.OK, f"It last ran {_ago(last)}.")


def _outbox(connection: Connection) -> Diagnosis:
    if failing := connection.scalar(select(func.count()).where(FAILED, Mail.next_attempt_at.is_not(None))):
        return Diagnosis("outbox", State.WARNING, f"Mails that have failed so far: {failing}.", "The outbox says why.")
    return Diagnosis("outbox", State.OK, "No mail waits after a failure.")


def _backups(connection: Connection, settings: Settings) -> Diagnosis:
    if not settings.backup_nights:
        return Diagnosis("backups", State.WARNING, "None is taken.", "Set INTERCLUB_BACKUP_NIGHTS, or take your own.")
    last = connection.scalar(select(func.max(Claim.done_at)).where(Claim.job == Job.BACKUP))
    found = f"The last nightly one was taken {_ago(last)}." if last else "No nightly one has been taken yet."
    if last and clock.now() - last <= OLD_BACKUP:
        return Diagnosis("backups", State.OK, found)
    return Diagnosis("backups", State.WARNING, found, "Check the scheduler; till then, run `interclub backup FILE`.")


def _rule_files(connection: Connection, settings: Settings) -> Diagnosis:
    unused = []
    for kind in Kind:
        held = compared(kind, settings, versions(connection, kind))
        unused += [f"{path} is faulty." for name, path in held.new.items() if fault_of(kind, name, path)]
        unused += [f"{path} is an old copy, and is not used." for path in held.outdated.values()]
    if unused:
        return Diagnosis("rule files", State.WARNING, " ".join(unused), "See `interclub rule-file list`.")
    return Diagnosis("rule files", State.OK, "The data folder has none that is faulty or outdated.")


def _ago(moment: datetime) -> str:
    return format_timedelta(moment - clock.now(), add_direction=True, locale="en").replace("in 0 seconds", "just now")


def check_mail(settings: Settings) -> Iterator[Diagnosis]:
    if not settings.mail_server:
        yield Diagnosis("mail", State.WARNING, "No server is set, so none is sent.", "Set INTERCLUB_MAIL_SERVER.")
        return
    server = f"{settings.mail_server}:{settings.mail_port}"
    try:
        mail.greet(settings, WAIT_SECONDS)
    except mail.ServerError as error:
        found = f"{server}: {str(error).rstrip('.')}."
        yield Diagnosis("mail", State.FAILED, found, "Check that server, and the INTERCLUB_MAIL_* settings.")
    else:
        logged_in = settings.mail_username and settings.mail_password
        yield Diagnosis("mail", State.OK, f"{server} {'accepts the login' if logged_in else 'answers'}.")


def check_pango(_settings: Settings) -> Iterator[Diagnosis]:
    try:
        pdf.render_pdf_apart("<p>Interclub</p>", PDF_SECONDS)
    except subprocess.TimeoutExpired:
        yield Diagnosis("Pango", State.FAILED, f"A PDF takes over {PDF_SECONDS} seconds.", "Check the machine's load.")
    except (RuntimeError, OSError):
        yield Diagnosis("Pango", State.FAILED, "No PDF can be made.", f"On Debian: apt install {pdf.PACKAGES}")
    else:
        yield Diagnosis("Pango", State.OK, "A PDF can be made.")


def check_address(settings: Settings) -> Iterator[Diagnosis]:
    """From the settings alone: the address is not called."""
    url = settings.base_url
    if not url:
        yield Diagnosis("address", State.WARNING, "Links in mail go to this machine.", "Set INTERCLUB_BASE_URL.")
    elif url.startswith("https:") and not settings.proxies:
        found = "No proxy is trusted, so all visitors share one limit on logins."
        yield Diagnosis("address", State.WARNING, found, "Set INTERCLUB_PROXIES to how many stand in front.")
    elif url.startswith("http:") and not _is_local(url):
        yield Diagnosis("address", State.WARNING, f"{url} sends passwords in the clear.", "Serve it over HTTPS.")
    else:
        yield Diagnosis("address", State.OK, f"Links in mail go to {url}.")


def _is_local(url: str) -> bool:
    try:
        host = urlsplit(url).hostname
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


#: Each with the topics that it reports on.
CHECKS = {
    check_folder: ("data folder",),
    check_database: ("database", "migrations", "scheduler", "outbox", "backups", "rule files"),
    check_mail: ("mail",),
    check_pango: ("Pango",),
    check_address: ("address",),
}
