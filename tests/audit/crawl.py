"""Finds one address for each kind of page, by following links as each user."""

import re
from collections import deque
from dataclasses import dataclass
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

from werkzeug.exceptions import HTTPException

from tests.support.pages import client_of, soup

#: A page of one kind may have links that the next has not, as a match before and after its start.
TRIES = 2
FILES = re.compile(r"[./](pdf|xlsx|csv|ics|pgn|json|trf|txt|zip)$|^/language/|^/api/v1/.|^/logout")


@dataclass(frozen=True)
class Visit:
    kind: str
    #: The start of an email address; None for the public.
    who: str | None
    address: str


def kind_of(app, address):
    """The endpoint, and the names in the query."""
    parts = urlsplit(address)
    try:
        endpoint, _ = app.url_map.bind("").match(parts.path)
    except HTTPException:
        endpoint = parts.path
    return endpoint, *sorted(parse_qs(parts.query))


def crawl(app, who):
    """The pages, and the links that lead to an error."""
    client, tried, pages, broken = client_of(app, who), {}, {}, []
    queue = deque([("", "/start" if who else "/"), ("", "/")])
    while queue:
        source, address = queue.popleft()
        others = tried.setdefault(kind_of(app, address), set())
        if address in others or len(others) >= TRIES or FILES.search(urlsplit(address).path):
            continue
        others.add(address)
        response = client.get(address)
        if response.location:
            queue.append((source, urljoin(address, response.location).removeprefix("http://localhost")))
        elif response.status_code >= 400:
            broken.append(f"{who}: {source} links to {address}, which answers {response.status_code}")
        elif response.mimetype == "text/html":
            pages.setdefault(kind_of(app, address)[0], address)
            queue.extend((address, link) for link in links_on(response, address))
    return [Visit(kind, who, address) for kind, address in pages.items()], broken


def links_on(response, address):
    page = soup(response)
    targets = [link["href"] for link in page.select("a[href]")]
    targets += [form["action"] for form in page.select("form[action]") if form.get("method", "get") == "get"]
    local = (urldefrag(urljoin(address, target)).url.removeprefix("http://localhost") for target in targets)
    return [target for target in local if target.startswith("/")]
