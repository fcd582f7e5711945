"""Addresses that leave the site, in a mail or on the command line."""

from datetime import timedelta
from typing import Any

from flask import current_app
from itsdangerous import BadData, TimestampSigner, URLSafeTimedSerializer

from interclub.core import clock


def link(endpoint: str, **values: Any) -> str:
    """A full address. It never comes from a request's Host header, which the sender chooses."""
    base: str = current_app.config["SETTINGS"].base_url
    return base.rstrip("/") + current_app.url_map.bind("").build(endpoint, values)


def sign(purpose: str, value: str) -> str:
    return _serializer(purpose).dumps(value)


def signed_value(purpose: str, token: str, lifetime: timedelta) -> str | None:
    """None for a token that is forged, too old, or made for another purpose."""
    try:
        return str(_serializer(purpose).loads(token, max_age=int(lifetime.total_seconds())))
    except BadData:
        return None


class _Signer(TimestampSigner):
    """A link ages by the league's clock, as do the dates that are shown with it."""

    def get_timestamp(self) -> int:
        return int(clock.now().timestamp())


def _serializer(purpose: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt=purpose, signer=_Signer)
