"""The tables of a season folder and their columns, for reading and writing alike."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from interclub.formats import cells
from interclub.formats.season_folder.headers import ALIASES
from interclub.formats.tables import Column, Row
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.match import MatchKind, StepKind
from interclub.rules.league.ruling import RulingKind

#: Says "nothing" in a column where an empty cell means "as in players.csv".
NONE = "none"
#: Who saved a card, if neither side did.
RTN = "rtn"


@dataclass(frozen=True)
class Table:
    name: str
    #: Always written.
    columns: tuple[Column, ...]
    #: Written only if some row has a value other than the default.
    extras: tuple[Column, ...] = ()
    optional: bool = True
    #: The record's field for each column that has another name; None if the record has no such field.
    renamed: Mapping[str, str | None] = field(default_factory=dict)

    @property
    def all_columns(self) -> tuple[Column, ...]:
        return self.columns + self.extras

    @property
    def _fields(self) -> dict[str, str]:
        names = (column.name for column in self.all_columns)
        return {name: attribute for name in names if (attribute := self.renamed.get(name, name))}

    def fields_of(self, row: Row) -> dict[str, Any]:
        """The arguments for the record that this row stands for."""
        return {attribute: row[name] for name, attribute in self._fields.items()}

    def cells_of(self, record: object) -> dict[str, Any]:
        return {name: getattr(record, attribute) for name, attribute in self._fields.items()}


def _needed(name: str, read: Callable[[str], Any]) -> Column:
    return Column(name, read, aliases=ALIASES.get(name, ()))


def _may_be_empty(name: str, read: Callable[[str], Any], default: object = None) -> Column:
    return Column(name, read, may_be_empty=True, default=default, aliases=ALIASES.get(name, ()))


def _optional(name: str, read: Callable[[str], Any], default: object = None) -> Column:
    return Column(name, read, optional=True, default=default, aliases=ALIASES.get(name, ()))


def _or_none(read: Callable[[str], int]) -> Callable[[str], int | str]:
    return lambda cell: NONE if cell.lower() == NONE else read(cell)


def _letter(cell: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{1,2}", cell):
        raise ValueError("must be the series' letter, such as A")
    return cell.upper()


def _author(cell: str) -> Side | str:
    authors: dict[str, Side | str] = {"home": Side.HOME, "away": Side.AWAY, RTN: RTN}
    if cell.lower() not in authors:
        raise ValueError(f"must be one of {', '.join(authors)}")
    return authors[cell.lower()]


_name = cells.text(200)
_prose = cells.text(20_000)
_id = cells.whole()
_small = cells.whole(1, 9999)
_rating = cells.whole(0, 9999)

_ROUND = _needed("round", _small)
_TEAM = _needed("team", _name)
_HOME_TEAM = _needed("home_team", _name)
_AWAY_TEAM = _needed("away_team", _name)
_CLUB = _needed("club_id", _id)
_PLAYER = _needed("player_id", cells.player_id)
_SERIES = (_needed("division", _small), _needed("series", _letter))
_ANY_SERIES = (_optional("division", _small), _optional("series", _letter))
_BOARD = (
    _needed("board", _small),
    _may_be_empty("home_player_id", cells.player_id),
    _may_be_empty("away_player_id", cells.player_id),
    _may_be_empty("result", cells.result),
)

RATINGS = ("national_rating", "fide_rating", "foreign_rating")

CLUBS = Table(
    "clubs",
    (_CLUB, _needed("name", _name)),
    (
        _optional("postcode", _name, ""),
        _optional("venue", _prose, ""),
        _optional("list_filed_at", cells.moment),
        _optional("list_corrected", cells.yes_or_no, False),
        _optional("list_is_empty", cells.yes_or_no, False),
    ),
    optional=False,
    renamed={"club_id": "id", "list_is_empty": None},
)
PLAYERS = Table(
    "players",
    (_PLAYER, _needed("last_name", _name), _may_be_empty("first_name", _name, ""), _may_be_empty("club_id", _id)),
    (
        *(_optional(name, _rating) for name in RATINGS),
        _optional("fide_id", _id),
        _optional("birth_year", cells.whole(cells.YEARS[0], cells.YEARS[-1])),
        _optional("birth_date", cells.day),
        _optional("sex", _name, ""),
        _optional("nationality", _name, ""),
        *(
            _optional(name, cells.day)
            for name in ("first_affiliated", "affiliated_until", "suspended_from", "suspended_until")
        ),
    ),
    optional=False,
    renamed={"player_id": "id"},
)
TEAMS = Table(
    "teams",
    (*_SERIES, _needed("pairing_number", _small), _CLUB, _TEAM),
    (_optional("line", _name),),
    optional=False,
    renamed={"series": "letter", "team": "name"},
)
SERIES = Table(
    "series",
    (*_SERIES, _optional("size", cells.whole(2, 100)), _optional("legs", cells.whole(1, 10), 1)),
    renamed={"series": "letter"},
)
ROUNDS = Table("rounds", (_ROUND, _needed("date", cells.day)), _ANY_SERIES, optional=False)
#: What a list entry freezes, by column.
FROZEN = {f"listed_{name}": name for name in RATINGS} | {"lent_by": "lent_by"}
LISTS = Table(
    "strength_lists",
    (_CLUB, _PLAYER, _needed("adjusted_rating", _rating), _optional("titular_of", _name)),
    (
        *(_optional(f"listed_{name}", _or_none(_rating)) for name in RATINGS),
        _optional("lent_by", _or_none(_id)),
        _optional("loan_agreed", cells.yes_or_no, True),
        _optional("visually_impaired", cells.yes_or_no, False),
        _optional("wheelchair", cells.yes_or_no, False),
        _optional("added_on", cells.day),
        _optional("published_on", cells.day),
    ),
    optional=False,
    renamed={"club_id": None, **FROZEN},
)
MATCHES = Table(
    "matches",
    (_ROUND, _HOME_TEAM, _AWAY_TEAM),
    (
        _optional("kind", cells.choice(MatchKind), MatchKind.LEAGUE),
        _optional("first_date", cells.day),
        _optional("starts_at", cells.moment),
        _optional("venue", _prose, ""),
    ),
)
GAMES = Table("games", (_ROUND, *_ANY_SERIES, _HOME_TEAM, _AWAY_TEAM, *_BOARD))
REVISIONS = Table(
    "revisions",
    (_ROUND, _HOME_TEAM, _needed("revision", _id), _needed("saved_at", cells.moment), _needed("saved_by", _author)),
)
EARLIER_GAMES = Table("earlier_games", (_ROUND, _HOME_TEAM, _needed("revision", _id), *_BOARD))
STEP_COLUMNS = {kind: f"{kind}_at" for kind in StepKind}
CARDS = Table("cards", (_ROUND, _HOME_TEAM, *(_optional(name, cells.moment) for name in STEP_COLUMNS.values())))
STEPS = Table(
    "steps",
    (
        _ROUND,
        _HOME_TEAM,
        _needed("step", cells.choice(StepKind)),
        _needed("taken_at", cells.moment),
        _needed("revision", _id),
    ),
    (_optional("home_score", cells.half_points), _optional("away_score", cells.half_points)),
)
NOTICES = Table(
    "notices",
    (_ROUND, _TEAM, _may_be_empty("board", _small), _needed("announced_at", cells.moment)),
    (_optional("withdrawn_at", cells.moment),),
    renamed={"round": None, "team": None, "announced_at": "at"},
)
LINEUPS = Table(
    "lineups",
    (
        _ROUND,
        _TEAM,
        _may_be_empty("board", _small),
        _may_be_empty("player_id", cells.player_id),
        _needed("saved_at", cells.moment),
    ),
)
RULINGS = Table(
    "rulings",
    (
        _ROUND,
        _may_be_empty("team", _name),
        _optional("board", _small),
        _needed("ruling", cells.choice(RulingKind)),
        _optional("result", cells.result),
        _optional("reason", _prose, ""),
    ),
    (
        _optional("ruled_at", cells.moment),
        _optional("code", cells.choice(Code)),
        _optional("amount", cells.cents),
        _optional("until", cells.moment),
        _optional("number", cells.whole(1)),
        _optional("reverses", cells.whole(1)),
        _optional("seen", _name, ""),
    ),
    renamed={"ruling": "kind", "ruled_at": "at"},
)
