"""The players' lapses and suspensions: one of each in players.csv, and any others in bars.csv."""

from dataclasses import replace
from datetime import date, timedelta

from interclub.core.files import cells
from interclub.core.files.ids import club_id
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.layout import PLAYER, FolderTable, needed, optional
from interclub.league.season_folder.formats.source import FolderSource, Register
from interclub.rules.common.bars import EVERYWHERE, Authority, Bar, BarKind, in_order
from interclub.rules.league.match import PlayerId
from interclub.rules.league.season import Player

BARS = FolderTable(
    "bars",
    (PLAYER, needed("kind", cells.choice(BarKind)), optional("first_day", cells.day), optional("last_day", cells.day)),
    (
        optional("authority", cells.choice(Authority), Authority.UNKNOWN),
        optional("scope", str, EVERYWHERE),
        optional("club_id", club_id),
    ),
    renamed={"player_id": None},
)
_DAY = timedelta(days=1)


def bars_in(row: Row) -> tuple[Bar, ...]:
    """Those that a row of players.csv gives."""
    until, first, last = row["affiliated_until"], row["suspended_from"], row["suspended_until"]
    if first and last and last < first:
        row.refuse("suspended_until", "is before suspended_from")
    lapses = [Bar(BarKind.LAPSE, until + _DAY)] if until else []
    return in_order([*lapses, Bar(BarKind.SUSPENSION, first, last)] if first or last else lapses)


def read_bars(source: FolderSource, players: Register[PlayerId, Player]) -> None:
    """Adds those of bars.csv to the players."""
    for row in source.rows(BARS):
        player, bar = players.find(row, "player_id"), Bar(**BARS.fields_of(row))
        if bar.first_day and bar.last_day and bar.last_day < bar.first_day:
            row.refuse("last_day", "is before first_day")
        if row.sound and not (bar.first_day or bar.last_day):
            row.refuse("first_day", "is needed if there is no last_day")
        if player and row.sound:
            players.records[player.id] = replace(player, bars=in_order([*player.bars, bar]))


def split_bars(player: Player) -> tuple[dict[str, date | None], list[Bar]]:
    """The cells for players.csv, and the bars that they cannot hold."""
    rest, days = list(player.bars), dict[str, date | None]()
    for bar in player.bars:
        if bar == Bar(BarKind.SUSPENSION, bar.first_day, bar.last_day) and "suspended_from" not in days:
            days |= {"suspended_from": bar.first_day, "suspended_until": bar.last_day}
            rest.remove(bar)
        elif bar == Bar(BarKind.LAPSE, bar.first_day) and bar.first_day and "affiliated_until" not in days:
            days["affiliated_until"] = bar.first_day - _DAY
            rest.remove(bar)
    return days, rest
