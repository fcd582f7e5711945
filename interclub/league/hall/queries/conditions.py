"""Which matches share a hall, who is in charge of each, and which of its boards have another clock."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.errors import ForbiddenError, NotFoundError
from interclub.league.arbiters.models import DutyRow, duties_where
from interclub.league.hall.models import HallRow, hall_rows
from interclub.league.models.matches import MatchRow, match_by_id, matches_where
from interclub.league.state import share_a_hall, states_of
from interclub.rules.league.hall import InCharge, Presence, in_charge
from interclub.rules.league.rulebook import Rulebook


def in_same_hall(match: MatchRow) -> list[MatchRow]:
    """The matches at its venue on the day on which it is really played, itself included. The highest come first."""
    rulebook = match.season.rulebook
    day = rulebook.day_of(match.starts_at)
    that_day = (MatchRow.starts_at >= rulebook.moment(day), MatchRow.starts_at < rulebook.end_of(day))
    also = [joinedload(MatchRow.series)]
    every = matches_where(MatchRow.season_id == match.season_id, ~MatchRow.bye, *that_day, also=also)
    states = states_of(every)
    here = (one for one in every if share_a_hall(match, one, states))
    return sorted(here, key=lambda one: (one.starts_at, one.series.division, one.home.name))


def has_charge(rulebook: Rulebook) -> bool:
    return bool(rulebook.hall and rulebook.hall.person_in_charge)


def has_analogue(rulebook: Rulebook) -> bool:
    return bool(rulebook.clock and rulebook.clock.impaired)


@dataclass(frozen=True)
class Conditions:
    """Under which one match is played."""

    match: MatchRow
    #: Its own arbiter's, or else that of the arbiter who is in its hall at that time (art. 38bis.f).
    duty: DutyRow | None = None
    presence: Presence = field(default_factory=Presence)
    analogue_boards: tuple[int, ...] = ()

    @property
    def in_charge(self) -> InCharge | None:
        """None if the rulebook asks for nobody."""
        wanted = has_charge(self.match.season.rulebook)
        return in_charge(self.presence, has_arbiter=self.duty is not None) if wanted else None

    @property
    def noted(self) -> dict[str, Any]:
        """As the form and the history have it."""
        return asdict(self.presence) | {"analogue_boards": list(self.analogue_boards)}

    def concerns(self, actor: Actor) -> bool:
        """Whether it is one of the two clubs, the RTN or the arbiter."""
        is_arbiter = self.duty is not None and actor.has(Role.ARBITER) and self.duty.user_id == actor.user_id
        return is_arbiter or any(map(actor.acts_for, self.match.clubs))


def conditions_of(matches: Sequence[MatchRow]) -> dict[int, Conditions]:
    """By id, for matches of one season."""
    rulebook = matches[0].season.rulebook
    if not (has_charge(rulebook) or has_analogue(rulebook)):
        return {match.id: Conditions(match) for match in matches}
    at_that_time = MatchRow.starts_at.in_({match.starts_at for match in matches})
    duties = duties_where(MatchRow.season_id == matches[0].season_id, at_that_time, ~MatchRow.bye)
    rows = hall_rows({match.id for match in matches} | {duty.match_id for duty in duties})
    present = [duty for duty in duties if not (duty.match_id in rows and rows[duty.match_id].arbiter_absent)]
    states = states_of({*matches, *(duty.match for duty in present)}) if present else {}
    present = [duty for duty in present if not states[duty.match_id].called_off]

    def of(match: MatchRow) -> Conditions:
        own = [duty for duty in duties if duty.match_id == match.id]
        then = (one for one in present if one.match.starts_at == match.starts_at)
        near = (one for one in then if share_a_hall(one.match, match, states))
        duty, row = next(iter(own or near), None), rows.get(match.id)
        if row is None:
            return Conditions(match, duty)
        return Conditions(match, duty, row.presence, row.analogue_boards if has_analogue(rulebook) else ())

    return {match.id: of(match) for match in matches}


def conditions(match: MatchRow) -> Conditions:
    return conditions_of([match])[match.id]


def own_conditions(actor: Actor, match_id: int) -> Conditions:
    """For whoever may note them."""
    match = match_by_id(match_id)
    found, rulebook = conditions(match), match.season.rulebook
    if not found.concerns(actor):
        raise ForbiddenError(_("This is for the two clubs, the arbiter and the {director}."))
    if not (has_charge(rulebook) or has_analogue(rulebook)):
        raise NotFoundError(_("There is no page at this address."))
    return found


def analogue_requests(people: Collection[str]) -> list[tuple[HallRow, int]]:
    """Each board with an analogue clock at which one of these people sat, or was to sit."""
    facts = joinedload(HallRow.match).options(selectinload(MatchRow.cards), selectinload(MatchRow.lineups))
    rows = db.session.scalars(select(HallRow).options(facts))
    return [(row, board) for row in rows for board in row.analogue_boards if _seated(row.match, board) & {*people}]


def _seated(match: MatchRow, board: int) -> set[str | None]:
    on_cards = {player for card in match.cards for one in card.boards[board - 1 : board] for player in one.players}
    return on_cards | {player for lineup in match.lineups for player in lineup.players[board - 1 : board]}
