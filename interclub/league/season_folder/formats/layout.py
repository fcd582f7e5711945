"""The tables of a season folder and their columns, for reading and writing alike."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from interclub.core.files import cells, countries
from interclub.core.files.headers import ALIASES, FALLBACKS
from interclub.core.files.ids import club_id
from interclub.core.files.tables import Column, Row
from interclub.rules.common.results import Side
from interclub.rules.league.codes import read_code
from interclub.rules.league.match import MatchKind, StepKind
from interclub.rules.league.rulebook_sections import Weekday
from interclub.rules.league.ruling import ReasonCode, RulingKind

#: Says "nothing" in a column where an empty cell means "as in players.csv".
NONE = "none"
#: Who saved a card, if neither side did.
RTN = "rtn"


@dataclass(frozen=True)
class FolderTable:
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


def needed(name: str, read: Callable[[str], Any]) -> Column:
    return Column(name, read, aliases=ALIASES.get(name, ()), fallbacks=FALLBACKS.get(name, ()))


def may_be_empty(name: str, read: Callable[[str], Any], default: object = None) -> Column:
    return Column(
        name, read, may_be_empty=True, default=default, aliases=ALIASES.get(name, ()), fallbacks=FALLBACKS.get(name, ())
    )


def optional(name: str, read: Callable[[str], Any], default: object = None) -> Column:
    return Column(
        name, read, optional=True, default=default, aliases=ALIASES.get(name, ()), fallbacks=FALLBACKS.get(name, ())
    )


def or_none(read: Callable[[str], int]) -> Callable[[str], int | str]:
    return lambda cell: NONE if cell.lower() == NONE else read(cell)


lender = or_none(club_id)


def player_ids(cell: str, read: Callable[[str], str] = cells.player_id) -> tuple[str, ...]:
    return tuple(map(read, cell.splitlines()))


def series_letter(cell: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{1,2}", cell):
        raise ValueError("must be the series' letter, such as A")
    return cell.upper()


def _nationality(cell: str) -> str:
    """What names no country stays as it is, so that every exported season can be read back."""
    try:
        return countries.nationality(cell)
    except ValueError:
        return name_text(cell)


def _author(cell: str) -> Side | str:
    authors: dict[str, Side | str] = {"home": Side.HOME, "away": Side.AWAY, RTN: RTN}
    if cell.lower() not in authors:
        raise ValueError(f"must be one of {', '.join(authors)}")
    return authors[cell.lower()]


MAX_NAME_LENGTH = 200
name_text = cells.text(MAX_NAME_LENGTH)
prose = cells.text(20_000)
any_id = cells.whole()
small = cells.whole(1, 9999)
_rating = cells.whole(0, 9999)

ROUND = needed("round", small)
TEAM = needed("team", name_text)
HOME_TEAM = needed("home_team", name_text)
_AWAY_TEAM = needed("away_team", name_text)
CLUB = needed("club_id", club_id)
PLAYER = needed("player_id", cells.player_id)
REASON_CODE = optional("reason_code", cells.choice(ReasonCode))
_SERIES = (needed("division", small), needed("series", series_letter))
_ANY_SERIES = (optional("division", small), optional("series", series_letter))
_BOARD = (
    needed("board", small),
    may_be_empty("home_player_id", cells.player_id),
    may_be_empty("away_player_id", cells.player_id),
    may_be_empty("result", cells.result),
)

RATINGS = ("national_rating", "fide_rating", "foreign_rating")

CLUBS = FolderTable(
    "clubs",
    (CLUB, needed("name", name_text)),
    (
        optional("postcode", cells.postcode(MAX_NAME_LENGTH), ""),
        optional("venue", prose, ""),
        optional("list_filed_at", cells.moment),
        optional("list_corrected", cells.yes_or_no, False),
        optional("list_is_empty", cells.yes_or_no, False),
        optional("region", name_text, ""),
    ),
    optional=False,
    renamed={"club_id": "id", "venue": None, "list_is_empty": None},
)
PLAYERS = FolderTable(
    "players",
    (
        PLAYER,
        needed("last_name", name_text),
        may_be_empty("first_name", name_text, ""),
        may_be_empty("club_id", club_id),
    ),
    (
        *(optional(name, _rating) for name in RATINGS),
        optional("fide_id", any_id),
        optional("birth_year", cells.whole(cells.YEARS[0], cells.YEARS[-1])),
        optional("birth_date", cells.day),
        optional("sex", name_text, ""),
        optional("nationality", _nationality, ""),
        optional("fide_name", name_text, ""),
        optional("fide_title", name_text, ""),
        optional("tags", cells.words, ()),
        *(
            optional(name, cells.day)
            for name in ("first_affiliated", "affiliated_until", "suspended_from", "suspended_until")
        ),
    ),
    optional=False,
    renamed={"player_id": "id", "affiliated_until": None, "suspended_from": None, "suspended_until": None},
)
EARLIER_RATINGS = FolderTable(
    "earlier_ratings",
    (PLAYER, needed("until", cells.day), *(optional(name, _rating) for name in RATINGS)),
    renamed={"player_id": None},
)
TEAMS = FolderTable(
    "teams",
    (*_SERIES, needed("pairing_number", small), CLUB, TEAM),
    (
        optional("line", name_text),
        optional("published_as", name_text, ""),
        optional("home_night", cells.choice(Weekday)),
        optional("home_time", cells.clock),
    ),
    optional=False,
    renamed={"series": "letter", "team": "name"},
)
#: Beside a list of fixtures.
LISTED_TEAMS = replace(TEAMS, columns=(*_SERIES, optional("pairing_number", small), CLUB, TEAM))
SERIES = FolderTable(
    "series",
    (*_SERIES, optional("size", cells.whole(2, 100)), optional("legs", cells.whole(1, 10), 1)),
    renamed={"series": "letter"},
)
ROUNDS = FolderTable("rounds", (ROUND, needed("date", cells.day)), _ANY_SERIES, optional=False)
#: What a list entry freezes, by column.
FROZEN = {f"listed_{name}": name for name in RATINGS} | {"lent_by": "lent_by"}
LISTS = FolderTable(
    "strength_lists",
    (CLUB, PLAYER, needed("adjusted_rating", _rating), optional("titular_of", name_text)),
    (
        *(optional(f"listed_{name}", or_none(_rating)) for name in RATINGS),
        optional("lent_by", lender),
        optional("loan_agreed", cells.yes_or_no, True),
        optional("visually_impaired", cells.yes_or_no, False),
        optional("wheelchair", cells.yes_or_no, False),
        optional("added_on", cells.day),
        optional("published_on", cells.day),
    ),
    optional=False,
    renamed={"club_id": None, **FROZEN},
)
MATCHES = FolderTable(
    "matches",
    (ROUND, HOME_TEAM, _AWAY_TEAM),
    (
        optional("kind", cells.choice(MatchKind), MatchKind.LEAGUE),
        optional("first_date", cells.day),
        optional("starts_at", cells.moment),
        optional("venue", prose, ""),
        optional("planned_at", cells.moment),
        optional("undated", cells.yes_or_no, False),
    ),
)
GAMES = FolderTable("games", (ROUND, *_ANY_SERIES, HOME_TEAM, _AWAY_TEAM, *_BOARD))
#: Beside a list of fixtures, the two teams may say which match a game belongs to, with the date if they meet again.
LISTED_GAMES = FolderTable("games", (optional("round", small), optional("date", cells.day), *GAMES.columns[1:]))
REVISIONS = FolderTable(
    "revisions",
    (ROUND, HOME_TEAM, needed("revision", any_id), needed("saved_at", cells.moment), needed("saved_by", _author)),
)
EARLIER_GAMES = FolderTable("earlier_games", (ROUND, HOME_TEAM, needed("revision", any_id), *_BOARD))
STEP_COLUMNS = {kind: f"{kind}_at" for kind in StepKind}
CARDS = FolderTable("cards", (ROUND, HOME_TEAM, *(optional(name, cells.moment) for name in STEP_COLUMNS.values())))
STEPS = FolderTable(
    "steps",
    (
        ROUND,
        HOME_TEAM,
        needed("step", cells.choice(StepKind)),
        needed("taken_at", cells.moment),
        needed("revision", any_id),
    ),
    (optional("home_score", cells.half_points), optional("away_score", cells.half_points)),
)
NOTICES = FolderTable(
    "notices",
    (ROUND, TEAM, may_be_empty("board", small), needed("announced_at", cells.moment)),
    (optional("withdrawn_at", cells.moment),),
    renamed={"round": None, "team": None, "announced_at": "at"},
)
LINEUPS = FolderTable(
    "lineups",
    (
        ROUND,
        TEAM,
        may_be_empty("board", small),
        may_be_empty("player_id", cells.player_id),
        needed("saved_at", cells.moment),
    ),
)
RULINGS = FolderTable(
    "rulings",
    (
        optional("round", ROUND.read),
        may_be_empty("team", name_text),
        optional("board", small),
        needed("ruling", cells.choice(RulingKind)),
        optional("result", cells.result),
        optional("reason", prose, ""),
    ),
    (
        optional("ruled_at", cells.moment),
        optional("code", read_code),
        optional("amount", cells.cents),
        optional("until", cells.moment),
        optional("number", cells.whole(1)),
        optional("reverses", cells.whole(1)),
        optional("seen", name_text, ""),
        optional("player_id", cells.player_id),
        optional("first_day", cells.day),
        optional("last_day", cells.day),
        optional("rating", _rating),
        optional("home_score", cells.half_points),
        optional("away_score", cells.half_points),
        optional("match_points", cells.match_points),
        optional("board_points", cells.half_points),
        REASON_CODE,
    ),
    renamed={"ruling": "kind", "ruled_at": "at"},
)
