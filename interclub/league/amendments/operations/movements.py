"""Taking back what closing a season's entries recorded in the season before."""

from dataclasses import replace

from interclub.core.write import Write
from interclub.league.closing.models import decisions_of
from interclub.league.closing.operations.decisions import record_all
from interclub.league.closing.queries import Closing
from interclub.league.entries.queries.allowances import previous_of
from interclub.rules.league.decision import Decision, DecisionKind, standing
from interclub.rules.league.ruling import ReasonCode
from interclub.seasons.models import SeasonRow, every_season


def take_back_movements(write: Write, season: SeasonRow) -> list[str]:
    """Reverses the withdrawals and step-downs that came from its entries, and gives their teams.

    The season may have had another name then, so only what names another season that is still there is left alone.
    """
    previous = previous_of(season)
    if previous is None:
        return []
    others = {one.name for one in every_season()} - {season.name}
    destinations = standing(decisions_of(previous), DecisionKind.WITHDRAW, DecisionKind.STEP_DOWN)
    made = [one for one in destinations if one.next_season not in ("", *others)]
    draft = Decision(0, DecisionKind.REVERSE, write.now, reason_code=ReasonCode.ENTRIES_CHANGE_MOVEMENTS)
    if made:
        record_all(write, Closing.load(previous, write.now), [replace(draft, reverses=one.number) for one in made])
    return [one.team for one in made if one.team]
