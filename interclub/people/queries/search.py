"""Finding people by name or number, whatever the case and the accents."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from sqlalchemy import func, select

from interclub.core.database import db
from interclub.core.files.ids import IdReader
from interclub.core.users import ClubRow
from interclub.people.models.people import Member, Person
from interclub.people.queries.standing import club_members, ever_in, registered
from interclub.rules.common.ids import id_key, is_member
from interclub.rules.common.text import fold, transliterate
from interclub.seasons.models import SeasonRow, club_names

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
MAX_WORDS = 8

#: The words of a query, each in all its spellings.
Words = Sequence[tuple[str, ...]]


def plain(text: str) -> str:
    """Letters and digits only, so that "dhondt" finds "D'Hondt", and "vandamme" "Van Damme"."""
    return re.sub(r"\W", "", fold(text))


@lru_cache(maxsize=50_000)
def spellings(text: str) -> tuple[str, ...]:
    """The ways to type a name, the `plain` one first: Müller is also written Mueller, and Иванов Ivanov."""
    written_out = unicodedata.normalize("NFC", text).casefold().translate(_UMLAUTS)
    return tuple(dict.fromkeys(map(plain, (text, written_out, transliterate(text)))))


def query_words(text: str) -> Words:
    return [spellings(word) for word in text.replace(",", " ").split() if plain(word)][:MAX_WORDS]


def searchable(*names: str) -> str:
    """The names as `fits` takes them."""
    return " ".join(spelling for name in names for spelling in spellings(name))


def fits(words: Words, letters: str, *numbers: object) -> bool:
    """Whether each word is part of a `searchable` name, or is one of the numbers."""
    return all(
        any(spelling and spelling in letters for spelling in word) or id_key(word[0]) in map(id_key, numbers)
        for word in words
    )


def find_players(season: SeasonRow, text: str, clubs: Collection[int] | None = None) -> list[str]:
    """The ids, by name. SQLite cannot compare without accents, so the names are sifted here."""
    query = select(Member.id, Member.last_name, Member.first_name, Member.fide_id).where(Member.season_id == season.id)
    if clubs is not None:
        query = query.where(Member.id.in_([member.id for member in club_members(season, clubs)]))
    return by_name(db.session.execute(query), text)


def id_reader(season: SeasonRow | None = None, *, by_name: bool = False) -> IdReader:
    """For what is typed or uploaded. It knows every club and person; `by_name`, the season's clubs by name too."""
    return IdReader(
        numbers_only=bool(season and season.rulebook.ids_are_numbers),
        clubs=db.session.scalars(select(ClubRow.id)).all(),
        players=db.session.scalars(select(Person.id)).all(),
        names=club_names(season) if season and by_name else None,
    )


def stored_id(typed: str) -> str:
    """The id as it is stored, whatever capitals and leading zeros were typed; as typed if nobody has it."""
    typed = typed.strip()
    if not is_member(typed) or db.session.get(Person, typed) is not None:
        return typed
    same = func.ltrim(func.upper(Person.id), "0") == typed.upper().lstrip("0")
    return db.session.scalar(select(func.min(Person.id)).where(same)) or typed


def people_in(club_id: int) -> list[Person]:
    """The club's members today, by name."""
    ids = [number for number, one in registered(ever_in([club_id])).items() if one.club_id == club_id]
    people = db.session.scalars(select(Person).where(Person.id.in_(ids)))
    return sorted(people, key=lambda one: (plain(one.last_name), plain(one.first_name)))


def by_name(people: Iterable[tuple[str, str, str, int | None]], text: str) -> list[str]:
    """The ids of those who fit the text. Each has an id, a last name, a first name and a FIDE id."""
    words = query_words(text)
    found = [
        (plain(last_name), plain(first_name), player_id)
        for player_id, last_name, first_name, fide_id in people
        if fits(words, searchable(last_name, first_name), player_id, fide_id or player_id)
    ]
    return [player_id for *_name, player_id in sorted(found)]
