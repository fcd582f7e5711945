"""Limits on what visitors without an account may send, and on the mail that they may cause."""

import hmac
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from flask import abort, current_app, request
from limits import parse_many

from interclub.core import rate_limit

#: A school or a playing hall is one network.
PER_NETWORK = "60 per hour; 300 per day"
MAILS_PER_NETWORK = "20 per hour; 60 per day"
MAILS_PER_MAILBOX = "4 per hour; 8 per day"


def keyed(text: str) -> str:
    """The counters hold no addresses, nor a password that was typed in the wrong box."""
    return hmac.new(current_app.config["SECRET_KEY"].encode(), text.encode(), "sha256").hexdigest()


def network() -> str:
    """One IPv6 subscriber has a whole /64."""
    source = request.remote_addr or ""
    with suppress(ValueError):
        address = IPv6Address(source)
        source = str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return keyed(f"network {source}")


def _mailbox(address: str) -> str:
    """Many providers deliver a.b+c@ to ab@."""
    name, _at, domain = address.strip().lower().rpartition("@")
    return keyed(f"mailbox {name.partition('+')[0].replace('.', '')}@{domain}")


def limit_writes(purpose: str) -> None:
    """Counts a write by this visitor's network, and answers 429 to one too many. Call it outside `writing`."""
    _hit({PER_NETWORK: f"{network()}/{purpose}"})


def limit_mail(purpose: str, address: str) -> None:
    """The same for a mail to an address that nobody has confirmed. All purposes share a mailbox's allowance."""
    _hit({MAILS_PER_NETWORK: f"{network()}/{purpose}/mail", MAILS_PER_MAILBOX: _mailbox(address)})


def _hit(keys: dict[str, str]) -> None:
    if not rate_limit.hit({limit: key for limits, key in keys.items() for limit in parse_many(limits)}):
        abort(429)
