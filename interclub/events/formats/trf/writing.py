"""A TRF as bytes. The same records always give the same bytes."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from interclub.core.files.countries import nationality
from interclub.events.formats.trf import layout
from interclub.events.formats.trf.layout import Span, columns
from interclub.events.formats.trf.records import UNPAIRED, Trf, TrfPlayer, TrfTeam
from interclub.rules.common.text import transliterate


def write_trf(trf: Trf) -> bytes:
    """With CRLF, and in ASCII but for the other records, which stay as they are, in UTF-8."""
    lines = [*_headers(trf), *trf.others, *map(player_line, trf.players), *map(_team_line, trf.teams)]
    return "".join(f"{line}\r\n" for line in lines).encode()


def _headers(trf: Trf) -> list[str]:
    values = [(code, getattr(trf, name)) for code, name in layout.TEXTS.items()]
    values += [(code, f"{day:%Y/%m/%d}") for code, name in layout.DATES.items() if (day := getattr(trf, name))]
    counts = (len(trf.players), sum(bool(player.rating) for player in trf.players), len(trf.teams))
    values += [(code, str(count)) for code, count in zip(layout.COUNTS, counts, strict=True)]
    values += [("112", deputy) for deputy in trf.deputies]
    lines = [f"{code} {transliterate(value)}" for code, value in sorted(values, key=lambda pair: pair[0]) if value]
    days = [
        (layout.ROUND_DATE.moved(index * layout.ROUND_WIDTH), f"{day:%y/%m/%d}")
        for index, day in enumerate(trf.round_dates)
        if day
    ]
    return [*lines, columns("132", days)] if days else lines


def _cells(record: TrfPlayer | TrfTeam, spans: dict[str, Span]) -> Iterator[tuple[Span, object]]:
    for name, span in spans.items():
        value = getattr(record, name)
        if isinstance(value, Decimal) and value == (tenths := value.quantize(Decimal("0.1"))):
            value = tenths if len(str(tenths)) <= span.width else value
        yield span, value


def _federation(text: str) -> str:
    """A stored nationality may be a country's name, which would be cut to another country's code."""
    if len(text) in (0, layout.PLAYER["federation"].width):
        return text
    try:
        return nationality(text)
    except ValueError:
        return ""


def player_line(player: TrfPlayer) -> str:
    line = columns("001", _cells(replace(player, federation=_federation(player.federation)), layout.PLAYER))
    for index, pairing in enumerate(player.rounds):
        if pairing != UNPAIRED:
            opponent, colour, outcome = pairing
            line = line.ljust(layout.OPPONENT.first - 1 + index * layout.ROUND_WIDTH)
            line += f"{opponent or '0000':>4} {colour} {outcome}"
    return line


def _team_line(team: TrfTeam) -> str:
    code = "013" if team.number is None else "310"
    spans, first = layout.TEAMS[code]
    members = [(first.moved(index * layout.MEMBER_WIDTH), number) for index, number in enumerate(team.players)]
    return columns(code, [*_cells(team, spans), *members])
