"""Addresses that leave the site, in a mail or on the command line."""

from datetime import timedelta
from typing import Any

from flask import current_app
from itsdangerous import BadData, URLSafeTimedSerializer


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


def _serializer(purpose: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt=purpose)
