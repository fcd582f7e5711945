"""What a rulebook leaves out is off. A view or a blueprint declares the part that it needs, beside its access rule.

Its pages then answer 404, and whatever would lead to them asks `offered`.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flask import Blueprint, Flask, current_app, has_request_context, request

from interclub.core.language import _
from interclub.core.providers import Provider
from interclub.errors import NotFoundError

Target = TypeVar("Target", bound=Callable[..., Any] | Blueprint)

#: Whether the part is on in the season that an address's values name; if they name none, in any season.
part_is_on: Provider[[str, Mapping[str, Any]], bool] = Provider("part_is_on")


def needs(*parts: str) -> Callable[[Target], Target]:
    """One of them is enough. A view needs its blueprint's as well."""

    def declare(target: Target) -> Target:
        vars(target)["parts"] = parts
        return target

    return declare


def offered(endpoint: str, **values: Any) -> bool:
    """Whether the league has that page. The arguments are those of `url_for`."""
    if endpoint.startswith(".") and has_request_context():
        endpoint = f"{request.blueprint}{endpoint}"
    declaring = (current_app.blueprints.get(endpoint.rpartition(".")[0]), current_app.view_functions[endpoint])
    wanted = filter(None, (getattr(one, "parts", ()) for one in declaring))
    return all(any(part_is_on(part, values) for part in parts) for parts in wanted)


def league_has(part: str) -> bool:
    """For what belongs to no one season. A season's own page asks its rulebook."""
    return part_is_on(part, {})


def install(app: Flask) -> None:
    app.before_request(_check)
    app.add_template_global(offered)
    app.add_template_global(league_has)


def _check() -> None:
    if request.endpoint and not offered(request.endpoint, **(request.view_args or {})):
        raise NotFoundError(_("This league's rules have no use for this page."))
