"""Long lists, a page at a time."""

from typing import Any

from flask import request
from flask_sqlalchemy.pagination import Pagination
from sqlalchemy import Select

from interclub.store.database import db

PER_PAGE = 50
LAST_PAGE = 1_000_000


def page_of(query: Select[Any]) -> Pagination:
    return db.paginate(query, page=min(request.args.get("page", 1, type=int), LAST_PAGE), per_page=PER_PAGE)
