"""Who is meant by a name or a number that a captain typed. In a league without lists, a new name joins the club."""

import re
import secrets
from dataclasses import dataclass

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import require_open
from interclub.league.matchday.queries.guests import GUEST, alike, known_to, name_forms
from interclub.league.members.operations import records
from interclub.league.members.queries import register
from interclub.people.formats.member_list import MAX_RATING
from interclub.people.models.people import Member, Person
from interclub.people.models.standing import Attribute
from interclub.people.queries.search import stored_id
from interclub.people.queries.standing import opening
from interclub.rules.common.ids import is_member
from interclub.rules.league.match import PlayerId
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, TeamRow

MAX_NAME_LENGTH = 80
#: As in "Jo Doe 1650" or "Doe, Jo (1650)".
_WITH_RATING = re.compile(r"(.*?[^\s,(0-9])[\s,(]+([0-9]{3,4})\)?")


@dataclass(frozen=True)
class Newcomer:
    name: str
    rating: int | None = None
    sex: str = ""
    nationality: str = ""
    tags: tuple[str, ...] = ()


class NamesakeError(UserError):
    """The club has a player who may be the same."""


def identify(team: TeamRow, typed: str, write: Write | None = None) -> PlayerId:
    """Any member by number, or one of the club's own people by name or last name.

    Anybody else becomes a guest, or with `write` and without lists a player of the club. A name is not looked up in
    other clubs, where a namesake would be blamed for playing twice.
    """
    typed, season = " ".join(typed.split()), team.series.season
    if is_member(typed) and (member := db.session.get(Member, (team.season_id, stored_id(typed)))):
        return member.id
    if season.rulebook.is_member(typed) and not _called(typed, season, team.club_id):
        raise UserError(_("No member has number %(number)s. Type the name instead.", number=typed))
    joins = write is not None and not season.rulebook.has(Part.LISTS)
    rated = _WITH_RATING.fullmatch(typed) if joins and len(typed) <= 2 * MAX_NAME_LENGTH else None
    newcomer = _checked(Newcomer(rated[1], int(rated[2])) if rated else Newcomer(typed))
    known = _called(newcomer.name, season, team.club_id)
    if len(known) > 1:
        raise UserError(_("Several players are called %(name)s. Type the member number.", name=newcomer.name))
    if known:
        return known[0]
    return _join(write, season, team.club_id, newcomer) if write and joins else _add_guest(season.id, newcomer)


def add_to_club(
    actor: Actor, season: SeasonRow, club_id: int, newcomer: Newcomer, *, is_other: bool = False
) -> PlayerId:
    """Ahead of a lineup. `is_other` says that players with a similar name are other people."""
    with writing(actor) as write:
        actor.require_club(club_id)
        require_open(actor, season)
        if season.rulebook.has(Part.LISTS):
            raise UserError(_("In this league a player must be added to the club's list."))
        newcomer, people = _checked(newcomer), known_to(season, club_id)
        if same := [one for one in people if name_forms(one.name) & name_forms(newcomer.name)]:
            raise UserError(_("The club has %(name)s already. For a namesake, add an initial.", name=same[0].name))
        if not is_other and (similar := alike(newcomer.name, people)):
            names = ", ".join(one.name for one in similar)
            raise NamesakeError(
                _("The club has %(names)s. Pick that player, or say that this is another.", names=names)
            )
        return _join(write, season, register.club_in(season, club_id).id, newcomer)


def _called(name: str, season: SeasonRow, club_id: int) -> list[PlayerId]:
    people, forms = known_to(season, club_id), name_forms(name)
    known = [member.id for member in people if name_forms(member.name) & forms]
    return known or [member.id for member in people if name_forms(member.last_name) & forms]


def _checked(newcomer: Newcomer) -> Newcomer:
    name = " ".join(newcomer.name.split())
    if len(name) > MAX_NAME_LENGTH or not name.isprintable() or not any(map(str.isalpha, name)):
        raise UserError(_("Type a name of at most %(longest)s letters, or a member number.", longest=MAX_NAME_LENGTH))
    rating = register.within(newcomer.rating, 0, MAX_RATING, _("Rating")) or None
    return Newcomer(name, rating, newcomer.sex, newcomer.nationality, newcomer.tags)


def _join(write: Write, season: SeasonRow, club_id: int, newcomer: Newcomer) -> PlayerId:
    """The rating holds for the whole season, so that a rule which freezes ratings has one.

    Whoever first plays in a cup joins the league too.
    """
    competition, season = season, season.main
    player = _add_guest(season.id, newcomer)
    records.copy_members(season, competition, [player])
    since = min(opening(season), season.first_day, competition.first_day, season.rulebook.day_of(write.now))
    values = {Attribute.CLUB: club_id, Attribute.NATIONAL_RATING: newcomer.rating}
    records.record_values([(player, attribute, since, value) for attribute, value in values.items() if value])
    records.enrol_onwards(write, season, [player])
    told = {str(attribute): value for attribute, value in values.items() if value}
    write.audit(register.player_subject(season, player), "members.added", {}, told)
    return player


def _add_guest(season_id: int, newcomer: Newcomer) -> PlayerId:
    """Without a comma there is no telling which part is the last name, so the whole stays as it was typed."""
    last_name, _comma, first_name = (part.strip() for part in newcomer.name.partition(","))
    values = {"id": f"{GUEST}{secrets.token_hex(5)}", "last_name": last_name or first_name}
    values |= {"first_name": first_name if last_name else "", "sex": newcomer.sex, "nationality": newcomer.nationality}
    for row in (Person(**values), Member(season_id=season_id, tags=newcomer.tags, **values)):
        db.session.add(row)
        db.session.flush()
    return values["id"]
