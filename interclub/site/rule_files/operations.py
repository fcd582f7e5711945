"""Adding, replacing and removing a league's own rule files."""

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.files.reading import Content
from interclub.core.language import _
from interclub.core.rule_files import RuleFileKind, RuleFileRow, own_files
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, NotFoundError
from interclub.site.rule_files.queries import checked_text, hides_built_in

KEEPERS = (Role.RTN, Role.ADMIN)
#: Of the audit log.
SUBJECT = "rule-files"


def save(
    actor: Actor, kind: RuleFileKind, name: str, content: Content, seen: str | None = "", *, may_hide: bool = True
) -> None:
    """`seen` is the fingerprint of the text that it replaces: by default there is none, and with None any will do.

    Without `may_hide`, it may not take the place of a built-in file.
    """
    actor.require(*KEEPERS)
    text = checked_text(kind, name, content)
    with writing(actor) as write:
        before = own_files(kind).get(name)
        if before is None and not may_hide and hides_built_in(kind, name):
            raise ConflictError(
                _(
                    "Nothing is saved: %(name)s is the name of a built-in file. Choose the file again, and either give "
                    "it another name or tick that it takes the place of the built-in one.",
                    name=name,
                )
            )
        if before != text:
            _require_seen(name, before, seen)
            _append(write, kind, name, text, "rule-file.added" if before is None else "rule-file.replaced")


def remove(actor: Actor, kind: RuleFileKind, name: str, seen: str | None = None) -> None:
    actor.require(*KEEPERS)
    with writing(actor) as write:
        before = own_files(kind).get(name)
        if before is None:
            raise NotFoundError(_("The league has no file %(name)s of its own.", name=repr(name)))
        _require_seen(name, before, seen)
        _append(write, kind, name, None, "rule-file.removed")


def _require_seen(name: str, text: str | None, seen: str | None) -> None:
    if seen:
        message = _("Somebody else has changed %(name)s meanwhile. Look at it, and try again.", name=name)
        require_confirmed(seen, text, message)
    elif seen is not None and text is not None:
        raise ConflictError(_("The league has %(name)s already. Replace that one, or choose another name.", name=name))


def _append(write: Write, kind: RuleFileKind, name: str, text: str | None, action: str) -> None:
    row = RuleFileRow(kind=kind, name=name, text=text, at=write.now)
    db.session.add(row)
    db.session.flush()
    write.audit(SUBJECT, action, after={"kind": kind.value, "name": name, "version": row.id})
