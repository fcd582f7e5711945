"""The memory of a worker that has been asked for every kind of page, as it will be after some weeks."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from flask import current_app
from werkzeug.exceptions import HTTPException
from werkzeug.routing import MapAdapter

from benchmarks.load.browser import Browser, UnexpectedAnswerError
from benchmarks.load.captain import log_in
from benchmarks.load.leagues import OFFICE, League, email_of, opened
from benchmarks.load.report import Row, memory
from benchmarks.load.scale import Scale
from benchmarks.load.seasons import largest_club
from benchmarks.load.server import serving

#: These would change who is asking, or in which language.
LEFT_ALONE = {"security.logout", "languages.choose"}


def measure(league: League, _scale: Scale) -> Iterator[Row]:
    with opened(league.folder):
        routes = current_app.url_map.bind("")
    with serving(league) as server:
        logins = [log_in(server.port, email).cookies for email in (email_of(largest_club(league.season)), OFFICE)]
        browser, kinds = server.connect()[0], set()
        for cookies in ({}, *logins):
            browser.cookies = dict(cookies)
            kinds |= _follow_links(browser, routes)
        yield memory(f"Memory of a worker after {len(kinds)} kinds of page", server.megabytes("Rss"))


def _follow_links(browser: Browser, routes: MapAdapter) -> set[str]:
    """Opens the first link to each view, PDFs aside."""
    waiting, seen = deque(["/"]), set(LEFT_ALONE)
    while waiting:
        link = waiting.popleft().partition("#")[0]
        path = unquote(urlsplit(link).path)
        with suppress(HTTPException):
            if (kind := routes.match(path)[0]) not in seen and not path.endswith("pdf"):
                seen.add(kind)
                waiting += _links(browser, link)
    return seen - LEFT_ALONE


def _links(browser: Browser, link: str) -> list[str]:
    try:
        answer = browser.get(link)
    except UnexpectedAnswerError as error:
        if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
        return [error.location] if error.location else []
    if not answer.text.startswith("<!doctype html>"):
        return []
    return [str(anchor["href"]) for anchor in BeautifulSoup(answer.text, "html.parser").select("a[href^='/']")]
