"""Adding, replacing and removing a league's own rule files, and taking in those of the data folder."""

from contextlib import suppress

from flask import current_app

from interclub.errors import ConflictError, NotFoundError, UserError
from interclub.formats.files import Content
from interclub.language import _
from interclub.rules.common.digest import digest
from interclub.services.actor import SYSTEM, Actor
from interclub.services.rule_files.checking import checked_text
from interclub.services.rule_files.holdings import holdings, in_data_folder
from interclub.services.write import Write, writing
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.revisions import TAKEN_IN
from interclub.store.rule_files import Kind, RuleFileRow

KEEPERS = (Role.RTN, Role.ADMIN)
#: Of the audit log.
SUBJECT = "rule-files"


def mark_of(text: str | None) -> str:
    """What a form holds of the text that it was shown with."""
    return "" if text is None else digest(text)


def save(actor: Actor, kind: Kind, name: str, content: Content, seen: str | None = "") -> None:
    """`seen` is the mark of the text that it replaces: by default there is none, and with None any will do."""
    actor.require(*KEEPERS)
    text = checked_text(kind, name, content)
    with writing(actor) as write:
        before = _stored_text(write, kind, name)
        if before != text:
            _require_seen(name, before, seen)
            _append(write, kind, name, text, "rule-file.added" if before is None else "rule-file.replaced")


def remove(actor: Actor, kind: Kind, name: str, seen: str | None = None) -> None:
    actor.require(*KEEPERS)
    with writing(actor) as write:
        before = _stored_text(write, kind, name)
        if before is None:
            raise NotFoundError(_("The league has no file %(name)s of its own.", name=repr(name)))
        _require_seen(name, before, seen)
        _append(write, kind, name, None, "rule-file.removed")


def take_in() -> None:
    """Stores the data folder's new files, but for the faulty ones. It takes no lock when there are none."""
    for kind in Kind:
        if in_data_folder(kind, current_app.config["SETTINGS"]) and _new_texts(kind):
            with writing(SYSTEM) as write:
                _take_in(write, kind)


def _take_in(write: Write, kind: Kind) -> None:
    """It is the system's doing, whoever's write it is part of."""
    own = Write(SYSTEM, write.now, announced=True)
    for name, text in _new_texts(kind).items():
        _append(own, kind, name, text, TAKEN_IN)
        write.housekeeping()


def _new_texts(kind: Kind) -> dict[str, str]:
    texts = {}
    for name, path in holdings(kind).new.items():
        with suppress(UserError):
            texts[name] = checked_text(kind, name, path)
    return texts


def _stored_text(write: Write, kind: Kind, name: str) -> str | None:
    """A file that waits in the data folder goes in first, or the next tick would put it over this change."""
    _take_in(write, kind)
    version = holdings(kind).stored.get(name)
    return version.text if version else None


def _require_seen(name: str, text: str | None, seen: str | None) -> None:
    if seen is None or seen == mark_of(text):
        return
    if seen:
        raise ConflictError(_("Somebody else has changed %(name)s meanwhile. Look at it, and try again.", name=name))
    raise ConflictError(_("The league has %(name)s already. Replace that one, or choose another name.", name=name))


def _append(write: Write, kind: Kind, name: str, text: str | None, action: str) -> None:
    row = RuleFileRow(kind=kind, name=name, text=text, at=write.now)
    db.session.add(row)
    db.session.flush()
    write.audit(SUBJECT, action, after={"kind": kind.value, "name": name, "version": row.id})
