"""What every change to a season's clubs and players shares."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from interclub.errors import NotFoundError, UserError
from interclub.language import _
from interclub.services.actor import Actor
from interclub.services.write import Write
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.people import Member, SeasonClub
from interclub.store.seasons import SeasonRow, any_season_named, every_season

EDITORS = (Role.RTN, Role.RATINGS)
#: A change to these alone says nothing about who a player is.
IMPERSONAL = frozenset({"national_rating", "fide_rating", "foreign_rating", "club_id", "affiliated_until"})


def player_subject(season: SeasonRow, player_id: str) -> str:
    return f"member:{season.id}:{player_id}"


def club_subject(club_id: int) -> str:
    return f"club-register:{club_id}"


def imports_subject(season: SeasonRow) -> str:
    return f"member-imports:{season.id}"


def is_open(season: SeasonRow) -> bool:
    return not season.archived and season.closed_at is None


def is_latest(season: SeasonRow) -> bool:
    return every_season()[0].id == season.id


def season_to_edit(actor: Actor, name: str) -> SeasonRow:
    actor.require(*EDITORS)
    season = any_season_named(name)
    if not is_open(season):
        raise UserError(_("Season %(name)s is closed or archived: its members stay as they are.", name=name))
    return season


def require_own(actor: Actor, club_id: int | None, *roles: Role) -> None:
    """Editors reach every club."""
    if club_id is None:
        actor.require(*EDITORS)
    elif not actor.has(*EDITORS):
        actor.require_club(club_id, *roles)


def club_in(season: SeasonRow, club_id: int) -> SeasonClub:
    club = db.session.get(SeasonClub, (season.id, club_id)) if 0 <= club_id < 2**31 else None
    if club is None:
        raise NotFoundError(_("Season %(name)s has no club %(number)s.", name=season.name, number=club_id))
    return club


def member_in(season: SeasonRow, player_id: str) -> Member:
    member = db.session.get(Member, (season.id, player_id)) if player_id.isprintable() else None
    if member is None:
        raise NotFoundError(_("Season %(name)s has no player %(number)s.", name=season.name, number=player_id))
    return member


def as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in values.items()}


def audit_change(write: Write, subject: str, action: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    write.audit(subject, action, as_json(before), as_json(after), personal=not after.keys() <= IMPERSONAL)


def change(write: Write, subject: str, action: str, row: object, values: Mapping[str, Any]) -> dict[str, Any]:
    """Sets and audits the values that differ, and gives them."""
    after = {name: value for name, value in values.items() if getattr(row, name) != value}
    if after:
        audit_change(write, subject, action, {name: getattr(row, name) for name in after}, after)
    for name, value in after.items():
        setattr(row, name, value)
    return after


def within(value: int | None, lowest: int, highest: int, label: str) -> int | None:
    if value is not None and not lowest <= value <= highest:
        bounds = {"lowest": lowest, "highest": highest}
        raise UserError(_("%(label)s: give a number from %(lowest)s to %(highest)s.", label=label, **bounds))
    return value
