"""Setting an event's prizes. They change no result, so a mistake is put right without reopening the event."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import pairwise

from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import line
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.models import load_event
from interclub.events.prizes.models import EventPrizeRow, PrizeTermsRow
from interclub.events.prizes.queries import PrizePlan, PrizeTerms, prize_plan
from interclub.events.queries.access import own_event
from interclub.events.queries.entrants import entrant_in
from interclub.rules.events.event import EntrantId
from interclub.rules.events.prizes import EventPrize

MAX_PRIZE_PLACES = 40
#: Cash, goods, and what the goods are worth.
Offer = tuple[int, str, int]


@contextmanager
def _changing(actor: Actor, event_id: int) -> Iterator[tuple[Write, PrizePlan]]:
    with writing(actor) as write:
        row = own_event(actor, event_id)
        yield write, prize_plan(row, load_event(row))


def set_prizes(
    actor: Actor,
    event_id: int,
    ranking: str,
    offers: Sequence[Offer],
    *,
    also: Collection[str] = (),
    seen: str | None = None,
) -> None:
    """Replaces the prizes of the ranking, and of those in `also`. `seen` is the fingerprint of all prizes."""
    prizes = _checked(ranking, offers)
    with _changing(actor, event_id) as (write, plan):
        message = _("Somebody changed the prizes meanwhile. Save again to replace their version.")
        require_confirmed(seen, plan.stored, message)
        for key in dict.fromkeys((ranking, *also)):
            if key not in plan.rankings and (prizes or key not in plan.strays):
                raise UserError(_("This event has no such ranking."))
            new = [replace(prize, ranking=key) for prize in prizes]
            if new != plan.of(key):
                db.session.execute(delete(EventPrizeRow).filter_by(event_id=event_id, ranking=key))
                db.session.add_all(EventPrizeRow(event_id=event_id, **asdict(prize)) for prize in new)
                title = asdict(plan.rankings[key].title) if key in plan.rankings else None
                before, after = ({"title": title, "prizes": list(map(asdict, one))} for one in (plan.of(key), new))
                write.audit(plan.row.subject, "event.prizes", before, after, personal=True)


def _checked(ranking: str, offers: Sequence[Offer]) -> list[EventPrize]:
    prizes = [EventPrize(ranking, place, one[0], line(one[1]), one[2]) for place, one in enumerate(offers, 1)]
    while prizes and not (prizes[-1].value or prizes[-1].goods):
        prizes.pop()
    if len(prizes) > MAX_PRIZE_PLACES:
        raise UserError(_("A ranking has %(most)d prizes at most.", most=MAX_PRIZE_PLACES))
    for prize in prizes:
        _require_amounts(prize.cash, prize.goods_value)
        if prize.goods_value and not prize.goods:
            raise UserError(_("Place %(number)d has a value for goods. Say what they are.", number=prize.place))
        if not (prize.cash or prize.goods):
            raise UserError(_("Place %(number)d has no prize, but a later place has.", number=prize.place))
    for higher, lower in pairwise(prizes):
        if lower.value > higher.value:
            message = _(
                "The prize for place %(number)d is worth more than the one above it. Check the amounts, "
                "and give the value of any goods.",
                number=lower.place,
            )
            raise UserError(message)
    return prizes


def _require_amounts(*cents: int) -> None:
    if min(cents) < 0:
        raise UserError(_("Give an amount, such as 12.50."))


def set_terms(actor: Actor, event_id: int, terms: PrizeTerms) -> None:
    _require_amounts(terms.other_fees, terms.subsidy)
    with _changing(actor, event_id) as (write, plan):
        if terms != plan.terms:
            db.session.merge(PrizeTermsRow(event_id=event_id, passed_over=plan.passed_over, **asdict(terms)))
            write.audit(plan.row.subject, "event.prize-terms", asdict(plan.terms), asdict(terms))


def pass_over(actor: Actor, event_id: int, entrant_id: EntrantId, *, passed: bool) -> None:
    """For one who has lost the right to a prize (art. 14), or declines it. The others move up."""
    with _changing(actor, event_id) as (write, plan):
        entrant = entrant_in(plan.event, entrant_id)
        if passed and entrant_id not in plan.lines:
            raise UserError(_("Only somebody in the final standings can be passed over."))
        if passed != (entrant_id in plan.passed_over):
            ids = tuple(sorted({entrant_id}.symmetric_difference(plan.passed_over)))
            db.session.merge(PrizeTermsRow(event_id=event_id, passed_over=ids, **asdict(plan.terms)))
            action = "event.prize-withheld" if passed else "event.prize-restored"
            write.audit(plan.row.subject, action, after={"name": entrant.name}, personal=True)
