"""Who needs a second factor, and the tickets and links on the way to it."""

import hashlib
import re
from dataclasses import dataclass
from datetime import timedelta

import pyotp
from flask import current_app

from interclub.core import links, outbox
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import wording
from interclub.core.users import User

RECOVERY_CODES, FEW_RECOVERY_CODES = 10, 3
#: From the password to the code.
TICKET_LIFETIME = timedelta(minutes=10)
TICKET = "two-factor"
LINK, LINK_LIFETIME = "two-factor-set-up", timedelta(hours=1)


@dataclass(frozen=True, repr=False)
class TwoFactorSetup:
    """What its holder is shown once, to set up with. Nothing is stored until a code proves that the app has it."""

    secret: str
    recovery_codes: list[str]

    def address(self, user: User) -> str:
        return pyotp.TOTP(self.secret).provisioning_uri(
            user.email, issuer_name=wording.current().league.replace(":", "")
        )


def new_offer() -> TwoFactorSetup:
    return TwoFactorSetup(
        pyotp.random_base32(), [pyotp.random_base32()[:16].lower() for _code in range(RECOVERY_CODES)]
    )


def is_required(user: User) -> bool:
    return Actor.of(user).has(*current_app.config["SETTINGS"].two_factor_roles)


def lacks_link(user: User, token: str) -> bool:
    """Where it is required, a stolen password must not be enough to set it up.

    With no mail server the link would wait in the outbox, which the administrator cannot open before setting it up.
    """
    signed = links.signed_value(LINK, token, LINK_LIFETIME)
    return is_required(user) and outbox.has_server() and signed != hashed(user.fs_uniquifier)


def ticket_for(user: User) -> str:
    """Says that the password was right. Whatever ends the account's logins voids it."""
    return links.sign(TICKET, hashed(user.fs_uniquifier) + f":{user.id}")


def ticket_holder(ticket: str) -> User | None:
    key, _colon, user_id = (links.signed_value(TICKET, ticket, TICKET_LIFETIME) or "").partition(":")
    user = db.session.get(User, int(user_id)) if user_id else None
    return user if user and user.active and user.second_factor and hashed(user.fs_uniquifier) == key else None


def plain(code: str) -> str:
    return re.sub(r"[^a-z0-9]", "", code.lower())


def hashed(code: str) -> str:
    """A recovery code has 80 random bits, so it needs no slow hash. It has no 0 or 1: those are misread letters."""
    return hashlib.sha256(plain(code).replace("0", "o").replace("1", "l").encode()).hexdigest()
