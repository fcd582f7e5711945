"""Deleting a season that was made by mistake."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from sqlalchemy import delete, select, update

from interclub.core import tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.deletion import belonging_to, delete_rows, unreferenced
from interclub.core.language import _
from interclub.core.models import AuditEntry, PersonalChange
from interclub.core.users import ClubRow, Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.amendments.operations.movements import take_back_movements
from interclub.league.amendments.queries.seasons import contents_of, reasons_to_keep
from interclub.league.competitions.operations.phases import link_phases
from interclub.league.draw.models import draw_of
from interclub.league.members.operations.records import reassess_from
from interclub.league.members.queries.register import PERSONAL, is_latest, player_subject
from interclub.people.models.people import ERASED, Member, Person, clubs_in
from interclub.people.models.standing import Attribute, BarRow, DatedValue
from interclub.seasons.models import SeasonRow, any_season_named, every_season, official

#: The audit subject of the deletions, which outlives the seasons.
DELETED = "deleted-seasons"


def delete_season(actor: Actor, name: str, seen: str | None = None) -> None:
    """`seen` is the fingerprint of its `Contents`."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        season = any_season_named(name)
        require_confirmed(seen, contents_of(season))
        delete_within(write, season)


def delete_within(write: Write, season: SeasonRow) -> None:
    """Refuses a season that was played, paid or built upon. The cards and rulings of a rehearsal may go.

    The caller has authorised it, and may go on to store another season in the same write.
    """
    if reasons := reasons_to_keep(season):
        raise UserError(" ".join([_("Season %(name)s cannot be deleted.", name=season.name), *reasons]))
    contents = contents_of(season)
    write.audit(DELETED, "season-deleted", asdict(contents) | {"charged": sum(contents.charged.values())})
    take_back_movements(write, season)
    tasks.cancel(draw_of(season).subject)
    uploads.discard(draw_of(season).subject)
    people = set(db.session.scalars(select(Member.id).filter_by(season_id=season.id)))
    clubs = set(clubs_in(season.id))
    renamed = people if season.imported_at and is_latest(season) else set()
    _pass_on_standing(season)
    # An erasure finds these through the season's members.
    about_members = select(AuditEntry.id).where(AuditEntry.subject.startswith(player_subject(season, "")))
    db.session.execute(delete(PersonalChange).where(PersonalChange.id.in_(about_members)))
    first_phase = season.main if season.competition and season.competition.phase else None
    delete_rows(write, belonging_to(SeasonRow, SeasonRow.id == season.id), append_only_too=True)
    if first_phase:
        link_phases(write, first_phase)
    _restore_names(renamed, clubs)
    _forget(people, clubs)
    reassess_from(write, None)


def _pass_on_standing(season: SeasonRow) -> None:
    """What its folder said of the players goes with it, unless a season that was created from it still reads that."""
    heirs = [other for other in every_season() if other.source_id == season.id and other is not season]
    for model in (DatedValue, BarRow):
        change = update(model).values(source_id=heirs[-1].id) if heirs else delete(model)
        db.session.execute(change.where(model.source_id == season.id))
    for heir in heirs:
        heir.source_id = heirs[-1].id


def _restore_names(people: Collection[str], clubs: Collection[int]) -> None:
    """People and clubs go by the names that their latest season has."""
    details: dict[str, dict[str, Any]] = {}
    names: dict[int, str] = {}
    for season in reversed(official(every_season())):
        columns = select(Member.id, *(getattr(Member, name) for name in PERSONAL)).filter_by(season_id=season.id)
        details |= {row.id: row._asdict() for row in (db.session.execute(columns) if people else ())}
        names |= {club.id: club.name for club in clubs_in(season.id).values()}
    if rows := [row for person, row in details.items() if person in people]:
        db.session.execute(update(Person), rows)
    if rows := [{"id": club, "name": name} for club, name in names.items() if club in clubs]:
        db.session.execute(update(ClubRow), rows)


def _forget(people: Collection[str], clubs: Collection[int]) -> None:
    """Those whom nothing else knows. The mark of an erasure stays."""
    db.session.execute(delete(Person).where(Person.id.in_(people), Person.last_name != ERASED, unreferenced(Person)))
    joined = select(DatedValue.value).where(DatedValue.attribute == Attribute.CLUB, DatedValue.value.is_not(None))
    db.session.execute(delete(ClubRow).where(ClubRow.id.in_(clubs), ClubRow.id.not_in(joined), unreferenced(ClubRow)))
