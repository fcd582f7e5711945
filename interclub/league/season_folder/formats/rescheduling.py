"""Changes of the calendar, arbiters, who was in charge, and the games as PGN."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.errors import UserError
from interclub.league.rescheduling import formats as rescheduling_formats
from interclub.league.season_folder.formats.layout import (
    HOME_TEAM,
    ROUND,
    FolderTable,
    may_be_empty,
    needed,
    optional,
    player_ids,
    prose,
)
from interclub.league.season_folder.formats.rows import Cells, Rows, Writers
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.arrangement import (
    MAX_KILOMETRES,
    ArbiterDuty,
    Arrangement,
    ChangeKind,
    ChangeState,
    EarlierReport,
    MatchChange,
)
from interclub.rules.league.hall import Presence
from interclub.rules.league.match import MatchKey, MatchKind
from interclub.rules.league.season import Season


def _side(cell: str) -> Side:
    side = next((side for side in SIDES if side.word == cell.lower()), None)
    if side is None:
        raise ValueError("must be home or away")
    return side


def _game(cell: str) -> str:
    """Games without moves may stand before it: release 0.1.0 stored those with the game that followed."""
    try:
        games = rescheduling_formats.split_games(cell)
    except UserError as error:
        raise ValueError(str(error)) from None
    if any(game.has_moves for game in games[:-1]):
        raise ValueError("must be one game")
    return games[0].text if len(games) == 1 else cell


_MATCH = (ROUND, HOME_TEAM)
_NO_FIELD = dict.fromkeys(("round", "home_team"))

CHANGES = FolderTable(
    "calendar_changes",
    (
        *_MATCH,
        needed("kind", cells.choice(ChangeKind)),
        needed("state", cells.choice(ChangeState)),
        optional("asked_by", _side),
        needed("asked_at", cells.moment),
        may_be_empty("old_start", cells.moment, UNDATED),
        optional("new_start", cells.moment),
    ),
    (
        optional("old_venue", prose, ""),
        optional("new_venue", prose, ""),
        optional("note", prose, ""),
        optional("players", player_ids, ()),
        optional("entered_on", cells.day),
        optional("answered_at", cells.moment),
        optional("objected_at", cells.moment),
        optional("reason", prose, ""),
    ),
    renamed={**_NO_FIELD, "asked_by": "side", "asked_at": "at"},
)
ARBITERS = FolderTable(
    "arbiters",
    (*_MATCH, optional("arbiter", prose, "")),
    (
        optional("reported_at", cells.moment),
        optional("report", prose, ""),
        optional("kilometres", cells.whole(0, MAX_KILOMETRES), 0),
    ),
    renamed=_NO_FIELD,
)
EARLIER_REPORTS = FolderTable(
    "earlier_reports",
    (*ARBITERS.columns, needed("starts_at", cells.moment), needed("reported_at", cells.moment)),
    (optional("venue", prose, ""), *ARBITERS.extras[1:]),
    renamed=_NO_FIELD,
)
IN_CHARGE = FolderTable(
    "in_charge",
    (
        *_MATCH,
        optional("arbiter_absent", cells.yes_or_no, False),
        optional("agreed_person", prose, ""),
        optional("visiting_captain_present", cells.yes_or_no),
    ),
    renamed={**_NO_FIELD, "agreed_person": "agreed", "visiting_captain_present": "visiting_captain"},
)
GAMES = FolderTable("pgn", (*_MATCH, needed("pgn", _game)))


def _about(one: Arrangement) -> Cells:
    return {"round": one.round, "home_team": one.home_team}


def _changes(season: Season) -> Rows:
    for one in season.arrangements:
        for change in one.changes:
            asked_by = None if change.side is None else change.side.word
            words = {"asked_by": asked_by, "players": "\n".join(change.players) or None}
            yield _about(one) | CHANGES.cells_of(change) | words


def _in_charge(season: Season) -> Rows:
    return (_about(one) | IN_CHARGE.cells_of(one.presence) for one in season.arrangements if one.presence)


def _earlier_reports(season: Season) -> Rows:
    return (_about(one) | EARLIER_REPORTS.cells_of(own) for one in season.arrangements for own in one.earlier_reports)


TABLES: Writers = (
    (EARLIER_REPORTS, _earlier_reports),
    (IN_CHARGE, _in_charge),
    (CHANGES, _changes),
    (ARBITERS, lambda season: (_about(one) | ARBITERS.cells_of(one.duty) for one in season.arrangements if one.duty)),
    (GAMES, lambda season: (_about(one) | {"pgn": game} for one in season.arrangements for game in one.games)),
)


def read(source: FolderSource, season: Season) -> Season:
    changes: dict[MatchKey, list[MatchChange]] = defaultdict(list)
    games: dict[MatchKey, list[str]] = defaultdict(list)
    duties, appointed = {}, Unique("this match")
    for key, row in _rows(source, CHANGES, season):
        changes[key].append(MatchChange(**CHANGES.fields_of(row)))
        for column, cause in _problems(season, changes[key][-1]):
            row.refuse(column, cause)
    for key, row in _rows(source, ARBITERS, season):
        if appointed.claim(row, "home_team", key):
            duties[key] = ArbiterDuty(**ARBITERS.fields_of(row))
    for key, row in _rows(source, GAMES, season):
        games[key].append(row["pgn"])
    presences, noted = {}, Unique("this match")
    for key, row in _rows(source, IN_CHARGE, season):
        if noted.claim(row, "home_team", key):
            presences[key] = Presence(**IN_CHARGE.fields_of(row))
    earlier: dict[MatchKey, tuple[EarlierReport, ...]] = defaultdict(tuple)
    for key, row in _rows(source, EARLIER_REPORTS, season):
        earlier[key] += (EarlierReport(**EARLIER_REPORTS.fields_of(row)),)
    keys = sorted({*changes, *duties, *games, *presences, *earlier})
    found = (
        Arrangement(*key, tuple(changes[key]), duties.get(key), tuple(games[key]), presences.get(key), earlier[key])
        for key in keys
    )
    return replace(season, arrangements=tuple(found))


def _rows(source: FolderSource, table: FolderTable, season: Season) -> Iterator[tuple[MatchKey, Row]]:
    fixtures = {
        match.key for match in season.matches if match.kind is MatchKind.LEAGUE or table not in (CHANGES, GAMES)
    }
    for row in source.rows(table):
        if row.sound and (key := (row["round"], row["home_team"])) in fixtures:
            yield key, row
        elif row.sound:
            row.refuse("home_team", "is no team that plays at home in this round")


def _problems(season: Season, change: MatchChange) -> Iterator[tuple[str, str]]:
    postponed = change.kind is ChangeKind.POSTPONEMENT
    if (change.side is None) != (change.kind is ChangeKind.CENTRAL):
        yield "asked_by", "must be empty for a central round, and filled in otherwise"
    if change.new_start is None and (not postponed or change.state is ChangeState.ACCEPTED):
        yield "new_start", "may be empty only for a postponement that is not accepted"
    if postponed != (change.entered_on is not None):
        yield "entered_on", "must be filled in for a postponement, and empty otherwise"
    if not set(change.players) <= season.players.keys():
        yield "players", "holds an id that no player has"
