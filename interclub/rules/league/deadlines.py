"""Who must do what by when, once a match is played, and what a signature on its card counts as (art. 36)."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding
from interclub.rules.league.match import SIGNING_STEPS, Match, StepKind
from interclub.rules.league.offences import LATE_STEPS
from interclub.rules.league.review import Review
from interclub.rules.league.rulebook_sections import Limit
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import Season

_STEPS = {step.code: step for step in LATE_STEPS}


class Duty(NamedTuple):
    #: The finding if it is missed.
    code: Code
    side: Side
    deadline: Deadline
    done_at: datetime | None

    def is_late(self, now: datetime) -> bool:
        return not self.deadline.met_by(self.done_at or now)


class Deadlines:
    def __init__(self, season: Season, review: Review) -> None:
        self._season = season
        self._review = review
        self._extended = any(ruling.kind is RulingKind.EXTEND for ruling in review.rulings)
        self._usual: dict[tuple[Code, datetime, int], Deadline | None] = {}

    def of(self, match: Match, code: Code) -> Deadline | None:
        """Counted from the day of play, unless the RTN has extended it. None if the division has no such step."""
        key = (code, match.starts_at, self._season.teams[match.teams[Side.HOME]].division)
        if key not in self._usual:
            limit, day = self._limit(match, code), self._season.rulebook.day_of(match.starts_at)
            self._usual[key] = self._season.rulebook.deadline(limit, day) if limit else None
        usual = self._usual[key]
        if usual and self._extended:
            for ruling in self._review.on_match(match, RulingKind.EXTEND):
                if ruling.code in (None, code) and ruling.until and ruling.until >= usual.at:
                    return Deadline(ruling.until, inclusive=True)
        return usual

    def _limit(self, match: Match, code: Code) -> Limit | None:
        division = self._season.division_of(match.teams[Side.HOME])
        results = division.results
        limit = _STEPS[code].limit(results, division)
        return results.last_hour or limit if limit and results.fined_from == "last-hour" else limit

    def duties(self, match: Match) -> Iterator[Duty]:
        """Nobody is held to answer what only came after the visitor's deadline."""
        visitors = self.of(match, Code.LATE_SIGNATURE)
        # While the RTN has taken a result off the card, there is nothing to sign.
        unsignable = bool(match.card and match.card.by is None and not match.card.is_complete)
        for step in LATE_STEPS:
            if step.answers and not (visitors and (asked := match.first(step.answers)) and visitors.met_by(asked)):
                continue
            done_at = match.first(*step.done_by)
            if not (step.answers and unsignable and done_at is None) and (deadline := self.of(match, step.code)):
                yield Duty(step.code, step.side, deadline, done_at)

    def finding(self, match: Match, duty: Duty) -> Finding:
        evidence = {"deadline": duty.deadline.at.isoformat(), "done_at": duty.done_at and duty.done_at.isoformat()}
        fine = self._season.division_of(match.teams[Side.HOME]).results.late_fine
        return Finding(duty.code, match.round, match.teams[duty.side], evidence=evidence, fine=fine)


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
