"""Long answers, a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

from flask import request
from marshmallow import Schema, fields, validate

from interclub.core.links import link
from interclub.core.web.paging import LAST_PAGE, Pageable, paginate
from interclub.site.api.fields import integer, many, one, text

PER_PAGE, MAX_PER_PAGE = 100, 500
#: The body and its headers.
Paged = tuple[dict[str, Any], dict[str, str]]


class PageQuery(Schema):
    page = fields.Integer(
        load_default=1, validate=validate.Range(1, LAST_PAGE), metadata={"description": "Past the last, it is empty."}
    )
    per_page = fields.Integer(
        load_default=PER_PAGE, validate=validate.Range(1, MAX_PER_PAGE), metadata={"description": "Items on a page."}
    )


class Paging(Schema):
    page = integer()
    per_page = integer()
    pages = integer()
    total = integer("Items on all pages.")
    next = text("The next page's address.", null=True)
    previous = text(null=True)


def page_schema(name: str, key: str, item: type[Schema]) -> type[Schema]:
    return Schema.from_dict({key: many(item), "paging": one(Paging)}, name=name)


def paged(
    key: str,
    source: Pageable,
    page: int,
    per_page: int,
    shape: Callable[[Sequence[Any]], Iterable[object]] = list,
) -> Paged:
    """`shape` makes the answer's items of one page of `source`, which must have a fixed order."""
    found = paginate(source, page, per_page)
    pages, total = found.pages, found.total
    later = _address(page + 1) if page < pages else None
    earlier = _address(min(page - 1, pages)) if page > 1 else None
    paging = {"page": page, "per_page": per_page, "pages": pages, "total": total, "next": later, "previous": earlier}
    links = ", ".join(f'<{url}>; rel="{name}"' for name, url in (("next", later), ("prev", earlier)) if url)
    return {key: list(shape(found.items)), "paging": paging}, {"Link": links} if links else {}


def _address(page: int) -> str:
    query = urlencode(request.args.to_dict() | {"page": page})
    return f"{link(request.endpoint or '', **request.view_args or {})}?{query}"
