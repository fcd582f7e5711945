"""The answers so far. They hold addresses, so they are kept as an upload is, and go at any erasure."""

from dataclasses import dataclass, field
from datetime import date

from pydantic import TypeAdapter

from interclub.core import uploads
from interclub.site.first_run.formats import GuideTeam

PURPOSE = f"{uploads.DRAFT}season"


@dataclass(frozen=True)
class Timing:
    first_day: date
    last_day: date
    #: Otherwise all play on common dates.
    home_nights: bool
    legs: int


@dataclass(frozen=True)
class Answers:
    #: The starting point: a rulebook's name, or else the name of the season that this one follows.
    rulebook: str = ""
    earlier: str = ""
    teams: tuple[GuideTeam, ...] = ()
    #: Of the divisions' names, if it was put right.
    order: tuple[str, ...] = ()
    #: By key, the texts that differ from the starting point's.
    rules: dict[str, str] = field(default_factory=dict)
    rules_seen: bool = False
    timing: Timing | None = None
    #: The season that was made from them. Once it is deleted, they can be changed again.
    season_id: int | None = None
    #: On the last file of teams.
    notes: tuple[str, ...] = ()


STORED = TypeAdapter(Answers)


def stored_answers() -> Answers:
    content = uploads.waiting(PURPOSE)
    return STORED.validate_json(content) if content else Answers()
