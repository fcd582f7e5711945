"""Who may act on a match or a season, and who is told."""

from collections.abc import Sequence
from dataclasses import dataclass

from interclub.accounts.queries import contacts_and_managers, contacts_of
from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role, User, users_with
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.league.loading import load_clubs, load_match
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.rules.common.results import Side
from interclub.rules.league.match import Match
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow, TeamRow, any_season_named, latest_season


@dataclass(frozen=True)
class Fixture:
    """A match as a row, and as a record within a part of the season."""

    row: MatchRow
    season: Season
    match: Match

    @classmethod
    def load(cls, row: MatchRow) -> "Fixture":
        """With its two clubs' lists, players and other matches."""
        loaded = load_clubs(row.season, row.clubs)
        return cls(row, loaded.season, loaded.match(row))

    @classmethod
    def alone(cls, row: MatchRow) -> "Fixture":
        """Enough for its card, its deadlines and its tariffs."""
        loaded = load_match(row)
        return cls(row, loaded.season, loaded.match(row))


def authorised_match(actor: Actor, match_id: int, side: Side | None) -> MatchRow:
    """For acting as that side, or with None as the RTN."""
    row = match_by_id(match_id)
    if side is None:
        actor.require(Role.RTN)
    else:
        actor.require_club(row.teams[side].club_id)
    require_open(actor, row.season)
    return row


def playable_match(actor: Actor, match_id: int, side: Side | None) -> MatchRow:
    row = authorised_match(actor, match_id, side)
    if row.bye:
        raise UserError(_("This match is not played: one of the teams is out of the competition."))
    return row


def open_fixture(actor: Actor, match_id: int, side: Side | None) -> Fixture:
    return Fixture.alone(playable_match(actor, match_id, side))


def require_open(actor: Actor, season: SeasonRow) -> None:
    if season.may_be_changed(by_rtn=actor.has(Role.RTN)):
        return
    if season.closed_at:
        raise UserError(_("Season %(name)s is closed. The {director} can reopen it.", name=season.name))
    if season.rehearsal:
        raise ForbiddenError(_("Season %(name)s is a rehearsal, and takes no entries from clubs.", name=season.name))
    raise ForbiddenError(_("Season %(name)s is archived. Only the {director} can correct it.", name=season.name))


def require_board(match: MatchRow, board: int) -> None:
    if not 1 <= board <= match.series.rules.boards:
        raise UserError(_("This match has no board %(board)s.", board=board))


def contacts(team: TeamRow) -> Sequence[User]:
    return contacts_of([team])[team.id]


def recipients(*teams: TeamRow, rtn: bool = False) -> list[User]:
    """The teams' contacts and their clubs' managers. An archived season tells nobody."""
    if teams[0].series.season.archived:
        return []
    return [*contacts_and_managers(teams), *(users_with([Role.RTN]) if rtn else ())]


def named_or_latest(name: str | None) -> SeasonRow:
    season = any_season_named(name) if name else latest_season()
    if season is None:
        raise NotFoundError(_("No season has published its fixtures yet."))
    return season
