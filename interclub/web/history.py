"""The audit log of an object, for its page. A topic registers how its own actions read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from interclub.language import _
from interclub.store.operations import AuditEntry, changes_to

#: From the values that an entry holds, before or after, to a text per label.
Describe = Callable[[Mapping[str, Any]], Mapping[str, str]]

_ACTIONS: dict[str, tuple[str, Describe]] = {}


@dataclass(frozen=True)
class Change:
    at: datetime
    who: str
    what: str
    #: Label, before and after, for each value that differs.
    values: list[tuple[str, str, str]]


def labelled(**labels: str) -> Describe:
    return lambda values: {str(labels.get(key, key)): str(value or "") for key, value in values.items()}


def register(action: str, title: str, describe: Describe | None = None) -> None:
    _ACTIONS[action] = (title, describe or labelled())


def history(*subjects: str) -> list[Change]:
    return [_change(entry) for entry in changes_to(*subjects)]


def _change(entry: AuditEntry) -> Change:
    title, describe = _ACTIONS.get(entry.action, (entry.action, labelled()))
    source = entry.personal or entry
    before, after = (describe(values) if values else {} for values in (source.before, source.after))
    values = [(label, before.get(label, ""), after.get(label, "")) for label in {**after, **before}]
    who = entry.actor.label if entry.actor else _("The system")
    return Change(entry.at, who, str(title), [value for value in values if value[1] != value[2]])
