"""The two steps of importing a bank's file, each as a task: reading it for the preview, and storing it."""

from functools import partial

from pydantic import TypeAdapter

from interclub.core import imports, progress, tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import UnconfirmedError
from interclub.core.imports import Outcome
from interclub.core.language import _
from interclub.finance.formats.bank_file import BankFile, read_bank_file
from interclub.finance.operations.bank import import_lines
from interclub.finance.queries.bills import kept_book
from interclub.finance.queries.previews import ShownFile, part_for, preview
from interclub.seasons.zones import local_today

#: As sent, or as kept.
SHORT_BYTES = 250_000
_KEPT = "bank-file:"
OUTCOME, _FILE = TypeAdapter(Outcome[ShownFile]), TypeAdapter(BankFile)


def key_of(book: str, token: str) -> str:
    return imports.key_of(f"bank-import:{book}", token)


def read(actor: Actor, book: str, data: bytes, name: str) -> str:
    """Gives the token under which the outcome will be."""
    token = uploads.new_token()
    kept_book(actor, book)
    imports.start(
        actor, key_of(book, token), partial(_read, book, token, data, name), is_short=len(data) <= SHORT_BYTES
    )
    return token


def store(actor: Actor, book: str, token: str, seen: str, again: tuple[str, ...]) -> None:
    kept_book(actor, book)
    is_short = len(uploads.content_of(_KEPT + book, token)) <= SHORT_BYTES
    imports.start(actor, key_of(book, token), partial(_store, book, token, seen, again), is_short=is_short)


def _read(book: str, token: str, data: bytes, name: str, _task: tasks.Task) -> Outcome[ShownFile]:
    with progress.part(0, 70):
        file = part_for(book, read_bank_file(data, name, today=local_today()))
    with progress.part(70, 85):
        facts = preview(file.lines, book)
    uploads.keep(_KEPT + book, _FILE.dump_json(file), token)
    return Outcome(preview=ShownFile.of(file, facts))


def _store(book: str, token: str, seen: str, again: tuple[str, ...], task: tasks.Task) -> Outcome[ShownFile]:
    """Should the task die before its outcome is kept, confirming once more finds the lines stored."""
    file = _FILE.validate_json(uploads.content_of(_KEPT + book, token))
    try:
        with progress.part(10, 100):
            new = import_lines(task.actor, file.lines, seen, set(again), book)
    except UnconfirmedError as error:
        return Outcome(str(error), ShownFile.of(file, error.facts, again))
    matched, left = sum(one.matched for one in new), sum(not (one.matched or one.undone) for one in new)
    done = _("Payments recorded: %(matched)d. Left to assign: %(left)d.", matched=matched, left=left)
    return Outcome(done=done if new else _("These payments are imported already."))
