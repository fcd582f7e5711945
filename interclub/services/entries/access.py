"""Who may change a club's entry, and when."""

from datetime import datetime

from interclub.errors import NotFoundError, UserError
from interclub.language import _, figures
from interclub.services.actor import Actor
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.people import SeasonClub
from interclub.store.seasons import SeasonRow, Stage


def subject(season: SeasonRow, club_id: int | None = None) -> str:
    """The name in the audit log of a club's entry, or of the season's entries as a whole."""
    return f"entries:{season.id}" if club_id is None else f"entry:{season.id}:{club_id}"


def club_in(season: SeasonRow, club_id: int) -> SeasonClub:
    club = db.session.get(SeasonClub, (season.id, club_id))
    if club is None:
        raise NotFoundError(_("The club is not part of this season. The RTN can add it."))
    return club


def managed_club(actor: Actor, season: SeasonRow, club_id: int) -> SeasonClub:
    actor.require_club(club_id, Role.CLUB)
    return club_in(season, club_id)


def why_shut(season: SeasonRow, now: datetime, *, for_rtn: bool = False) -> str | None:
    """Why no team can be entered now. The window does not bind the RTN."""
    plan, today = season.plan, season.rulebook.day_of(now)
    if season.stage is not Stage.ENTRIES:
        return _("The entries of season %(name)s are closed.", name=season.name)
    if for_rtn or plan is None:
        return None
    if plan.entries_from and today < plan.entries_from:
        return _("Entries open on %(day)s.", day=figures.day(plan.entries_from))
    if plan.entries_until and today > plan.entries_until:
        return _("The last day to enter was %(day)s. Ask the RTN.", day=figures.day(plan.entries_until))
    return None


def require_before_draw(season: SeasonRow) -> None:
    if season.stage is Stage.RUNNING:
        raise UserError(_("The draw is published, so only the details of a venue can still change."))
