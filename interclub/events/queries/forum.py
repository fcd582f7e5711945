"""An event as what complaints, appeals and sanctions are about."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any

from sqlalchemy import select

from interclub.cases.forums import CaseLink, Forum, Occasion, Respondent
from interclub.cases.models import CaseRow
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, User, users_with
from interclub.events.models import EventRow, load_event
from interclub.events.queries.access import organises_for
from interclub.events.queries.applicants import next_round
from interclub.events.systems.base import system_of
from interclub.rules.common.bars import event_scope
from interclub.rules.common.cases import CaseKind, Procedure, SanctionKind
from interclub.rules.events.event import Event

#: A longer number is no id in any database.
MAX_DIGITS = 9


class EventForum(Forum):
    layout = "events/organise/layout.html"

    def __init__(self, row: EventRow) -> None:
        self.row, self.rules = row, row.preset.complaints
        self.about, self.zone, self.sanctions = row.subject, row.preset.timezone, self.rules.sanctions
        self.seats = self.rules.appeal.seats if self.rules.appeal else ()

    @cached_property
    def event(self) -> Event:
        return load_event(self.row)

    @property
    def page(self) -> CaseLink:
        return self._link(self.row.name, "events.event")

    @property
    def desk(self) -> CaseLink:
        return self._link(self.row.name, "organise.event")

    def layout_values(self) -> dict[str, Any]:
        return {
            "row": self.row,
            "event": self.event,
            "system": system_of(self.row.preset),
            "tab": "organise.complaints",
        }

    def occasions(self) -> list[Occasion]:
        """The latest round comes first."""
        played = len(self.event.after(len(self.event.rounds)).rounds)
        end = self._start_of(self.event.day(played) if self.row.finished_at and played else self.event.dates[-1])
        found = []
        for kind, procedure in self.rules.procedures(of_club=self.row.club_id is not None).items():
            if kind is CaseKind.APPEAL:
                found += [self._on_round(procedure, number) for number in range(played, 0, -1)]
            elif played or kind is CaseKind.COMPLAINT:
                found.append(Occasion(kind, procedure, procedure.deadline(end, self.zone)))
        return found

    def _on_round(self, procedure: Procedure, number: int) -> Occasion:
        """Days count from the round's day, and minutes from the scheduled end of play, or else from midnight."""
        day = self.event.day(number)
        since = start = self._start_of(day)
        if procedure.minutes:
            since = self.event.ends_at(number) or self._start_of(day + timedelta(1))
        return Occasion(CaseKind.APPEAL, procedure, procedure.deadline(since, self.zone), number, start)

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self.zone)

    def is_run_by(self, actor: Actor) -> bool:
        return organises_for(actor, self.row.club_id)

    def is_work_of(self, actor: Actor) -> bool:
        club_id = self.row.club_id
        return self.is_run_by(actor) if club_id is None else club_id in actor.clubs(Role.CLUB, Role.ORGANISER)

    def officials(self) -> Sequence[User]:
        return users_with([Role.ORGANISER, Role.CLUB], self.row.club_id)

    def respondents(self) -> list[Respondent]:
        entrants = sorted(self.event.entrants, key=lambda one: one.name)
        return [
            Respondent(
                one.id,
                one.name,
                tuple(player.person_id for player in one.players if player.person_id),
                one.players[0].person_id if len(one.players) == 1 and not one.team_name else None,
            )
            for one in entrants
        ]

    @property
    def scope(self) -> str:
        return event_scope(self.row.seed)

    def days_left(self) -> list[date]:
        numbers = range(next_round(self.event), system_of(self.row.preset).round_count(self.event) + 1)
        return [] if self.row.finished_at else [self.event.day(number) for number in numbers]

    def corrections(self, case: CaseRow, actor: Actor) -> list[CaseLink]:
        return list(self._for_sanction(case) if case.sanction else self._for_complaint(case, actor))

    def _for_complaint(self, case: CaseRow, actor: Actor) -> Iterator[CaseLink]:
        if self.event.rounds:
            yield from self._results(case.round)
        if not case.round and not self.row.finished_at:
            yield self._link(_("Entrants"), "organise.entries")
        if actor.has(Role.RTN) and self.row.club_id is None and self.event.rounds:
            yield CaseLink(_("Propose a sanction"), "cases.sanction", {"about": self.about})

    def _for_sanction(self, case: CaseRow) -> Iterator[CaseLink]:
        if case.sanction is SanctionKind.RESULT:
            yield from self._results(None)
        elif case.sanction is SanctionKind.EXCLUSION:
            if self.row.finished_at:
                yield self._link(_("Reopen the event"), "organise.reopen")
            elif case.respondent in self.event.by_id:
                yield self._link(
                    _("Withdraw or bring back the entrant"), "organise.entrant", entrant_id=case.respondent
                )

    def _results(self, number: int | None) -> Iterator[CaseLink]:
        if self.row.finished_at:
            yield self._link(_("Reopen the event to correct a result"), "organise.reopen")
        elif number and number <= len(self.event.rounds):
            label = _("Correct a result of round %(number)s", number=number)
            yield self._link(label, "organise.round", event_round=number)
        else:
            yield self._link(_("Correct a result"), "organise.rounds")

    def _link(self, label: str, endpoint: str, **values: Any) -> CaseLink:
        return CaseLink(label, endpoint, {"event_id": self.row.id, **values})


def event_forums(abouts: Sequence[str]) -> list[EventForum]:
    numbers = (about.partition(":")[2] for about in abouts)
    ids = [int(number) for number in numbers if number.isdecimal() and len(number) <= MAX_DIGITS]
    return [EventForum(row) for row in db.session.scalars(select(EventRow).where(EventRow.id.in_(ids)))]
