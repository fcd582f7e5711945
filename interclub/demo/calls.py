"""Selections under way: next year's Experts, a youth event abroad, and the Olympiad team."""

from datetime import date, datetime, timedelta

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.models import EventRow
from interclub.events.operations.notices import set_championship
from interclub.people.queries.fide import fide_list_on
from interclub.rules.events.championships import Championship
from interclub.rules.selections.call import BoardDecision
from interclub.seasons.models import SeasonRow
from interclub.selections.operations import calls, candidates, invitations
from interclub.selections.queries.calls import call_by_id
from interclub.selections.queries.loading import load_call

COSTS = {"flight": 280, "transfers": 40, "stay": 430, "logistics": 50, "entry": 100, "fide": 30, "escort": 60}


def add_to(row: SeasonRow, now: datetime) -> None:
    today = row.rulebook.day_of(now)
    finished = db.session.scalars(select(EventRow).where(EventRow.club_id.is_(None), EventRow.outcome.is_not(None)))
    kinds = {"National championship": Championship.EXPERTS, "Youth championship": Championship.YOUTH}
    for event_id, name in [(one.id, one.name) for one in finished if one.name in kinds and not one.championship]:
        set_championship(SYSTEM, event_id, kinds[name])
    _experts(today)
    _youth(today)
    _olympiad(today)


def _ratings(today: date) -> dict[str, int]:
    """By member number, the strongest first."""
    listed = fide_list_on(today)
    ratings = {person: entry.rating or 0 for person, entry in (listed.entries if listed else {}).items()}
    return dict(sorted(ratings.items(), key=lambda one: (-one[1], one[0])))


def _experts(today: date) -> None:
    call_id = calls.open_call(SYSTEM, "experts", "Experts of the next championship", today + timedelta(weeks=9))
    strongest = list(ratings := _ratings(today))
    region = next(iter(load_call(call_by_id(call_id)).call.regions), None)
    for person in strongest[6:7] if region else ():
        candidates.add_candidate(SYSTEM, call_id, person, "regions", region=region or "")
    for person in strongest[7:13]:
        candidates.add_candidate(SYSTEM, call_id, person, "applicants", email=f"player{person}@example.org")
    for person in [one for one in strongest if ratings[one] < 2200][:1]:
        key = candidates.add_candidate(SYSTEM, call_id, person, "applicants")
        request, reason = (
            "Was over 2200 for years, until an illness.",
            "The field is strong enough without an exception.",
        )
        candidates.set_exception(SYSTEM, call_id, key, request, BoardDecision.REFUSE, reason)
    _invite(call_id)


def _youth(today: date) -> None:
    call_id = calls.open_call(SYSTEM, "youth", "European youth championship", today + timedelta(weeks=20))
    amounts = {key: 100 * euros for key, euros in COSTS.items()}
    calls.change_call(SYSTEM, call_id, {"amounts": amounts, "lodgings": 1, "apply_by": today + timedelta(weeks=2)})
    _invite(call_id)


def _olympiad(today: date) -> None:
    """The champion has accepted. Of the applicants, one has too few games, and the last one's are not entered yet."""
    call_id = calls.open_call(SYSTEM, "national-teams", "Olympiad team", today + timedelta(weeks=19))
    calls.change_call(SYSTEM, call_id, {"terms": "The federation pays the journey and the stay."})
    known = {"games": 31, "played_championship": True, "photo_elsewhere": True}
    for one in load_call(call_by_id(call_id)).proposal.selected:
        candidates.set_details(SYSTEM, call_id, one.candidate.key, known)
    for person, games in zip(list(_ratings(today))[1:], (19, 24, 40, 22, None), strict=False):
        key = candidates.add_candidate(SYSTEM, call_id, person, "applicants")
        candidates.set_details(SYSTEM, call_id, key, known | {"games": games})
    _invite(call_id)


def _invite(call_id: int) -> None:
    """All but one of those who are due. The first accepts."""
    due = load_call(call_by_id(call_id)).proposal.to_invite
    invitations.invite(SYSTEM, call_id, [one.candidate.key for one in due[:-1] or due])
    for one in due[:1]:
        invitations.record_reply(SYSTEM, call_id, one.candidate.key, accepts=True)
