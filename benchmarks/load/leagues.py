"""Data folders that are ready to be served, and the time it takes to import and verify them."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from click import ClickException
from flask_security.utils import hash_password

from interclub.cli.context import database
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.settings import load_settings
from interclub.core.users import Grant, Role, User
from interclub.core.write import writing
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, verify
from interclub.league.tasks.operations.forecasts import refresh
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import SIDES, Result, forfeited
from interclub.rules.league.match import Board, Match, TeamName
from interclub.rules.league.season import ClubId, Season
from interclub.seasons.models import all_seasons, season_named

PASSWORD = "a captain on a Sunday"
RTN = "director@example.org"
#: The first forecasts are rough, which saves minutes in a large league. A page takes as long to show them.
FORECAST_RUNS = 20
GAME_RESULTS = (Result.HOME_WINS, Result.DRAW, Result.AWAY_WINS)


@dataclass(frozen=True)
class OpenCard:
    """A card that is still to be entered, with what its captain will fill in."""

    match_id: int
    series: str
    home: TeamName
    clubs: tuple[ClubId, ClubId]
    boards: tuple[Board, ...]


@dataclass(frozen=True)
class League:
    folder: Path
    season: Season
    team_ids: dict[TeamName, int]
    #: In the same order in every league that holds the season.
    cards: list[OpenCard]

    def page(self, series: str) -> str:
        return f"/seasons/{self.season.name}/series/{series}"

    def api(self, series: str) -> str:
        return f"/api/v1{self.page(series)}/standings"


def email_of(club_id: ClubId) -> str:
    return f"captain{club_id}@example.org"


def opened(folder: Path) -> AbstractContextManager[None]:
    """Heeds no INTERCLUB_* variable, which could name a real league's database."""
    return database(load_settings({"INTERCLUB_DATA": str(folder)}))


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def timed_import(folder: Path, season: Season) -> float:
    with TemporaryDirectory() as files, opened(folder):
        write_season(season, Path(files))
        return _seconds(lambda: import_season(SYSTEM, read_season(Path(files))))


def timed_verify(folder: Path, runs: int = 1) -> float:
    """The mean, after a run to warm up. One short run has a whole collection of Python's garbage, or none."""

    def check() -> None:
        if differences := verify():
            raise ClickException(f"An imported league does not verify: {differences[0]}")

    with opened(folder):
        check()
        return fmean(_seconds(check) for _ in range(runs))


def ready(folder: Path, season: Season) -> League:
    """Gives the teams their captains, and does the scheduler's backlog, which a running league would not have."""
    with opened(folder):
        _add_accounts(season.name)
        for row in all_seasons():
            refresh(row, clock.now(), FORECAST_RUNS)
        tick(clock.now())
        rows = matches_where(MatchRow.season_id == season_named(season.name).id)
        cards = list(_open_cards(season, {(row.round, row.home.name): row.id for row in rows}))
        return League(folder, season, {team.name: team.id for row in rows for team in row.teams}, cards)


def _add_accounts(name: str) -> None:
    """One account a club, since each login costs an Argon2 hash."""
    password = hash_password(PASSWORD)
    with writing(SYSTEM) as write:
        row = season_named(name)
        teams = [team for series in row.series for team in series.teams]
        captains = {
            club_id: User(
                email=email_of(club_id), password=password, grants=[Grant(role=Role.CAPTAIN, club_id=club_id)]
            )
            for club_id in sorted({team.club_id for team in teams})
        }
        for team in teams:
            team.captain = captains[team.club_id]
        write.audit(f"season:{row.id}", "accounts-added", after={"captains": len(captains)})


@contextmanager
def with_rtn(league: League) -> Iterator[League]:
    """A copy of the league, in which the RTN has an account too."""
    with TemporaryDirectory(prefix="interclub-bench-") as scratch:
        folder = Path(shutil.copytree(league.folder, Path(scratch, "data")))
        with opened(folder), writing(SYSTEM) as write:
            db.session.add(User(email=RTN, password=hash_password(PASSWORD), grants=[Grant(role=Role.RTN)]))
            write.housekeeping()
        yield replace(league, folder=folder)


def _open_cards(season: Season, ids: dict[tuple[int, TeamName], int]) -> Iterator[OpenCard]:
    """Today's come first."""
    rng = Random(1)
    matches = [match for match in season.matches if all(match.lineups) and not match.cards]
    for match in sorted(rng.sample(matches, len(matches)), key=lambda match: -match.round):
        home, away = (season.teams[name] for name in match.teams)
        yield OpenCard(ids[match.key], home.series, home.name, (home.club_id, away.club_id), _boards(rng, match))


def _boards(rng: Random, match: Match) -> tuple[Board, ...]:
    home, away = (lineup.players for lineup in match.lineups if lineup)
    return tuple(
        Board(players, forfeited(*(players[side] is None for side in SIDES)) or rng.choice(GAME_RESULTS))
        for players in zip(home, away, strict=True)
    )
