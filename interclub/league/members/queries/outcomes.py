"""What the import of a list keeps between its steps."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from interclub.core import imports
from interclub.core.confirmation import fingerprint
from interclub.league.members.queries.comparing import Comparison, MemberChange, Topic
from interclub.league.members.queries.fide_lists import ListMonth
from interclub.league.members.queries.register import ListSource
from interclub.seasons.models import SeasonRow

#: Where a list shows that is only kept for its month.
FIDE_LISTS = "fide-lists"
#: All that is shown of a new player, beside the name.
_OF_A_NEWCOMER = ("club_id", "national_rating")


class Difference(NamedTuple):
    name: str
    before: Any
    after: Any


class Line(NamedTuple):
    id: str
    name: str
    differences: list[Difference]


_LINE = TypeAdapter(Line)


@dataclass(frozen=True)
class ShownList:
    """A comparison as its preview shows it."""

    seen: str
    rows: int
    changes: int
    endings: int
    fide_entries: int
    month: ListMonth | None
    new_clubs: list[int]
    regions: list[tuple[int, str, str]]
    #: Each `Line` stays JSON until its page is asked for.
    topics: dict[Topic, list[str]]
    notes: tuple[str, ...] = ()
    month_assumed: bool = False
    #: Whether the officer had said that it is the full list.
    full: bool = False

    @classmethod
    def of(cls, found: Comparison) -> "ShownList":
        changes, endings, entries = map(len, (found.changes, found.endings, found.fide_entries))
        regions = [(club, was, region) for club, (was, region) in found.regions.items()]
        topics = {topic: list(map(_packed, own)) for topic, own in found.topics.items() if own}
        seen = fingerprint(found)
        return cls(seen, found.rows, changes, endings, entries, found.month, found.new_clubs, regions, topics)


OUTCOME = TypeAdapter(imports.Outcome[ShownList])


def key_of(season: SeasonRow, source: ListSource, token: str) -> str:
    return imports.key_of(f"member-list:{season.id}:{source}", token)


def unpacked(text: str) -> Line:
    line = _LINE.validate_json(text)
    differences = [
        one._replace(after=date.fromisoformat(one.after)) if one.name.startswith("affiliated") else one
        for one in line.differences
    ]
    return line._replace(differences=differences)


def _packed(change: MemberChange) -> str:
    names = [name for name in change.after if change.before or name in _OF_A_NEWCOMER]
    differences = [Difference(name, change.before.get(name), change.after[name]) for name in names]
    return _LINE.dump_json(Line(change.id, change.name, differences)).decode()
