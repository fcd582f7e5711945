"""What upholding a finding would do, for the RTN to see first. Nothing is stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import aliased

from interclub.rules.league.finding import Status
from interclub.rules.league.impact import Impact, Previewer
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Season
from interclub.services.assessment import given_findings
from interclub.store.database import db
from interclub.store.loading import load_season
from interclub.store.matches import Fielded, MatchRow
from interclub.store.review import FindingRow
from interclub.store.seasons import SeasonRow


def impacts(season: SeasonRow, rows: Sequence[FindingRow]) -> dict[int, Impact]:
    """By the id of each finding that is not upheld."""
    rows = [row for row in rows if row.status is not Status.UPHELD]
    if not rows:
        return {}
    previewers = _previewers(season, {row.team.club_id for row in rows})
    outcomes = _outcomes({row.team.series_id for row in rows})
    return {row.id: previewers[row.team.club_id].upholding(row.record, outcomes[row.team.series_id]) for row in rows}


def _previewers(season: SeasonRow, clubs: set[int]) -> dict[int, Previewer]:
    """The clubs are loaded together but judged apart, since each preview judges all of its clubs again."""
    circles = _circles(season, clubs)
    everyone = {club for circle in circles for club in circle}
    loaded, given = load_season(season, everyone).season, given_findings(season, everyone)
    found: dict[int, Previewer] = {}
    for circle in circles:
        found |= dict.fromkeys(circle, Previewer(_part_of(loaded, circle), season.assessed_at, circle, given))
    return found


def _circles(season: SeasonRow, clubs: set[int]) -> set[frozenset[int]]:
    """Each club with those that have fielded one of its players, and so on (art. 33.e)."""
    other = aliased(Fielded)
    shared = (
        other.season_id == Fielded.season_id,
        other.person_id == Fielded.person_id,
        other.club_id > Fielded.club_id,
    )
    pairs = select(Fielded.club_id, other.club_id).where(Fielded.season_id == season.id, *shared).distinct()
    circles = {club: frozenset([club]) for club in clubs}
    for pair in db.session.execute(pairs):
        joined = frozenset[int]().union(*(circles.get(club, {club}) for club in pair))
        circles |= dict.fromkeys(joined, joined)
    return {circles[club] for club in clubs}


def _part_of(season: Season, clubs: frozenset[int]) -> Season:
    teams = {name for name, team in season.teams.items() if team.club_id in clubs}
    matches = tuple(match for match in season.matches if not teams.isdisjoint(match.teams))
    return replace(season, matches=matches, lists={club: own for club, own in season.lists.items() if club in clubs})


def _outcomes(series: set[int]) -> dict[int, list[Outcome]]:
    found = defaultdict(list)
    query = select(MatchRow.series_id, MatchRow.outcome).where(MatchRow.series_id.in_(series))
    for series_id, outcome in db.session.execute(query):
        if outcome:
            found[series_id].append(outcome)
    return found
