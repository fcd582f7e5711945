"""Whom a circular goes to, and whether its text will do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import CLUB_ROLES, ClubRow, Grant, User
from interclub.errors import UserError
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow, all_seasons

MAX_TITLE_LENGTH = 150


@dataclass(frozen=True)
class Audience:
    season: SeasonRow
    #: Their names; empty for all.
    divisions: tuple[str, ...]
    clubs: Sequence[ClubRow]
    users: Sequence[User]

    @property
    def unreached(self) -> list[ClubRow]:
        """The clubs without an account, which get no mail."""
        reached = {grant.club_id for user in self.users for grant in user.grants if grant.role in CLUB_ROLES}
        return [club for club in self.clubs if club.id not in reached]


def running_season() -> SeasonRow | None:
    return next((season for season in all_seasons() if not season.archived), None)


def division_names(season: SeasonRow) -> dict[int, str]:
    return {series.division: series.rules.name for series in season.series}


def audience(divisions: Collection[int]) -> Audience:
    """The managers and captains of the clubs with a team in one of these divisions; with none given, in any."""
    season = running_season()
    if season is None:
        raise UserError(_("There is no running season, so there are no clubs to write to."))
    names = division_names(season)
    if unknown := set(divisions) - names.keys():
        raise UserError(_("This season has no {division} %(number)s.", number=min(unknown)))
    chosen = SeriesRow.division.in_(divisions or names)
    ids = select(TeamRow.club_id).join(SeriesRow).where(TeamRow.season_id == season.id, chosen)
    holders = select(Grant.user_id).where(Grant.role.in_(CLUB_ROLES), Grant.club_id.in_(ids))
    return Audience(
        season,
        tuple(name for number, name in names.items() if number in divisions),
        db.session.scalars(select(ClubRow).where(ClubRow.id.in_(ids)).order_by(ClubRow.name)).all(),
        db.session.scalars(select(User).where(User.active, User.id.in_(holders)).order_by(User.id)).all(),
    )


def checked(title: str, body: str) -> tuple[str, str]:
    title = " ".join(prose(title, _("Give a subject.")).split())
    if len(title) > MAX_TITLE_LENGTH:
        raise UserError(_("The subject has more than %(most)s characters.", most=MAX_TITLE_LENGTH))
    return title, prose(body, _("Write the circular's text."))
