"""Who lays claim to a criterion's places, and in which order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from interclub.errors import translatable
from interclub.rules.selections.call import (
    BoardDecision,
    Call,
    CallCandidate,
    CandidateKey,
    FinalStandings,
    Finisher,
    Ground,
    ground,
)
from interclub.rules.selections.ranking import ranked
from interclub.rules.selections.settings import Criterion, CriterionKind

PLACED = translatable("Number %(rank)s in %(event)s.")
PLACED_FEMALE = translatable("Number %(rank)s of the women and girls in %(event)s.")
PLACED_GIRLS_TEAM = translatable("Number %(rank)s of the girls' teams in %(event)s.")
PLACED_BOY = translatable("Number %(rank)s of the boys under %(age)s in %(event)s.")
PLACED_GIRL = translatable("Number %(rank)s of the girls under %(age)s in %(event)s.")
ENTERED = translatable("Entered by the officer as having qualified.")
NOMINATED = translatable("Nominated.")
NOMINATED_BY = translatable("Nominated by %(region)s.")
APPLIED = translatable("Applied on %(day)s.")
LATE = translatable("Applications closed on %(day)s.")
NO_MOTIVATION = translatable("The application gives no reasons.")
TOO_LOW = translatable("The rating used, %(rating)s, is under %(least)s.")
NOT_HIGHEST = translatable("Another has the higher rating, or the same and is older.")
USED = translatable("Has used this place for %(call)s, so a further event takes an application.")


@dataclass(frozen=True, slots=True)
class PlaceClaim:
    candidate: CallCandidate
    basis: Ground
    #: Why it fails, whatever the conditions say.
    flaw: Ground | None = None
    #: In a ranking of results.
    rank: int = 0
    rating: int = 0


@dataclass(frozen=True, slots=True)
class Quota:
    """Places for which some candidates queue."""

    #: None for as many as are left.
    places: int | None
    claims: tuple[PlaceClaim, ...] = ()
    region: str = ""
    #: Whether a place for which nobody is known is kept until nominations close.
    waits: bool = False


def quotas(call: Call, criterion: Criterion) -> list[Quota]:
    if criterion.kind is CriterionKind.APPLICATION:
        applicants = ranked(call, (one for one in call.candidates if one.applied_on))
        return [Quota(criterion.places, tuple(_application(call, criterion, one) for one in applicants))]
    named = [one for one in call.candidates if one.nominated_for == criterion.key]
    if criterion.kind is CriterionKind.RESULT:
        return _of_results(call, criterion, named)
    if criterion.largest_region is None:
        return [Quota(criterion.places, tuple(PlaceClaim(one, ground(NOMINATED)) for one in named), waits=True)]
    places = region_places(call.regions, criterion)
    return [
        Quota(
            places.get(region, 0),
            tuple(PlaceClaim(one, ground(NOMINATED_BY, region=region)) for one in named if one.region == region),
            region,
            waits=True,
        )
        for region in dict.fromkeys((*places, *(one.region for one in named)))
    ]


def region_places(regions: Mapping[str, int], criterion: Criterion) -> dict[str, int]:
    """The largest first (art. 19.d)."""
    by_size = sorted(regions, key=lambda region: (-regions[region], region))
    return {one: (criterion.places if at else criterion.largest_region) or 0 for at, one in enumerate(by_size)}


def _application(call: Call, criterion: Criterion, one: CallCandidate) -> PlaceClaim:
    assert one.applied_on
    claim = PlaceClaim(one, ground(APPLIED, day=one.applied_on))
    if one.decision is BoardDecision.WAIVE:
        return claim
    if one.applied_on > call.apply_by:
        return replace(claim, flaw=ground(LATE, day=call.apply_by))
    return replace(claim, flaw=ground(NO_MOTIVATION)) if criterion.motivated and not one.is_motivated else claim


def _of_results(call: Call, criterion: Criterion, named: Sequence[CallCandidate]) -> list[Quota]:
    """The officer's word goes before the standings: it stands for an event that is not held here, or settles a tie."""
    events = call.results.get(criterion.source, ())
    entered = tuple(PlaceClaim(one, ground(ENTERED), rating=one.higher_rating) for one in named)
    found = [Quota(criterion.places, claims) for event in events for claims in _rankings(call, criterion, event)]
    if criterion.highest_rated is not None:
        firsts = [claim for quota in found for claim in quota.claims[: quota.places]]
        found = [Quota(1, _by_rating(entered or firsts, criterion.highest_rated), waits=not events)]
    elif criterion.by_category:
        found = [Quota(len(entered), entered), *found]
    else:
        missing = max(0, criterion.editions - len(events))
        places = None if criterion.places is None else criterion.places * missing
        found = [*found, Quota(places, entered, waits=True)] if missing else _with_first(found, entered)
    return [replace(quota, claims=tuple(_unless_used(criterion, one) for one in quota.claims)) for quota in found]


def _with_first(found: list[Quota], entered: tuple[PlaceClaim, ...]) -> list[Quota]:
    keys = {one.candidate.key for one in entered}
    others = (one for one in found[0].claims if one.candidate.key not in keys)
    return [replace(found[0], claims=(*entered, *others)), *found[1:]]


def _unless_used(criterion: Criterion, claim: PlaceClaim) -> PlaceClaim:
    used_in = claim.candidate.used_in
    return replace(claim, flaw=claim.flaw or ground(USED, call=used_in)) if criterion.once and used_in else claim


def _by_rating(claims: Sequence[PlaceClaim], least: int) -> tuple[PlaceClaim, ...]:
    """Art. 19.c: of two with the same rating, the older comes first."""
    order = sorted(claims, key=lambda one: (-one.rating, one.candidate.born or date.max))

    def flaw(one: PlaceClaim) -> Ground | None:
        if one is not order[0]:
            return ground(NOT_HIGHEST)
        is_waived = one.candidate.decision is BoardDecision.WAIVE
        return ground(TOO_LOW, rating=one.rating, least=least) if one.rating < least and not is_waived else None

    return tuple(replace(one, flaw=flaw(one), rank=0) for one in order)


def _rankings(call: Call, criterion: Criterion, standings: FinalStandings) -> Iterator[tuple[PlaceClaim, ...]]:
    by_key: Mapping[CandidateKey, CallCandidate] = {one.key: one for one in call.candidates}
    # Those who share a place stand in the order of the call's own ranking.
    order = {one.key: at for at, one in enumerate(ranked(call, (by_key[f.candidate] for f in standings.finishers)))}
    groups: defaultdict[tuple[int, bool], list[Finisher]] = defaultdict(list)
    for one in sorted(standings.finishers, key=lambda one: (one.rank, order[one.candidate])):
        if (one.female or not criterion.female) and (one.may_hold_title or not criterion.title_holders):
            groups[(one.category, one.female) if criterion.by_category else (0, criterion.female)].append(one)
    for (age, female), finishers in sorted(groups.items()) or [((0, False), [])]:
        if age:
            text = PLACED_GIRL if female else PLACED_BOY
        else:
            text = (PLACED_GIRLS_TEAM if call.preset.teams else PLACED_FEMALE) if female else PLACED
        ranks: dict[int, int] = {}
        places = ((one, ranks.setdefault(one.rank, place)) for place, one in enumerate(finishers, 1))
        yield tuple(
            PlaceClaim(
                by_key[one.candidate], ground(text, rank=rank, age=age, event=standings.event), None, rank, one.rating
            )
            for one, rank in places
        )
