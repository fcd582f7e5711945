"""The workers' memory while visitors, captains and the RTN all use the server."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from random import Random
from statistics import median
from threading import Event
from urllib.parse import urlencode

from benchmarks.load.addresses import crowd_addresses
from benchmarks.load.browser import Browser
from benchmarks.load.captain import Captain, log_in
from benchmarks.load.leagues import GAME_RESULTS, RTN, League, OpenCard, with_rtn
from benchmarks.load.report import Row, memory
from benchmarks.load.scale import Scale
from benchmarks.load.server import Server, megabytes_of, serving

MOST_MEGABYTES = 300
#: What still counts as flat, over the second half of the run.
MOST_GROWTH = 10
SAMPLES, CAPTAINS = 100, 30
#: Seconds after each answer, so that no kind of use crowds out the others.
READ_PAUSE, SAVE_PAUSE, DESK_PAUSE = 0.02, 0.5, 0.5
LANGUAGES = ("en", "fr", "nl", "de")
Step = Callable[[Browser], object]


def measure(league: League, scale: Scale) -> Iterator[Row]:
    stop = Event()
    with with_rtn(replace(league, cards=league.cards[: scale.sunday_cards])) as own, serving(own) as server:
        server.log_in(card.clubs[0] for card in own.cards)
        rtn, workers = log_in(server.port, RTN), list(server.workers)
        uses = list(_uses(own, crowd_addresses(league), server, rtn))
        with ThreadPoolExecutor(len(uses)) as pool:
            users = [pool.submit(_use, server, steps, pause, stop) for steps, pause in uses]
            samples, start = [], time.monotonic()
            try:
                for turn in range(1, SAMPLES + 1):
                    due = start + scale.mixed_seconds * turn / SAMPLES
                    if wait(users, max(0, due - time.monotonic()), FIRST_EXCEPTION).done:
                        break
                    samples.append([megabytes_of(pid, "VmRSS", "status") for pid in workers])
            finally:
                stop.set()
            requests = sum(user.result() for user in users)
        peaks = {pid: megabytes_of(pid, "VmHWM", "status") for pid in server.children()}
    peak, growth = max(peaks.pop(pid) for pid in workers), max(map(_growth, zip(*samples, strict=True)))
    work = f"Memory of a worker at its peak, in {scale.mixed_seconds} s of mixed use"
    yield Row(work, f"under {MOST_MEGABYTES} MB", f"{peak:.0f} MB, of {requests:,} visits", peak < MOST_MEGABYTES)
    work = "Its growth from the middle of that run to the end"
    yield Row(work, f"flat: at most {MOST_GROWTH} MB", f"{growth:.0f} MB", growth <= MOST_GROWTH)
    yield memory("What it keeps at the end", max(samples[-1]))
    yield memory("Memory of the scheduler's process at its peak", max(peaks.values()))


def _growth(samples: Sequence[float]) -> float:
    """Between the medians of a tenth of the run each."""
    tenth, middle = len(samples) // 10, len(samples) // 2
    return median(samples[-tenth:]) - median(samples[middle - tenth : middle])


def _use(server: Server, steps: Iterable[Step], pause: float, stop: Event) -> int:
    """Each step has a new connection, and so goes to either worker. Gives how many there were."""
    done = 0
    for step in steps:
        if stop.wait(pause):
            break
        with closing(Browser(server.port)) as browser:
            step(browser)
        done += 1
    return done


def _uses(league: League, crowd: Sequence[str], server: Server, rtn: Captain) -> Iterator[tuple[Iterable[Step], float]]:
    captains = list(server.captains.values())[:CAPTAINS]
    yield _reading(crowd, [{}]), READ_PAUSE
    yield _reading(_long_tail(league), [{"language": language} for language in LANGUAGES]), READ_PAUSE
    yield _reading(["/me/", *crowd], [captain.cookies for captain in captains]), READ_PAUSE
    yield _saving(league, server, rtn), SAVE_PAUSE
    for paths in (_desk(league), _pdfs(league), _exports(league)):
        yield _reading(paths, [rtn.cookies]), DESK_PAUSE


def _reading(paths: Sequence[str], logins: Sequence[Mapping[str, str]]) -> Iterator[Step]:
    def read(path: str, cookies: Mapping[str, str], browser: Browser) -> None:
        browser.cookies = dict(cookies)
        browser.wait_for(path)

    rng = Random(1)
    return (partial(read, path, rng.choice(logins)) for path in cycle(paths))


def _saving(league: League, server: Server, rtn: Captain) -> Iterator[Step]:
    """Each card is entered and corrected. After the last, the corrections go on."""
    for revision in count(1):
        for card in league.cards:
            if revision == 1:
                yield partial(server.captains[card.clubs[0]].save, card=card)
            yield partial(rtn.correct, card=_corrected(card, revision), revision=revision)


def _corrected(card: OpenCard, times: int) -> OpenCard:
    """Each game has another result than the time before."""
    following = dict(zip(GAME_RESULTS, (GAME_RESULTS * (times + 1))[times:], strict=False))
    boards = (one._replace(result=following[one.result]) if one.result in following else one for one in card.boards)
    return replace(card, boards=tuple(boards))


def _long_tail(league: League) -> list[str]:
    """More pages than the cache has room for."""
    players = [league.season.players[entry.player_id] for own in league.season.lists.values() for entry in own]
    paths = [f"/players/{one.id}" for one in players] + [f"/teams/{one}" for one in league.team_ids.values()]
    paths += (f"/search?{urlencode({'q': one.last_name})}" for one in players[::10])
    return Random(1).sample(paths, len(paths))


def _desk(league: League) -> list[str]:
    name = league.season.name
    paths = ["/desk/", "/desk/rulings", "/desk/closing", "/desk/calendar", "/desk/jobs", "/desk/season", "/money/"]
    return [*paths, f"/desk/lists/{name}", f"/reports/{name}/games", f"/desk/matches/{league.cards[0].match_id}"]


def _pdfs(league: League) -> list[str]:
    """A long one after every nine sheets."""
    home, paths = f"/seasons/{league.season.name}", []
    for turn, card in enumerate(league.cards):
        paths += [f"/matches/{card.match_id}/sheet.pdf", *([f"{home}/tables.pdf"] if turn % 9 == 2 else [])]
    return paths


def _exports(league: League) -> list[str]:
    home = f"/seasons/{league.season.name}"
    files = ("tables.xlsx", "tables.csv", "strength-lists.xlsx", "lists.csv")
    calendar = f"/calendars/clubs/{league.cards[0].clubs[0]}.ics"
    return [*(f"{home}/{file}" for file in files), "/money/ledger.xlsx", calendar]
