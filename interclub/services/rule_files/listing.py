"""Every rule file as its keeper sees it: the league's own, and those that come with Interclub."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from interclub.errors import NotFoundError
from interclub.formats.files import text_of
from interclub.language import _
from interclub.services.rule_files.checking import checked_text, fault_of
from interclub.services.rule_files.holdings import Holdings, built_in, holdings
from interclub.store.rule_files import Kind


@dataclass(frozen=True)
class OwnFile:
    name: str
    #: None if all that there is, is a file in the data folder that is faulty or outdated.
    text: str | None
    #: None while it waits in the data folder.
    stored_at: datetime | None
    #: Of the data folder's file.
    fault: str
    has_outdated_copy: bool


def listed(kind: Kind, held: Holdings) -> Iterator[OwnFile]:
    for name in sorted({*held.stored, *held.new, *held.outdated}):
        fault = fault_of(kind, name, held.new[name]) if name in held.new else ""
        if name in held.new and not fault:
            yield OwnFile(name, text_of(held.new[name]), None, "", False)
        else:
            _name, text, at = held.stored.get(name, (name, None, None))
            yield OwnFile(name, text, at, fault, name in held.outdated)


def text_in_use(kind: Kind, name: str) -> str:
    """The league's own, or else the one that comes with Interclub."""
    held = holdings(kind)
    if name in held.new and (name not in held.stored or not fault_of(kind, name, held.new[name])):
        return checked_text(kind, name, held.new[name])
    if name in held.stored:
        return held.stored[name].text or ""
    return built_in_text(kind, name)


def built_in_text(kind: Kind, name: str) -> str:
    if path := built_in(kind).get(name):
        return text_of(path)
    raise NotFoundError(_("There is no file %(name)s of this kind.", name=repr(name)))
