"""Who pays what, who stays for free, and whether there is an escort (art. 68 to 70)."""

from collections import Counter
from dataclasses import dataclass

from interclub.rules.selections.call import CandidateKey
from interclub.rules.selections.proposal import CallProposal, CallVerdict
from interclub.rules.selections.settings import CostRow


@dataclass(frozen=True, slots=True)
class CostShare:
    """In cents."""

    player: int
    federation: int
    has_lodging: bool


def has_escort(proposal: CallProposal) -> bool:
    least = proposal.call.preset.escort_from
    return least is not None and len(proposal.selected) >= least


def lodgers(proposal: CallProposal) -> list[CandidateKey]:
    """In each age category: qualifiers by place, others who played those events, then the rest; both by rating."""
    call = proposal.call
    played = {one.candidate for events in call.results.values() for event in events for one in event.finishers}

    def order(one: CallVerdict) -> tuple[bool, int, bool, int]:
        covered = any(_is_covered(row, one) for row in call.preset.costs)
        return not covered, one.rank if covered else 0, one.candidate.key not in played, -one.candidate.higher_rating

    given: Counter[int | None] = Counter()
    chosen = []
    for one in sorted(proposal.selected, key=order):
        category = min((limit for limit in call.preset.ages if (one.candidate.age or 0) < limit), default=None)
        if given[category] < call.budget.lodgings:
            given[category] += 1
            chosen.append(one.candidate.key)
    return chosen


def shares(proposal: CallProposal) -> dict[CandidateKey, CostShare]:
    """Where the budget falls short, it covers the same part of everybody's costs."""
    budget, rows = proposal.call.budget, proposal.call.preset.costs
    amounts, free = dict(budget.amounts), set(lodgers(proposal))

    def total(one: CallVerdict, *, covered_only: bool = False) -> int:
        due = (row for row in rows if not (row.lodging and one.candidate.key in free))
        return sum(amounts.get(row.key, 0) for row in due if not covered_only or _is_covered(row, one))

    wanted = sum(total(one, covered_only=True) for one in proposal.selected)
    granted = wanted if budget.limit is None else min(wanted, budget.limit)
    found = {}
    for one in proposal.selected:
        part = total(one, covered_only=True) * granted // wanted if wanted else 0
        found[one.candidate.key] = CostShare(total(one) - part, part, one.candidate.key in free)
    return found


def _is_covered(row: CostRow, one: CallVerdict) -> bool:
    return one.criterion is not None and one.criterion.key in row.covered_for
