"""Reads all that a visitor can reach, as text."""

import io
import re
import zipfile
from collections import deque
from html import unescape

from tests.site.routes import ALLOWED
from tests.site.routes.who import ANYONE
from tests.support.pages import client_of

#: In a page, or in an answer of the API.
LINK = re.compile(r'href="(/[^"#]*)|"http://localhost(/[^"]*)"')
#: They set a cookie, or are the same in any league.
SKIPPED = re.compile(r"^/(static|language|login|logout|reset|developers|healthz|clubs/forget)|/remember|lang=|openapi")


def public_rules(app):
    return [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and ALLOWED[rule.endpoint] == ANYONE]


def read_site(app, start, *, follow=True):
    """By address, what answers 200 among these addresses and all that they link to."""
    client, queue, seen, found = client_of(app), deque(start), set(), {}
    while queue:
        address = queue.popleft()
        if address in seen or SKIPPED.search(address):
            continue
        seen.add(address)
        with client.get(address) as response:
            assert response.status_code < 500, address
            if response.status_code == 200:
                found[address] = text = text_in(response.data)
                queue.extend(unescape(page or resource) for page, resource in LINK.findall(text) if follow)
    return found


def text_in(data):
    if not data.startswith(b"PK"):
        return data.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(data)) as workbook:
        return " ".join(workbook.read(name).decode() for name in workbook.namelist() if name.startswith("xl/"))
