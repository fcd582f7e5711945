"""An event's prizes, its prize fund, and its prize list."""

from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import exists, select

from interclub.cases.queries import sanctioned
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.events.models import EventRow
from interclub.events.prizes.models import EventPrizeRow, PrizeTermsRow
from interclub.events.registration.queries.terms import fees_taken
from interclub.events.systems.base import system_of
from interclub.people.queries.initials import Initials
from interclub.rules.common.cases import SanctionKind
from interclub.rules.events.event import EntrantId, Event
from interclub.rules.events.prize_rankings import PrizeRanking, final_lines, members_of, prize_rankings
from interclub.rules.events.prizes import EventPrize, PrizeFund, PrizeList, award, has_played, prize_fund
from interclub.rules.events.table import StandingsLine


@dataclass(frozen=True, slots=True)
class PrizeTerms:
    shared: bool = True
    other_fees: int = 0
    subsidy: int = 0


@dataclass(frozen=True)
class PrizePlan:
    row: EventRow
    event: Event
    #: With those of a ranking that the settings no longer have.
    stored: tuple[EventPrize, ...]
    terms: PrizeTerms
    passed_over: tuple[EntrantId, ...]
    #: The director has taken their right to a prize (art. 14).
    deprived: tuple[EntrantId, ...] = ()

    @cached_property
    def rankings(self) -> dict[str, PrizeRanking]:
        system = system_of(self.event.preset)
        found = prize_rankings(self.event, categories=system.has_categories, schools=system.for_children)
        return {one.key: one for one in found}

    @property
    def prizes(self) -> list[EventPrize]:
        return [prize for key in self.rankings for prize in self.of(key)]

    @property
    def strays(self) -> dict[str, list[EventPrize]]:
        """By ranking, those that nobody can win."""
        return {one.ranking: self.of(one.ranking) for one in self.stored if one.ranking not in self.rankings}

    @property
    def may_share(self) -> bool:
        """Teams go by their standings, in which a play-off may have parted equal scores."""
        return not self.event.preset.teams or system_of(self.event.preset).draws_teams

    @property
    def is_shared(self) -> bool:
        return self.terms.shared and self.may_share

    @cached_property
    def lines(self) -> dict[EntrantId, StandingsLine]:
        """Of the final standings."""
        return {line.entrant: line for line in final_lines(self.row.outcome)} if self.row.outcome else {}

    @cached_property
    def awarded(self) -> PrizeList | None:
        """Once the event is finished."""
        if not self.row.outcome:
            return None
        able = has_played(self.event).difference(self.passed_over, self.deprived)
        members = {key: members_of(one, self.event, self.row.outcome) for key, one in self.rankings.items()}
        # Who is struck from the standings has no score.
        lines = [line for line in self.lines.values() if line.entrant in able and line.values[0] is not None]
        return award(self.prizes, lines, members, shared=self.is_shared, lot=self.event.lot("prizes", able))

    @cached_property
    def registered_fees(self) -> int:
        return fees_taken(self.row).net

    @cached_property
    def fund(self) -> PrizeFund:
        """Once the event is finished, only the prizes that somebody won count."""
        prizes = self.awarded.given if self.awarded else self.prizes
        fees = self.registered_fees + self.terms.other_fees
        return prize_fund(self.event.preset.prizes, prizes, fees, self.terms.subsidy)

    def of(self, ranking: str) -> list[EventPrize]:
        return [prize for prize in self.stored if prize.ranking == ranking]

    def ranking(self, key: str) -> PrizeRanking:
        if key not in self.rankings:
            raise NotFoundError(_("This event has no such ranking."))
        return self.rankings[key]


def prize_plan(row: EventRow, event: Event) -> PrizePlan:
    query = select(EventPrizeRow).filter_by(event_id=row.id).order_by(EventPrizeRow.ranking, EventPrizeRow.place)
    prizes = (EventPrize(p.ranking, p.place, p.cash, p.goods, p.goods_value) for p in db.session.scalars(query))
    kept = db.session.get(PrizeTermsRow, row.id)
    terms = PrizeTerms(kept.shared, kept.other_fees, kept.subsidy) if kept else PrizeTerms()
    passed_over = tuple(one for one in kept.passed_over if one in event.by_id) if kept else ()
    deprived = sorted(sanctioned(row.subject, SanctionKind.PRIZES) & event.by_id.keys())
    return PrizePlan(row, event, tuple(prizes), terms, passed_over, tuple(deprived))


def public_prize_plan(row: EventRow, event: Event) -> PrizePlan:
    """A trophy may be named after somebody who is shown by initials."""
    plan, initials = prize_plan(row, event), Initials()
    return replace(plan, stored=tuple(replace(one, goods=initials.text(one.goods)) for one in plan.stored))


def has_prize_list(row: EventRow) -> bool:
    return bool(row.finished_at and db.session.scalar(select(exists().where(EventPrizeRow.event_id == row.id))))
