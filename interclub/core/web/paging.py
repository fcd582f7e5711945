"""Long lists, a page at a time. Pages show the result with the macro `pager`, and the API with `api.paging.paged`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from flask import abort, request
from sqlalchemy import Select, func, select

from interclub.core.database import db
from interclub.core.web.forms import sent_value, was_sent

PER_PAGE = 50
PER_PREVIEW_PAGE = 100
LAST_PAGE = 1_000_000
#: A list or a query, in a fixed order.
Pageable = Sequence[Any] | Select[Any]


@dataclass(frozen=True)
class ListPage:
    items: Sequence[Any]
    number: int
    pages: int
    #: The items on all pages.
    total: int

    @property
    def nearby(self) -> list[int]:
        """The numbers to link to: the first, the last, this one and its neighbours."""
        return sorted({1, self.pages, *range(max(1, self.number - 1), min(self.pages, self.number + 1) + 1)})


def paginate(source: Pageable, number: int, per_page: int) -> ListPage:
    """Cuts a page out of a list or a query. Past the last one, it is empty."""
    start = (number - 1) * per_page
    if isinstance(source, Select):
        total = db.session.scalar(select(func.count()).select_from(source.order_by(None).subquery())) or 0
        items = db.session.scalars(source.offset(start).limit(per_page)).unique().all()
    else:
        total, items = len(source), source[start : start + per_page]
    return ListPage(items, number, max(1, ceil(total / per_page)), total)


def is_turning() -> bool:
    """Whether a button of `preview_pager` was pressed. The view then shows its preview again, and stores nothing."""
    return was_sent("turn")


def preview_pages(*lists: Sequence[Any]) -> list[ListPage]:
    """The same page of each list of an upload's preview. The longest says how many pages there are."""
    pages = paginate(max(lists, key=len), 1, PER_PREVIEW_PAGE).pages
    number = min(max(1, sent_value("turn", int) or 1), pages)
    return [replace(paginate(one, number, PER_PREVIEW_PAGE), pages=pages) for one in lists]


def page_of(source: Pageable, per_page: int = PER_PAGE, *, or_last: bool = False) -> ListPage:
    """The page that the address asks for. One that does not exist is a 404, or with `or_last` the last one."""
    if (number := request.args.get("page", 1, type=int)) < 1:
        abort(404)
    page = paginate(source, min(number, LAST_PAGE), per_page)
    if page.number <= page.pages:
        return page
    return paginate(source, page.pages, per_page) if or_last else abort(404)
