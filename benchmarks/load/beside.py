"""Cards that are saved while the server does something slow, against the same cards saved alone."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

from bs4 import BeautifulSoup
from click import ClickException

from benchmarks.load.baselines import HOLD
from benchmarks.load.browser import Browser
from benchmarks.load.captain import Captain, log_in
from benchmarks.load.leagues import RTN, League, OpenCard, opened, with_rtn
from benchmarks.load.report import Row, duration, times_slower
from benchmarks.load.scale import WARM_UP, Scale
from benchmarks.load.server import WORKERS, Server, serving
from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.league.season_setup.operations import create_teams, create_within
from interclub.league.season_setup.queries.proposals import from_season
from interclub.rules.league.season import ClubId, Season
from interclub.seasons.models import season_named

MOST = 2
#: Between two cards. It is no multiple of the tick's rhythm, or each save would meet the same part of that.
GAP_SECONDS = 0.53
#: With it, each team is reminded of its next lineup at once.
EARLY_REMINDERS = "remind_lineup_hours = 1000\n"
MOST_TICK_SECONDS = 300
#: It gets the server, and the RTN with a browser. It returns once the work is done.
Work = Callable[[Server, Captain, Browser], None]


def measure(league: League, scale: Scale) -> Iterator[Row]:
    captains: dict[ClubId, Captain] = {}
    with with_rtn(replace(league, cards=league.cards[: scale.sunday_cards])) as own:
        members, next_season = _member_list(own.season, scale.members), _add_next_season(own)
        found = {
            "the draw": _saves(own, captains, partial(_draw, next_season)),
            f"the import of {scale.members:,} members": _saves(own, captains, partial(_import, own.season, members)),
        }
        (own.folder / HOLD).touch()
        (own.folder / "interclub.toml").write_text(EARLY_REMINDERS, encoding="utf-8")
        found["a busy tick"] = _saves(own, captains, _tick)
        alone = _saves(own, captains, count=max(map(len, found.values())))
    for work, saves in found.items():
        yield times_slower(f"A card saved during {work} / alone", MOST, median(saves), median(alone[: len(saves)]))
        yield Row(f"The longest of those {len(saves)} saves", "", duration(max(saves)), None)


def _saves(league: League, captains: dict[ClubId, Captain], work: Work | None = None, count: int = 0) -> list[float]:
    """For as long as the work takes, or so many. Each has its own thread and moment, and the workers take turns."""
    warm_up, cards = league.cards[: WORKERS * WARM_UP], league.cards[WORKERS * WARM_UP :]
    with serving(league) as server, ThreadPoolExecutor(len(cards) + 1) as pool:
        server.captains = captains
        server.log_in(card.clubs[0] for card in league.cards)
        rtn, workers = log_in(server.port, RTN), cycle(list(server.workers))
        for card in warm_up:
            _save(server, next(workers), card)
        with closing(Browser(server.port, rtn.cookies)) as browser:
            busy: Future[None] = pool.submit(work, server, rtn, browser) if work else Future()
            saves, start = [], time.monotonic()
            for turn, card in enumerate(cards[: count or None], 1):
                if wait([busy], max(0, start + turn * GAP_SECONDS - time.monotonic())).done:
                    break
                saves.append(pool.submit(_save, server, next(workers), card))
            if work:
                busy.result()
        return [save.result() for save in saves]


def _save(server: Server, worker: int, card: OpenCard) -> float:
    with closing(server.reach(worker)) as browser:
        return server.captains[card.clubs[0]].save(browser, card)


def _add_next_season(league: League) -> str:
    """With the same teams, which wait for their draw."""
    with opened(league.folder):
        earlier = season_named(league.season.name)
        setup = from_season(earlier)
        with writing(SYSTEM) as write:
            create_teams(write, create_within(write, setup, earlier), list(league.season.teams.values()))
        return setup.name


def _hidden(page: str, form: str) -> dict[str, str]:
    fields = BeautifulSoup(page, "html.parser").select(f"{form} input[type=hidden]")
    return {str(field["name"]): str(field["value"]) for field in fields}


def _expect(text: str, page: str) -> None:
    if text not in page:
        raise ClickException(f"The RTN's page does not say {text!r}.")


def _draw(name: str, _server: Server, rtn: Captain, browser: Browser) -> None:
    path = f"/desk/season/{name}/draw"
    rtn.send(browser, path, _hidden(browser.get(path).text, "#start") | {"seed": "1"}, expect=302)
    _expect("Drawn with seed 1", browser.wait_for(path).text)


def _member_list(season: Season, rows: int) -> bytes:
    """The league's own players, each with a new rating, and newcomers for the rest."""
    rng, clubs = Random(1), list(season.clubs)
    own = [one for one in season.players.values() if one.club_id and season.rulebook.is_member(one.id)]
    lines = [f"{one.id};{one.last_name}, {one.first_name};{one.club_id}" for one in own]
    lines += (f"{900_000 + number};Nom{number}, Zoé;{rng.choice(clubs)}" for number in range(rows - len(own)))
    return "\n".join(["IdNumber;Name;Club;Elo", *(f"{line};{rng.randint(1000, 2400)}" for line in lines)]).encode()


def _import(season: Season, members: bytes, _server: Server, rtn: Captain, browser: Browser) -> None:
    path = f"/members/{season.name}/import/national"
    preview = browser.wait_for(browser.upload(path, {"csrf_token": rtn.token}, members).location)
    started = rtn.send(browser, f"{path}/apply", _hidden(preview.text, "#confirm"), expect=302)
    _expect("The list is imported", browser.get(browser.wait_for(started.location, expect=302).location).text)


def _tick(server: Server, _rtn: Captain, browser: Browser) -> None:
    def last_tick() -> object:
        return json.loads(browser.get("/healthz").text)["last_job_run"]

    before, deadline = last_tick(), time.monotonic() + MOST_TICK_SECONDS
    (server.folder / HOLD).unlink()
    while last_tick() == before:
        if time.monotonic() > deadline:
            raise ClickException("The tick does not end.")
        time.sleep(GAP_SECONDS / 2)
