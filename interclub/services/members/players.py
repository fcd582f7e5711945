"""Adding and editing players, their affiliation and suspension (art. 3), and their transfers (art. 7)."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from interclub.errors import UserError
from interclub.formats.cells import MAX_INTEGER
from interclub.formats.member_list import HIGHEST_RATING
from interclub.language import _, figures
from interclub.rules.league.membership import transfer_window
from interclub.services import details
from interclub.services.actor import Actor
from interclub.services.members import register
from interclub.services.texts import prose
from interclub.services.write import Write, writing
from interclub.store.accounts import Role, users_with
from interclub.store.database import db
from interclub.store.members import Transfer
from interclub.store.people import Member, Person, Personal
from interclub.store.seasons import SeasonRow, Stage, every_season

PERSONAL = tuple(Personal.__annotations__)


@dataclass(frozen=True)
class Particulars:
    last_name: str
    first_name: str = ""
    national_rating: int | None = None
    fide_rating: int | None = None
    foreign_rating: int | None = None
    fide_id: int | None = None
    birth_date: date | None = None
    sex: str = ""
    nationality: str = ""
    first_affiliated: date | None = None


def add_player(actor: Actor, season_name: str, number: int, club_id: int, particulars: Particulars) -> None:
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        player_id = str(register.within(number, 1, MAX_INTEGER, _("Member number")))
        if known := db.session.get(Member, (season.id, player_id)):
            raise UserError(_("Number %(number)s is taken by %(name)s.", number=number, name=known.name))
        values = _checked(particulars, season.rulebook.day_of(write.now))
        values["club_id"] = register.club_in(season, club_id).id
        _keep_person(season, player_id, values)
        db.session.add(Member(season_id=season.id, id=player_id, **values))
        register.audit_change(write, register.player_subject(season, player_id), "members.added", {}, values)


def edit_player(actor: Actor, season_name: str, player_id: str, particulars: Particulars) -> None:
    """A strength list keeps the ratings that it was filed with."""
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        member = register.member_in(season, player_id)
        values = _checked(particulars, season.rulebook.day_of(write.now))
        if member.birth_date is None and particulars.birth_date is None:
            values["birth_year"] = member.birth_year
        changed = register.change(write, register.player_subject(season, player_id), "members.edited", member, values)
        _keep_person(season, player_id, values)
        # Art. 31.g asks for an added player's nationality and first affiliation.
        if changed.keys() & {"nationality", "first_affiliated"}:
            write.reassess(season)


def set_standing(
    actor: Actor,
    season_name: str,
    player_id: str,
    *,
    affiliated_until: date | None = None,
    suspended_from: date | None = None,
    suspended_until: date | None = None,
) -> None:
    """Days in the past count too: games on them are judged again."""
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        member = register.member_in(season, player_id)
        if suspended_until and not (suspended_from or member.suspended_until):
            raise UserError(_("Give the first day of the suspension."))
        if suspended_from and suspended_until and suspended_until < suspended_from:
            raise UserError(_("The suspension ends before it starts."))
        earlier = _suspension(member)
        days = {"affiliated_until": affiliated_until, "suspended_from": suspended_from}
        days["suspended_until"] = suspended_until
        if register.change(write, register.player_subject(season, player_id), "members.standing", member, days):
            write.reassess(season)
        if _suspension(member) != earlier:
            _carry_suspension(write, season, member, earlier)


def _suspension(member: Member) -> dict[str, date | None]:
    return {"suspended_from": member.suspended_from, "suspended_until": member.suspended_until}


def _carry_suspension(write: Write, season: SeasonRow, member: Member, earlier: Mapping[str, date | None]) -> None:
    """A season in preparation took its copy of the member earlier. A suspension that was entered there stays."""
    for coming in every_season():
        if coming.stage is Stage.RUNNING or coming.first_day <= season.first_day:
            continue
        copy = db.session.get(Member, (coming.id, member.id))
        if copy and _suspension(copy) in (earlier, dict.fromkeys(earlier)):
            subject = register.player_subject(coming, member.id)
            register.change(write, subject, "members.standing", copy, _suspension(member))


def transfer(actor: Actor, season_name: str, player_id: str, club_id: int, reason: str = "") -> None:
    """Changes the main club in this season only. Both clubs' managers get a mail."""
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        member, club = register.member_in(season, player_id), register.club_in(season, club_id)
        if not player_id.isdigit():
            raise UserError(_("A guest has no club. Add the player with a member number."))
        if member.club_id == club_id:
            raise UserError(_("%(player)s belongs to %(club)s already.", player=member.name, club=club.name))
        reason = prose(reason)
        if not (reason and actor.has(Role.RTN)):
            _require_window(season, season.rulebook.day_of(write.now))
        left, member.club_id = member.club_id, club_id
        db.session.add(
            Transfer(season_id=season.id, person_id=player_id, from_club_id=left, to_club_id=club_id, at=write.now)
        )
        before, after = {"club_id": left}, {"club_id": club_id, "reason": reason}
        register.audit_change(write, register.player_subject(season, player_id), "members.transferred", before, after)
        managers = [user for one in (left, club_id) if one is not None for user in users_with([Role.CLUB], one)]
        write.mail(managers, "transfer", player=member.name, club=club.name, season=season.name)
        write.reassess(season)


def _require_window(season: SeasonRow, today: date) -> None:
    window = transfer_window(season.rulebook, season.first_day)
    if not window.includes(today):
        raise UserError(
            _(
                "Transfers for season %(name)s are made from %(first)s to %(last)s (art. 7). "
                "On other days only the RTN can make one, with a reason.",
                name=season.name,
                first=figures.day(window.first),
                last=figures.day(window.last),
            )
        )


def _checked(particulars: Particulars, today: date) -> dict[str, Any]:
    values = asdict(particulars)
    values |= {name: details.line(values[name]) for name in ("last_name", "first_name", "sex", "nationality")}
    if not values["last_name"]:
        raise UserError(_("Give the player's last name."))
    for name in ("national_rating", "fide_rating", "foreign_rating"):
        values[name] = register.within(values[name], 0, HIGHEST_RATING, _("Rating")) or None
    values["fide_id"] = register.within(particulars.fide_id, 0, MAX_INTEGER, _("FIDE id")) or None
    born = particulars.birth_date
    if born and born > today:
        raise UserError(_("The date of birth is in the future."))
    return values | {"birth_year": born.year if born else None}


def _keep_person(season: SeasonRow, player_id: str, values: Mapping[str, Any]) -> None:
    """A person's details are those of the latest season."""
    if register.is_latest(season) or db.session.get(Person, player_id) is None:
        db.session.merge(Person(id=player_id, **{name: values[name] for name in PERSONAL}))
        db.session.flush()
