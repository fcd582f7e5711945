"""Gathers what is known of a call's candidates, and lets the rules propose."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cached_property

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.events.models import EventRow, load_events
from interclub.people.models.people import Person
from interclub.people.queries.clearance import obstacles, residences
from interclub.people.queries.fide import DatedFideList, fide_list_before, fide_list_on
from interclub.people.queries.regions import region_member_counts
from interclub.people.queries.standing import registered
from interclub.rules.common.sex import sex_of
from interclub.rules.common.titles import FideEntry
from interclub.rules.events.categories import age_on_new_year
from interclub.rules.events.event import Entrant
from interclub.rules.selections.call import (
    Call,
    CallCandidate,
    CallReply,
    CandidateKey,
    InvitationState,
    Particulars,
    contest_of,
    list_day,
)
from interclub.rules.selections.conditions import resident_since
from interclub.rules.selections.costs import CostShare, shares
from interclub.rules.selections.proposal import CallProposal, CallVerdict, propose
from interclub.rules.selections.ranking import board_order
from interclub.seasons.zones import local_today
from interclub.selections.models import CallRow, CandidateRow, member_key
from interclub.selections.queries import sources


@dataclass(frozen=True)
class LoadedCall:
    row: CallRow
    call: Call
    #: Of the candidates of whom something is recorded.
    rows: Mapping[CandidateKey, CandidateRow]
    people: Mapping[CandidateKey, Person]
    #: By `Criterion.source`, finished or not.
    events: Mapping[str, Sequence[EventRow]]
    #: Each finisher as they were entered, by source.
    entrants: Mapping[tuple[str, CandidateKey], Entrant]
    #: What the product knows without the officer's word.
    known: Mapping[CandidateKey, Particulars]
    fide_list: DatedFideList | None

    @property
    def list_day(self) -> date:
        return list_day(self.row.preset, self.row.starts_on, self.row.apply_by)

    @cached_property
    def proposal(self) -> CallProposal:
        return propose(self.call, local_today())

    @cached_property
    def shares(self) -> dict[CandidateKey, CostShare]:
        return shares(self.proposal)

    @cached_property
    def lineup(self) -> list[CallCandidate]:
        """Those who have confirmed; in board order, if they play as a team."""
        confirmed = [one.candidate for one in self.proposal.confirmed]
        return board_order(self.call, confirmed) if self.row.preset.boards else confirmed

    def verdict(self, key: CandidateKey) -> CallVerdict:
        if key in self.proposal.by_key:
            return self.proposal.by_key[key]
        candidate = next((one for one in self.call.candidates if one.key == key), None)
        if candidate is None:
            raise NotFoundError(_("This selection has no such candidate."))
        return CallVerdict(candidate, InvitationState.NONE, False, ())


def load_call(row: CallRow) -> LoadedCall:
    query = select(CandidateRow).filter_by(call_id=row.id).order_by(CandidateRow.nomination, CandidateRow.id)
    rows = {one.key: one for one in db.session.scalars(query)}
    held = sources.championships()
    chosen = sources.events_of(row.preset, row.nominate_by, held, row.sources)
    finished = {key: [one for one in own if one.outcome] for key, own in chosen.items()}
    events = load_events(list({one for own in finished.values() for one in own}))
    entrants = {
        (key, sources.key_of(events[one.id], entrant)): entrant
        for key, own in finished.items()
        for one in reversed(own)
        for entrant in events[one.id].entrants
    }
    ids = {one.person_id for one in rows.values() if one.person_id}
    if not row.preset.teams:
        ids |= {number for one in entrants.values() if (number := one.players[0].person_id)}
    people = {member_key(one.id): one for one in db.session.scalars(select(Person).where(Person.id.in_(ids)))}
    fide_list = fide_list_on(list_day(row.preset, row.starts_on, row.apply_by), ids)
    names = {key: one.team_name for key, one in rows.items()} | {key: one.name for (_, key), one in entrants.items()}
    plain = {key: CallCandidate(key, name, is_member=row.preset.teams) for key, name in names.items()}
    plain |= _members(row, people, fide_list, held)
    used = _used_elsewhere(row, chosen, held)
    has_regions = any(one.largest_region is not None for one in row.preset.criteria)
    call = Call(
        row.preset,
        row.starts_on,
        row.apply_by,
        row.nominate_by,
        row.confirm_by,
        row.seed,
        tuple(_recorded(replace(one, used_in=used.get(key, "")), rows.get(key)) for key, one in plain.items()),
        {key: tuple(sources.standings_of(one, events[one.id]) for one in own) for key, own in finished.items()},
        region_member_counts(date(row.starts_on.year, 1, 1)) if has_regions else {},
        row.budget,
        row.board_order,
    )
    known = {key: one.particulars for key, one in plain.items()}
    return LoadedCall(row, call, rows, people, chosen, entrants, known, fide_list)


def _members(
    row: CallRow, people: Mapping[CandidateKey, Person], listed: DatedFideList | None, held: Sequence[EventRow]
) -> dict[CandidateKey, CallCandidate]:
    ids, start = [one.id for one in people.values()], row.starts_on
    if not ids:
        return {}
    new_year = date(start.year, 1, 1)
    before, january = listed and fide_list_before(listed, ids), fide_list_on(new_year, ids)
    rated, members = registered(ids, list_day(row.preset, start, row.apply_by)), registered(ids, start)
    barred, living, since = (
        obstacles(contest_of(row.preset), start, ids),
        residences(ids),
        resident_since(row.preset.conditions, start),
    )
    played = sources.championship_players(row, held, ids)

    def candidate(key: CandidateKey, person: Person) -> CallCandidate:
        entry, earlier = _entry(listed, person), _entry(before, person)
        in_january = _entry(january, person) if january and january.day == new_year else None
        particulars = Particulars(
            nationality=person.nationality.upper() or None,
            fide_rating=(entry.rating or 0) if entry else None,
            active=entry.active if entry else None,
            federation=entry.federation if entry else None,
            resident=living[person.id] <= since if since and person.id in living else None,
            played_championship=person.id in played or None,
        )
        return CallCandidate(
            key,
            person.name,
            particulars,
            is_member=person.id in members,
            barred=person.id in barred,
            sex=sex_of(person.sex),
            age=age_on_new_year(person, start.year),
            born=person.birth_date or (date(person.birth_year, 12, 31) if person.birth_year else None),
            title=entry.title if entry else person.fide_title,
            previous_rating=(earlier.rating or 0) if earlier else 0,
            national_rating=(rated[person.id].national_rating or 0) if person.id in rated else 0,
            january_federation=in_january.federation if in_january else "",
        )

    return {key: candidate(key, person) for key, person in people.items()}


def _entry(listed: DatedFideList | None, person: Person) -> FideEntry | None:
    """None if that is not known. Somebody without a FIDE id is on no list."""
    if listed and not person.fide_id:
        return FideEntry(None, "", "", False, 0)
    return listed.entries.get(person.id) if listed else None


def _recorded(candidate: CallCandidate, row: CandidateRow | None) -> CallCandidate:
    if row is None:
        return candidate
    entered = {name: value for name, value in asdict(row.entered).items() if value is not None}
    if candidate.particulars.resident is not None:
        entered.pop("resident", None)
    return replace(
        candidate,
        particulars=replace(candidate.particulars, **entered),
        applied_on=row.applied_on,
        is_motivated=bool(row.motivation),
        nominated_for=row.nominated_for,
        region=row.region,
        decision=row.decision,
        invitation=row.invitation,
        reply=row.reply,
        has_photo=bool(row.photo or row.photo_elsewhere),
        paid=row.paid_in_time,
    )


def _used_elsewhere(
    row: CallRow, chosen: Mapping[str, Sequence[EventRow]], held: Sequence[EventRow]
) -> dict[CandidateKey, str]:
    """Who has taken, in another call, a place that the same result gives only once; with that call's name."""
    once = {one.key: one.source for one in row.preset.criteria if one.once}
    if not once:
        return {}
    query = select(CandidateRow, CallRow).join(CallRow).where(CallRow.id != row.id)
    today, used = local_today(), {}
    theirs: dict[int, dict[str, list[EventRow]]] = {}
    for candidate, other in db.session.execute(query.where(CandidateRow.reply == CallReply.ACCEPTED)):
        invitation = candidate.invitation
        if invitation is None or invitation.criterion not in once:
            continue
        lacks_photo = other.preset.confirming.photo and not (candidate.photo or candidate.photo_elsewhere)
        if today > invitation.until and (lacks_photo or candidate.paid_in_time < invitation.owed):
            continue
        if other.id not in theirs:
            theirs[other.id] = sources.events_of(other.preset, other.nominate_by, held, other.sources)
        own, its = (set(one.get(once[invitation.criterion], ())) for one in (chosen, theirs[other.id]))
        if own & its or (not (own and its) and other.starts_on.year == row.starts_on.year):
            used[candidate.key] = other.name
    return used
