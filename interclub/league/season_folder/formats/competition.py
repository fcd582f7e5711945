"""competition.json and phases.json: what ties a season and its cups, second phases and further leagues together."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from interclub.core.files.problems import ValidationProblem
from interclub.core.files.reading import UnreadableError, decode, read_bytes
from interclub.league.season_folder.formats.source import FolderSource
from interclub.rules.league.competition import Competition
from interclub.rules.league.knockout import cup_series, is_sound
from interclub.rules.league.other_phases import OtherPhases
from interclub.rules.league.rulebook_sections import MAX_LEGS, MAX_SERIES_SIZE
from interclub.rules.league.season import Season
from interclub.rules.league.second_phase import MAX_POOLS, POOL_LETTERS

FILE, PHASES_FILE = "competition.json", "phases.json"
T = TypeVar("T")
MAX_TITLE_LENGTH = 40


def competition_files(season: Season) -> dict[str, str]:
    records = {FILE: season.competition, PHASES_FILE: season.other_phases}
    return {
        name: TypeAdapter(type(record)).dump_json(record, indent=1, exclude_defaults=True).decode()
        for name, record in records.items()
        if record
    }


def _read(path: Path, record: type[T], source: FolderSource, misfit: Callable[[T], str | None]) -> T | None:
    if not path.exists():
        return None
    try:
        found = TypeAdapter(record).validate_json(decode(read_bytes(path)))
        cause = misfit(found)
    except UnreadableError as error:
        cause = str(error)
    except ValidationError as error:
        cause = "; ".join(f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()[:5])
    if cause:
        source.problems.add(ValidationProblem(path.name, cause))
        return None
    return found


def _order_misfit(phases: OtherPhases, season: Season) -> str | None:
    for division, teams in phases.orders:
        own = {team.name for team in season.teams.values() if team.division == division}
        if len(own.intersection(teams)) < len(teams):
            return f"orders: needs teams of division {division}, each once"
    return None


def with_competition(folder: Path, source: FolderSource, season: Season) -> Season:
    phases = _read(folder / PHASES_FILE, OtherPhases, source, lambda found: _order_misfit(found, season))
    competition = _read(folder / FILE, Competition, source, lambda found: _misfit(found, season))
    season = replace(season, other_phases=phases)
    if competition is None:
        return season
    if (cup := competition.knockout) is None:
        return replace(season, competition=competition)
    series = cup_series(cup, max(match.round for match in season.matches))
    return replace(season, competition=competition, series={series.code: series})


def _misfit(competition: Competition, season: Season) -> str | None:
    cup, phase, title = competition.knockout, competition.phase, competition.title
    if not (title.strip() and title.isprintable() and len(title) <= MAX_TITLE_LENGTH and competition.parent):
        return f"needs a title of at most {MAX_TITLE_LENGTH} characters, and the name of its season as parent"
    if (cup or phase) and not all(series.listing for series in season.series.values()):
        return "needs its matches in fixtures.csv"
    if cup and (phase or list(season.series) != ["1A"] or len(season.teams) != len(cup.entries) or not is_sound(cup)):
        return "knockout: is not a draw of these teams, who must all be in series 1A"
    if phase:
        codes = [f"1{letter}" for letter in POOL_LETTERS[: len(phase.pools)]]
        places = [place for first, last in phase.pools for place in range(first, min(last, MAX_SERIES_SIZE) + 1)[:999]]
        is_apart = min(places, default=0) >= 1 and len(set(places)) == len(places)
        if (
            len(phase.pools) > MAX_POOLS
            or list(season.series) != codes
            or not is_apart
            or not 1 <= phase.legs <= MAX_LEGS
        ):
            return "phase: needs one series for each pool, from 1A, and no place twice"
    return None
