"""What the rating reads of the members, and the rating officer's word on art. 10.i."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import delete, exists, select

from interclub.errors import UserError
from interclub.formats.rating_settings import read_rating_rules
from interclub.language import _
from interclub.rules.league.played import is_member
from interclub.rules.rating.lists import Basis, Profile
from interclub.rules.rating.settings import RatingRules
from interclub.services.actor import Actor
from interclub.services.rule_files.holdings import RATING_NAME, own_files
from interclub.services.write import writing
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.people import Member, Person
from interclub.store.rating import RatingBasis
from interclub.store.rule_files import Kind
from interclub.store.seasons import SeasonRow

OFFICERS = (Role.RATINGS, Role.RTN)
#: Of the audit log.
SUBJECT = "rating"


def current_rules() -> RatingRules:
    return read_rating_rules(own_files(Kind.RATING).get(RATING_NAME, ""))


def profiles(day: date) -> dict[str, Profile]:
    """Of the members of the latest season that has any."""
    filled = select(SeasonRow.id).where(exists().where(Member.season_id == SeasonRow.id))
    season = db.session.scalar(filled.order_by(SeasonRow.first_day.desc(), SeasonRow.id.desc()).limit(1))
    ratings = (Member.national_rating, Member.fide_rating, Member.foreign_rating)
    query = select(Member.id, Member.affiliated_until, Member.club_id, Member.nationality, *ratings, RatingBasis.basis)
    query = query.outerjoin(RatingBasis, RatingBasis.person_id == Member.id).where(Member.season_id == season)
    return {
        player: Profile(club is not None and (until is None or until >= day), club, nation, own, fide, other, basis)
        for player, until, club, nation, own, fide, other, basis in db.session.execute(query)
        if is_member(player)
    }


def former_members() -> set[str]:
    return set(db.session.scalars(select(Member.id).distinct()))


def person_numbered(number: str) -> Person:
    person = db.session.get(Person, number.lstrip("0")) if is_member(number) else None
    if person is None:
        raise UserError(_("No member has the number %(number)s.", number=number))
    return person


def bases() -> Sequence[tuple[Person, Basis]]:
    query = select(Person, RatingBasis.basis).join(RatingBasis).order_by(Person.last_name, Person.id)
    return [(person, basis) for person, basis in db.session.execute(query)]


def set_basis(actor: Actor, number: str, basis: Basis | None) -> None:
    """With None, the nationality decides again."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        person = person_numbered(number)
        db.session.execute(delete(RatingBasis).filter_by(person_id=person.id))
        if basis:
            db.session.add(RatingBasis(person_id=person.id, basis=basis))
        write.audit(SUBJECT, "rating.basis", after={"player": person.id})
