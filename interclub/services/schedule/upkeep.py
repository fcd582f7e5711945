"""What time alone changes about findings, tables, the ledger and appeals."""

from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from interclub.services.actor import SYSTEM
from interclub.services.disputes.due import close_windows, next_window
from interclub.services.schedule.items import Item, claim
from interclub.services.write import writing
from interclub.store.database import db
from interclub.store.matches import MatchRow
from interclub.store.operations import league
from interclub.store.schedule import Job
from interclub.store.seasons import SeasonRow


def upkeep(now: datetime) -> list[Item]:
    windows = Item(Job.WINDOWS, "windows", "", now, partial(_close_windows, now))
    return [
        *(
            Item(Job.REASSESS, f"reassess:{season.id}", season.name, due_at, partial(_reassess, season, now))
            for season, due_at in _seasons_due(now).items()
        ),
        windows,
    ]


def _seasons_due(now: datetime) -> dict[SeasonRow, datetime]:
    query = select(SeasonRow, func.min(MatchRow.reassess_at)).join(MatchRow).where(MatchRow.reassess_at <= now)
    return {season: due_at for season, due_at in db.session.execute(query.group_by(SeasonRow.id)) if due_at}


def _reassess(season: SeasonRow, now: datetime) -> int:
    """A finding's status follows from the time, so one pass catches up on any number of deadlines."""
    with writing(SYSTEM, now) as write:
        due_at = _seasons_due(now).get(season)
        if due_at is None:
            return 0
        write.reassess(season, ())
        claim(write, Job.REASSESS, f"reassess:{league().revision}", due_at)
        return 1


def _close_windows(now: datetime) -> int:
    if next_window(now) != now:
        return 0
    with writing(SYSTEM, now) as write:
        closed = close_windows(write)
        for number in range(closed):
            claim(write, Job.WINDOWS, f"window:{league().revision}:{number}", now)
        return closed
