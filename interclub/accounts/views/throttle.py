"""Limits on guessing passwords and on asking for reset mails."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from flask import Flask, abort, after_this_request, current_app, request, url_for
from flask_login import user_logged_in
from flask_security.signals import password_reset
from limits import RateLimitItem, parse
from werkzeug import Response

from interclub.core import links, rate_limit
from interclub.core.text import address as email_address
from interclub.core.users import User
from interclub.core.web.access import current_actor
from interclub.core.web.forms import sent_text
from interclub.core.web.senders import keyed, network
from interclub.errors import UserError

KNOWN = "known-browser"
#: The longest that browsers keep a cookie, and longer than a remembered login.
KNOWN_FOR = timedelta(days=400)


def _address() -> str:
    """Every spelling of an address shares one counter, whether it has an account or not."""
    return _key_of(sent_text("email"))


def _key_of(text: str) -> str:
    with suppress(UserError):
        text = email_address(text)
    return keyed(f"address {text}")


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
LIMITS: dict[str, dict[str, Callable[[], str]]] = {
    "security.login": {"10 per 15 minutes": _unless_known(_address), "50 per 15 minutes": _unless_known(network)},
    "security.forgot_password": {"3 per 15 minutes": _address, "20 per 15 minutes": network},
    "security.reset_password": {"20 per 15 minutes": network},
    "security.change_password": {"10 per 15 minutes": _account},
    "two_factor.set_up": {"10 per 15 minutes": _account},
    "two_factor.switch_off": {"10 per 15 minutes": _account},
}


def _limited(endpoint: str, view: Callable[..., Any]) -> Callable[..., Any]:
    """Counts before the view runs. Otherwise guessing would have no limit while nothing can be stored."""

    @wraps(view)
    def limited(**values: Any) -> Any:
        if request.method == "POST":
            limits = {parse(limit): f"{key()}/{endpoint}" for limit, key in LIMITS[endpoint].items()}
            if not rate_limit.hit(limits):
                abort(429)
            after_this_request(partial(_take_back_a_success, limits))
        return view(**values)

    return limited


def _take_back_a_success(limits: dict[RateLimitItem, str], response: Response) -> Response:
    if response.location:
        rate_limit.take_back(limits)
    return response


def install(app: Flask) -> None:
    for endpoint in LIMITS:
        app.view_functions[endpoint] = _limited(endpoint, app.view_functions[endpoint])
    for signal in (user_logged_in, password_reset):
        signal.connect(_mark_browser, app)
