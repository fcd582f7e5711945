"""Every page that the RTN can click through to, uncached, against a series page. It runs in this process."""

import re
import time
from collections.abc import Iterator
from html import unescape
from pathlib import Path, PurePosixPath
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import parse_qs, urlsplit

from click import ClickException
from flask import Flask
from flask.testing import FlaskClient
from werkzeug.exceptions import HTTPException
from werkzeug.test import TestResponse

from benchmarks.load.leagues import League, opened
from benchmarks.load.report import Row, times_slower
from benchmarks.load.scale import WARM_UP, Scale
from interclub.core import clock
from interclub.core.actor import SYSTEM, VISITOR
from interclub.core.settings import load_settings
from interclub.core.users import Role, users_with
from interclub.demo.setup import set_up
from interclub.factory import create_app
from interclub.league.tasks.operations.tick import tick
from interclub.rating.operations import previewing

MOST = 5
#: A first timing includes compiling the templates. So the slowest pages, and any that seems too slow, are timed again.
SLOWEST = 30


def measure(league: League, scale: Scale) -> Iterator[Row]:
    """On the demo, which has the same size as the other rows' league and uses every feature.

    The next rating list is computed first, so that its preview is timed in full.
    """
    with TemporaryDirectory(prefix="interclub-bench-") as folder:
        with opened(Path(folder)):
            set_up(clock.now())
            tick(clock.now())
            if task := previewing.start(SYSTEM):
                previewing.work(task)
            rtn = users_with([Role.RTN])[0].fs_uniquifier
        app = create_app(load_settings({"INTERCLUB_DATA": folder, "INTERCLUB_PAGE_CACHE_MB": "0"}))
        yield from compare(app, rtn, league.page("2A"), scale.samples)


def compare(app: Flask, rtn: str, series_page: str, samples: int) -> Iterator[Row]:
    visitor, director = app.test_client(), app.test_client()
    with director.session_transaction() as session:
        session["_user_id"] = rtn
    pages = dict(_crawl(app, director))
    usual = median([_get(visitor, series_page)[1] for _ in range(WARM_UP + samples)][WARM_UP:])

    def in_turn(address: str) -> tuple[float, float]:
        turns = [(_get(director, address)[1], _get(visitor, series_page)[1]) for _ in range(max(1, samples // 4))]
        page, series = map(median, zip(*turns, strict=True))
        return page, series

    ranked = enumerate(sorted(pages, key=pages.__getitem__, reverse=True))
    seconds = {one: in_turn(one) for place, one in ranked if place < SLOWEST or pages[one] > MOST * usual}
    slowest, *others = sorted(seconds, key=lambda one: seconds[one][1] / seconds[one][0])
    work = f"The slowest of the RTN's {len(pages)} pages, `{slowest}` / a series page"
    yield times_slower(work, MOST, *seconds[slowest])
    rows = (times_slower(f"The RTN's `{one}` / a series page", MOST, *seconds[one]) for one in others)
    yield from (row for row in rows if not row.holds)


def _get(client: FlaskClient, address: str) -> tuple[TestResponse, float]:
    start = time.process_time()
    response = client.get(address)
    seconds = time.process_time() - start
    if response.status_code >= 400:
        raise ClickException(f"GET {address} answered {response.status_code}.")
    return response, seconds


def _crawl(app: Flask, client: FlaskClient) -> Iterator[tuple[str, float]]:
    """The first address of each kind, with its CPU time."""
    addresses, seen = ["/start"], set[object]()
    for address in addresses:
        if (kind := _kind(app, address)) and kind not in seen:
            seen.add(kind)
            response, seconds = _get(client, address)
            if response.location:
                addresses.append(response.location)
            elif response.mimetype == "text/html":
                addresses += map(unescape, re.findall(r'href="(/[^"#]*)', response.text))
                yield address, seconds


def _kind(app: Flask, address: str) -> tuple[object, ...] | None:
    """Its view, its season and the names of its parameters. None for a download, and for what visitors may see."""
    parts = urlsplit(address)
    try:
        endpoint, values = app.url_map.bind("localhost").match(parts.path)
    except HTTPException:
        return None
    if PurePosixPath(parts.path).suffix in (".pdf", ".xlsx", ".zip"):
        return None
    if vars(app.view_functions[endpoint])["policy"](VISITOR):
        return None
    query = parse_qs(parts.query)
    season = values.get("season") or values.get("season_name") or query.get("season", [""])[0]
    return endpoint, season, frozenset(query.keys() - {"from", "lang"})
