"""What upheld findings make due (art. 35 and 36.c)."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding
from interclub.rules.league.forfeits import Attendance
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.offences import LATE, OFFENCES
from interclub.rules.league.offences.base import Effect, FineKind
from interclub.rules.league.rulebook import Division, Rulebook
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.season import Season


class Due(NamedTuple):
    round: int
    team: TeamName
    board: int | None
    kind: FineKind
    #: In cents; negative for what the team receives.
    amount: int
    #: What makes it due: for compensation, the opponent's finding.
    cause: Finding | Ruling

    def article(self, rulebook: Rulebook) -> str:
        if isinstance(self.cause, Finding):
            return rulebook.article(self.cause.code)
        wrong_data = self.kind is FineKind.WRONG_DATA
        return rulebook.results.wrong_data_article if wrong_data else rulebook.review.sanctions_article


def imposed(rulings: Iterable[Ruling]) -> list[Due]:
    """The fines that rest on a ruling alone."""
    kinds = {RulingKind.FINE: FineKind.SANCTION, RulingKind.WRONG_DATA: FineKind.WRONG_DATA}
    return [
        Due(ruling.round, ruling.team, None, kinds[ruling.kind], ruling.amount, ruling)
        for ruling in rulings
        if ruling.kind in kinds and ruling.team and ruling.amount
    ]


def still_imposed(season: Season, rulings: Iterable[Ruling]) -> list[Due]:
    """As `imposed`, without those that were settled before the season moved here."""
    return imposed(one for one in rulings if one.team and not season.is_settled(one.team, one.round, one.at))


def dues(division: Division, match: Match, present: Attendance | None, findings: Sequence[Finding]) -> list[Due]:
    upheld = [finding for finding in findings if finding.upheld]
    fines = [due for side in SIDES for due in team_fines([f for f in upheld if f.team == match.teams[side]])]
    by_ruling = any(f.effect is Effect.MATCH_FORFEITED and f.code is not Code.TEAM_FORFEIT for f in upheld)
    if present and not by_ruling:
        fines += list(_compensation(division, match, present, fines))
    return [due for due in fines if due.amount]


def team_fines(findings: Sequence[Finding]) -> list[Due]:
    """For one team in one match: one fine per board, or one for the team instead; and one for lateness."""
    chosen: dict[tuple[int | None, bool], Due] = {}
    forfeits = any(finding.effect is Effect.MATCH_FORFEITED for finding in findings)
    for finding in sorted(findings, key=_precedence):
        board = None if finding.effect is Effect.MATCH_FORFEITED else finding.board
        if not (forfeits and board):
            due = Due(finding.round, finding.team, finding.board, _kind(finding), finding.fine, finding)
            chosen.setdefault((board, finding.code in LATE), due)
    return list(chosen.values())


def _kind(finding: Finding) -> FineKind:
    if offence := OFFENCES.get(finding.code):
        return offence.fine_kind
    return FineKind.TEAM_FORFEIT if finding.effect is Effect.MATCH_FORFEITED else FineKind.IRREGULAR_BOARD


def _precedence(finding: Finding) -> tuple[bool, float, int, int, str]:
    """A shared fine is a forfeit's, else the heaviest rule's, else the last ruled on, which may be amended."""
    forfeit = finding.code is Code.BOARD_FORFEIT or finding.effect is Effect.MATCH_FORFEITED
    tariff = finding.penalty.tariff
    return (
        not forfeit,
        -tariff if isinstance(tariff, int) else -inf,
        -(finding.ruling or 0),
        -finding.fine,
        finding.code,
    )


def _compensation(division: Division, match: Match, present: Attendance, fines: Sequence[Due]) -> Iterator[Due]:
    """Art. 35.b: a visitor who came for nothing gets a share of the fine, rounded down."""
    for due in fines:
        unannounced = isinstance(due.cause, Finding) and due.cause.evidence.get("announced") is False
        if not unannounced or due.team != match.teams[Side.HOME]:
            continue
        both = present.boards[due.board - 1].result is Result.BOTH_ABSENT if due.board else all(present.team_forfeit)
        if not both:
            share = int(due.amount * division.forfeits.compensation)
            yield due._replace(team=match.teams[Side.AWAY], kind=FineKind.COMPENSATION, amount=-share)
