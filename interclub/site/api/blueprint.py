"""How a resource is declared: its address, its arguments and its answer, which also make its description."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from flask_smorest import Blueprint
from marshmallow import Schema, ValidationError, fields, validate
from webargs.flaskparser import FlaskParser

from interclub.core.language import _
from interclub.core.web.access import anyone
from interclub.errors import UserError
from interclub.site.api.fields import Problem

View = TypeVar("View", bound=Callable[..., Any])


class Arguments(FlaskParser):
    def handle_error(self, error: ValidationError, req: Any, schema: Schema, **kwargs: Any) -> NoReturn:
        messages: Any = error.messages
        raise UserError(" ".join(_demand(name, schema.fields[name]) for name in messages["query"]))


def _demand(name: str, field: fields.Field[Any]) -> str:
    """The library's own messages are in English only."""
    match field, field.validate:
        case fields.Date(), _limits:
            return _("%(name)s must be a date, such as 2026-09-27.", name=name)
        case fields.Integer(), validate.Range(min=least, max=most):
            return _("%(name)s must be a whole number from %(least)s to %(most)s.", name=name, least=least, most=most)
        case fields.String(), validate.Length(max=most):
            return _("%(name)s must be given, in %(most)s characters at most.", name=name, most=most)
    return _("%(name)s cannot be read.", name=name)


class Resources(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Arguments()


blueprint = Resources("api", __name__, url_prefix="/api/v1", description="What the public pages show.")

PATH_ARGUMENTS = {
    "season": ("string", "The season's name, such as 2018-19."),
    "code": ("string", "The division as a digit and the series' letter, such as 2A."),
    "division": ("integer", "The division, as a number."),
    "series_index": ("string", "The series' letter."),
    "club_id": ("string", "The club's id: a number, or letters and digits."),
    "team_id": ("integer", "The team's id. A team has another in each season."),
    "list_day": ("string", "The date of a rating list, such as 2026-10-01."),
    "event_id": ("integer", "The event's id."),
    "event_round": ("integer", "The round's number."),
    "match_id": ("integer", "The match's id."),
    "player_id": ("string", "The player's id: the member number, but for a guest."),
}
ETAG = {"ETag": {"description": "Send it back in If-None-Match.", "schema": {"type": "string"}}}
LINK = {"Link": {"description": "The next and the previous page, if any.", "schema": {"type": "string"}}}
COMMON_ARGUMENTS = ("lang", "If-None-Match")


def resource(
    rule: str,
    topic: str,
    answer: type[Schema],
    query: type[Schema] | None = None,
    *,
    on: Resources = blueprint,
    many: bool = False,
    **routing: Any,
) -> Callable[[View], View]:
    """The view gets the address's arguments and those of `query` by name. Its docstring describes it."""

    def decorate(view: View) -> View:
        headers = ETAG | LINK if "paging" in answer().fields else ETAG
        wrapped = on.response(200, answer(many=many), headers=headers)(view)
        wrapped = on.alt_response(304, description="Unchanged since the ETag that was sent.")(wrapped)
        wrapped = on.alt_response(404, schema=Problem, description="Unknown, or not published.")(wrapped)
        if query:
            wrapped = on.arguments(query, location="query", as_kwargs=True, error_status_code=400)(wrapped)
            wrapped = on.alt_response(400, schema=Problem, description="An argument is wrong.")(wrapped)
        wrapped = on.doc(operationId=view.__name__)(wrapped)
        # On the path, since in `doc` they would replace those of `query`.
        on.route(rule, parameters=[*_path_arguments(rule), *COMMON_ARGUMENTS], tags=[topic], **routing)(anyone(wrapped))
        return view

    return decorate


def _path_arguments(rule: str) -> list[dict[str, Any]]:
    return [
        {"name": name, "in": "path", "description": description, "schema": {"type": kind}}
        for name, (kind, description) in PATH_ARGUMENTS.items()
        if f"{name}>" in rule
    ]
