"""What the officer must know of a call, and what it means for events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select, union

from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import User
from interclub.events.models import EntrantRow, EventRow, PlayerRow, rounds_published
from interclub.events.registration.models import LIVE, RegisteredPlayer, RegistrationRow
from interclub.people.queries.clearance import obstacles
from interclub.people.queries.fide import fide_games, fide_list_days
from interclub.people.queries.initials import Initials
from interclub.rules.events.event import Event
from interclub.rules.selections.call import CandidateKey, InvitationState, contest_of, months_before
from interclub.rules.selections.costs import has_escort
from interclub.rules.selections.settings import CriterionKind, RankingKey
from interclub.selections.labels import criterion_title
from interclub.selections.models import CallRow, member_key
from interclub.selections.queries.loading import LoadedCall, load_call
from interclub.selections.queries.sources import is_of_kind, readers


@dataclass(frozen=True, slots=True)
class PlannedInvitation:
    key: CandidateKey
    name: str
    email: str
    language: str
    criterion: str
    owed: int


def planned_invitations(loaded: LoadedCall) -> list[PlannedInvitation]:
    """Without an address of their own in this call, a member is written to at that of their account."""
    due = loaded.proposal.to_invite
    ids = [loaded.people[one.candidate.key].id for one in due if one.candidate.key in loaded.people]
    users = {one.person_id: one for one in db.session.scalars(select(User).where(User.active, User.person_id.in_(ids)))}
    planned = []
    for one in due:
        key = one.candidate.key
        row, user = loaded.rows.get(key), users.get(loaded.people[key].id) if key in loaded.people else None
        reader = row if row and row.email else user
        email, language = (reader.email, reader.language) if reader else ("", "")
        criterion = one.criterion.key if one.criterion else ""
        planned.append(
            PlannedInvitation(key, one.candidate.name, email, language, criterion, loaded.shares[key].player)
        )
    return planned


def why_no_invitations(loaded: LoadedCall) -> str:
    if loaded.row.preset.costs and not loaded.row.budget.amounts:
        return _("Enter the estimated costs first: an invitation names them.")
    if loaded.row.preset.confirming.terms and not loaded.row.terms:
        return _("Enter the terms first: whoever accepts must accept them.")
    return ""


def why_unfinished(loaded: LoadedCall) -> str:
    waiting = [one.candidate.name for one in loaded.proposal.selected if one.state is not InvitationState.CONFIRMED]
    return _("These have a place, but have not confirmed: %(names)s.", names=", ".join(waiting)) if waiting else ""


def cautions(loaded: LoadedCall) -> Iterator[str]:
    """What the proposal lacks, or rests on in place of the right facts."""
    row, proposal = loaded.row, loaded.proposal
    if not row.finished_at:
        yield from _lacking(loaded)
    if gone := [one.candidate.name for one in proposal.others if one.state is InvitationState.WITHDRAWN]:
        yield _("Withdrew after confirming: %(names)s.", names=", ".join(gone))
        if row.preset.confirming.binding:
            yield _("A withdrawal after confirming is sanctioned, unless it is force majeure.")
    if asking := [
        loaded.verdict(key).candidate.name for key, one in loaded.rows.items() if one.request and not one.decision
    ]:
        yield _("The board has yet to decide on the request of: %(names)s.", names=", ".join(asking))
    if has_escort(proposal) and not row.escort:
        yield _("With this many players there is an official escort. None is named yet.")
    for event, name in _entered_against_the_rule(loaded):
        yield _(
            "%(name)s has a place here, and is entered in %(event)s. It must be one or the other.",
            name=name,
            event=event,
        )


def _lacking(loaded: LoadedCall) -> Iterator[str]:
    preset, month = loaded.row.preset, figures.month(loaded.list_day)
    if not preset.teams and loaded.fide_list is None:
        yield _("FIDE's list of %(month)s is not held. Import it, or enter each candidate's rating.", month=month)
    elif not preset.teams and loaded.fide_list and not loaded.fide_list.is_current_on(loaded.list_day):
        used = figures.month(loaded.fide_list.day)
        yield _("FIDE's list of %(month)s is not held, so that of %(used)s stands in.", month=month, used=used)
    for day in sorted(_other_lists(loaded).difference(fide_list_days())):
        yield _("No FIDE list of %(month)s is held.", month=figures.month(day))
    named = {one.nominated_for for one in loaded.rows.values()}
    for criterion in readers(preset):
        events = loaded.events[criterion.key]
        for event in (one for one in events if not one.outcome):
            yield _("%(event)s is not finished, so its standings do not count yet.", event=event.name)
        if len(events) < criterion.editions and criterion.key not in named:
            yield _(
                "%(criterion)s: an event is missing. Choose it under the settings, or add who qualified.",
                criterion=criterion_title(criterion),
            )
    if not loaded.call.regions and any(one.largest_region is not None for one in preset.criteria):
        yield _("No club has a regional federation, so none can nominate.")
    if preset.places and (names := [one.candidate.name for one in loaded.proposal.unranked]):
        yield _("No applicant is invited until the FIDE rating is entered of: %(names)s.", names=", ".join(names))


def _other_lists(loaded: LoadedCall) -> set[date]:
    """The one before, where the gain may part two candidates; January's, where it may let a foreigner in."""
    preset, days = loaded.row.preset, set()
    candidates = [one.candidate for one in loaded.proposal.by_key.values()]
    level = [(one.fide_rating, one.title) for one in candidates if one.fide_rating]
    if loaded.fide_list and RankingKey.GAIN in preset.ranking and len(set(level)) < len(level):
        days.add(months_before(loaded.fide_list.day, 1))
    country = preset.conditions.championship_entry
    if country and any(one.particulars.nationality != country and not one.particulars.resident for one in candidates):
        days.add(date(loaded.row.starts_on.year, 1, 1))
    return days


def _place_holders(loaded: LoadedCall) -> set[str]:
    """An applicant has no right to a place until invited."""
    return {
        loaded.people[one.candidate.key].id
        for one in loaded.proposal.selected
        if one.candidate.key in loaded.people
        and (one.state.holds_place or not one.criterion or one.criterion.kind is not CriterionKind.APPLICATION)
    }


def _entered_against_the_rule(loaded: LoadedCall) -> list[tuple[str, str]]:
    excluded = loaded.row.preset.event and loaded.row.preset.event.excludes
    if not excluded:
        return []
    year = loaded.row.starts_on.year
    entered = select(PlayerRow.event_id, PlayerRow.person_id).join(EntrantRow)
    # The public form takes them, so as not to give the proposal away. They are entered only at check-in.
    registered = select(RegisteredPlayer.event_id, RegisteredPlayer.person_id).join(RegistrationRow)
    listed = union(
        entered.where(EntrantRow.withdrawn_from.is_(None)),
        registered.where(RegistrationRow.state.in_(LIVE), RegisteredPlayer.player_id.is_(None)),
    ).subquery()
    event_id, person_id = listed.c
    query = select(EventRow.name, person_id).join(listed, event_id == EventRow.id).order_by(EventRow.id, person_id)
    query = query.where(
        EventRow.championship == excluded,
        EventRow.first_day.between(date(year, 1, 1), date(year, 12, 31)),
        person_id.in_(_place_holders(loaded)),
    )
    return [(event, loaded.people[member_key(number)].name) for event, number in db.session.execute(query)]


def selected_for_another_group(event: Event) -> set[str]:
    """The members who have a place in a closed group of that year's championship, and so cannot enter this one."""
    if event.championship is None:
        return set()
    year = event.dates[0].year
    calls = db.session.scalars(select(CallRow).where(CallRow.starts_on.between(date(year, 1, 1), date(year, 12, 31))))
    closing = [row for row in calls if row.preset.event and row.preset.event.excludes == event.championship]
    return {number for row in closing for number in _place_holders(load_call(row))}


def target_events(row: CallRow) -> list[EventRow]:
    """The federation's events that have not begun and that the selection may be meant for, the likeliest first."""
    query = select(EventRow).filter_by(club_id=None, finished_at=None).order_by(EventRow.first_day)
    found = [one for one in db.session.scalars(query) if one.preset.teams == row.preset.teams]
    begun = rounds_published([one.id for one in found])
    return sorted((one for one in found if one.id not in begun), key=lambda one: not is_meant_for(row, one))


def is_meant_for(row: CallRow, event: EventRow) -> bool:
    wanted = row.preset.event and row.preset.event.championship
    is_same = wanted is not None and event.championship == wanted and event.first_day.year == row.starts_on.year
    return event.id == row.entered_in or (is_same and is_of_kind(row.preset, event))


def entered_event(row: CallRow) -> EventRow | None:
    return db.session.get(EventRow, row.entered_in) if row.entered_in else None


def public_lineup(loaded: LoadedCall) -> Sequence[tuple[str, int]]:
    """Names and FIDE ratings. Somebody who is shown by initials is shown without the rating, which would name them."""
    initials = Initials()
    return [
        (initials.player(person).name, 0 if person.id in initials else one.fide_rating)
        if (person := loaded.people.get(one.key))
        else (initials.text(one.name), 0)
        for one in loaded.lineup
    ]


def bar_words(loaded: LoadedCall, key: CandidateKey) -> str:
    """For the officer: why a candidate may not play."""
    person = loaded.people.get(key)
    found = obstacles(contest_of(loaded.row.preset), loaded.row.starts_on, [person.id]) if person else {}
    return found[person.id].words(person.name) if person and found else ""


def games_anywhere(loaded: LoadedCall, key: CandidateKey) -> int | None:
    """On the FIDE lists that are held. They do not say where a game was played."""
    person, wanted = loaded.people.get(key), loaded.row.preset.conditions
    if not (person and wanted.games and loaded.fide_list):
        return None
    until = loaded.fide_list.day
    return fide_games(months_before(until, wanted.games_months), until, [person.id]).get(person.id)
