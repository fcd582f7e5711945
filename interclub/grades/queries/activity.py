"""The league matches and the events that an arbiter has led, here and outside, and the norms among them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from interclub.cases.models import CaseRow
from interclub.cases.queries import cases_query
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import ClubRow
from interclub.events.models import EventArbiterRow, EventRow, load_events
from interclub.grades.models import OutsideKind, OutsideRow
from interclub.league.arbiters.models import DutyRow, duties_where
from interclub.league.hall.models import hall_rows
from interclub.league.models.disputes import DisputeRow, disputes_where
from interclub.league.models.matches import MatchRow
from interclub.league.state import states_of
from interclub.people.queries.initials import Initials
from interclub.rating.models import RatingReturn
from interclub.rating.queries.tournaments import TournamentState, rated_events
from interclub.rules.common.cases import CaseKind, DisputeOutcome
from interclub.rules.common.time_control import report_text
from interclub.rules.events.championships import Championship, EventLevel
from interclub.rules.events.event import Event, EventPlayer
from interclub.rules.league.dispute import DisputeKind
from interclub.rules.league.grades import DatedGrades, EventField, Norm, event_norm, league_norm, season_year
from interclub.rules.league.rulebook_sections import GradeRules
from interclub.seasons.models import every_season


class MatchLed(NamedTuple):
    match: MatchRow
    day: date
    venue: str
    #: Why it does not count; empty if it does.
    trouble: str
    appeals: list[str]


@dataclass(frozen=True)
class SeasonLed:
    year: int
    matches: list[MatchLed]
    outside: list[OutsideRow]
    #: Of each trouble-free match.
    days: list[date]
    norm: Norm | None

    @property
    def name(self) -> str:
        return f"{self.year}-{(self.year + 1) % 100:02}"


@dataclass(frozen=True)
class EventLed:
    """With what annex 2 asks for."""

    name: str
    first_day: date
    last_day: date
    place: str
    organiser: str
    chief: bool
    time_control: str
    nationally_rated: bool
    fide_rated: bool
    field: EventField
    winners: str
    appeals: str
    norm: Norm | None
    finished: bool = True
    #: One of these two is set.
    event_id: int | None = None
    outside_id: int | None = None


def seasons_led(user_id: int, outside: Sequence[OutsideRow], rules: GradeRules, grades: DatedGrades) -> list[SeasonLed]:
    """Latest first. Matches here and from outside add up to a season's one norm."""
    here, entered = defaultdict(list), defaultdict(list)
    for one in _matches_led(user_id):
        here[season_year(rules, one.match.season.main.first_day)].append(one)
    for row in outside:
        entered[season_year(rules, row.first_day)].append(row)
    found = []
    for year in sorted({*here, *entered}, reverse=True):
        days = [one.day for one in here[year] if not one.trouble]
        days += (row.last_day for row in entered[year] for _match in range(row.size))
        found.append(SeasonLed(year, here[year], entered[year], days, league_norm(rules, grades, days)))
    return found


def _matches_led(user_id: int) -> Iterator[MatchLed]:
    """Those that have started, in any season but a rehearsal."""
    seasons = [season for season in every_season() if not season.rehearsal]
    duties = duties_where(DutyRow.user_id == user_id, MatchRow.season_id.in_([season.id for season in seasons]))
    ids = [duty.match_id for duty in duties]
    states, halls, appeals = states_of(duty.match for duty in duties), hall_rows(ids), defaultdict(list)
    for dispute in disputes_where(DisputeRow.match_id.in_(ids)):
        appeals[dispute.match_id].append(dispute)
    of_seasons = DisputeRow.season_id.in_({duty.match.season_id for duty in duties})
    allowed = disputes_where(of_seasons, DisputeRow.against.is_not(None), DisputeRow.outcome == DisputeOutcome.ALLOWED)
    overturned = {(one.season_id, one.against) for one in allowed}
    for duty in (duty for duty in duties if states[duty.match_id].started):
        state, hall = states[duty.match_id], halls.get(duty.match_id)
        own = [one for one in appeals[duty.match_id] if one.kind is DisputeKind.ARBITER]
        outcomes = [_final(one.outcome, overturned=(one.season_id, one.number) in overturned) for one in own]
        troubles = {
            _("a cup match"): duty.match.knockout is not None,
            _("not played"): state.without_games,
            _("the arbiter was absent"): bool(hall and hall.arbiter_absent),
            _("an appeal against the arbiter was allowed"): DisputeOutcome.ALLOWED in outcomes,
            _("an appeal against the arbiter is open"): None in outcomes,
            _("neither a result nor a report yet"): not (state.is_final or duty.reported_at),
        }
        trouble = next((words for words, holds in troubles.items() if holds), "")
        told = [_appeal(one.at.date(), outcome) for one, outcome in zip(own, outcomes, strict=True)]
        yield MatchLed(duty.match, state.day, state.venue, trouble, told)


def _final(outcome: DisputeOutcome | None, *, overturned: bool) -> DisputeOutcome | None:
    """After the disputes commission has had its say."""
    if overturned:
        return DisputeOutcome.REJECTED if outcome is DisputeOutcome.ALLOWED else DisputeOutcome.ALLOWED
    return outcome


def _appeal(day: date, outcome: DisputeOutcome | None) -> str:
    return {
        None: _("Appeal of %(day)s: not decided yet.", day=figures.day(day)),
        DisputeOutcome.ALLOWED: _("Appeal of %(day)s: allowed.", day=figures.day(day)),
        DisputeOutcome.REJECTED: _("Appeal of %(day)s: rejected.", day=figures.day(day)),
        DisputeOutcome.WITHDRAWN: _("Appeal of %(day)s: withdrawn.", day=figures.day(day)),
    }[outcome]


def events_led(user_id: int, outside: Sequence[OutsideRow], rules: GradeRules, grades: DatedGrades) -> list[EventLed]:
    """Latest first."""
    every = [*_events_here(user_id, rules, grades), *(_entered(row, rules, grades) for row in outside)]
    return sorted(every, key=lambda one: one.first_day, reverse=True)


def _entered(row: OutsideRow, rules: GradeRules, grades: DatedGrades) -> EventLed:
    field = EventField(
        row.size,
        rated=row.nationally_rated or row.fide_rated,
        championship=row.kind is OutsideKind.CHAMPIONSHIP,
        national=row.kind is not OutsideKind.LOCAL,
        fide_players=row.size if row.fide_average else 0,
        fide_average=row.fide_average or 0,
    )
    norm = event_norm(rules, grades, field, (row.first_day, row.last_day), chief=row.chief)
    about = (row.name, row.first_day, row.last_day, row.place, row.organiser, row.chief, row.time_control)
    return EventLed(
        *about, row.nationally_rated, row.fide_rated, field, row.winners, row.appeals, norm, outside_id=row.id
    )


def _events_here(user_id: int, rules: GradeRules, grades: DatedGrades) -> Iterator[EventLed]:
    query = select(EventRow, EventArbiterRow.is_chief, ClubRow.name).select_from(EventRow).join(EventArbiterRow)
    query = query.outerjoin(ClubRow, ClubRow.id == EventRow.club_id).where(EventArbiterRow.user_id == user_id)
    if not (led := db.session.execute(query).all()):
        return
    events, initials = load_events([row for row, _chief, _club in led]), Initials()
    tournaments = (one.tournament for one in rated_events(min(row.first_day for row, _chief, _club in led)))
    rated = {one.id for one in tournaments if one.state is TournamentState.COUNTS}
    to_fide = (RatingReturn.fide_rated, RatingReturn.cancelled_at.is_(None), RatingReturn.event_id.in_(events))
    fide_rated = set(db.session.scalars(select(RatingReturn.event_id).where(*to_fide)))
    appeals = _appeals_in([row.subject for row, _chief, _club in led])
    for row, chief, club in led:
        event, finished = events[row.id], row.finished_at is not None
        field = _field(row, event, rated=row.id in rated | fide_rated)
        days = (row.first_day, event.day(len(event.rounds)) if finished else event.dates[-1])
        clock = event.preset.play.time_control
        yield EventLed(
            row.name,
            *days,
            row.place,
            club or _("The {organiser}"),
            chief,
            report_text(clock) if clock else "",
            nationally_rated=row.id in rated,
            fide_rated=row.id in fide_rated,
            field=field,
            winners=_winners(row, initials.event(event)),
            appeals=" ".join(appeals[row.subject]),
            norm=event_norm(rules, grades, field, days, chief=chief) if finished else None,
            finished=finished,
            event_id=row.id,
        )


def _appeals_in(subjects: list[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    query = cases_query(CaseRow.about.in_(subjects), CaseRow.kind == CaseKind.APPEAL, CaseRow.confirmed.is_(True))
    for case in db.session.scalars(query.options(selectinload(CaseRow.appeals))):
        found[case.about].append(_appeal(case.at.date(), _final(case.outcome, overturned=case.is_overturned)))
    return found


def _field(row: EventRow, event: Event, *, rated: bool) -> EventField:
    players = list(_participants(event.after(len(event.rounds))))
    ratings = [player.fide_rating for player in players if player.fide_rating]
    kind = row.championship
    return EventField(
        len(players),
        rated=rated,
        championship=kind is not None and (kind.is_senior or kind is Championship.JUNIOR),
        national=row.level is not EventLevel.LOCAL,
        fide_players=len(ratings),
        fide_average=sum(ratings) // len(ratings) if ratings else 0,
    )


def _participants(event: Event) -> Iterator[EventPlayer]:
    """Whoever was paired. Of a team, those who were on a board, if its boards name anybody."""
    pairings = [pairing for one in event.rounds for pairing in one.pairings]
    paired = {entrant for pairing in pairings for entrant in pairing.entrants}
    seated = {player for pairing in pairings for board in pairing.boards for player in board.players}
    for entrant in (entrant for entrant in event.entrants if entrant.id in paired):
        yield from [player for player in entrant.players if player.id in seated] or entrant.players


def _winners(row: EventRow, event: Event) -> str:
    lines = row.outcome.tables[0].lines if row.outcome and row.outcome.tables else ()
    return "; ".join(event.by_id[line.entrant].name for line in lines if line.rank == 1)
