"""Absences (art. 35), and results that come late (art. 36)."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar

from interclub.errors import translatable
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.forfeits import Attendance, may_stay_home, notice_time, players_needed, tariff
from interclub.rules.league.match import Match, StepKind
from interclub.rules.league.offences.base import Evidence, FineKind, Offence, Phrase, Wording, family, register
from interclub.rules.league.rulebook import Division
from interclub.rules.league.rulebook_sections import Limit, Results
from interclub.rules.league.season import Season

#: The board (None for the whole team), the evidence and the fine.
PricedAbsence = tuple[int | None, Evidence, int]


class Forfeit(Offence, ABC):
    excusable = True

    @abstractmethod
    def breaches(self, season: Season, match: Match, side: Side, present: Attendance) -> Iterator[PricedAbsence]: ...

    def wording(self, facts: Evidence) -> Wording:
        if facts["notice_at"] is None:
            notice = translatable("not announced")
        elif facts["announced"]:
            notice = translatable("announced on %(moment)s")
        else:
            notice = translatable("announced too late, on %(moment)s")
        return super().wording(facts | {"notice": Phrase(notice, {"moment": _moment(facts["notice_at"])})})


@register
class BoardForfeit(Forfeit):
    """A team forfeit replaces the board forfeits of both sides."""

    code = Code.BOARD_FORFEIT
    title = translatable("Board forfeit")
    sentence = translatable("absent, %(notice)s")
    fine_kind = FineKind.BOARD_FORFEIT
    routine = True

    def breaches(self, season: Season, match: Match, side: Side, present: Attendance) -> Iterator[PricedAbsence]:
        for number in () if any(present.team_forfeit) else _absent(present, side):
            yield _priced(season, match, side, number)


@register
class TeamForfeit(Forfeit):
    code = Code.TEAM_FORFEIT
    title = translatable("Team forfeit")
    sentence = translatable("Too few players (%(present)s present, %(needed)s needed), %(notice)s")
    fine_kind = FineKind.TEAM_FORFEIT

    def breaches(self, season: Season, match: Match, side: Side, present: Attendance) -> Iterator[PricedAbsence]:
        if present.team_forfeit[side]:
            missing = sum(not may_stay_home(season, match, side, number) for number in _absent(present, side))
            needed = players_needed(season, match.teams[side])
            yield _priced(season, match, side, None, present=len(present.boards) - missing, needed=needed)


def _absent(present: Attendance, side: Side) -> list[int]:
    return [number for number, board in enumerate(present.boards, 1) if board.result and board.result.absent[side]]


def _priced(season: Season, match: Match, side: Side, board: int | None, **counts: int) -> PricedAbsence:
    notice_at = notice_time(match, side, board)
    price = tariff(season, match, board, notice_at)
    evidence = {
        "announced": price.announced,
        "notice_at": notice_at and notice_at.isoformat(),
        "deadline": price.deadline.at.isoformat(),
    }
    return board, evidence | counts, price.fine


class LateStep(Offence, ABC):
    """A step that `side` did not take within its limit. `deadlines.Deadlines` applies extensions and the time."""

    fine_kind = FineKind.LATE
    routine = excusable = True
    side: ClassVar[Side] = Side.HOME
    #: Any of these takes the step.
    done_by: ClassVar[tuple[StepKind, ...]]
    #: The opponent's step without which this one is not due.
    answers: ClassVar[StepKind | None] = None

    @abstractmethod
    def limit(self, results: Results, division: Division) -> Limit | None:
        """None if the division has no such step."""

    def wording(self, facts: Evidence) -> Wording:
        done_at = _moment(facts["done_at"])
        values = {"step": Phrase(self.title, {}), "deadline": _moment(facts["deadline"]), "moment": done_at}
        if done_at is None:
            return Phrase(translatable("%(step)s: due %(deadline)s, and still missing"), values)
        if done_at == values["deadline"]:
            return Phrase(translatable("%(step)s: sent %(deadline)s, but due before that"), values)
        return Phrase(translatable("%(step)s: due %(deadline)s, sent %(moment)s"), values)


@register
class LateScore(LateStep):
    code = Code.LATE_SCORE
    title = translatable("Late team score")
    done_by = (StepKind.SCORE, StepKind.ENTERED)

    def limit(self, results: Results, division: Division) -> Limit | None:
        return division.team_score


@register
class LateResult(LateStep):
    code = Code.LATE_RESULT
    title = translatable("Late result")
    done_by = (StepKind.ENTERED,)

    def limit(self, results: Results, division: Division) -> Limit | None:
        return results.boards


@register
class LateSignature(LateStep):
    code = Code.LATE_SIGNATURE
    title = translatable("Late signature")
    side = Side.AWAY
    done_by = (StepKind.SIGNED, StepKind.CORRECTED)
    answers = StepKind.ENTERED

    def limit(self, results: Results, division: Division) -> Limit | None:
        return results.signature


@register
class LateConfirmation(LateStep):
    code = Code.LATE_CONFIRMATION
    title = translatable("Late confirmation")
    done_by = (StepKind.CONFIRMED,)
    answers = StepKind.CORRECTED

    def limit(self, results: Results, division: Division) -> Limit | None:
        return results.confirmation


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


FORFEITS = family(Forfeit)  # type: ignore[type-abstract]
LATE_STEPS = family(LateStep)  # type: ignore[type-abstract]
