"""Finds a season's clubs and players, says who may change them, and names them in the audit log."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date, time
from enum import StrEnum
from typing import Any, TypeVar

from sqlalchemy import func, select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.language.wording import federation_file
from interclub.core.users import ClubRow, Role
from interclub.errors import NotFoundError, UserError
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow
from interclub.people.models.people import Member, Personal
from interclub.people.models.standing import BarRow
from interclub.people.queries.standing import DAY, club_history, season_standings
from interclub.rules.common.bars import Bar, in_order
from interclub.rules.common.ids import MAX_CLUB, MAX_NUMBER, shown_club
from interclub.rules.common.text import fold
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.seasons.models import SeasonClub, SeasonRow, any_season_named, every_season, official

T = TypeVar("T")

EDITORS = (Role.RTN, Role.RATINGS)
PERSONAL = tuple(Personal.__annotations__)


class ListSource(StrEnum):
    NATIONAL = "national"
    FIDE = "fide"


def player_subject(season: SeasonRow, player_id: str) -> str:
    return f"member:{season.id}:{player_id}"


def club_subject(club_id: int) -> str:
    return f"club-register:{club_id}"


def imports_subject(season: SeasonRow) -> str:
    return f"member-imports:{season.id}"


def is_latest(season: SeasonRow) -> bool:
    return season in official(every_season())[:1]


def season_to_edit(actor: Actor, name: str) -> SeasonRow:
    actor.require(*EDITORS)
    season = any_season_named(name)
    if not season.is_open:
        raise UserError(_("Season %(name)s is closed or archived: its members stay as they are.", name=name))
    return season


def require_own(actor: Actor, club_id: int | None, *roles: Role) -> None:
    """Editors reach every club."""
    if club_id is None:
        actor.require(*EDITORS)
    elif not actor.has(*EDITORS):
        actor.require_club(club_id, *roles)


def club_in(season: SeasonRow, club_id: int) -> SeasonClub:
    club = db.session.get(SeasonClub, (season.id, club_id)) if 0 <= club_id <= MAX_CLUB else None
    if club is None:
        raise NotFoundError(_("Season %(name)s has no club %(number)s.", name=season.name, number=shown_club(club_id)))
    return club


def member_in(season: SeasonRow, player_id: str) -> Member:
    member = db.session.get(Member, (season.id, player_id)) if player_id.isprintable() else None
    if member is None:
        raise NotFoundError(_("Season %(name)s has no player %(number)s.", name=season.name, number=player_id))
    return member


def within(value: int | None, lowest: int, highest: int, label: str) -> int | None:
    if value is not None and not lowest <= value <= highest:
        bounds = {"lowest": lowest, "highest": highest}
        raise UserError(_("%(label)s: give a number from %(lowest)s to %(highest)s.", label=label, **bounds))
    return value


def read_id(read: Callable[[str], T], typed: object, label: str) -> T:
    try:
        return read(str(typed).strip())
    except ValueError as error:
        raise UserError(f"{label}: {error}.") from error


def free_club_number() -> int:
    """For a club that has no id of its own."""
    return (db.session.scalar(select(func.max(ClubRow.id)).where(ClubRow.id < MAX_NUMBER)) or 0) + 1


def provisional_name(club_id: int) -> str:
    return f"Club {shown_club(club_id)}"


def regions_in(season: SeasonRow) -> list[str]:
    """The regional federations that its clubs name."""
    query = select(SeasonClub.region).where(SeasonClub.season_id == season.id, SeasonClub.region != "")
    return sorted(db.session.scalars(query.distinct()))


def has_regions(season: SeasonRow) -> bool:
    """Another league gets its first one from a file."""
    return "regions" in federation_file(season.rulebook.federation) or bool(regions_in(season))


def as_spelled(region: str, known: Iterable[str]) -> str:
    """Case, accents, dots and spaces make no second regional federation."""

    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, fold(name)))

    return next((name for name in sorted(known) if name == region or letters(name) == letters(region)), region)


def bar_rows(ids: Collection[str]) -> Sequence[BarRow]:
    """Those that count in some open season, the earliest first."""
    sources = {season.source_id for season in every_season() if season.is_open and season.source_id}
    counting = BarRow.source_id.is_(None) | BarRow.source_id.in_(sources)
    query = select(BarRow).where(BarRow.person_id.in_(ids), counting)
    return db.session.scalars(query.order_by(BarRow.first_day.nulls_first(), BarRow.id)).all()


def renewal_days(season: SeasonRow, today: date) -> dict[str, date]:
    """Tomorrow, for those on whose game of today the RTN has ruled: no renewal undoes a ruling."""
    start = season.rulebook.moment(today, time.min)
    ruled = (FindingRow.code == Code.UNQUALIFIED, FindingRow.status == Status.UPHELD, MatchRow.starts_at >= start)
    found = db.session.scalars(
        select(FindingRow.player_id).join(MatchRow, MatchRow.id == FindingRow.match_id).where(*ruled)
    )
    return dict.fromkeys(filter(None, found), today + DAY)


def periods_of(player_id: str) -> tuple[Bar, ...]:
    """Those that can be corrected here."""
    return in_order(row.record for row in bar_rows([player_id]))


def grounds_of(player_id: str) -> dict[Bar, str]:
    return {row.record: row.reason for row in bar_rows([player_id]) if row.reason}


def particulars_of(season: SeasonRow, member: Member) -> dict[str, Any]:
    """The personal details, and the ratings of today."""
    standing = season_standings(season, [member.id], latest=True)[member.id]
    return {name: getattr(member, name) for name in PERSONAL} | standing.values


def action_of(source: ListSource) -> str:
    return f"members.imported.{source}"


def memberships(player_id: str) -> list[tuple[date, ClubRow | None]]:
    """Each change of club with its day, the earliest first."""
    return [(since, db.session.get(ClubRow, club) if club else None) for since, club in club_history(player_id)]
