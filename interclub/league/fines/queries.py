"""A season's fines, and the matches that a ledger's lines are about."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from sqlalchemy import select

from interclub.core.database import db
from interclub.finance.queries.lines import LedgerLine
from interclub.league.loading import load_season
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow, findings_where
from interclub.rules.league import charges
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.fines import Due, still_imposed, team_fines
from interclub.rules.league.review import in_force
from interclub.rules.league.rounds import common_round
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow, teams_of

#: In place of a round, for the fines on strength lists.
LISTS = 0


def match_ids(teams: Collection[int | None]) -> dict[tuple[int | None, int | None], int]:
    """By round and team. The ledger names a match by those two, which outlast its row."""
    plays = MatchRow.home_id.in_(teams) | MatchRow.away_id.in_(teams)
    rows = db.session.execute(select(MatchRow.id, MatchRow.round, MatchRow.home_id, MatchRow.away_id).where(plays))
    return {(number, team_id): match_id for match_id, number, *sides in rows for team_id in sides}


def fines_by_round(row: SeasonRow) -> dict[int, list[LedgerLine]]:
    """By the round of the common calendar, and within it by team and board."""
    by_round: dict[int, list[LedgerLine]] = defaultdict(list)
    common, teams = row.common_dates, teams_of(row)
    for line in sorted(fine_lines(row), key=lambda line: (line.entry.team or "", line.entry.board or 0)):
        own, team = line.entry.round or LISTS, teams.get(line.entry.team or "")
        by_round[common_round(common, team.series.dates, own) if team and row.has_rounds else own].append(line)
    return dict(by_round)


def fine_lines(row: SeasonRow) -> Iterator[LedgerLine]:
    """From the findings, since an archived season has fines but no ledger. A rehearsal makes none due."""
    if row.rehearsal:
        return
    loaded = load_season(row, clubs=())
    facts, matches = loaded.season, match_ids(set(loaded.team_ids.values()))
    now = row.assessed_at
    fines = (*charges.list_fines(facts, now), *charges.of_dues(facts, _dues(row, facts), now))
    for entry in charges.chargeable(facts, fines):
        if entry.amount:
            yield LedgerLine(entry, row.name, matches.get((entry.round, loaded.team_ids.get(entry.team or ""))))


def _dues(row: SeasonRow, season: Season) -> Iterator[Due]:
    by_match: dict[tuple[int, int], list[Finding]] = defaultdict(list)
    for finding in findings_where(FindingRow.season_id == row.id, FindingRow.status == Status.UPHELD):
        by_match[finding.round, finding.team_id].append(finding.record)
    for findings in by_match.values():
        yield from team_fines(findings)
    yield from still_imposed(season, in_force(season.rulings))
