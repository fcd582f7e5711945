"""The name that the public sees: initials, for whoever has asked for that."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from sqlalchemy import Select, select, union

from interclub.core.database import rows_of
from interclub.core.providers import Provider
from interclub.people.models.people import ERASED, InitialsRequest, Member, Person
from interclub.people.queries.redaction import Redactor
from interclub.people.queries.search import plain
from interclub.rules.events import event as events

#: Selects the `_Spelling` of each entry in an event by these people or these guests.
names_in_events: Provider[[Collection[str], Collection[int]], Select[*tuple[Any, ...]]] = Provider("names_in_events")
_REQUESTS = select(InitialsRequest.person_id, InitialsRequest.event_player_id)
_PLAYER_TAG = re.compile(r'(\[[ \t]*(?:White|Black)[ \t]*")([^\n]*?)("[ \t]*\])')


@dataclass(frozen=True, slots=True)
class PublicPlayer:
    id: str
    last_name: str
    first_name: str
    #: The adjusted rating on the published list that concerns the case; None without one.
    rating: int | None = None

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


class HasName(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def last_name(self) -> str: ...

    @property
    def first_name(self) -> str: ...


def initial(name: str) -> str:
    """Give "V." for "van den Eynde". More letters would tell more of the name."""
    letter = next((one for one in unicodedata.normalize("NFC", name) if one.isalpha()), "")
    return name if name == ERASED else letter and f"{letter.upper()}."


class _Spelling(NamedTuple):
    """A name that one of them has, or has had."""

    person_id: str | None
    last_name: str
    first_name: str
    fide_id: int | None

    @property
    def initials(self) -> str:
        return f"{initial(self.first_name)} {initial(self.last_name)}".strip()

    def redactor(self, *, surname: bool = False) -> Redactor:
        return Redactor([(self.first_name, self.last_name)], [self.last_name] if surname else (), mark=self.initials)


class Initials:
    """Every public name passes through it. It reads the requests once, so make one for each page."""

    def __init__(self) -> None:
        requests = rows_of(_REQUESTS)
        self._people = {person_id for person_id, _guest in requests if person_id}
        self._guests = {guest for _person_id, guest in requests if guest}

    def __contains__(self, person_id: str) -> bool:
        return person_id in self._people

    def player(self, person: HasName, rating: int | None = None) -> PublicPlayer:
        if person.id in self._people:
            return PublicPlayer(person.id, initial(person.last_name), initial(person.first_name), rating)
        return PublicPlayer(person.id, person.last_name, person.first_name, rating)

    def event(self, event: events.Event) -> events.Event:
        """Shorten its players' names. They lose their FIDE ids too, which anybody can look up."""

        def shown(one: events.EventPlayer) -> events.EventPlayer:
            if one.person_id not in self._people and one.id not in self._guests:
                return one
            return replace(one, last_name=initial(one.last_name), first_name=initial(one.first_name), fide_id=None)

        if not (self._people or self._guests):
            return event
        entrants = tuple(
            replace(one, players=tuple(map(shown, one.players)), team_name=self.text(one.team_name))
            for one in event.entrants
        )
        event = replace(event, deputies=tuple(map(self.text, event.deputies)))
        return replace(event, entrants=entrants, pool=tuple(map(shown, event.pool)), arbiter=self.text(event.arbiter))

    def text(self, text: str) -> str:
        """Shorten their whole names in a text that somebody typed."""
        for one in self._named_in(text):
            text = one.redactor().text(text)
        return text

    def game(self, pgn: str, card: Collection[HasName]) -> str:
        """Shorten their names in a game, and drop their FIDE ids. `card` has the players of its match.

        There a last name alone is enough, unless another of them has it too.
        """
        others = {plain(one.last_name) for one in card if one.id not in self._people}
        playing = {one.id for one in card}
        for one in self._named_in(pgn):
            redactor = one.redactor(surname=one.person_id in playing and plain(one.last_name) not in others)
            pgn = redactor.game(_with_player_tags(pgn, redactor, one.initials))
        for fide_id in {one.fide_id for one in self._spellings if one.fide_id}:
            pgn = re.sub(rf'(FideId[ \t]*"){fide_id}"', r'\1"', pgn, flags=re.IGNORECASE)
        return pgn

    def _named_in(self, text: str) -> Iterator[_Spelling]:
        letters = plain(text)
        return (one for last_name, one in self._by_last_name if last_name in letters) if letters else iter(())

    @cached_property
    def _by_last_name(self) -> list[tuple[str, _Spelling]]:
        return [(plain(one.last_name), one) for one in self._spellings if one.last_name != ERASED]

    @cached_property
    def _spellings(self) -> list[_Spelling]:
        if not (self._people or self._guests):
            return []
        people = (
            select(one.id, one.last_name, one.first_name, one.fide_id).where(one.id.in_(self._people))
            for one in (Person, Member)
        )
        entered = names_in_events(self._people, self._guests)
        return [_Spelling(*row) for row in rows_of(union(*people, entered))]


def _with_player_tags(pgn: str, redactor: Redactor, initials: str) -> str:
    """Replace the whole of a tag that names the player, since it may have further given names."""
    return _PLAYER_TAG.sub(lambda tag: tag[1] + (initials if redactor.finds(tag[2].upper()) else tag[2]) + tag[3], pgn)
