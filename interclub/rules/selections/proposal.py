"""Gives the places of a call, criterion by criterion, with a reason for every candidate."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from interclub.errors import translatable
from interclub.rules.selections.call import (
    BoardDecision,
    Call,
    CallCandidate,
    CandidateKey,
    Ground,
    InvitationState,
    ground,
    invitation_state,
)
from interclub.rules.selections.claims import PlaceClaim, Quota, quotas
from interclub.rules.selections.conditions import Fitness, discreet, fitness
from interclub.rules.selections.ranking import deciding_key, ranked
from interclub.rules.selections.settings import Criterion, CriterionKind, RankingKey

BY_THE_BOARD = translatable("The board gave this place as an exception.")
WAIVED = translatable("The board waived the conditions.")
EXCLUDED = translatable("The board decided against selecting them.")
NO_PLACE = translatable("No place is left.")
NOT_PASSED_DOWN = translatable("A place that is not taken does not pass down.")
NO_CLAIM = translatable("Has not applied, is not nominated, and has no result that qualifies.")
KEPT = translatable("Keeps the place while the invitation stands, but would not get it now.")
SHARED = translatable("This place in the standings is shared, and the call's ranking or a lot decided.")
GONE = {
    InvitationState.DECLINED: translatable("Declined."),
    InvitationState.LAPSED: translatable("Did not confirm in time."),
    InvitationState.WITHDRAWN: translatable("Withdrew after confirming."),
}
BEHIND = {
    RankingKey.FIDE: translatable("The last applicant with a place has a higher FIDE rating."),
    RankingKey.TITLE: translatable("Level with the last applicant with a place, who has a higher title."),
    RankingKey.GAIN: translatable("Level with the last applicant with a place, who gained more since the list before."),
    RankingKey.NATIONAL: translatable("The last applicant with a place has a higher national rating."),
    RankingKey.HIGHER: translatable("The last applicant with a place has a higher rating."),
    None: translatable("Level with the last applicant with a place, who won the lot."),
}


@dataclass(frozen=True, slots=True)
class CallVerdict:
    candidate: CallCandidate
    state: InvitationState
    has_place: bool
    grounds: tuple[Ground, ...]
    #: None without a place, and for one that the board gave.
    criterion: Criterion | None = None
    unknown: tuple[Ground, ...] = ()
    #: What the officer should look at.
    warnings: tuple[Ground, ...] = ()
    #: In the ranking of results that gave the place.
    rank: int = 0

    @property
    def grounds_told(self) -> tuple[Ground, ...]:
        """To the candidate's address, which may be anybody's who applied in their name."""
        return discreet(self.grounds)


@dataclass(frozen=True, slots=True)
class KeptPlaces:
    criterion: Criterion
    region: str
    places: int


@dataclass(frozen=True)
class CallProposal:
    call: Call
    today: date
    #: In the order in which the places were given.
    selected: tuple[CallVerdict, ...]
    #: In the order of the call's ranking.
    others: tuple[CallVerdict, ...]
    kept: tuple[KeptPlaces, ...]

    @cached_property
    def by_key(self) -> dict[CandidateKey, CallVerdict]:
        return {one.candidate.key: one for one in (*self.selected, *self.others)}

    @property
    def confirmed(self) -> list[CallVerdict]:
        return [one for one in self.selected if one.state is InvitationState.CONFIRMED]

    @property
    def is_team_complete(self) -> bool:
        """Art. 41.e."""
        return len(self.confirmed) >= self.call.preset.boards

    @property
    def to_invite(self) -> list[CallVerdict]:
        return [
            one
            for one in self.selected
            if one.state is InvitationState.NONE and not one.unknown and not self.is_provisional(one)
        ]

    @cached_property
    def unranked(self) -> list[CallVerdict]:
        """The applicants in the running whose rating is not known, and who may thus belong ahead of others."""
        return [
            one
            for one in self.by_key.values()
            if one.candidate.applied_on
            and one.candidate.particulars.fide_rating is None
            and one.state is InvitationState.NONE
            and (one.has_place or ground(NO_PLACE) in one.grounds)
        ]

    def is_provisional(self, one: CallVerdict) -> bool:
        """Unless there is room for all, applicants wait until applications close and all can be ranked."""
        if one.criterion is None or one.criterion.kind is not CriterionKind.APPLICATION:
            return False
        is_limited = self.call.preset.places is not None or one.criterion.places is not None
        is_open = self.today <= self.call.apply_by or bool(self.unranked)
        return is_limited and is_open and one.state is InvitationState.NONE


def propose(call: Call, today: date) -> CallProposal:
    """Whoever holds an invitation keeps a place, so that a later fact unseats nobody unseen."""
    free = _Allotment(call, today, honours_invitations=False).proposal()
    return _Allotment(call, today, deserving={one.candidate.key for one in free.selected}).proposal()


class _Allotment:
    def __init__(
        self, call: Call, today: date, *, honours_invitations: bool = True, deserving: set[CandidateKey] | None = None
    ) -> None:
        self.call, self.today, self.deserving = call, today, deserving
        self.states = {one.key: invitation_state(call.preset, one, today) for one in call.candidates}
        #: Those whose invitation stands and who are not yet placed, with the key of its criterion.
        self.waiting = {
            one.key: one.invitation.criterion
            for one in call.candidates
            if honours_invitations and one.invitation and self.states[one.key].holds_place
        }
        self.selected: dict[CandidateKey, CallVerdict] = {}
        self.refusals: defaultdict[CandidateKey, list[Ground]] = defaultdict(list)
        self.kept: list[KeptPlaces] = []

    def proposal(self) -> CallProposal:
        criteria = self.call.preset.criteria
        # The board's places come out of those for which the applicants and the last nominees compete.
        cut = next((at for at, one in enumerate(criteria) if one.places is None), len(criteria))
        for criterion in criteria[:cut]:
            self._fill(criterion)
        for one in self.call.candidates:
            if one.decision is BoardDecision.PLACE and one.key not in self.selected:
                self._try(None, PlaceClaim(one, ground(BY_THE_BOARD)), has_room=True)
        for criterion in criteria[cut:]:
            self._fill(criterion)
        for one in (one for one in self.call.candidates if one.key in self.waiting):
            self._seat(self.call.preset.criterion(self.waiting[one.key]), PlaceClaim(one, ground(KEPT)))
        listed = (one for one in self.call.candidates if one.key not in self.selected and self._is_concerned(one))
        others = tuple(map(self._refused, ranked(self.call, listed)))
        return CallProposal(self.call, self.today, tuple(self.selected.values()), others, tuple(self.kept))

    def _is_concerned(self, one: CallCandidate) -> bool:
        return bool(one.key in self.refusals or one.applied_on or one.nominated_for or one.decision or one.invitation)

    def _refused(self, one: CallCandidate) -> CallVerdict:
        state = self.states[one.key]
        grounds = self.refusals.get(one.key) or [ground(GONE.get(state, NO_CLAIM))]
        return CallVerdict(one, state, False, tuple(dict.fromkeys(grounds)))

    @property
    def _room(self) -> int | None:
        places = self.call.preset.places
        taken = len(self.selected) + len(self.waiting) + sum(one.places for one in self.kept)
        return None if places is None else max(0, places - taken)

    def _fill(self, criterion: Criterion) -> None:
        for quota in quotas(self.call, criterion):
            if criterion.kind is CriterionKind.RESULT and not criterion.passes_down:
                left = self._fill_fixed(criterion, quota)
            else:
                left = self._fill_in_turn(criterion, quota)
            if quota.waits and self.today <= self.call.nominate_by:
                left = left if self._room is None else min(left, self._room)
                if left > 0:
                    self.kept.append(KeptPlaces(criterion, quota.region, left))

    def _fill_fixed(self, criterion: Criterion, quota: Quota) -> int:
        """The first of the ranking have the right, and nobody else. Returns the places for which nobody is known."""
        places = len(quota.claims) if quota.places is None else quota.places
        entitled, rest = quota.claims[:places], quota.claims[places:]
        taken = [self._try(criterion, one, has_room=True, is_shared=_shares(one, rest)) for one in entitled]
        for at, claim in enumerate(rest):
            if claim.flaw and not claim.rank:
                self.refusals[claim.candidate.key] += [claim.basis, claim.flaw]
            elif entitled and _shares(claim, entitled[-1:]):
                self.refusals[claim.candidate.key] += [claim.basis, ground(SHARED)]
            elif not claim.rank:
                self.refusals[claim.candidate.key] += [claim.basis, ground(NO_PLACE)]
            elif at == 0 and not all(taken):
                self.refusals[claim.candidate.key] += [claim.basis, ground(NOT_PASSED_DOWN)]
        return places - len(entitled)

    def _fill_in_turn(self, criterion: Criterion, quota: Quota) -> int:
        """Returns the places that are left."""
        claims = [one for one in quota.claims if one.candidate.key not in self.selected]
        holders = {one.candidate.key for one in claims if self.waiting.get(one.candidate.key) == criterion.key}
        left = len(claims) if quota.places is None else quota.places - len(holders)
        last: CallCandidate | None = None
        for at, claim in enumerate(claims):
            one, is_last = claim.candidate, left == 1
            is_holder = one.key in holders
            shared = is_last and _shares(claim, tuple(claims[at + 1 :]))
            if one.key not in self.selected and self._try(
                criterion, claim, has_room=is_holder or left > 0, is_shared=shared, behind=last
            ):
                left, last = left - (not is_holder), one
        return 0 if quota.places is None else left

    def _try(
        self,
        criterion: Criterion | None,
        claim: PlaceClaim,
        *,
        has_room: bool,
        is_shared: bool = False,
        behind: CallCandidate | None = None,
    ) -> bool:
        one = claim.candidate
        if one.key in self.selected:
            return False
        fit = fitness(self.call, criterion, one)
        against = [ground(GONE[self.states[one.key]])] if self.states[one.key] in GONE else []
        against += [ground(EXCLUDED)] if one.decision is BoardDecision.EXCLUDE else []
        against += [*filter(None, [claim.flaw]), *fit.unmet]
        if not against and not (has_room and (one.key in self.waiting or self._room != 0)):
            against = [ground(NO_PLACE)]
            if behind and criterion and criterion.kind is CriterionKind.APPLICATION:
                against.append(ground(BEHIND[deciding_key(self.call, behind, one)]))
        is_held = self.waiting.get(one.key) == (criterion.key if criterion else "")
        if against and not is_held:
            self.refusals[one.key] += [claim.basis, *against]
            return False
        self._seat(criterion, claim, fit, (*against, *([ground(SHARED)] if is_shared else [])))
        return True

    def _seat(
        self,
        criterion: Criterion | None,
        claim: PlaceClaim,
        fit: Fitness | None = None,
        warnings: tuple[Ground, ...] = (),
    ) -> None:
        one = claim.candidate
        if self.deserving is not None and one.key in self.waiting and one.key not in self.deserving:
            warnings = (*warnings, ground(KEPT))
        self.waiting.pop(one.key, None)
        grounds = [claim.basis, *([ground(WAIVED)] if one.decision is BoardDecision.WAIVE else [])]
        shown = tuple(one for one in grounds if one not in warnings)
        unknown = fit.unknown if fit else ()
        self.selected[one.key] = CallVerdict(
            one, self.states[one.key], True, shown, criterion, unknown, warnings, claim.rank
        )


def _shares(claim: PlaceClaim, others: tuple[PlaceClaim, ...]) -> bool:
    return bool(claim.rank and others and others[0].rank == claim.rank)
