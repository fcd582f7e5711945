"""Adding and editing players, and their transfers (art. 7)."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.files.cells import MAX_INTEGER
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.members.operations import audit, records
from interclub.league.members.queries import register
from interclub.league.members.queries.register import particulars_of
from interclub.league.models.lists import current_lists
from interclub.league.strength_lists.operations.loans import drop_pending
from interclub.people.formats.member_list import MAX_RATING
from interclub.people.models.people import Member, Transfer
from interclub.people.models.standing import RATINGS, Attribute
from interclub.people.queries.search import id_reader
from interclub.people.queries.standing import club_day, season_standings
from interclub.people.signals import changing_ratings
from interclub.rules.common.titles import TITLES, title_of
from interclub.rules.league.membership import transfer_window
from interclub.rules.league.rulebook import Part
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow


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
    fide_name: str = ""
    fide_title: str = ""
    #: None leaves them as they are.
    tags: tuple[str, ...] | None = None


def add_player(actor: Actor, season_name: str, number: int | str, club_id: int, particulars: Particulars) -> None:
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        player_id = register.read_id(id_reader(season).member, number, _("Member number"))
        if known := db.session.get(Member, (season.id, player_id)):
            raise UserError(_("Number %(number)s is taken by %(name)s.", number=number, name=known.name))
        today = season.rulebook.day_of(write.now)
        values = _checked(particulars, today) | {"club_id": register.club_in(season, club_id).id}
        was = season_standings(season, [player_id], latest=True)[player_id].values
        records.store_details(season, {player_id: values})
        register.member_in(season, player_id).tags = _tags(particulars)
        records.record_values(
            [(player_id, one, today, values[one]) for one in Attribute if values[one] not in (None, was[one])]
        )
        records.renew({player_id: register.renewal_days(season, today).get(player_id, today)}, today)
        records.enrol_onwards(write, season, [player_id])
        audit.record(write, register.player_subject(season, player_id), "members.added", {}, values)
        if was["club_id"]:
            records.reassess_from(write, today)


def edit_player(actor: Actor, season_name: str, player_id: str, particulars: Particulars) -> None:
    """A new rating holds from today. A strength list keeps the ratings that it was filed with."""
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        today = season.rulebook.day_of(write.now)
        member = register.member_in(season, player_id)
        values, was = _checked(particulars, today), particulars_of(season, member) | {"tags": member.tags}
        if member.birth_date is None and particulars.birth_date is None:
            values["birth_year"] = member.birth_year
        if not (after := {name: value for name, value in values.items() if value != was[name]}):
            return
        records.store_details(season, {player_id: after})
        member.tags = _tags(particulars) if "tags" in after else member.tags
        with changing_ratings():
            records.record_values([(player_id, one, today, after[one]) for one in RATINGS if one in after])
        subject = register.player_subject(season, player_id)
        audit.record(write, subject, "members.edited", {name: was[name] for name in after}, after)
        # Art. 31.g asks for an added player's nationality and first affiliation.
        if after.keys() & {"nationality", "first_affiliated", *season.rulebook.personal_details}:
            records.reassess_from(write, today)
        elif after.keys() & set(RATINGS):
            records.reassess_rated(write)


def transfer(actor: Actor, season_name: str, player_id: str, club_id: int, reason: str = "") -> None:
    """Changes the main club from the season's opening, or from today if that is later. Both clubs get a mail."""
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        member, club = register.member_in(season, player_id), register.club_in(season, club_id)
        left = season_standings(season, [player_id], latest=True)[player_id].club_id
        # Whoever was registered by playing has a club, though no number.
        if not (season.rulebook.is_member(player_id) or (left and not season.rulebook.has(Part.LISTS))):
            raise UserError(_("A guest has no club. Add the player with a member number."))
        if left == club_id:
            raise UserError(_("%(player)s belongs to %(club)s already.", player=member.name, club=club.name))
        reason, today = prose(reason), season.rulebook.day_of(write.now)
        if season.rulebook.has(Part.PREPARATION) and not (reason and actor.has(Role.RTN)):
            _require_window(season, today)
        records.record_values([(player_id, Attribute.CLUB, club_day(season, today), club_id)])
        records.enrol_onwards(write, season, [player_id])
        for affected in records.onwards(season):
            drop_pending(write, affected, [player_id])
        db.session.add(
            Transfer(season_id=season.id, person_id=player_id, from_club_id=left, to_club_id=club_id, at=write.now)
        )
        before, after = {"club_id": left}, {"club_id": club_id, "reason": reason}
        audit.record(write, register.player_subject(season, player_id), "members.transferred", before, after)
        lists = current_lists(season.id)
        listed = {one: entry for one, entries in lists.items() for entry in entries if entry.player_id == player_id}
        team = next((entry.titular_of for one, entry in listed.items() if one != club_id), None)
        managers = [user for one in (left, club_id, *listed) if one for user in users_with([Role.CLUB], one)]
        names = {"player": member.name, "club": club.name, "titular_of": team}
        season_mail(write, season, [*managers, *(users_with([Role.RTN]) if team else ())], "transfer", **names)


def _require_window(season: SeasonRow, today: date) -> None:
    window = transfer_window(season.rulebook, season.first_day)
    if not window.includes(today):
        raise UserError(
            _(
                "Transfers for season %(name)s are made from %(first)s to %(last)s ({art:transfers}). On other days "
                "only the {director} can make one, with a reason.",
                name=season.name,
                first=figures.day(window.first),
                last=figures.day(window.last),
            )
        )


def _tags(particulars: Particulars) -> tuple[str, ...]:
    return tuple(sorted(set(particulars.tags or ())))


def _checked(particulars: Particulars, today: date) -> dict[str, Any]:
    values = asdict(particulars)
    values |= {name: text.line(values[name]) for name in ("last_name", "first_name", "sex", "nationality", "fide_name")}
    values["fide_title"] = title_of(particulars.fide_title)
    if particulars.fide_title.strip() and not values["fide_title"]:
        raise UserError(_("A FIDE title is one of %(titles)s.", titles=", ".join(TITLES)))
    if values.pop("tags") is not None:
        values["tags"] = _tags(particulars)
    if not values["last_name"]:
        raise UserError(_("Give the player's last name."))
    for name in ("national_rating", "fide_rating", "foreign_rating"):
        values[name] = register.within(values[name], 0, MAX_RATING, _("Rating")) or None
    values["fide_id"] = register.within(particulars.fide_id, 0, MAX_INTEGER, _("FIDE id")) or None
    born = particulars.birth_date
    if born and born > today:
        raise UserError(_("The date of birth is in the future."))
    return values | {"birth_year": born.year if born else None}
