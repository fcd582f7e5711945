"""Access is denied unless a view says who may use it. Whether the object is theirs is checked once it is loaded."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flask import Flask, current_app, redirect, request, url_for
from flask_login import current_user
from werkzeug import Response

from interclub.core import dependencies
from interclub.core.actor import STRANGER, VISITOR, Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow, Role
from interclub.errors import ForbiddenError, NotFoundError

View = TypeVar("View", bound=Callable[..., Any])
Policy = Callable[[Actor], bool]


def _declare(policy: Policy) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        vars(view)["policy"] = policy
        return view

    return decorate


def anyone(view: View) -> View:
    return _declare(lambda actor: True)(view)


def logged_in(view: View) -> View:
    return _declare(lambda actor: actor.user_id is not None)(view)


def roles(*allowed: Role) -> Callable[[View], View]:
    return _declare(lambda actor: actor.has(*allowed))


def only_if(policy: Policy) -> Callable[[View], View]:
    return _declare(policy)


for_rtn = roles(Role.RTN)
#: The RTN acts for every club.
for_managers = roles(Role.CLUB, Role.RTN)
for_captains = roles(Role.CAPTAIN, Role.CLUB, Role.RTN)


def uploads(max_bytes: int, less: Mapping[str, int] | None = None) -> Callable[[View], View]:
    """Lets whoever may use the view send a request that is larger than a form.

    `less` has a lower limit for the addresses that end in one of its words.
    """

    def decorate(view: View) -> View:
        vars(view).update(max_bytes=max_bytes, fewer_bytes=less or {})
        return view

    return decorate


def current_actor() -> Actor:
    if current_user and current_user.is_authenticated:
        return Actor.of(current_user)
    return STRANGER if dependencies.current() else VISITOR


def own_club(club_id: int) -> ClubRow:
    """A club that the actor acts for."""
    current_actor().require_club(club_id)
    row = db.session.get(ClubRow, club_id)
    if row is None:
        raise NotFoundError(_("There is no such club."))
    return row


def before_reading(app: Flask, check: Callable[[], Response | None]) -> None:
    """Runs it ahead of the CSRF check, which reads the request's body."""
    app.before_request_funcs.setdefault(None, []).insert(0, check)


def install(app: Flask) -> None:
    anyone(app.view_functions["static"])
    app.before_request(_check)
    # This runs before the CSRF check, which reads the request.
    app.url_value_preprocessor(_allow_upload)


def _allow_upload(endpoint: str | None, _values: object) -> None:
    """Only a multipart form goes to disk as it is read; any other body would be held in memory."""
    view = current_app.view_functions.get(endpoint or "") if request.mimetype == "multipart/form-data" else None
    if (max_bytes := getattr(view, "max_bytes", None)) and vars(view)["policy"](current_actor()):
        request.max_content_length = vars(view)["fewer_bytes"].get(request.path.rpartition("/")[2], max_bytes)


def _check() -> Response | None:
    if request.endpoint is None:
        return None
    policy: Policy | None = getattr(current_app.view_functions[request.endpoint], "policy", None)
    actor = current_actor()
    if policy and policy(actor):
        return None
    if policy and actor.user_id is None:
        back = request.full_path.rstrip("?") if request.method == "GET" else None
        return redirect(url_for("security.login", next=back))
    raise ForbiddenError(_("Your account does not have the role that this needs."))
