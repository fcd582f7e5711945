"""Recording how a dispute ended, and applying that in the same transaction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from interclub.cases.operations import steps
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _, figures
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import require_board
from interclub.league.assessment import reassess
from interclub.league.disputes.operations.filing import tell
from interclub.league.disputes.queries import DisputeGround
from interclub.league.disputes.queries.cases import fine_at_stake, may_set_result, ruled_on
from interclub.league.effects import Baseline
from interclub.league.models.disputes import DisputeRow, dispute_by_id
from interclub.league.rulings.operations import rulings
from interclub.league.rulings.queries.rulings import reversal_of
from interclub.rules.common.results import Result
from interclub.rules.league.dispute import Deposit, DisputeKind, DisputeOutcome
from interclub.rules.league.finding import Status
from interclub.rules.league.ruling import Ruling, RulingKind


@dataclass(frozen=True)
class Remedy:
    """What an allowed dispute gets, where that does not follow by itself."""

    board: int | None = None
    result: Result | None = None
    #: In cents: the sanction stands, with this lower fine.
    fine: int | None = None


NO_REMEDY = Remedy()


def decide(
    actor: Actor,
    dispute_id: int,
    outcome: DisputeOutcome,
    reason: str,
    remedy: Remedy = NO_REMEDY,
    seen: str | None = None,
) -> bool:
    """The RTN's own decision, or the commission's as the RTN records it. Tells whether it had any effect.

    Allowing cannot be undone, so its `Effects` are confirmed first, also if there are none.
    """
    with writing(actor) as write:
        actor.require(Role.RTN)
        row = dispute_by_id(dispute_id)
        if (decision := steps.new_decision(row, outcome, reason)) is None:
            return False
        (outcome, reason), changed = decision, False
        if outcome is DisputeOutcome.ALLOWED:
            baseline = Baseline(write, row.season)
            row.applied = _apply(write, row, reason, remedy)
            effects = baseline.effects()
            require_confirmed(seen, effects)
            changed = not effects.is_empty
        elif remedy != NO_REMEDY:
            raise UserError(_("A rejection changes nothing. Leave the result and the fine empty."))
        steps.end(write, row, outcome, reason)
        tell(write, row, "dispute-decided", after={"outcome": outcome})
        return changed


def record_deposit(actor: Actor, dispute_id: int, deposit: Deposit) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        row = dispute_by_id(dispute_id)
        if row.deposit is None:
            raise UserError(_("Only an appeal to the disputes commission has a deposit."))
        if (row.deposit, deposit) == (Deposit.DUE, Deposit.REFUNDED):
            raise UserError(_("A deposit that was not received cannot be refunded."))
        if row.deposit is not deposit:
            before, row.deposit = row.deposit, deposit
            tell(write, row, "dispute-deposit", {"deposit": before}, {"deposit": deposit})


def _apply(write: Write, row: DisputeRow, reason: str, remedy: Remedy) -> tuple[int, ...]:
    """Gives the numbers of the rulings that it made."""
    if row.awaits_signature(write.now):
        raise UserError(_("The opponent is heard first: wait for its countersignature, or for the end of its time."))
    ground, season = DisputeGround.of(row), row.season
    contested = [row.ruling] if row.ruling else ground.against.applied if ground.against else ()
    to_reverse = [number for number in contested if not reversal_of(season, number)]
    drafts = [
        *_result(write, ground, remedy),
        *_replacements(ground, remedy.fine),
        *_on_fine(write, ground, remedy.fine),
    ]
    if not to_reverse and not drafts:
        return ()
    if season.closed_at:
        raise UserError(_("Season %(name)s is closed. Reopen it first, then record this outcome.", name=season.name))
    made = [rulings.reverse_within(write, season, number, reason) for number in to_reverse]
    made += [rulings.append(write, season, replace(draft, reason=reason)) for draft in drafts]
    reassess(write, season)
    return tuple(ruling.number for ruling in made)


def _result(write: Write, ground: DisputeGround, remedy: Remedy) -> Iterator[Ruling]:
    if remedy.board is None and remedy.result is None:
        return
    match = ground.match
    if match is None or not may_set_result(ground):
        raise UserError(_("This outcome cannot set a board's result."))
    if remedy.board is None or remedy.result is None:
        raise UserError(_("To set a result, choose both the board and the result."))
    require_board(match, remedy.board)
    if match.bye or write.now < match.starts_at:
        raise UserError(_("This match has not been played, so it has no result to set."))
    if ground.kind is DisputeKind.RESERVE:
        rulings.require_in_time(write, ground.season, RulingKind.RESULT)
    # The ruling upholds its team's findings on that board, so it must not name the club that was proved right.
    other = next(team for team in match.teams if team is not ground.team)
    yield Ruling(0, RulingKind.RESULT, write.now, match.round, other.name, board=remedy.board, result=remedy.result)


def _replacements(ground: DisputeGround, fine: int | None) -> Iterator[Ruling]:
    """A bare reversal would put the findings back in the queue, or let time uphold or lapse them."""
    if fine is not None:
        _require_lower(ground, fine)
    if ground.ruling is None:
        return
    ruling = ground.ruling.record
    if fine and ruling.kind is not RulingKind.UPHOLD:
        yield replace(ruling, amount=fine)
    by_the_opponent = ground.team is not ground.ruling.team
    too_lenient = by_the_opponent and ruling.kind is RulingKind.UPHOLD
    stands = fine is not None or ruling.kind is RulingKind.DISMISS or too_lenient
    kind, status = (RulingKind.UPHOLD, Status.UPHELD) if stands else (RulingKind.DISMISS, Status.DISMISSED)
    for found in ruled_on(ground.ruling):
        if too_lenient and found.ruling != ruling.number:
            continue
        if fine is not None or too_lenient or found.status is not status:
            draft = Ruling(0, kind, ruling.at, found.round, found.team, board=found.board, code=found.code)
            yield replace(draft, seen=found.fingerprint, amount=fine)


def _on_fine(write: Write, ground: DisputeGround, fine: int | None) -> Iterator[Ruling]:
    kind = RulingKind.DISMISS if fine is None else RulingKind.UPHOLD
    for found in (row.record for row in ground.fined()):
        draft = Ruling(0, kind, write.now, found.round, found.team, board=found.board, code=found.code)
        yield replace(draft, seen=found.fingerprint, amount=fine)


def _require_lower(ground: DisputeGround, fine: int) -> None:
    if not (at_stake := fine_at_stake(ground)):
        raise UserError(_("There is no fine here to lower."))
    if not 0 <= fine < at_stake:
        raise UserError(_("The lower fine must be less than %(fine)s.", fine=figures.euros(at_stake)))
