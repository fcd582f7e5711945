"""Adding and renaming clubs, and naming their officers."""

from collections.abc import Mapping

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow, Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.members.operations import audit
from interclub.league.members.queries import register
from interclub.league.members.queries.register import provisional_name
from interclub.people.models.people import Office, Officer, clubs_in
from interclub.people.queries.search import id_reader, stored_id
from interclub.people.queries.standing import registered
from interclub.rules.common.ids import shown_club
from interclub.seasons.models import SeasonClub, SeasonRow, any_season_named, main_seasons

MAX_POSTCODE_LENGTH = 10


def add_club(
    actor: Actor, season_name: str, club_id: int | str | None, name: str, postcode: str = "", region: str = ""
) -> int:
    """A club that another season knows keeps its accounts, officers and ledger. One without an id gets a number."""
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        typed = register.free_club_number() if club_id in (None, "") else club_id
        number = register.read_id(id_reader(season).club, typed, _("Club number"))
        if not number:
            raise UserError(_("A club's number is 1 or more."))
        if known := db.session.get(SeasonClub, (season.id, number)):
            raise UserError(_("Club %(number)s exists already: %(name)s.", number=shown_club(number), name=known.name))
        enrol(write, season, number, **_checked(name, postcode))
        set_regions(write, season, {number: region})
        return number


def enrol(write: Write, season: SeasonRow, number: int, name: str, postcode: str = "", region: str = "") -> None:
    club = db.session.get(ClubRow, number)
    if club is None:
        db.session.add(ClubRow(id=number, name=name))
        db.session.flush()
    elif register.is_latest(season):
        club.name = name
    values = {"name": name, "postcode": postcode} | ({"region": region} if region else {})
    db.session.add(SeasonClub(season_id=season.id, id=number, list_corrected=False, **values))
    write.audit(register.club_subject(number), "members.club-added", after=values | {"season": season.name})


def edit_club(
    actor: Actor, season_name: str, club_id: int, name: str, postcode: str = "", region: str | None = None
) -> None:
    """Teams that exist keep their names. Without `region`, that stays as it is."""
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        change_club(write, season, register.club_in(season, club_id), _checked(name, postcode))
        if region is not None:
            set_regions(write, season, {club_id: region})


def set_regions(write: Write, season: SeasonRow, regions: Mapping[int, str]) -> None:
    """By club. The later seasons that are open follow, unless they say otherwise already."""
    if not regions:
        return
    db.session.flush()
    own = clubs_in(season.id)
    later = [clubs_in(one.id) for one in main_seasons() if one.first_day > season.first_day and one.is_open]
    known = {club.region for club in own.values() if club.id not in regions}
    for number, typed in regions.items():
        known.add(region := register.as_spelled(text.line(typed), known))
        for club in (clubs[number] for clubs in later if number in clubs):
            club.region = region if club.region == own[number].region else club.region
        audit.change(write, register.club_subject(number), "members.club-edited", own[number], {"region": region})


def replace_provisional_names(write: Write, season: SeasonRow, names: Mapping[int, str]) -> None:
    """A name that somebody chose stays."""
    for club in clubs_in(season.id).values():
        if club.id in names and club.name == provisional_name(club.id):
            change_club(write, season, club, {"name": names[club.id]})


def change_club(write: Write, season: SeasonRow, club: SeasonClub, values: Mapping[str, str]) -> None:
    audit.change(write, register.club_subject(club.id), "members.club-edited", club, values)
    if register.is_latest(season):
        db.session.get_one(ClubRow, club.id).name = club.name


def set_officer(
    actor: Actor,
    season_name: str,
    club_id: int,
    office: Office,
    name: str,
    email: str = "",
    phone: str = "",
    person_id: str = "",
) -> None:
    """With nothing filled in, the office is vacant."""
    with writing(actor) as write:
        register.require_own(actor, club_id, Role.CLUB)
        register.club_in(any_season_named(season_name), club_id)
        email = text.address(email) if email.strip() else ""
        after = {"name": text.line(name), "email": email, "phone": text.phone(phone)}
        after["person_id"] = number = stored_id(text.line(person_id)) if person_id.strip() else ""
        if number and not registered([number]):
            raise UserError(_("No member has the number %(number)s.", number=person_id.strip()))
        if any(after.values()) and not after["name"]:
            raise UserError(_("Give the officer's name, or empty every field."))
        officer = db.session.get(Officer, (club_id, office))
        before = {field: getattr(officer, field, "") or "" for field in after}
        if before == after:
            return
        if after["name"]:
            db.session.merge(Officer(club_id=club_id, office=office, **(after | {"person_id": number or None})))
        else:
            db.session.delete(officer)
        write.audit(register.club_subject(club_id), f"members.officer.{office}", before, after, personal=True)


def _checked(name: str, postcode: str) -> dict[str, str]:
    if not (name := text.line(name)):
        raise UserError(_("Give the club's name."))
    return {"name": name, "postcode": text.line(postcode, MAX_POSTCODE_LENGTH)}
