"""Entries as a page lists them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.providers import Provider
from interclub.finance.models import EntryRow
from interclub.rules.league.ledger import LedgerEntry
from interclub.seasons.models import SeasonRow, TeamRow

#: The ids of these teams' matches, by round and team.
ledger_matches: Provider[[Collection[int | None]], dict[tuple[int | None, int | None], int]] = Provider(
    "ledger_matches"
)


@dataclass(frozen=True)
class LedgerLine:
    entry: LedgerEntry
    season: str
    match_id: int | None
    #: Whether its season is stored here, and so has pages to link to.
    stored: bool = True
    #: Otherwise the entry's round is the number of its match.
    has_round: bool = True


def as_lines(rows: Sequence[EntryRow]) -> list[LedgerLine]:
    teams: dict[tuple[str, str | None], int] = {}
    if carried := {row.carried_from for row in rows} - {""}:
        query = select(SeasonRow.name, TeamRow.name, TeamRow.id).join(TeamRow, TeamRow.season_id == SeasonRow.id)
        teams = {
            (season, team): key for season, team, key in db.session.execute(query.where(SeasonRow.name.in_(carried)))
        }
    absent = carried - {season for season, _team in teams}
    places = {row.id: (row.round, row.team_id or teams.get((row.carried_from, row.carried_team))) for row in rows}
    matches = ledger_matches({team_id for number, team_id in places.values() if number})
    return [
        LedgerLine(
            row.record,
            row.season_name,
            matches.get(places[row.id]),
            stored=row.season_name not in absent,
            has_round=not row.round or row.season.has_rounds,
        )
        for row in rows
    ]


def total(lines: Iterable[LedgerLine]) -> int:
    return sum(line.entry.amount for line in lines)
