"""Keeps the ledger equal to what the rules make due, by posting the difference."""

from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import bindparam, func

from interclub.core.database import db, records_of
from interclub.core.language import figures
from interclub.finance.models import ENTRY_RECORDS, EntryRow, entries_where
from interclub.league.loading import Loaded
from interclub.rules.common.ids import shown_club
from interclub.rules.league import charges
from interclub.rules.league.judge import Judgement
from interclub.rules.league.ledger import IMPOSED, JUDGED, EntryKind, LedgerEntry
from interclub.rules.league.season import Team
from interclub.seasons.models import SeasonRow

# Every save runs this query, so it is built once.
_IN_ROUNDS = EntryRow.round.in_(bindparam("rounds", expanding=True))
_OF_TEAMS = EntryRow.team_id.in_(bindparam("teams", expanding=True)) & _IN_ROUNDS
_IMPOSED = (EntryRow.season_id == bindparam("season")) & EntryRow.kind.in_(IMPOSED)
#: Asked for `carried_from = ''`, SQLite goes by that column's index, and so through every season's ledger.
_IMPOSED &= func.length(EntryRow.carried_from) == 0
_CARRIED = EntryRow.carried_from == bindparam("name")
_POSTED = ENTRY_RECORDS.where(_OF_TEAMS | _IMPOSED | _CARRIED).order_by(EntryRow.id)


def settle(row: SeasonRow, loaded: Loaded, judgement: Judgement, clubs: Collection[int] | None, now: datetime) -> None:
    """With `clubs`, only for the matches that were loaded, and for the fines that rest on a ruling alone."""
    for entry in _missing(row, loaded, judgement, now, whole=clubs is None):
        traced = charges.with_undoing(entry, loaded.season, judgement.findings)
        db.session.add(EntryRow.of(traced, row.id, loaded.team_ids.get(entry.team or "")))


def settle_entry_fees(row: SeasonRow, clubs: Collection[int], teams: Iterable[Team], now: datetime) -> None:
    """While the entries are open. `teams` are all that these clubs have entered."""
    posted = entries_where(EntryRow.belongs_to(row), EntryRow.kind == EntryKind.ENTRY_FEE, EntryRow.club_id.in_(clubs))
    missing = charges.to_post(charges.fees_of(row.rulebook, teams, now), (entry.record for entry in posted), now)
    db.session.add_all(EntryRow.of(entry, row.id) for entry in missing)


def unsettled(row: SeasonRow, loaded: Loaded, judgement: Judgement) -> list[str]:
    """Where the ledger differs from the whole season's judgement."""
    return [
        f"ledger of club {shown_club(entry.club_id)}: {figures.euros(entry.amount)} to post for {_about(entry)}"
        for entry in _missing(row, loaded, judgement, row.assessed_at, whole=True)
    ]


def _about(entry: LedgerEntry) -> str:
    parts = (entry.kind, entry.round and f"round {entry.round}", entry.team, entry.board and f"board {entry.board}")
    return ", ".join(part for part in parts if isinstance(part, str))


def _missing(row: SeasonRow, loaded: Loaded, judgement: Judgement, now: datetime, *, whole: bool) -> list[LedgerEntry]:
    if row.archived:
        return []
    season = loaded.season
    owed = list(charges.of_dues(season, judgement.dues, now))
    if not whole:
        return charges.to_post(charges.chargeable(season, owed), _posted_for_matches(row, loaded), now)
    posted = entries_where(EntryRow.belongs_to(row), EntryRow.kind.in_(JUDGED))
    owed = [*charges.entry_fees(season, now), *charges.list_fines(season, now), *owed]
    return charges.to_post(charges.chargeable(season, owed), (entry.record for entry in posted), now)


def _posted_for_matches(row: SeasonRow, loaded: Loaded) -> list[LedgerEntry]:
    played = {(match.round, team) for match in loaded.season.matches for team in match.teams}
    teams = list({loaded.team_ids[team] for _, team in played})
    rounds = list({number for number, _ in played})
    posted = records_of(LedgerEntry, _POSTED, season=row.id, name=row.name, teams=teams, rounds=rounds)
    return [entry for entry in posted if entry.kind in IMPOSED or (entry.round, entry.team) in played]
