"""Records a change to a club or a player in the audit log."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from interclub.core.write import AuditBatch, Write
from interclub.people.models.standing import Attribute

#: A change to these alone says nothing about who a player is.
IMPERSONAL = frozenset({*Attribute, "affiliated_until", "affiliated_from"})


def _as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in values.items()}


def record(write: Write, subject: str, action: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    write.audit(subject, action, _as_json(before), _as_json(after), personal=not {*before, *after} <= IMPERSONAL)


def batch(changes: Iterable[tuple[str, Mapping[str, Any], Mapping[str, Any]]]) -> AuditBatch:
    """As `record`, for thousands: each has a subject, and the values before and after."""
    return AuditBatch(
        [(subject, _as_json(old), _as_json(new), not {*old, *new} <= IMPERSONAL) for subject, old, new in changes]
    )


def change(write: Write, subject: str, action: str, row: object, values: Mapping[str, Any]) -> dict[str, Any]:
    """Sets and audits the values that differ, and gives them."""
    after = {name: value for name, value in values.items() if getattr(row, name) != value}
    if after:
        record(write, subject, action, {name: getattr(row, name) for name in after}, after)
    for name, value in after.items():
        setattr(row, name, value)
    return after
