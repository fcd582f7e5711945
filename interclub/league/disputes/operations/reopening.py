"""Reopening a case whose outcome was recorded, or which was withdrawn, by mistake."""

from interclub.cases.operations import steps
from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.disputes.operations.filing import tell
from interclub.league.disputes.queries import DisputeGround
from interclub.league.effects import confirming
from interclub.league.models.disputes import DisputeRow, appeals_against, dispute_by_id
from interclub.league.rulings.operations.rulings import require_rtn, reverse_within
from interclub.league.rulings.queries.rulings import reversal_of
from interclub.rules.league.dispute import DisputeKind, DisputeOutcome


def reopen(actor: Actor, dispute_id: int, reason: str, seen: str | None = None) -> None:
    """The rulings that its outcome made are reversed. `seen` is the fingerprint of the `Effects`, if there are any."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        row, reason = dispute_by_id(dispute_id), prose(reason, _("Give a reason."))
        season, before = row.season, {"outcome": row.outcome}
        standing = [number for number in reversed(row.applied) if not reversal_of(season, number)]
        steps.reopen(row, _taken_over_by(row))
        row.appeals_closed_at, row.applied = None, ()
        if standing:
            require_rtn(actor, season)
            with confirming(write, season, seen):
                for number in standing:
                    reverse_within(write, season, number, reason)
                reassess(write, season)
        write.audit(row.subject, "dispute-reopening-explained", after={"reason": reason}, personal=True)
        tell(write, row, "dispute-reopened", before)


def _taken_over_by(row: DisputeRow) -> int | None:
    withdrawn = DisputeOutcome.WITHDRAWN
    rivals = [one for one in appeals_against(row.season_id, dispute=row.number) if one.outcome is not withdrawn]
    if (row.kind, row.outcome) == (DisputeKind.COMMISSION, withdrawn):
        rivals += DisputeGround.of(row).standing()
    return rivals[0].number if rivals else None
