"""Prizes, and how each was won, in words."""

from collections.abc import Iterator

from interclub.core.language import _, figures, ngettext
from interclub.events.labels import sentence
from interclub.events.prizes.queries import PrizePlan
from interclub.rules.events.prizes import EventPrize, PrizePool


def prize_text(prize: EventPrize) -> str:
    return " + ".join(filter(None, (figures.euros(prize.cash) if prize.cash else "", prize.goods)))


def prize_name(prize: EventPrize, plan: PrizePlan) -> str:
    ranking = sentence(plan.rankings[prize.ranking].title, plan.event)
    return _("%(ranking)s, prize %(number)d", ranking=ranking, number=prize.place)


def pool_reasons(pool: PrizePool, plan: PrizePlan) -> Iterator[str]:
    if len(pool.wins) == 1:
        yield prize_name(pool.prizes[0], plan) + "."
    else:
        yield _(
            "%(count)d who are tied share %(total)s: %(prizes)s.",
            count=len(pool.wins),
            total=figures.euros(pool.cash),
            prizes=" + ".join(f"{prize_name(prize, plan)} ({prize_text(prize)})" for prize in pool.prizes),
        )
        if pool.odd_cents:
            yield ngettext(
                "The amount does not divide evenly, so the first gets %(cent)s more.",
                "The amount does not divide evenly, so the first %(num)d get %(cent)s more.",
                pool.odd_cents,
                cent=figures.euros(1),
            )
        if any(prize.goods for prize in pool.prizes):
            yield _("Goods go by tie-break.")
    if pool.by_lot:
        yield _("No tie-break parts them from another, so a lot gave the goods.")


def prize_rules(plan: PrizePlan) -> Iterator[str]:
    """What the notice and the prize list say of the method."""
    if len({prize.ranking for prize in plan.prizes}) > 1:
        yield _("Nobody wins two prizes: each takes the most valuable one that is left for them.")
    if not any(prize.cash for prize in plan.prizes):
        yield _("Goods go by tie-break.")
    elif plan.is_shared:
        yield _("Those with the same score share their cash prizes equally.")
        if len({prize.ranking for prize in plan.prizes}) > 1:
            yield _("Those who have more from a category than from sharing keep that.")
    else:
        yield _("Prizes go by tie-break. Those whom no tie-break parts share the cash.")
