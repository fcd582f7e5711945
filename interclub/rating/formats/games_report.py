"""The league's games as a TRF for any rating body: a line for each player, and a round for each day of play."""

from dataclasses import replace

from interclub.events.formats.trf import Trf, TrfPlayer, layout, write_trf
from interclub.events.formats.trf.layout import columns
from interclub.rating.formats.rating_reports import Heading, trf_players
from interclub.rules.common.text import listed_name
from interclub.rules.league.reporting import ReportSelection, day_of, table_by_day
from interclub.rules.league.season import Player, Season


def games_report(season: Season, selection: ReportSelection, heading: Heading) -> bytes:
    """It needs a game. A 001 line has room for FIDE's id only, so the league's own is in a national record."""
    table, federation = table_by_day(selection), heading.federation.upper()
    people = [season.players[row.player] for row in table.rows]
    lines = [
        replace(line, name=listed_name(player), rating=player.national_rating or player.fide_rating)
        for line, player in zip(trf_players(season, table), people, strict=True)
    ]
    days = tuple(map(day_of, table.columns))
    trf = Trf(
        name=heading.event,
        city=heading.place,
        federation=federation,
        start=days[0],
        end=days[-1],
        arbiter=heading.officer,
        time_control=heading.time_control,
        round_dates=days,
        players=tuple(lines),
        others=(f"172 {federation} NIDOF",),
    )
    national = (_national_line(season, federation, *pair) for pair in zip(lines, people, strict=True))
    return write_trf(trf) + "".join(f"{line}\r\n" for line in national).encode()


def _national_line(season: Season, federation: str, line: TrfPlayer, player: Player) -> str:
    """An id of more than eleven signs runs on, where nothing else stands."""
    values = {"number": line.number, "sex": line.sex, "name": line.name, "rating": player.national_rating}
    start = columns(federation, ((layout.PLAYER[name], value) for name, value in values.items()))
    span = layout.PLAYER["fide_id"]
    return start.ljust(span.first - 1) + player.id.rjust(span.width) if season.rulebook.is_member(player.id) else start
