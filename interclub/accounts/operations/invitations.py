"""The link with which a new user sets a name, a phone number and a password."""

from interclub.accounts import queries
from interclub.accounts.operations import profiles
from interclub.accounts.queries.invitations import LIFETIME, invitation_link, invited
from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import User
from interclub.core.write import Write, writing
from interclub.errors import UserError


def invite(write: Write, user: User) -> None:
    user.invited_at = write.now
    write.audit(queries.account_subject(user), "account.invited")
    write.mail([user], "invitation", address=invitation_link(user), days=LIFETIME.days)


def invite_again(actor: Actor, user_id: int) -> None:
    """Earlier links stop working."""
    with writing(actor) as write:
        user = queries.account_for(actor, user_id)
        if user.password or not user.active:
            raise UserError(_("This account is not waiting for an invitation."))
        profiles.end_sessions(user)
        invite(write, user)


def accept(token: str, name: str, phone: str, password: str) -> User:
    actor = Actor.of(invited(token))
    hashed = text.password_hash(password)
    with writing(actor) as write:
        user = invited(token)
        profiles.change(write, user, name=text.line(name), phone=text.phone(phone))
        profiles.set_password(write, user, hashed)
    return user
