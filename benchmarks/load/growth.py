"""What becomes of a save, a page, the tick, import and `verify` in a larger league, and in one with a history."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import pages
from benchmarks.load.browser import Browser
from benchmarks.load.copies import multiplied
from benchmarks.load.leagues import League, OpenCard, ready, timed_import, timed_verify
from benchmarks.load.report import Row, times_slower
from benchmarks.load.scale import WARM_UP, Scale
from benchmarks.load.seasons import finished
from benchmarks.load.server import Server, serving
from interclub.core import clock

MAX_FOR_A_REQUEST = 1.5
#: For import and `verify`, per unit of growth: 12 at ten times.
MAX_PER_UNIT = 1.2


def measure_size(league: League, scale: Scale) -> Iterator[Row]:
    name, most = f"{scale.factor} times the size", MAX_PER_UNIT * scale.factor
    with TemporaryDirectory(prefix="interclub-bench-") as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        one = timed_import(small, league.season)
        many = timed_import(large, multiplied(league.season, scale.factor, clock.now()))
        yield times_slower(f"{name}: import", most, many, one)
        yield times_slower(f"{name}: `verify`", most, timed_verify(large), timed_verify(small, scale.factor))
        yield from _requests(name, league, ready(large, league.season), scale)


def measure_history(league: League, scale: Scale) -> Iterator[Row]:
    name, most = f"{scale.factor} seasons of history", MAX_PER_UNIT * scale.factor
    oldest, *later = range(scale.factor, 0, -1)
    with TemporaryDirectory(prefix="interclub-bench-") as scratch:
        folder = Path(scratch)
        one, verified = timed_import(folder, finished(clock.now(), oldest)), timed_verify(folder, scale.factor)
        rest = sum(timed_import(folder, finished(clock.now(), years_ago)) for years_ago in later)
        yield times_slower(f"{name}: import", most, one + rest, one)
        yield times_slower(f"{name}: `verify`", most, timed_verify(folder), verified)
        timed_import(folder, league.season)
        yield from _requests(name, league, ready(folder, league.season), scale)


def _requests(name: str, usual: League, grown: League, scale: Scale) -> Iterator[Row]:
    """The same cards go to both leagues in turn."""
    count = WARM_UP + scale.samples
    with serving(usual) as first, serving(grown) as second:
        for server in (first, second):
            server.log_in(card.clubs[0] for card in usual.cards[:count])
        one, other = first.connect()[0], second.connect()[0]
        timings = [
            (*_save_and_read(first, one, usual, card), *_save_and_read(second, other, grown, same))
            for card, same in zip(usual.cards[:count], grown.cards[:count], strict=True)
        ]
    save, page, grown_save, grown_page = map(median, zip(*timings[WARM_UP:], strict=True))
    yield times_slower(f"{name}: a save", MAX_FOR_A_REQUEST, grown_save, save)
    yield times_slower(f"{name}: an uncached page", MAX_FOR_A_REQUEST, grown_page, page)
    yield from pages.compare(name, usual, grown, scale)


def _save_and_read(server: Server, browser: Browser, league: League, card: OpenCard) -> tuple[float, float]:
    """The save changes the page of its series, so no cache can hold that."""
    saved = server.captains[card.clubs[0]].save(browser, card)
    browser.cookies.clear()
    return saved, browser.get(league.page(card.series)).seconds
