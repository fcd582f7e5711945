"""Getting in without the password, through a mailed link. It stands in for the password only, never for a code."""

from datetime import timedelta

from sqlalchemy import func, select

from interclub.accounts.queries import account_subject
from interclub.core import links
from interclub.core.actor import VISITOR
from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.models import AuditEntry
from interclub.core.users import User
from interclub.core.write import writing
from interclub.errors import UserError

PURPOSE, USED = "login-link", "account.login-link-used"
LIFETIME = timedelta(minutes=15)


def send_links(user: User, reset_token: str, target: str | None) -> None:
    """One mail with both ways in. `target` is the page that its reader was on the way to."""
    with writing(VISITOR) as write:
        write.audit(account_subject(user), "account.reset-asked")
        login_token = links.sign(PURPOSE, _key(user)) if user.password else None
        context = {"token": reset_token, "login_token": login_token, "target": target}
        (mail,) = write.mail([user], "password_reset", minutes=LIFETIME // timedelta(minutes=1), **context)
        mail.urgent = True


def holder(token: str) -> User | None:
    """None for a link that is forged, too old or used. Looking uses nothing up, as a mail scanner does that too."""
    key = links.signed_value(PURPOSE, token, LIFETIME)
    user = db.session.get(User, int(key.partition(":")[0])) if key else None
    return user if user and user.active and _key(user) == key else None


def use(token: str) -> User:
    """Under the lock, so that of two who come together only one gets in."""
    with writing(VISITOR) as write:
        user = holder(token)
        if user is None:
            raise UserError(_("This link has been used, or is too old."))
        write.audit(account_subject(user), USED)
        return user


def _key(user: User) -> str:
    """Using any link voids all that are out, and so does whatever ends the account's logins."""
    used = select(func.max(AuditEntry.id)).where(AuditEntry.subject == account_subject(user), AuditEntry.action == USED)
    return f"{user.id}:{fingerprint((user.fs_uniquifier, user.email, db.session.scalar(used)))}"
