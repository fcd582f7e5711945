"""The events whose standings a call reads."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby

from sqlalchemy import select

from interclub.core.database import db
from interclub.events.models import EventRow, PlayerRow
from interclub.rules.common.digest import digest
from interclub.rules.events.event import Entrant, Event
from interclub.rules.events.honours import category_of, is_eligible, is_female
from interclub.rules.selections.call import CandidateKey, FinalStandings, Finisher, months_before
from interclub.rules.selections.conditions import championship_years
from interclub.rules.selections.settings import CallPreset, Criterion, CriterionKind
from interclub.selections.models import CallRow, ChosenEvents, member_key, team_key

#: As far back as the officer can choose an event.
CHOICE_MONTHS = 50


def readers(preset: CallPreset) -> list[Criterion]:
    """The criteria that have events of their own."""
    return [one for one in preset.criteria if one.kind is CriterionKind.RESULT and not one.events_of]


def championships() -> Sequence[EventRow]:
    """Latest first."""
    query = select(EventRow).where(EventRow.championship.is_not(None))
    return db.session.scalars(query.order_by(EventRow.first_day.desc(), EventRow.id.desc())).all()


def choices(row: CallRow) -> list[EventRow]:
    """The events that the officer can choose from, latest first."""
    chosen = [event_id for _key, ids in row.sources for event_id in ids]
    recent = EventRow.first_day.between(months_before(row.starts_on, CHOICE_MONTHS), row.starts_on)
    query = select(EventRow).where(recent | EventRow.id.in_(chosen))
    found = db.session.scalars(query.order_by(EventRow.first_day.desc(), EventRow.id.desc()))
    return [one for one in found if one.preset.teams == row.preset.teams and one.id != row.entered_in]


def events_of(
    preset: CallPreset, until: date, held: Sequence[EventRow], chosen: ChosenEvents = ()
) -> dict[str, list[EventRow]]:
    """By `Criterion.source`, latest first. `held` are the `championships`; those that end by `until` count."""
    ids = dict(chosen)
    query = select(EventRow).where(EventRow.id.in_([one for own in ids.values() for one in own]))
    named = db.session.scalars(query.order_by(EventRow.first_day.desc())).all() if ids else ()
    return {
        one.key: [row for row in named if row.id in ids[one.key]]
        if one.key in ids
        else _usual(preset, one, until, held)
        for one in readers(preset)
    }


def _usual(preset: CallPreset, criterion: Criterion, until: date, held: Sequence[EventRow]) -> list[EventRow]:
    oldest = months_before(until, criterion.within_months)
    fitting = (
        row
        for row in held
        if row.championship in criterion.championships
        and row.region.casefold() == criterion.region.casefold()
        and oldest <= row.dates[-1] <= until
        and is_of_kind(preset, row)
    )
    years = [list(rows) for _year, rows in groupby(fitting, lambda row: row.first_day.year)][: criterion.editions]
    if criterion.by_category:
        return [row for rows in years for row in rows]
    order: Sequence[object] = criterion.championships
    return [min(rows, key=lambda row: order.index(row.championship)) for rows in years]


def is_of_kind(preset: CallPreset, event: EventRow) -> bool:
    """Teams play one championship at several levels, such as primary and secondary; the event's preset tells which."""
    return not (preset.teams and preset.event) or event.preset_name == preset.event.preset


def key_of(event: Event, entrant: Entrant) -> CandidateKey:
    if event.preset.teams:
        return team_key(entrant.name)
    player = entrant.players[0]
    return member_key(player.person_id) if player.person_id else digest(("guest", player.id))


def standings_of(row: EventRow, event: Event) -> FinalStandings:
    assert row.outcome
    lines = [line for line in row.outcome.tables[0].lines if line.entrant in event.by_id]
    return FinalStandings(row.name, tuple(_finisher(event, event.by_id[line.entrant], line.rank) for line in lines))


def _finisher(event: Event, entrant: Entrant, rank: int) -> Finisher:
    female = bool(entrant.players) and all(map(is_female, entrant.players))
    if event.preset.teams:
        return Finisher(key_of(event, entrant), rank, female=female)
    player = entrant.players[0]
    category = category_of(event, entrant) or event.preset.admission.under or 0
    return Finisher(key_of(event, entrant), rank, event.rating(player), female, is_eligible(event, player), category)


def championship_players(row: CallRow, held: Sequence[EventRow], ids: Iterable[str]) -> set[str | None]:
    """Those who played one that is held here, in the years that the conditions name."""
    wanted = row.preset.conditions
    years = championship_years(wanted, row.apply_by)
    events = [
        one.id
        for one in held
        if one.championship in wanted.championships and one.first_day.year in years and one.outcome
    ]
    query = select(PlayerRow.person_id).where(PlayerRow.event_id.in_(events), PlayerRow.person_id.in_(ids))
    return set(db.session.scalars(query)) if events else set()
