"""What the rating reads of the members, and the rules in force."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.core.rule_files import RATING_NAME, RuleFileKind, own_files
from interclub.core.users import Role
from interclub.errors import UserError
from interclub.people.models.people import Member, Person
from interclub.people.queries.standing import standings
from interclub.rating.formats.rating_settings import read_rating_rules
from interclub.rating.models import RatingBasis
from interclub.rules.common.ids import is_number
from interclub.rules.rating.lists import Basis, Profile
from interclub.rules.rating.settings import RatingRules
from interclub.seasons.zones import local_today

OFFICERS = (Role.RATINGS, Role.RTN)
#: Of the audit log.
SUBJECT = "rating"


def current_rules() -> RatingRules:
    return read_rating_rules(own_files(RuleFileKind.RATING).get(RATING_NAME, ""))


def profiles(day: date) -> dict[str, Profile]:
    """Of today's members, or those of that day if it is still to come. One who lapsed since that day still counts."""
    latest, chosen = (
        max(day, local_today()),
        dict(db.session.execute(select(RatingBasis.person_id, RatingBasis.basis)).all()),
    )
    nations = dict(db.session.execute(select(Person.id, Person.nationality)).all())
    return {
        player: Profile(
            one.is_affiliated(day) or one.is_affiliated(latest),
            one.club_id,
            nations[player],
            one.listed_rating,
            one.fide_rating,
            one.foreign_rating,
            chosen.get(player),
        )
        for player, one in sorted(standings(latest).items())
        if one.registered and is_number(player)
    }


def former_members() -> set[str]:
    return set(db.session.scalars(select(Member.id).distinct()))


def person_numbered(number: str) -> Person:
    person = db.session.get(Person, number.lstrip("0")) if is_number(number) else None
    if person is None:
        raise UserError(_("No member has the number %(number)s.", number=number))
    return person


def bases() -> Sequence[tuple[Person, Basis]]:
    query = select(Person, RatingBasis.basis).join(RatingBasis).order_by(Person.last_name, Person.id)
    return [(person, basis) for person, basis in db.session.execute(query)]
