"""Whose turn it is on a card, and what a side's signature counts as (art. 36.a)."""

from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.match import SIGNING_STEPS, Match, StepKind


def awaited(match: Match, side: Side) -> Code | None:
    """The step that this side still owes, by the code of its deadline. The RTN's correction asks for no new one."""
    card = match.card
    if card is None or not card.is_complete:
        return Code.LATE_RESULT if side is Side.HOME else None
    imported = not match.timed and not match.steps
    unconfirmed = side is Side.HOME and match.first(StepKind.CORRECTED) and not match.first(StepKind.CONFIRMED)
    excused = card.by is None and match.first(*SIGNING_STEPS[side]) and not unconfirmed
    if imported or excused or match.signature(side):
        return None
    if side is Side.AWAY:
        return Code.LATE_SIGNATURE
    return Code.LATE_CONFIRMATION if match.first(StepKind.ENTERED) else Code.LATE_RESULT


def signing_steps(match: Match, side: Side, *, edited: bool) -> list[StepKind]:
    """What it counts as when this side puts its name to a complete card, as it stands or after an edit."""
    if not edited and match.signature(side):
        return []
    if side is Side.AWAY:
        return [StepKind.CORRECTED if edited else StepKind.SIGNED]
    if not match.first(StepKind.CORRECTED):
        return [StepKind.ENTERED]
    return [StepKind.CONFIRMED] if match.first(StepKind.ENTERED) else [StepKind.ENTERED, StepKind.CONFIRMED]
