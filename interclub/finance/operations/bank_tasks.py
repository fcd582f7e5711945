"""The two steps of importing a bank's file, each as a task: reading it for the preview, and storing it."""

from collections.abc import Callable
from functools import partial

from pydantic import TypeAdapter

from interclub.core import progress, tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import UnconfirmedError
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.finance.formats.bank_file import BankFile, read_bank_file
from interclub.finance.operations.bank import import_lines
from interclub.finance.queries import previews
from interclub.finance.queries.bills import kept_book
from interclub.finance.queries.imports import OUTCOME, Outcome, ShownFile, file_key, key_of
from interclub.seasons.zones import local_today

#: Up to this size, as sent or as kept, a step is over before a process for it could have started.
SHORT_BYTES = 250_000
_FILE = TypeAdapter(BankFile)


def read(actor: Actor, book: str, data: bytes, name: str) -> str:
    """Gives the token under which the outcome will be."""
    token = uploads.new_token()
    _start(actor, book, token, len(data), partial(_read, book, data, name))
    return token


def store(actor: Actor, book: str, token: str, seen: str, again: tuple[str, ...]) -> None:
    """While it is under way, a second call does nothing."""
    _start(actor, book, token, len(_kept(key_of(book, token))), partial(_store, book, seen, again))


def _start(actor: Actor, book: str, token: str, size: int, step: Callable[[tasks.Task], None]) -> None:
    with writing(actor, changes_facts=False) as write:
        kept_book(actor, book)
        write.housekeeping()
        if tasks.running(key_of(book, token), write.now):
            return
        task = tasks.start(write, key_of(book, token))
    (tasks.run if size <= SHORT_BYTES else tasks.run_in_background)(task, partial(step, task))


def _kept(key: str) -> bytes:
    if (content := uploads.waiting(file_key(key))) is None:
        raise UserError(_("That file has been imported already, or its preview has expired."))
    return content


def _read(book: str, data: bytes, name: str, task: tasks.Task) -> None:
    try:
        with progress.part(0, 70):
            file = previews.part_for(book, read_bank_file(data, name, today=local_today()))
    except UserError as error:
        _end(task, Outcome(str(error)))
    else:
        with progress.part(70, 85):
            facts = previews.preview(file.lines, book)
        _end(task, Outcome(preview=ShownFile.of(file, facts)), _FILE.dump_json(file))


def _store(book: str, seen: str, again: tuple[str, ...], task: tasks.Task) -> None:
    """Should the task die between its two writes, confirming once more finds the lines stored."""
    file = _FILE.validate_json(_kept(task.key))
    try:
        with progress.part(10, 100):
            new = import_lines(task.actor, file.lines, seen, set(again), book)
    except UnconfirmedError as error:
        _end(task, Outcome(str(error), ShownFile.of(file, error.facts, again)))
    else:
        matched, left = sum(one.matched for one in new), sum(not (one.matched or one.undone) for one in new)
        done = _("Payments recorded: %(matched)d. Left to assign: %(left)d.", matched=matched, left=left)
        _end(task, Outcome(done=done if new else _("These payments are imported already.")))


def _end(task: tasks.Task, outcome: Outcome, file: bytes = b"") -> None:
    content = OUTCOME.dump_json(outcome)
    with task.finishing(changes_facts=False) as write:
        uploads.replace(write, task.key, content)
        if file:
            uploads.replace(write, file_key(task.key), file)
