"""Which games a rating report holds, and on which line and in which column each goes."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from interclub.rules.league.match import Match, MatchKind, PlayerId, TeamName
from interclub.rules.league.played import (
    BoardPlace,
    OmissionReason,
    PlayedGame,
    boards_of,
    counting,
    games_of,
    place_of,
)
from interclub.rules.league.season import Season, SeriesCode


def round_dates(calendars: Iterable[Sequence[date]]) -> tuple[date, ...]:
    """A report's rounds are those of the longest calendar; of several, the one that most series keep."""
    counts = Counter(map(tuple, calendars))
    return max(sorted(counts), key=lambda dates: (len(dates), counts[dates]), default=())


def report_round(dates: Sequence[date], place: BoardPlace | Match) -> int:
    """By the calendar's date, whatever number its own series gives it. Play-offs are one more round."""
    if place.kind is MatchKind.PLAY_OFF:
        return len(dates) + 1
    return max(1, bisect_right(dates, place.first_date))


@dataclass(frozen=True)
class Scope:
    #: None for the whole season.
    round: int | None = None
    #: The days played, both included: a postponed match can be sent alone, without the rest a second time.
    since: date | None = None
    until: date | None = None
    #: None for every series.
    series: SeriesCode | None = None

    def covers(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)


class ReportSelection(NamedTuple):
    dates: tuple[date, ...]
    games: tuple[PlayedGame, ...]


def select(season: Season, scope: Scope, *, with_forfeits: bool, with_guests: bool = False) -> ReportSelection:
    dates, matches = _within(season, scope)
    played = games_of(replace(season, matches=matches), with_guests=with_guests, with_forfeits=with_forfeits)
    played.sort(key=lambda game: (report_round(dates, game.place), *board_order(game.place)))
    return ReportSelection(dates, tuple(game for game in played if scope.covers(game.day)))


def _within(season: Season, scope: Scope) -> tuple[tuple[date, ...], tuple[Match, ...]]:
    """The report's rounds, and the matches of the scope's round and series."""
    dates = round_dates(series.dates for series in season.series.values())

    def wanted(match: Match) -> bool:
        in_series = scope.series is None or scope.series == season.teams[match.teams[0]].series
        return in_series and (scope.round is None or scope.round == report_round(dates, match))

    return dates, tuple(filter(wanted, season.matches))


@dataclass
class Survey:
    """What `select` would give and what it would leave out, a match at a time. A match stands as its first board."""

    played: int = 0
    forfeits: int = 0
    players: set[PlayerId] = field(default_factory=set)
    #: The numbers of the boards, for each match. None is for the games on days that were not asked for.
    left_out: dict[OmissionReason | None, list[tuple[BoardPlace, list[int]]]] = field(default_factory=dict)
    #: Those in the file that were not played on their calendar's date.
    moved: list[BoardPlace] = field(default_factory=list)
    #: By round and player, the match of each game of whoever has more than one in a round of the calendar.
    doubled: dict[tuple[int, PlayerId], list[BoardPlace]] = field(default_factory=dict)


def survey(season: Season, scope: Scope, *, with_forfeits: bool, with_guests: bool = False) -> Survey:
    """It needs every match, with its cards and notices, but no player or list."""
    (dates, matches), counts, found = _within(season, scope), counting(season, with_guests=with_guests), Survey()
    places = sorted(((place_of(season, match, 1), match) for match in matches), key=lambda one: board_order(one[0]))
    first: dict[int, dict[PlayerId, BoardPlace]] = defaultdict(dict)
    for place, match in places:
        covered, players, out = scope.covers(place.day), list[PlayerId](), defaultdict(list)
        for number, board, reason in boards_of(season, match, counts, with_forfeits=with_forfeits):
            if covered and reason is None:
                players += filter(None, board.players)
                found.forfeits += with_forfeits and bool(board.result and board.result.is_forfeit)
            elif covered or reason is None:
                out[reason].append(number)
        for reason, numbers in out.items():
            found.left_out.setdefault(reason, []).append((place, sorted(numbers)))
        found.played += len(players) // 2
        found.players.update(players)
        if players and place.day != place.first_date:
            found.moved.append(place)
        if players and place.kind is MatchKind.LEAGUE:
            seen = first[round_ := report_round(dates, place)]
            for player in players:
                if player in seen:
                    found.doubled.setdefault((round_, player), [seen[player]]).append(place)
                seen[player] = place
    found.played -= found.forfeits
    found.doubled = dict(sorted(found.doubled.items(), key=lambda one: one[0]))
    return found


def board_order(place: BoardPlace) -> tuple[object, ...]:
    return (place.series, place.day, place.teams, place.round, place.board)


def day_of(games: Sequence[PlayedGame]) -> date:
    """The one date that a file can give a round: that of most of its games."""
    days = Counter(game.day for game in games)
    return max(sorted(days), key=lambda day: days[day])


class ReportSeat(NamedTuple):
    game: PlayedGame
    #: 0 for White, 1 for Black.
    colour: int
    #: The number of the opponent's line.
    opponent: int


@dataclass
class ReportRow:
    """A player's line, which holds one game a column."""

    number: int
    player: PlayerId
    seats: dict[int, ReportSeat] = field(default_factory=dict)

    @property
    def halves(self) -> int:
        return sum(seat.game.halves[seat.colour] for seat in self.seats.values())


class CrossTable(NamedTuple):
    #: The games of each column.
    columns: list[list[PlayedGame]]
    rows: list[ReportRow]
    #: The numbers of the lines that played for each team.
    teams: dict[TeamName, list[int]]


def cross_table(selection: ReportSelection, *, by_team: bool) -> CrossTable:
    """A player gets a further line for a second game in a column, and with `by_team` for each further team."""
    return _table(_columns(selection), by_team=by_team)


def table_by_day(selection: ReportSelection) -> CrossTable:
    """It needs no rounds. Each day has a column, and another where somebody played twice, so a player has one line."""
    columns: dict[tuple[date, int], list[PlayedGame]] = defaultdict(list)
    free: Counter[tuple[date, PlayerId]] = Counter()
    for game in selection.games:
        turn = max(free[game.day, player] for player in game.players)
        for player in game.players:
            free[game.day, player] = turn + 1
        columns[game.day, turn].append(game)
    return _table([columns[key] for key in sorted(columns)], by_team=False)


def _table(columns: list[list[PlayedGame]], *, by_team: bool) -> CrossTable:
    rows = list[ReportRow]()
    own: dict[tuple[PlayerId, TeamName], list[ReportRow]] = defaultdict(list)
    boards: dict[TeamName, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))

    def row_for(player: PlayerId, team: TeamName, column: int) -> ReportRow:
        lines = own[player, team if by_team else ""]
        if all(column in row.seats for row in lines):
            rows.append(ReportRow(len(rows) + 1, player))
            lines.append(rows[-1])
        return next(row for row in lines if column not in row.seats)

    for column, games in enumerate(columns):
        for game in games:
            teams = [game.place.teams[side] for side in game.place.sides]
            pair = [row_for(player, team, column) for player, team in zip(game.players, teams, strict=True)]
            for colour, row in enumerate(pair):
                row.seats[column] = ReportSeat(game, colour, pair[1 - colour].number)
                boards[teams[colour]][row.number].append(game.place.board)
    return CrossTable(columns, rows, {team: _by_usual_board(seated) for team, seated in boards.items()})


def _by_usual_board(boards: dict[int, list[int]]) -> list[int]:
    return sorted(boards, key=lambda number: sum(boards[number]) / len(boards[number]))


def _columns(selection: ReportSelection) -> list[list[PlayedGame]]:
    """One for each round that has games, and more where a team has several matches in it, as in the play-offs."""
    columns: dict[tuple[int, int], list[PlayedGame]] = defaultdict(list)
    turns: dict[tuple[int, tuple[TeamName, TeamName]], int] = {}
    free: Counter[tuple[int, TeamName]] = Counter()
    for game in selection.games:
        place, round_ = game.place, report_round(selection.dates, game.place)
        if (match := (place.round, place.teams)) not in turns:
            turns[match] = max(free[round_, team] for team in place.teams)
            for team in place.teams:
                free[round_, team] = turns[match] + 1
        columns[round_, turns[match]].append(game)
    return [columns[key] for key in sorted(columns)]
