"""Chances as people read them, and the columns that show them."""

from typing import NamedTuple

from babel.numbers import format_percent

from interclub.core.language import _, locale
from interclub.rules.league.stakes.situation import StakesQuestion
from interclub.seasons.models import SeriesRow

LEAST = 0.01


def chance_text(chance: float) -> str:
    """Never 0% or 100%, which would read as a proof."""
    sign = "<" if chance < LEAST else ">" if chance > 1 - LEAST else ""
    return sign + format_percent(min(max(chance, LEAST), 1 - LEAST), locale=locale())


class StakesColumn(NamedTuple):
    question: StakesQuestion
    heading: str
    #: The style of a proven yes.
    tone: str


def columns(series: SeriesRow) -> list[StakesColumn]:
    """Where one team goes up, first place is the promotion place, and one column says both."""
    rules, shown = series.rules, []
    if rules.promoted != 1:
        shown.append(StakesColumn(StakesQuestion.TITLE, _("First place") if rules.promoted else _("Title"), "good"))
    if rules.promoted:
        heading = _("First place (promotion)") if rules.promoted == 1 else _("Promotion place")
        shown.append(StakesColumn(StakesQuestion.PROMOTION, heading, "good"))
    if rules.extra_promoted:
        shown.append(StakesColumn(StakesQuestion.MAY_GO_UP, _("Place that may go up, or higher"), "good"))
    if rules.extra_relegated:
        shown.append(StakesColumn(StakesQuestion.MAY_GO_DOWN, _("Place that may go down, or lower"), "bad"))
    if rules.relegated:
        shown.append(StakesColumn(StakesQuestion.RELEGATION, _("Relegation place"), "bad"))
    return shown
