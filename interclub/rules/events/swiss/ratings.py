"""Each player's expected score and performance, from the games played against rated opponents."""

from dataclasses import replace
from fractions import Fraction

from interclub.errors import translatable
from interclub.rules.common import elo
from interclub.rules.events.event import Event
from interclub.rules.events.swiss.history import pairing_order, sheet_of
from interclub.rules.events.swiss.sheet import SwissCard, SwissSheet
from interclub.rules.events.table import StandingsColumn, StandingsTable

EXPECTED = StandingsColumn(
    "expected", translatable("Exp."), translatable("Expected score against rated opponents"), aside=True
)
PERFORMANCE = StandingsColumn(
    "performance", translatable("Perf."), translatable("Performance against rated opponents"), aside=True
)


def with_ratings(event: Event, table: StandingsTable) -> StandingsTable:
    sheet = sheet_of(event, len(event.rounds))
    cards = dict(zip(pairing_order(event), sheet.cards.values(), strict=True))
    cap = event.preset.swiss.rating_cap
    lines = (replace(line, values=(*line.values, *_figures(sheet, cards[line.entrant], cap))) for line in table.lines)
    return replace(table, columns=(*table.columns, EXPECTED, PERFORMANCE), lines=tuple(lines))


def _figures(sheet: SwissSheet, card: SwissCard, cap: int) -> tuple[Fraction | None, Fraction | None]:
    games = [entry for entry in card.entries if entry.is_played and sheet.cards[entry.opponent].rating]
    opponents = [sheet.cards[entry.opponent].rating for entry in games]
    performance = elo.performance(opponents, sum(entry.halves for entry in games))
    if performance is None:
        return None, None
    expected = sum(elo.expected_score(max(-cap, min(cap, card.rating - rating))) for rating in opponents)
    return Fraction(expected, 100) if card.rating else None, Fraction(performance)
