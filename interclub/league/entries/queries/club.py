"""A club's entry, venues and wishes as they stand, and who may change them when."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.providers import Provider
from interclub.core.users import Role
from interclub.errors import NotFoundError, UserError
from interclub.finance.queries.ledgers import debts
from interclub.league.entries import labels
from interclub.league.entries.models import ClubEntry, WishRow, site_rows, wish_rows
from interclub.league.entries.queries.allowances import previous_of
from interclub.people.models.people import clubs_in
from interclub.people.queries.clearance import club_obstacles
from interclub.rules.common.bars import IN_LEAGUE
from interclub.rules.league.entry import Allowance, Request, flaws
from interclub.rules.league.rulebook import Part
from interclub.rules.league.site import Site
from interclub.seasons.models import SeasonClub, SeasonRow, Stage, TeamRow
from interclub.seasons.sites import SiteRow, home_of


@dataclass(frozen=True)
class OverdueReturn:
    """A tournament whose results the club should have sent in for the rating."""

    id: int
    name: str
    due: date


#: By club, on that day: of these clubs, or of all.
overdue_returns: Provider[[date, Collection[int] | None], dict[int, list[OverdueReturn]]] = Provider("overdue_returns")


def subject(season: SeasonRow, club_id: int | None = None) -> str:
    """The name in the audit log of a club's entry, or of the season's entries as a whole."""
    return f"entries:{season.id}" if club_id is None else f"entry:{season.id}:{club_id}"


def club_in(season: SeasonRow, club_id: int) -> SeasonClub:
    club = db.session.get(SeasonClub, (season.id, club_id))
    if club is None:
        raise NotFoundError(_("The club is not part of this season. The {director} can add it."))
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
        return _("The last day to enter was %(day)s. Ask the {director}.", day=figures.day(plan.entries_until))
    return None


def require_before_draw(season: SeasonRow) -> None:
    if season.stage is Stage.RUNNING:
        raise UserError(_("The draw is published, so only the details of a venue can still change."))


@dataclass(frozen=True)
class EntryTerms:
    """What a club confirms with its entry."""

    #: Each team's division, and its fee in cents.
    teams: dict[Request, tuple[int, int]]
    #: Last season's teams that give up their place.
    given_up: list[str]
    #: The stored entry, which this one replaces.
    replaced: tuple[Request, ...]

    @classmethod
    def of(cls, allowance: Allowance, requests: Sequence[Request], entry: ClubEntry | None) -> "EntryTerms":
        teams = {request: (allowance.division_of(request), allowance.fee(request)) for request in requests}
        keys = {request.key for request in requests}
        return cls(teams, [team for team in allowance.places if team not in keys], entry.requests if entry else ())

    @property
    def dropped(self) -> list[Request]:
        """The new teams of the stored entry that this one lacks."""
        keys = {request.key for request in self.teams}
        return [request for request in self.replaced if request.is_new and request.key not in keys]


def problems_of(allowance: Allowance, requests: Sequence[Request]) -> list[str]:
    return list(dict.fromkeys(labels.flaw(flaw, request, allowance) for flaw, request in flaws(allowance, requests)))


def debt_of(season: SeasonRow, club_id: int, now: datetime) -> str | None:
    debt = debts(season.rulebook.day_of(now), [club_id]).get(club_id)
    if debt is None:
        ban = club_obstacles(IN_LEAGUE, season.rulebook.day_of(now), [club_id]).get(club_id)
        return ban.words(clubs_in(season.id)[club_id].name) if ban else None
    values = {"amount": figures.euros(debt.amount), "day": figures.day(debt.since)}
    return _("The club owes %(amount)s since %(day)s, and cannot enter until it has paid ({art:debts}).", **values)


def blocking_returns(season: SeasonRow, now: datetime, club_id: int | None = None) -> dict[int, list[OverdueReturn]]:
    """Art. 30.c. They matter for as long as the entries are not closed."""
    if season.stage is not Stage.ENTRIES or not season.rulebook.has(Part.NATIONAL_RATING):
        return {}
    return overdue_returns(season.rulebook.day_of(now), None if club_id is None else [club_id])


def why_overdue(one: OverdueReturn) -> str:
    return _(
        "The results of %(name)s were due for the rating by %(day)s. The club cannot enter until it has sent them "
        "({art:rating-block}).",
        name=one.name,
        day=figures.day(one.due),
    )


def why_blocked(season: SeasonRow, club_id: int, now: datetime) -> list[str]:
    """Return what keeps the club from entering teams, unless the RTN gives a reason."""
    overdue = blocking_returns(season, now, club_id).get(club_id, ())
    return [*filter(None, [debt_of(season, club_id, now)]), *map(why_overdue, overdue)]


def entry_of(season: SeasonRow, club_id: int) -> ClubEntry | None:
    return db.session.get(ClubEntry, (season.id, club_id))


def team_labels(season: SeasonRow, club_id: int) -> dict[str, str]:
    """The club's teams, by the key under which venues and wishes know them."""
    if season.stage is not Stage.ENTRIES:
        query = select(TeamRow).filter_by(season_id=season.id, club_id=club_id).options(joinedload(TeamRow.series))
        own = list(db.session.scalars(query))
        own.sort(key=lambda team: (team.series.division, len(team.name), team.name))
        return {team.name: team.name for team in own}
    entry = entry_of(season, club_id)
    return {request.key: labels.team(request) for request in entry.requests} if entry else {}


def proposed(season: SeasonRow, club_id: int) -> list[Site]:
    """Last season's, as long as the club has given none. Publishing a contact is chosen anew each season."""
    previous, own = previous_of(season), site_rows(season, club_id)
    rows = site_rows(previous, club_id) if previous and (not own or placeholder_in(own)) else ()
    return [] if placeholder_in(rows) else [replace(row.record, publish_contact=False) for row in rows]


def homes_of(season: SeasonRow, club_id: int) -> dict[str, SiteRow]:
    """By the team's key; empty if the club has no venue."""
    rows = site_rows(season, club_id)
    return {key: home for key in team_labels(season, club_id) if (home := home_of(key, rows))}


def venue_of(season: SeasonRow, club_id: int, site_id: int) -> SiteRow:
    row = next((row for row in site_rows(season, club_id) if row.id == site_id), None)
    if row is None:
        raise NotFoundError(_("The club has no such venue."))
    return row


def placeholder_in(rows: Sequence[SiteRow]) -> SiteRow | None:
    return rows[0] if len(rows) == 1 and not rows[0].record.is_complete else None


def club_wishes(season: SeasonRow, club_id: int) -> list[WishRow]:
    """Without those for a team that is no longer entered."""
    keys = team_labels(season, club_id).keys()
    return [row for row in wish_rows(season, club_id) if set(row.teams) <= keys]
