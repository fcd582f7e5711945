"""What is confirmed is what was shown.

One function gives the facts that a button stands for. The page shows them and sends their fingerprint back as `seen`.
The write calls that function again, under the lock, and goes on only if the fingerprint is the same.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum
from numbers import Number
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from interclub.core.language import _
from interclub.errors import ConflictError
from interclub.rules.common.digest import digest


class UnconfirmedError(ConflictError):
    """Nothing is stored. The page shows `facts`, and its button sends their fingerprint."""

    def __init__(self, message: str, facts: Any) -> None:
        super().__init__(message)
        self.facts = facts


def fingerprint(facts: object) -> str:
    """A short text that is the same for equal facts, in every process.

    Facts are plain values, collections, dataclasses and pydantic models; never database rows or translated text.
    A dataclass field with `compare=False` is left out: use it for what the page needs but the user does not confirm.
    """
    return digest(_plain(facts))


def require_confirmed(seen: str | None, facts: object, message: str = "") -> None:
    """Refuses a write unless `seen` is the fingerprint of `facts`. Call it inside `writing`.

    `seen` is empty if the page has shown nothing yet, and None for a caller that has no page, such as a command.
    """
    if seen is None or seen == fingerprint(facts):
        return
    if seen:
        default = _("This changed after you opened the page, so nothing is saved. Check it, and confirm again.")
    else:
        default = _("Nothing is saved yet. Look at what this change does, and confirm it.")
    raise UnconfirmedError(message or default, facts)


def _plain(value: object) -> object:
    if value is None or type(value) in (str, int):
        return value
    match value:
        case Enum():
            return _plain(value.value)
        case tuple() | list():  # the commonest, which the abstract classes below are slow to tell
            return [_plain(one) for one in value]
        case datetime():
            return value.astimezone(UTC).isoformat()
        case str() | date() | time() | timedelta() | ZoneInfo():
            return str(value)
        case Number() | bytes():
            return value
        case Mapping() | Set():
            members = value.items() if isinstance(value, Mapping) else value
            return sorted(map(_plain, members), key=repr)
        case Sequence():
            return [_plain(one) for one in value]
    return [_plain(one) for one in _attributes(value)]


def _attributes(record: object) -> list[object]:
    if isinstance(record, BaseModel):
        return [value for _name, value in record]
    if is_dataclass(record):
        return [getattr(record, field.name) for field in fields(record) if field.compare]
    raise TypeError(f"A {type(record).__name__} has no fingerprint.")
