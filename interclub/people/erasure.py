"""What an erasure blanks of a person, and the names and numbers that it masks in texts."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import select

from interclub.core.database import db
from interclub.people.models.people import ERASED, Person
from interclub.people.queries.search import plain
from interclub.rules.league.rulebook import Rulebook
from interclub.seasons.models import SeasonClub

BLANK: dict[str, Any] = {"last_name": ERASED, "first_name": "", "sex": ""}
BLANK |= dict.fromkeys(("birth_year", "birth_date", "fide_id"))
#: With what only a league's member has.
BLANK_MEMBER: dict[str, Any] = BLANK | {"fide_name": "", "fide_title": ""}
#: What art. 31.g reads, but only of a player who was added to a list during the season.
BLANK_UNLESS_ADDED: dict[str, Any] = {"nationality": "", "first_affiliated": None}


def blank_in(rulebook: Rulebook, *, added: bool) -> dict[str, Any]:
    """Of a season's member. What its rules read stays, so that no result changes."""
    blank = BLANK_MEMBER | {"tags": ()} | ({} if added else BLANK_UNLESS_ADDED)
    return {name: value for name, value in blank.items() if name not in rulebook.personal_details}


Name = tuple[str, str]
#: A shorter number may well be something else.
_MIN_FIDE_ID_LENGTH = 6
_MIN_SURNAME_LENGTH = 3


def forms(first: str, last: str) -> list[Name]:
    """Of a name that was typed as a whole there is no telling where the last name starts, so each way counts."""
    if first:
        return [(first, last)]
    words = last.split()
    return [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]


def fide_numbers(ids: Iterable[int | None]) -> set[str]:
    return {str(number) for number in ids if number and len(str(number)) >= _MIN_FIDE_ID_LENGTH}


def unshared(surnames: Iterable[str], own_ids: Iterable[str]) -> set[str]:
    """Those that, standing alone in a text, can mean nobody else, and no club."""
    others = db.session.execute(select(Person.last_name, Person.first_name).where(Person.id.not_in(own_ids)))
    taken = {plain(name) for row in others for name in row}
    taken |= {plain(word) for name in db.session.scalars(select(SeasonClub.name)) for word in (name, *name.split())}
    return {name for name in surnames if len(plain(name)) >= _MIN_SURNAME_LENGTH and plain(name) not in taken}
