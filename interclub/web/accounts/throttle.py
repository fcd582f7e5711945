"""Limits on guessing passwords and on asking for reset mails."""

import hmac
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial, wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from flask import Flask, after_this_request, current_app, request, url_for
from flask_limiter import Limiter
from flask_login import user_logged_in
from flask_security.signals import password_reset
from sqlalchemy.exc import SQLAlchemyError
from werkzeug import Response

from interclub.errors import UserError
from interclub.services import details, links, throttling
from interclub.store.accounts import User
from interclub.web.access import current_actor

KNOWN = "known-browser"
#: The longest that browsers keep a cookie, and longer than a remembered login.
KNOWN_FOR = timedelta(days=400)


def _digest(text: str) -> str:
    """The counters hold no addresses, nor a password that was typed in the wrong box."""
    return hmac.new(current_app.config["SECRET_KEY"].encode(), text.encode(), "sha256").hexdigest()


def _address() -> str:
    """Every spelling of an address shares one counter, whether it has an account or not."""
    return _key_of(request.form.get("email", ""))


def _key_of(text: str) -> str:
    with suppress(UserError):
        text = details.address(text)
    return _digest(f"address {text}")


def _network() -> str:
    """One IPv6 subscriber has a whole /64."""
    source = request.remote_addr or ""
    with suppress(ValueError):
        address = IPv6Address(source)
        source = str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return _digest(f"network {source}")


def _account() -> str:
    return f"account {current_actor().user_id}"


def _cookie_name(address: str) -> str:
    """One for each address, since a phone may serve several accounts."""
    return f"known-{address[:12]}"


def _mark_browser(_app: Flask, user: User, **_extra: object) -> None:
    """It has shown the password, or a link from the account's mail. The mark opens nothing but another allowance."""
    address = _key_of(user.email)

    @after_this_request
    def mark(response: Response) -> Response:
        safety = {"secure": current_app.config["SESSION_COOKIE_SECURE"], "httponly": True, "samesite": "Lax"}
        value, path = links.sign(KNOWN, address), url_for("security.login")
        response.set_cookie(_cookie_name(address), value, KNOWN_FOR, path=path, **safety)
        return response


def _unless_known(usual: Callable[[], str]) -> Callable[[], str]:
    """An address's known browsers share one counter: one each would let a stock of marks multiply the guesses."""

    def key() -> str:
        address = _address()
        mark = request.cookies.get(_cookie_name(address), "")
        return f"known {address}" if links.signed_value(KNOWN, mark, KNOWN_FOR) == address else usual()

    return key


#: Success redirects, so only failures count. A reset request answers alike whatever happened, so each one counts.
LIMITS: list[tuple[str, str, Callable[[], str]]] = [
    ("security.login", "10 per 15 minutes", _unless_known(_address)),
    ("security.login", "50 per 15 minutes", _unless_known(_network)),
    ("security.forgot_password", "3 per 15 minutes", _address),
    ("security.forgot_password", "20 per 15 minutes", _network),
    ("security.reset_password", "20 per 15 minutes", _network),
    ("security.change_password", "10 per 15 minutes", _account),
    ("two_factor.set_up", "10 per 15 minutes", _account),
    ("two_factor.switch_off", "10 per 15 minutes", _account),
]


def _counted_first(limiter: Limiter, view: Callable[..., Any]) -> Callable[..., Any]:
    """Flask-Limiter would count afterwards. While nothing can be stored, guessing would then have no limit."""

    @wraps(view)
    def counted(**values: Any) -> Any:
        if lifetimes := {one.key: one.limit.get_expiry() for one in limiter.current_limits}:
            throttling.count(lifetimes)
            after_this_request(partial(_take_back_a_success, list(lifetimes)))
        return view(**values)

    return counted


def _take_back_a_success(keys: list[str], response: Response) -> Response:
    """If the database fails just now, the success stands and so does its count."""
    if response.location:
        with suppress(SQLAlchemyError):
            throttling.take_back(keys)
    return response


def install(app: Flask) -> None:
    limiter = Limiter(_network, app=app, storage_uri=f"{throttling.SCHEME}://")
    views: dict[str, Any] = app.view_functions
    for endpoint in {endpoint for endpoint, _limit, _key in LIMITS}:
        views[endpoint] = _counted_first(limiter, views[endpoint])
    for endpoint, limit, key in LIMITS:
        limited = limiter.limit(limit, key_func=key, methods=["POST"], deduct_when=lambda _response: False)
        views[endpoint] = limited(views[endpoint])
    for signal in (user_logged_in, password_reset):
        signal.connect(_mark_browser, app)
