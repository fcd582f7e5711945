"""Sunday night: a round's cards and signatures come in while visitors read. Then the books are checked."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPException

from benchmarks.load import wrk
from benchmarks.load.browser import Browser, UnexpectedAnswerError
from benchmarks.load.leagues import League, OpenCard, opened
from benchmarks.load.report import Row, duration, memory, percentile
from benchmarks.load.scale import Scale
from benchmarks.load.server import Server, serving
from interclub.cli.context import say
from interclub.league.models.matches import match_by_id
from interclub.league.season_folder.operations.seasons import verify
from interclub.rules.league.match import StepKind

READERS = 8
#: Of the time allowed, this much is left after the last card is sent, for it and its signature.
LAST_SECONDS = 1


@dataclass
class Paperwork:
    card: OpenCard
    #: The seconds of each save that was acknowledged: the card, then the signature.
    acknowledged: list[float] = field(default_factory=list)
    server_error: bool = False
    ended: float = 0


def measure(league: League, scale: Scale) -> Iterator[Row]:
    cards = league.cards[: scale.sunday_cards]
    paths = [address(code) for code in league.season.series for address in (league.page, league.api)]
    with serving(league) as server, ThreadPoolExecutor(len(cards) + 1) as pool:
        server.log_in(club_id for card in cards for club_id in card.clubs)
        for browser in server.connect():
            for path in (*paths, f"/matches/{cards[0].match_id}"):
                browser.get(path)
        start, gap = time.monotonic(), (scale.sunday_seconds - LAST_SECONDS) / len(cards)
        readers = pool.submit(wrk.read, server.port, paths, READERS, scale.sunday_seconds)
        done = list(pool.map(lambda turn: _hand_in(server, cards[turn], start + turn * gap), range(len(cards))))
        reading, megabytes = readers.result(), server.megabytes("Rss")
        share = server.megabytes("Pss")
        with opened(server.folder):
            lost, differences = sum(map(_lost, done)), len(verify())
    errors = reading.errors + sum(work.server_error for work in done)
    yield memory("Memory of a worker after Sunday", megabytes)
    yield memory("The same, with shared pages divided among the processes", share)
    yield _pace(done, max(work.ended for work in done) - start, scale)
    figure = f"{lost} lost, {errors} server errors, {differences} differences"
    yield Row(
        "Sunday: the books", "0 lost, 0 server errors, `verify` clean", figure, not (lost or errors or differences)
    )
    if saves := [seconds for work in done for seconds in work.acknowledged]:
        yield Row("Sunday: a save", "", _spread(percentile(saves, 0.5), percentile(saves, 0.99)), None)
    yield Row("Sunday: a read", "", f"{_spread(reading.p50, reading.p99)}, of {reading.answers:,}", None)


def _hand_in(server: Server, card: OpenCard, due: float) -> Paperwork:
    """Each card has its own thread and its own moment, so a slow server does not thin out the load."""
    work = Paperwork(card)
    home, away = (server.captains[club_id] for club_id in card.clubs)
    time.sleep(max(0, due - time.monotonic()))
    try:
        for step in (home.save, away.sign):
            with closing(Browser(server.port)) as browser:
                work.acknowledged.append(step(browser, card))
    except (UnexpectedAnswerError, HTTPException, OSError) as error:
        work.server_error = not isinstance(error, UnexpectedAnswerError) or error.status >= 500
        say(f"Match {card.match_id}: {error}")
    work.ended = time.monotonic()
    return work


def _lost(work: Paperwork) -> int:
    row = match_by_id(work.card.match_id)
    kinds = {step.kind for step in row.steps}
    has_card = [card.boards for card in row.cards] == [work.card.boards] and StepKind.ENTERED in kinds
    return [has_card, StepKind.SIGNED in kinds][: len(work.acknowledged)].count(False)


def _pace(done: Sequence[Paperwork], seconds: float, scale: Scale) -> Row:
    count, due = sum(len(work.acknowledged) for work in done), 2 * scale.sunday_cards
    return Row(
        f"Sunday: {scale.sunday_cards} cards and their signatures, {READERS} readers",
        f"{due} saves in {scale.sunday_seconds} s",
        f"{count} in {duration(seconds)}",
        count == due and seconds <= scale.sunday_seconds,
    )


def _spread(p50: float, p99: float) -> str:
    return f"p50 {duration(p50)}, p99 {duration(p99)}"
