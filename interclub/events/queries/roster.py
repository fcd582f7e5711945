"""The members, as players for an event, and guests who bear a member's name.

`day` decides their clubs and ratings, and is today by default.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import islice

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.users import ClubRow
from interclub.events.queries.applicants import name_key
from interclub.people.models.people import Person
from interclub.people.queries.search import by_name, plain
from interclub.people.queries.standing import PersonStanding, ever_in, registered
from interclub.rules.events.event import EventPlayer

MAX_FOUND = 100
#: A short text fits thousands of names, of which only the first are shown.
_BATCH = 500
_DETAILS = ("last_name", "first_name", "sex", "nationality", "birth_year", "birth_date", "fide_id")


def by_number(numbers: Iterable[str], day: date | None = None) -> dict[str, EventPlayer]:
    return {str(one.person_id): one for one in _players(registered(numbers, day))}


def of_club(club_id: int, day: date | None = None) -> list[EventPlayer]:
    found = registered(ever_in([club_id]), day)
    return _players({number: one for number, one in found.items() if one.club_id == club_id})


def search(text: str, day: date | None = None) -> tuple[list[EventPlayer], bool]:
    """By name or number, and whether there are more than these."""
    people = select(Person.id, Person.last_name, Person.first_name, Person.fide_id)
    named = by_name(db.session.execute(people), text) if plain(text) else []
    batches = (named[start : start + _BATCH] for start in range(0, len(named), _BATCH))
    known = ((batch, registered(batch, day)) for batch in batches)
    in_order = ((number, members[number]) for batch, members in known for number in batch if number in members)
    found = list(islice(in_order, MAX_FOUND + 1))
    return _players(dict(found[:MAX_FOUND])), len(found) > MAX_FOUND


def clubs() -> list[ClubRow]:
    return list(db.session.scalars(select(ClubRow).order_by(ClubRow.name)))


def _players(members: dict[str, PersonStanding]) -> list[EventPlayer]:
    """By name."""
    names = dict(db.session.execute(select(ClubRow.id, ClubRow.name)).all())
    players = [
        EventPlayer(
            0,
            person_id=person.id,
            club=names.get(members[person.id].club_id or 0, ""),
            national_rating=members[person.id].national_rating,
            fide_rating=members[person.id].fide_rating,
            **{name: getattr(person, name) for name in _DETAILS},
        )
        for person in db.session.scalars(select(Person).where(Person.id.in_(members)))
    ]
    return sorted(players, key=lambda one: (plain(one.last_name), plain(one.first_name)))


def namesakes(players: Iterable[EventPlayer]) -> dict[EventPlayer, list[str]]:
    """The members who bear each guest's name. It compares names only, so it gives nothing else of them away."""
    guests = {player: name_key(player.name) for player in players if not player.person_id}
    if not guests:
        return {}
    wanted, people = set(guests.values()), db.session.execute(select(Person.id, Person.first_name, Person.last_name))
    keys = {number: key for number, first, last in people if (key := name_key(f"{first} {last}")) in wanted}
    members = defaultdict(list)
    for number, member in by_number(keys).items():
        members[keys[number]].append(f"{number} ({member.club})" if member.club else number)
    return {guest: members[key] for guest, key in guests.items() if key in members}
