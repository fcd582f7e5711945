"""The league's games as the national rating report and as FIDE's."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from interclub.events.formats.trf import (
    UNPAIRED,
    Colour,
    Trf,
    TrfPairing,
    TrfPlayer,
    TrfResult,
    TrfTeam,
    layout,
    write_trf,
)
from interclub.events.formats.trf.layout import Span, columns
from interclub.events.formats.trf.records import sex_letter
from interclub.rules.common.text import fold, listed_name, transliterate
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.played import PlayedGame
from interclub.rules.league.reporting import CrossTable, ReportRow, ReportSeat, ReportSelection, cross_table, day_of
from interclub.rules.league.season import Player, Season

NATIONAL_NAME = Span(15, 46)
COLOURS = (Colour.WHITE, Colour.BLACK)
#: By half-points.
OUTCOMES = (TrfResult.LOSS, TrfResult.DRAW, TrfResult.WIN)


@dataclass(frozen=True)
class Heading:
    """What a report says of itself."""

    event: str
    place: str
    federation: str
    officer: str
    #: The national report alone has these.
    sender: str
    club: str
    #: FIDE's report alone has these. Arbiters are separated by semicolons.
    deputies: str = ""
    time_control: str = ""


def national_report(season: Season, selection: ReportSelection, round_: int, heading: Heading) -> bytes:
    """Each game has two lines of its own, so a player with two games comes twice. It needs a game."""
    games = selection.games
    first, last = min(game.day for game in games), max(game.day for game in games)
    losses, draws, wins = (Counter(halves for game in games for halves in game.halves)[key] for key in range(3))
    lines = [
        "00A ### Interclubs",
        "00B 1 rondes",
        f"00C Envoi des rondes {round_} à {round_}",
        f"00D Envoi par : {_latin1(heading.sender)}",
        f"00E Envoi par le club : {_latin1(heading.club)}",
        f"00F P={2 * len(games)} R=1 S={first:%d/%m/%y} E={last:%d/%m/%y} +{wins} ={draws} -{losses}",
        f"012 {_latin1(heading.event)}",
        f"022 {_latin1(heading.place)}",
        f"032 {_latin1(heading.federation)}",
        f"042 {first}",
        f"052 {last}",
        f"062 {2 * len(games)}",
        f"102 {_latin1(heading.officer)}",
        columns("132", [(layout.ROUND_DATE, f"{day_of(games):%y.%m.%d}")]),
        *(line for index, game in enumerate(games) for line in _national_lines(season, game, 2 * index + 1)),
    ]
    return "".join(f"{line}\r\n" for line in lines).encode("latin-1")


def _latin1(text: str) -> str:
    return transliterate(text, last="\xff")


def _national_lines(season: Season, game: PlayedGame, first: int) -> Iterator[str]:
    for colour, player_id in enumerate(game.players):
        player, halves = season.players[player_id], game.halves[colour]
        cells = [
            (layout.PLAYER["number"], first + colour),
            (NATIONAL_NAME, listed_name(player)),
            (layout.PLAYER["rating"], player.national_rating or 0),
            # A member number of more than five digits grows to the left, where nothing else stands.
            (layout.PLAYER["fide_id"], int(player_id)),
            (layout.PLAYER["points"], halves / 2),
            (layout.OPPONENT, first + 1 - colour),
            (layout.COLOUR, COLOURS[colour]),
            (layout.OUTCOME, OUTCOMES[halves]),
        ]
        yield columns("001", cells)


def fide_report(season: Season, selection: ReportSelection, heading: Heading, *, by_player: bool) -> bytes:
    """It needs a game. In a TRF a line belongs to one team, so `by_player` leaves the teams out."""
    table, days = cross_table(selection, by_team=not by_player), [game.day for game in selection.games]
    teams = sorted(table.teams, key=lambda name: (season.teams[name].series, season.teams[name].pairing_number))
    trf = Trf(
        name=heading.event,
        city=heading.place,
        federation=heading.federation,
        start=min(days),
        end=max(days),
        kind="Standard Team Round Robin",
        arbiter=heading.officer,
        deputies=_deputies(season, selection, heading),
        time_control=heading.time_control,
        round_dates=tuple(map(day_of, table.columns)),
        players=trf_players(season, table),
    )
    if by_player:
        return write_trf(trf)
    rosters = tuple(TrfTeam(_team_name(name), tuple(table.teams[name])) for name in teams)
    return write_trf(replace(trf, teams=rosters, others=tuple(_board_records(season, table, teams))))


def _deputies(season: Season, selection: ReportSelection, heading: Heading) -> tuple[str, ...]:
    """Those who are stated, and then whoever had charge of a match in the file, unless a stated one has that name."""
    matches = {(game.place.round, game.place.teams[0]) for game in selection.games}
    on_duty = {one.duty.arbiter for one in season.arrangements if one.duty and (one.round, one.home_team) in matches}
    stated = list(filter(None, map(str.strip, heading.deputies.split(";"))))
    named = [_words(name) for name in (heading.officer, *stated)]
    return (*stated, *(name for name in sorted(on_duty) if not any(_words(name) <= other for other in named)))


def _words(name: str) -> set[str]:
    return set(fold(name).replace(",", " ").split())


def _board_records(season: Season, table: CrossTable, teams: list[str]) -> Iterator[str]:
    """A TRF has one number of boards (352). A lineup with a gap, or out of its team's order, is spelled out (300)."""
    division = max(map(season.division_of, teams), key=lambda one: one.boards)
    boards = range(1, division.boards + 1)
    yield "352 " + "".join("W" if home_has_white(division, board) else "B" for board in boards)
    lineups: dict[tuple[int, str, str], dict[int, int]] = defaultdict(dict)
    for row in table.rows:
        for column, (game, colour, _opponent) in row.seats.items():
            side = game.place.sides[colour]
            lineups[column + 1, game.place.teams[side], game.place.teams[side.other]][game.place.board] = row.number
    numbers = {team: number for number, team in enumerate(teams, 1)}
    for (round_, team, other), seated in sorted(lineups.items()):
        order = [seated.get(board, 0) for board in boards]
        if order != [number for number in table.teams[team] if number in order]:
            yield f"300 {round_:3} {numbers[team]:3} {numbers[other]:3} " + " ".join(f"{n or '0000':>4}" for n in order)


def _team_name(name: str) -> str:
    """A long name is cut before its last word, the number that tells a club's teams apart."""
    text, width = transliterate(name), layout.TEAMS["013"][0]["name"].width
    stem, _space, number = text.rpartition(" ")
    return f"{stem[: width - len(number) - 1]} {number}" if len(text) > width and number.isdecimal() else text


def trf_players(season: Season, table: CrossTable) -> tuple[TrfPlayer, ...]:
    ranking = sorted(table.rows, key=lambda row: -row.halves)
    ranks, width = {row.number: rank for rank, row in enumerate(ranking, 1)}, len(table.columns)
    return tuple(_fide_player(season.players[row.player], row, ranks[row.number], width) for row in table.rows)


def _fide_player(player: Player, row: ReportRow, rank: int, width: int) -> TrfPlayer:
    return TrfPlayer(
        number=row.number,
        name=player.fide_name or listed_name(player),
        sex=sex_letter(player.sex),
        title=player.fide_title,
        rating=player.fide_rating,
        federation=player.nationality,
        fide_id=player.fide_id,
        born=f"{player.birth_date:%Y/%m/%d}" if player.birth_date else str(player.birth_year or ""),
        points=Decimal(row.halves) / 2,
        rank=rank,
        rounds=tuple(_pairing(row.seats[column]) if column in row.seats else UNPAIRED for column in range(width)),
    )


def _pairing(seat: ReportSeat) -> TrfPairing:
    game, colour, opponent = seat
    forfeit = TrfResult.FORFEIT_LOSS if game.absent[colour] else TrfResult.FORFEIT_WIN
    return TrfPairing(opponent, COLOURS[colour], forfeit if any(game.absent) else OUTCOMES[game.halves[colour]])
