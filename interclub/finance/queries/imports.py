"""How the import of a bank's file stands between its steps. It is kept as an upload, which expires and is erased."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from interclub.core import uploads
from interclub.core.confirmation import fingerprint
from interclub.finance.formats.bank_file import BankFile
from interclub.finance.queries.previews import BankPreview


@dataclass(frozen=True)
class ShownFile:
    """All that the preview's pages need, so that turning one matches nothing again."""

    facts: BankPreview
    seen: str
    #: How many of its lines were imported before, and how many movements are no payment.
    known: int
    others: int
    notes: tuple[str, ...]
    #: The origins of the repeats that were ticked.
    again: tuple[str, ...]

    @classmethod
    def of(cls, file: BankFile, facts: BankPreview, again: tuple[str, ...] = ()) -> "ShownFile":
        return cls(facts, fingerprint(facts), len(file.lines) - len(facts.new), file.others, file.notes, again)


@dataclass(frozen=True)
class Outcome:
    refusal: str = ""
    preview: ShownFile | None = None
    #: Once it is stored: what that did, in words.
    done: str = ""


OUTCOME = TypeAdapter(Outcome)


def key_of(book: str, token: str) -> str:
    """Of the task and of its outcome."""
    return f"bank-import:{book}:{token if uploads.is_token(token) else ''}"


def file_key(key: str) -> str:
    return f"{key}:file"


def outcome_of(key: str) -> Outcome | None:
    content = uploads.waiting(key)
    return OUTCOME.validate_json(content) if content else None
