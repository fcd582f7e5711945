"""The audit log of an object, for its page, in the time zone of its season or event."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from interclub.core.language import _
from interclub.core.models import AuditEntry, changes_to
from interclub.core.web.history import ACTIONS, labelled
from interclub.seasons import zones


@dataclass(frozen=True)
class HistoryItem:
    when: str
    who: str
    what: str
    #: Label, before and after, for each value that differs.
    values: list[tuple[str, str, str]]


def history(*subjects: str, of: zones.Owner = None) -> list[HistoryItem]:
    """`of` is the season or event in whose time zone it is told."""
    return [_change(entry, of) for entry in changes_to(*subjects)]


def _change(entry: AuditEntry, owner: zones.Owner) -> HistoryItem:
    title, describe = ACTIONS.get(entry.action, (entry.action, labelled()))
    source = entry.personal or entry
    before, after = (_in_words(describe(values), owner) if values else {} for values in (source.before, source.after))
    values = [(label, before.get(label, ""), after.get(label, "")) for label in {**after, **before}]
    who = entry.actor.label if entry.actor else _("The system")
    return HistoryItem(
        zones.moment(entry.at, owner), who, str(title), [value for value in values if value[1] != value[2]]
    )


def _in_words(values: Mapping[str, str | datetime], owner: zones.Owner) -> dict[str, str]:
    return {label: zones.moment(one, owner) if isinstance(one, datetime) else one for label, one in values.items()}
