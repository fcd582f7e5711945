"""Uncached pages and the tick, in the usual league and in a grown one. Both run in this process, and take turns."""

import shutil
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from click import ClickException
from flask.testing import FlaskClient

from benchmarks.load.addresses import FEDERATION
from benchmarks.load.leagues import League, email_of
from benchmarks.load.report import Row, times_slower
from benchmarks.load.scale import Scale
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.settings import load_settings
from interclub.core.users import Grant, Role, User
from interclub.core.write import writing
from interclub.factory import create_app
from interclub.league.matchday.operations.cards import BoardEntry, save_card
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.tasks.operations.tick import tick

MOST_ABOUT_ONE = 1.5
#: By its name: who asks, and for which address.
Pages = dict[str, tuple[Role | None, str]]
#: By the name of the work, its CPU time in each turn.
Timings = Mapping[str, list[float]]


class Site:
    """A copy of a league, with an RTN, and with a captain and an officer of the club whose card is the first."""

    def __init__(self, league: League, folder: Path) -> None:
        shutil.copytree(league.folder, folder)
        self.league, self.card, self._cards = league, league.cards[0], iter(league.cards[1:])
        self.app = create_app(load_settings({"INTERCLUB_DATA": str(folder), "INTERCLUB_PAGE_CACHE_MB": "0"}))
        with self.app.app_context():
            logins = self._add_accounts()
            own = matches_where(MatchRow.home_id == league.team_ids[self.card.home])
            self.played = next(match.id for match in own if match.cards)
            self.day = db.session.get_one(MatchRow, self.card.match_id).first_date
            tick(clock.now())
        self._clients: dict[Role | None, FlaskClient] = {role: self.app.test_client() for role in (None, *logins)}
        for role, login in logins.items():
            with self._clients[role].session_transaction() as session:
                session["_user_id"] = login

    def _add_accounts(self) -> dict[Role, str]:
        club_id = self.card.clubs[0]
        with writing(SYSTEM) as write:
            users = {
                Role.RTN: User(email="rtn@example.org", password="", grants=[Grant(role=Role.RTN)]),
                Role.CLUB: User(email="club@example.org", password="", grants=[Grant(role=Role.CLUB, club_id=club_id)]),
            }
            db.session.add_all(users.values())
            write.audit("accounts", "accounts-added")
        users[Role.CAPTAIN] = db.session.query(User).filter_by(email=email_of(club_id)).one()
        return {role: user.fs_uniquifier for role, user in users.items()}

    def about_one(self) -> Pages:
        season, card, club = self.league.season.name, self.card, self.card.clubs[0]
        player = next(board.players[0] for board in card.boards if board.players[0])
        return {
            "a club": (None, f"/seasons/{season}/clubs/{club}"),
            "a team": (None, f"/teams/{self.league.team_ids[card.home]}"),
            "a match": (None, f"/matches/{self.played}"),
            "a player": (None, f"/players/{player}"),
            "a captain's home": (Role.CAPTAIN, "/me/"),
            "a captain's lineups": (Role.CAPTAIN, f"/seasons/{season}/clubs/{club}/lineups/{self.day}"),
            "a captain's card": (Role.CAPTAIN, f"/matches/{card.match_id}/home/card"),
            "a club's checklist": (Role.CLUB, f"/me/clubs/{club}/season"),
            "a club's list": (Role.CLUB, f"/me/clubs/{club}/lists/{season}"),
            "a club's list in the editor": (Role.RTN, f"/me/clubs/{club}/lists/{season}"),
            "a club's calendar": (Role.CLUB, f"/me/clubs/{club}/calendar"),
            "a club's findings": (Role.CLUB, f"/me/clubs/{club}/findings"),
            "a club's account": (Role.CLUB, f"/money/clubs/{club}"),
        }

    def about_all(self) -> Pages:
        season = self.league.season.name
        return {
            "home": (None, "/"),
            "match day": (None, f"/seasons/{season}/days/{self.day}"),
            "the scorers": (None, f"/seasons/{season}/scorers"),
            "all tables": (None, f"/seasons/{season}/tables.csv"),
            "`icseries`": (None, f"{FEDERATION}/icseries"),
            "`icstandings`": (None, f"{FEDERATION}/icstandings"),
            "the RTN's checklist": (Role.RTN, "/desk/season"),
            "the RTN's queue": (Role.RTN, "/desk/"),
            "closing": (Role.RTN, "/desk/closing"),
        }

    def get(self, role: Role | None, address: str) -> float:
        start = time.process_time()
        if (status := self._clients[role].get(address).status_code) != 200:
            raise ClickException(f"GET {address} answered {status}.")
        return time.process_time() - start

    def tick(self) -> float:
        with self.app.app_context():
            start = time.process_time()
            if failing := tick(clock.now()).failing:
                raise ClickException(f"The tick failed: {failing}")
            return time.process_time() - start

    def save(self) -> None:
        card = next(self._cards)
        with self.app.app_context():
            save_card(SYSTEM, card.match_id, None, [BoardEntry(*board) for board in card.boards], 0)


def compare(name: str, usual: League, grown: League, scale: Scale) -> Iterator[Row]:
    with TemporaryDirectory(prefix="interclub-bench-") as scratch:
        sites = Site(usual, Path(scratch, "usual")), Site(grown, Path(scratch, "grown"))
        about_one = _time_pages({site: site.about_one() for site in sites}, scale.samples // 2)
        yield from _rows(f"{name}: pages about one club, match or player", MOST_ABOUT_ONE, *about_one)
        about_all = _time_pages({site: site.about_all() for site in sites}, _few(scale))
        yield from _rows(f"{name}: pages about all of them", scale.factor, *about_all)
        yield from _rows(f"{name}: the tick", scale.factor, *_time_ticks(sites, _few(scale)))


def _few(scale: Scale) -> int:
    """The turns for work that takes seconds."""
    return max(1, scale.samples // 6)


def _time_pages(pages: Mapping[Site, Pages], turns: int) -> list[Timings]:
    """A first turn compiles the templates and the queries, and does not count."""
    timings = {site: defaultdict[str, list[float]](list) for site in pages}
    for work in next(iter(pages.values())):
        for turn in range(1 + turns):
            for site, own in pages.items():
                seconds = site.get(*own[work])
                timings[site][work] += [seconds] if turn else []
    return list(timings.values())


def _time_ticks(sites: tuple[Site, Site], turns: int) -> list[Timings]:
    timings = {site: defaultdict[str, list[float]](list) for site in sites}
    for _ in range(turns):
        for site in sites:
            site.save()
            timings[site]["after a save"].append(site.tick())
            timings[site]["idle"].append(site.tick())
    return list(timings.values())


def _rows(kind: str, most: float, usual: Timings, grown: Timings) -> Iterator[Row]:
    """What has grown most, and each other that falls short."""
    seconds = {work: (median(grown[work]), median(usual[work])) for work in usual}
    worst, *others = sorted(seconds, key=lambda work: seconds[work][1] / seconds[work][0])
    yield times_slower(f"{kind}, the worst of {len(seconds)}: {worst}", most, *seconds[worst])
    rows = (times_slower(f"{kind}: {work}", most, *seconds[work]) for work in others)
    yield from (row for row in rows if not row.holds)
