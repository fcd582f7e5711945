"""The fields of the answers. Each is always present, and only what a schema names leaves the server."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from interclub.core.web.guards import MAX_ID
from interclub.rules.common.deadline import is_undated
from interclub.rules.common.ids import club_number, shown_club


def _options(description: str, null: bool) -> dict[str, Any]:
    return {"required": True, "allow_none": null, "metadata": {"description": description} if description else {}}


def text(description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(**_options(description, null))


def integer(description: str = "", *, null: bool = False) -> fields.Integer:
    return fields.Integer(**_options(description, null))


def number(description: str = "", *, null: bool = False) -> fields.Float:
    return fields.Float(**_options(description, null))


class _Halves(fields.Float):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Any:
        return value


def halves(description: str = "", *, null: bool = False) -> fields.Float:
    """A number that is whole unless it has a half."""
    return _Halves(**_options(description, null))


class _Points(fields.Float):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> float | None:
        return None if value is None else float(value / 2)


def points(halves: str, description: str = "", *, null: bool = False) -> fields.Float:
    """Of the attribute that counts them in halves."""
    return _Points(attribute=halves, **_options(description, null))


def flag(description: str = "", *, null: bool = False) -> fields.Boolean:
    return fields.Boolean(**_options(description, null))


def day(description: str = "", *, null: bool = False) -> fields.Date:
    return fields.Date(**_options(description, null))


class _Moment(fields.DateTime):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> str | float | None:
        return None if value is None or is_undated(value) else super()._serialize(value, attr, obj, **kwargs)


def moment(description: str = "", *, null: bool = False) -> fields.Field[datetime]:
    return _Moment(**_options(description, null))


class _Word(fields.String):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> str | None:
        return None if value is None else str(value.value)


def word(choices: Iterable[Enum], description: str = "", *, null: bool = False) -> fields.String:
    return _Word(validate=validate.OneOf([one.value for one in choices]), **_options(description, null))


def one(schema: type[Schema], description: str = "", *, null: bool = False) -> fields.Nested:
    return fields.Nested(schema, **_options(description, null))


def many(item: type[Schema] | fields.Field[Any], description: str = "") -> fields.List[Any]:
    inner = fields.Nested(item) if isinstance(item, type) else item
    return fields.List(inner, **_options(description, null=False))


def listing(name: str, key: str, item: type[Schema]) -> type[Schema]:
    return Schema.from_dict({key: many(item)}, name=name)


def choice(description: str, least: int = 1) -> fields.Integer:
    """A whole number in the query, which may be left out."""
    within = validate.Range(least, MAX_ID)
    return fields.Integer(load_default=None, allow_none=False, validate=within, metadata={"description": description})


class _Club(fields.Raw):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> int | str | None:
        return shown_club(value)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        try:
            return club_number(value)
        except ValueError as error:
            raise ValidationError(str(error)) from error


def club_field(description: str = "The club's id.", *, null: bool = False) -> fields.Raw:
    described = f"{description} A number, but text if it has letters or a leading zero."
    kinds = ["integer", "string", *(["null"] if null else [])]
    return _Club(required=True, metadata={"description": described, "type": kinds})


def club_choice(description: str) -> fields.Raw:
    """In the query, where it may be left out."""
    return _Club(load_default=None, allow_none=False, metadata={"description": description, "type": "string"})


class Problem(Schema):
    code = integer("The HTTP status.")
    message = text("What is wrong, in the reader's language.")
    request_id = fields.String(metadata={"description": "With a status of 500 or over: what to look up in the log."})
