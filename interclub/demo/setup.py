"""Stores the invented league, and lets each part of the demo add to it."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import AuditEntry
from interclub.core.text import DEMO_PASSWORD
from interclub.core.users import User
from interclub.demo import (
    arbiters,
    availability,
    calendar,
    calls,
    cases,
    closing,
    desk,
    disputes,
    entries,
    events,
    fide,
    hall,
    money,
    notices,
    planning,
    public,
    rating,
    registrations,
    returns,
    small_story,
    stakes,
    standing,
)
from interclub.demo.league import invent_season
from interclub.demo.logins import Login, add_accounts, logins_of, top_titulars
from interclub.demo.shape import is_national
from interclub.demo.small_league import invent_small_league
from interclub.errors import UserError
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.seasons.models import SeasonRow

PASSWORD = DEMO_PASSWORD
#: In this order: a part may build on those before it.
PARTS = (
    desk,
    disputes,
    money,
    closing,
    entries,
    calendar,
    hall,
    planning,
    availability,
    public,
    stakes,
    fide,
    rating,
    returns,
    events,
    cases,
    registrations,
    arbiters,
    standing,
    notices,
    calls,
)


def set_up(
    now: datetime, progress: Callable[[str], None] = lambda stage: None, pinned: PinnedRulebook | None = None
) -> list[Login]:
    """Fills an empty database, and gives the logins to try."""
    if any(db.session.scalar(select(model.id).limit(1)) is not None for model in (User, SeasonRow, AuditEntry)):
        raise UserError("This database is in use. The demo only fills an empty one.")
    progress("Inventing a league")
    if pinned and not is_national(pinned.rulebook):
        return small_story.store(invent_small_league(now, pinned), now)
    season = arbiters.with_allowances(money.with_fees_paid(invent_season(now, pinned=pinned)))
    row = import_season(SYSTEM, season, progress)
    logins = list(logins_of(season))
    add_accounts(row, top_titulars(season), logins)
    for part in PARTS:
        part.add_to(row, now)
    return logins
