"""One small event of each kind, among the members of the invented league."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import count
from random import Random
from typing import Any

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.demo.event_play import played
from interclub.demo.logins import featured_club
from interclub.events.operations.creating import store_event
from interclub.events.operations.finishing import finish
from interclub.events.queries import roster
from interclub.events.queries.dates import spread
from interclub.events.queries.presets import changed, load_preset
from interclub.people.models.people import Member
from interclub.rules.events.event import Absence, AbsenceKind, Entrant, Event, EventPlayer
from interclub.seasons.models import SeasonRow

SCHOOLS = ("Sint-Lucas", "Athénée du Parc", "De Wingerd", "Collège des Saules", "Atheneum Noord", "Lycée du Canal")
LADDER_EVENINGS, LADDER_PLAYED = 14, 7

#: A team's name, empty for a player or a duo, and the players.
Entry = tuple[str, Sequence[EventPlayer]]


def add_to(row: SeasonRow, now: datetime) -> None:
    today = row.rulebook.day_of(now)
    club_id = featured_club()
    own = sorted(roster.of_club(club_id), key=_by_rating)
    _ladder(today, club_id, own[:18])
    _bughouse(today, club_id, own[:8])
    members = roster.by_number(db.session.scalars(select(Member.id).filter_by(season_id=row.id))).values()
    rated = sorted(
        (one for one in members if one.national_rating), key=lambda one: (-(one.national_rating or 0), one.person_id)
    )
    _adults(today, sorted(rated[:220], key=_by_rating))
    _youth(today, sorted((one for one in members if (one.birth_year or 0) > today.year - 20), key=_by_rating))


def _ladder(today: date, club_id: int, players: Sequence[EventPlayer]) -> None:
    dates = spread(today + timedelta(days=3, weeks=-LADDER_PLAYED), LADDER_EVENINGS, 7)
    event = _event("keizer", "Club ladder", dates, _singles(players), club_id, rounds=LADDER_EVENINGS)
    rng, ids = Random(event.seed), [one.id for one in event.entrants]
    away = ((one, number) for number in range(1, LADDER_PLAYED + 2) for one in rng.sample(ids, rng.choice((2, 3, 4))))
    event = replace(event, absences=tuple(Absence(one, number, AbsenceKind.NOTIFIED) for one, number in away))
    _store("keizer", played(event, LADDER_PLAYED))


def _bughouse(today: date, club_id: int, players: Sequence[EventPlayer]) -> None:
    shuffled = Random("duos").sample(players, len(players))
    duos = [("", duo) for duo in zip(shuffled[::2], shuffled[1::2], strict=True)]
    _finish("bughouse", _event("bughouse", "Bughouse night", [today - timedelta(9)], duos, club_id))


def _adults(today: date, ranked: Sequence[EventPlayer]) -> None:
    days = spread(today - timedelta(30), 5, 1)
    _finish("round-robin", _event("round-robin", "National championship", days, _singles(ranked[:6])))
    days = spread(today - timedelta(3), 7, 1)
    _store("swiss", played(_event("swiss", "Open", days, _singles(ranked[10::10]), rounds=7), 4, open_tables=3))


def _youth(today: date, ranked: Sequence[EventPlayer]) -> None:
    field = _singles(Random("youth").sample(ranked, 14))
    honours = {"ages": (14, 20)}
    days = spread(today - timedelta(16), 4, 1)
    _finish("youth", _event("youth", "Youth championship", days, field, rounds=4, honours=honours))
    schools = [
        (name, [replace(one, club=name) for one in ranked[place :: len(SCHOOLS)][:4]])
        for place, name in enumerate(SCHOOLS)
    ]
    _store("schools", played(_event("schools", "Schools championship", [today], schools), 3, open_tables=1))
    preset, days = "youth-interclubs-u20", tuple(today + timedelta(day) for day in (-1, -1, -1, 6))
    _store(preset, played(_event(preset, "Youth interclubs", days, list(_club_teams(ranked))[:8]), 3))


def _club_teams(ranked: Sequence[EventPlayer]) -> Iterator[Entry]:
    clubs = defaultdict(list)
    for player in ranked:
        clubs[player.club].append(player)
    return ((club, players[:5]) for club, players in clubs.items() if len(players) >= 4)


def _by_rating(player: EventPlayer) -> tuple[int, str]:
    return -max(player.national_rating or 0, player.fide_rating or 0), player.person_id or ""


def _singles(players: Iterable[EventPlayer]) -> list[Entry]:
    return [("", [player]) for player in players]


def _event(
    preset: str, name: str, dates: Sequence[date], entries: Sequence[Entry], club_id: int | None = None, **changes: Any
) -> Event:
    ids = count(1)
    entrants = tuple(
        Entrant(number, tuple(replace(player, id=next(ids)) for player in players), team)
        for number, (team, players) in enumerate(entries, 1)
    )
    return Event(name, changed(load_preset(preset), changes), tuple(dates), name, entrants, club_id=club_id)


def _store(preset: str, event: Event) -> int:
    return store_event(SYSTEM, event, preset, event.club_id).id


def _finish(preset: str, event: Event) -> None:
    finish(SYSTEM, _store(preset, played(event)))
