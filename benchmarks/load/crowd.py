"""A crowd that reads 400 addresses while cards are saved: its rate, what it costs a save, and whether it is misled."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from statistics import median

from benchmarks.load import wrk
from benchmarks.load.addresses import crowd_addresses
from benchmarks.load.baselines import BARE_READ
from benchmarks.load.browser import Browser
from benchmarks.load.leagues import League, OpenCard
from benchmarks.load.report import Row, times_slower
from benchmarks.load.scale import WARM_UP, Scale
from benchmarks.load.server import Server, serving

#: Enough for the kernel to give each worker several.
READERS = 32
#: It shares no factor with the number of addresses, so each login reads them all.
LOGINS = 31
SAVES_A_SECOND = 2
BARE, QUIET, BUSY, LOGGED_IN = (
    "",
    "Visitors, over 400 addresses",
    "The same, with two cards saved each second",
    "Logged-in readers, with those saves",
)
LEAST_SHARES = {QUIET: 0.5, BUSY: 0.25, LOGGED_IN: 0.05}
MAX_SLOWER_BESIDE = 2


@dataclass
class Crowd:
    server: Server
    league: League
    paths: Sequence[str]
    cards: Iterator[OpenCard]
    readings: dict[str, list[wrk.Reading]] = field(default_factory=lambda: defaultdict(list))
    #: The seconds of each save, by the row that it went with.
    saves: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    stale: list[bool] = field(default_factory=list)

    def warm_up(self, cookies: Sequence[str] = ()) -> None:
        """Each worker has every page, and has met every login."""
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda browser: [browser.get(path) for path in self.paths], self.server.connect()))
        if cookies:
            wrk.read(self.server.port, self.paths, READERS, 2, cookies)

    def read(self, name: str, seconds: int, cookies: Sequence[str] = ()) -> None:
        paths = self.paths if name else [BARE_READ]
        self.readings[name].append(wrk.read(self.server.port, paths, READERS, seconds, cookies))

    def read_during_saves(self, name: str, seconds: int, cookies: Sequence[str] = ()) -> None:
        """Each card has its own thread and its own moment, so a slow server does not thin out the saves."""
        cards = [next(self.cards) for _ in range(seconds * SAVES_A_SECOND)]
        visitors = [self.server.new_connections() for _card in cards]
        with ThreadPoolExecutor(len(cards)) as pool:
            moments = [time.monotonic() + turn / SAVES_A_SECOND for turn in range(len(cards))]
            saves = pool.map(self.save, cards, moments, visitors)
            self.read(name, seconds, cookies)
            self.saves[name] += saves

    def save(self, card: OpenCard, due: float = 0, visitors: Sequence[Browser] = ()) -> float:
        """Each visitor is with another worker, and must see the result at once."""
        time.sleep(max(0, due - time.monotonic()))
        with closing(Browser(self.server.port)) as browser:
            seconds = self.server.captains[card.clubs[0]].save(browser, card)
        for visitor in visitors:
            with closing(visitor):
                self.stale += self._lacks_result(visitor, card)
        return seconds

    def _lacks_result(self, visitor: Browser, card: OpenCard) -> tuple[bool, bool]:
        """On the series' page, whose cross table links to the matches that are played, and in the API."""
        page = visitor.get(self.league.page(card.series)).text
        match = json.loads(visitor.get(f"/api/v1/matches/{card.match_id}").text)
        return not re.search(rf'<td><a href="/matches/{card.match_id}"', page), match["home"]["match_points"] is None


def measure(league: League, scale: Scale) -> Iterator[Row]:
    count = WARM_UP + scale.read_turns * (scale.samples // 3 + 2 * scale.read_seconds * SAVES_A_SECOND)
    cards, clubs = league.cards[:count], sorted({team.club_id for team in league.season.teams.values()})
    with serving(league) as server:
        server.log_in([*clubs[:LOGINS], *(card.clubs[0] for card in cards)])
        cookies = [server.captains[club_id].cookie_header for club_id in clubs[:LOGINS]]
        crowd = Crowd(server, league, crowd_addresses(league), iter(cards))
        for _ in range(WARM_UP):
            crowd.save(next(crowd.cards))
        for _ in range(scale.read_turns):
            crowd.saves[BARE] += (crowd.save(next(crowd.cards)) for _ in range(scale.samples // 3))
            crowd.warm_up(cookies)
            for name in (BARE, QUIET):
                crowd.read(name, scale.read_seconds)
            crowd.read_during_saves(BUSY, scale.read_seconds)
            crowd.read_during_saves(LOGGED_IN, scale.read_seconds, cookies)
    for name, least in LEAST_SHARES.items():
        yield _share(name, least, crowd.readings[name], crowd.readings[BARE])
    stale = crowd.stale
    yield Row(
        "Stale answers just after those saves, on any worker", "0", f"{sum(stale)} of {len(stale)}", not any(stale)
    )
    for name, readers in ((BUSY, "visitors"), (LOGGED_IN, "logged-in readers")):
        work = f"A card saved beside the {readers} / alone"
        yield times_slower(work, MAX_SLOWER_BESIDE, median(crowd.saves[name]), median(crowd.saves[BARE]))


def _rate(readings: Sequence[wrk.Reading]) -> float:
    return sum(reading.answers for reading in readings) / sum(reading.seconds for reading in readings)


def _share(name: str, least: float, subject: Sequence[wrk.Reading], baseline: Sequence[wrk.Reading]) -> Row:
    share, errors = _rate(subject) / _rate(baseline), sum(reading.errors for reading in (*subject, *baseline))
    figure = f"{share:.2f} ({_rate(subject):,.0f} / {_rate(baseline):,.0f} a second)"
    figure += f", {errors} errors" if errors else ""
    return Row(f"{name} / a bare route", f"at least {least}", figure, share >= least and not errors)
