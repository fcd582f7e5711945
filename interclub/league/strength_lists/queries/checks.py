"""Whether a list may be filed, and what filing it costs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.labels.findings import problem_text
from interclub.league.models.lists import DraftLine
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.league.strength_lists.queries.editing import entries_of, wanted_order
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding, FindingKey
from interclub.rules.league.lists import ListProblem
from interclub.rules.league.season import ListEntry, Loan
from interclub.seasons.models import SeasonRow

Findings = dict[FindingKey, Finding]


@dataclass(frozen=True)
class ListEffect:
    """What whoever changes a list confirms."""

    loan: Loan | None = None
    #: In cents, for a first list that comes after the last day.
    late_fine: int = 0
    #: Those that go and those that come. None before play has begun.
    findings: tuple[Findings, Findings] | None = None
    #: Of a correction: the list before and after.
    lists: tuple[Sequence[ListEntry], Sequence[ListEntry]] | None = field(default=None, compare=False)


class InvalidListError(UserError):
    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def effect_of_filing(club_list: ClubList, now: datetime) -> ListEffect:
    """What the editor can say before it knows the list."""
    is_fined = club_list.filed is None and club_list.club.list_filed_at is None and club_list.is_late(now)
    return ListEffect(late_fine=club_list.row.rulebook.lists.late_fine if is_fined else 0)


def check_list(club_list: ClubList, lines: Sequence[DraftLine], *, latest: bool = False) -> None:
    """Raises what filing these lines would."""
    require_legal(club_list, obstacles(club_list, described(club_list, lines, latest=latest)))


def obstacles(club_list: ClubList, entries: Sequence[ListEntry]) -> list[ListProblem]:
    """The problems that stop a filing. A club with too few players for its teams can still file those that it has."""
    problems, best = club_list.problems(entries), club_list.titulars(entries)
    return [problem for problem in problems if problem.code is not Code.LIST_TITULARS or best != tuple(entries)]


def require_legal(club_list: ClubList, problems: Sequence[ListProblem]) -> None:
    if problems:
        raise InvalidListError([problem_text(problem, club_list.names) for problem in problems])


def described(club_list: ClubList, lines: Sequence[DraftLine], *, latest: bool) -> tuple[ListEntry, ...]:
    entries = entries_of(club_list, lines, latest=latest)
    if not entries:
        raise UserError(_("The list has no players."))
    if wanted_order(club_list, lines, entries) != list(entries):
        raise UserError(_("The ratings do not give the wanted places yet. Fit the ratings, or clear the places."))
    return entries


def loan_refusal(actor: Actor, season: SeasonRow, loan: Loan, now: datetime) -> str | None:
    """Why the player cannot move: agreeing to a loan, or undoing an agreed one, changes each list that is filed."""
    giver, taker = (loan.borrower_id, loan.lender_id) if loan.agreed else (loan.lender_id, loan.borrower_id)
    for club_list in (ClubList(season, giver), ClubList(season, taker)):
        listed = any(entry.player_id == loan.player_id for entry in club_list.filed or ())
        changes = listed or (club_list.club_id == taker and club_list.filed is not None)
        if changes and (refusal := club_list.refusal(actor, now)):
            return refusal
    return None
