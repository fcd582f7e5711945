"""Writing the dated records of the players' standing, and keeping the seasons in step with them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import date, time
from functools import partial
from itertools import groupby
from typing import Any

from sqlalchemy import Select, bindparam, delete, exists, insert, literal, select
from sqlalchemy.orm import aliased

from interclub.core.database import db
from interclub.core.database.bulk import Batch, insert_rows
from interclub.core.language import _
from interclub.core.write import Write
from interclub.errors import UserError
from interclub.league.assessment import differences, reassess
from interclub.league.members.operations import clubs
from interclub.league.members.queries.register import PERSONAL, bar_rows
from interclub.league.models.matches import MatchRow
from interclub.people.models.people import Member, Person, clubs_in, transfers_in
from interclub.people.models.standing import Attribute, BarRow, DatedValue
from interclub.people.queries.standing import DAY, opening, season_standings
from interclub.rules.common.bars import Bar, BarKind
from interclub.rules.league.season import Player
from interclub.seasons.models import SeasonRow, every_season, main_seasons

_BLANK = dict.fromkeys(PERSONAL) | dict.fromkeys(("first_name", "sex", "nationality", "fide_name", "fide_title"), "")

#: A person, what changes, from which day, and the new value.
Dated = tuple[str, Attribute, date, int | None]
#: Stores rows that were worked out and encoded beforehand.
Step = Callable[[], None]


def onwards(season: SeasonRow) -> list[SeasonRow]:
    """The season, and the later ones that are open."""
    return [season, *(one for one in main_seasons() if one.first_day > season.first_day and one.is_open)]


def store_details(season: SeasonRow, details: Mapping[str, Mapping[str, Any]]) -> None:
    for step in detail_steps(season, details):
        step()


def detail_steps(season: SeasonRow, details: Mapping[str, Mapping[str, Any]]) -> list[Step]:
    """Names and other details, by person, for this season and later ones. Whoever is new to the season joins it."""
    rows = [{"id": one} | {name: own[name] for name in PERSONAL if name in own} for one, own in details.items()]
    known = set(
        db.session.scalars(select(Person.id).where(Person.id.in_(details) if len(rows) == 1 else literal(True)))
    )
    steps: list[Step] = [Batch(Person, [_BLANK | row for row in rows if row["id"] not in known]).insert]
    steps += _updates(Person, [row for row in rows if row["id"] in known])
    for one in onwards(season):
        enrolled = set(db.session.scalars(select(Member.id).filter_by(season_id=one.id)))
        steps += _updates(Member, [row | {"season_id": one.id} for row in rows if row["id"] in enrolled])
        if one is season:
            joining = Batch(Member, [_BLANK | row for row in rows if row["id"] not in enrolled])
            steps.append(partial(joining.insert, season_id=one.id))
    return steps


def record_values(values: Sequence[Dated], *, imported: bool = False) -> None:
    values_step(values, imported=imported)()


def values_step(values: Sequence[Dated], *, imported: bool, fide_list_day: date | None = None) -> Step:
    """A membership that ends takes a transfer that is still to come with it. One that resumes brings it back."""
    ends = [{"one": one, "day": day} for one, what, day, value in values if what is Attribute.CLUB and value is None]
    names = ("person_id", "attribute", "since", "value")
    rows = Batch(DatedValue, [dict(zip(names, one, strict=True)) for one in (*values, *_transfers_after(values))])

    def store() -> None:
        if ends:
            db.session.flush()
            coming = delete(DatedValue).filter_by(person_id=bindparam("one"), attribute=Attribute.CLUB, source_id=None)
            db.session.connection().execute(coming.where(DatedValue.since > bindparam("day")), ends)
        rows.insert(imported=imported, fide_list_day=fide_list_day)

    return store


def _transfers_after(values: Sequence[Dated]) -> Iterator[Dated]:
    """For those who are given a club, their transfers for the seasons that open later."""
    joined = {person: since for person, attribute, since, club in values if attribute is Attribute.CLUB and club}
    for season in main_seasons() if joined else ():
        day = opening(season)
        for transfer in reversed(transfers_in(season.id)):
            if joined.get(transfer.person_id, day) < day:
                yield transfer.person_id, Attribute.CLUB, day, transfer.to_club_id


def record_folder(season: SeasonRow, players: Collection[Player]) -> None:
    """What an imported season says of its players."""
    since, season.source_id = opening(season), season.id
    values = [
        {"person_id": player.id, "attribute": attribute, "since": day, "value": value, "source_id": season.id}
        for player in players
        for attribute in Attribute
        for day, value in _dated(player, attribute, since)
    ]
    insert_rows(DatedValue, values)
    insert_rows(
        BarRow, [asdict(bar) | {"person_id": one.id, "source_id": season.id} for one in players for bar in one.bars]
    )


def _dated(player: Player, attribute: Attribute, since: date) -> list[tuple[date, int | None]]:
    if attribute is Attribute.CLUB:
        return [(since, player.club_id)]
    earlier = [one for one in player.earlier_ratings if one.until >= since]
    values = [getattr(one, attribute) for one in (*earlier, player)]
    days = (since, *(one.until + DAY for one in earlier))
    return list(zip(days, values, strict=True)) if any(value is not None for value in values) else []


def record_bars(bars: Iterable[tuple[str, Bar]]) -> None:
    bars_step(bars)()


def bars_step(bars: Iterable[tuple[str, Bar]]) -> Step:
    return Batch(BarRow, [asdict(bar) | {"person_id": person} for person, bar in bars]).insert


def renew(days: Mapping[str, date], today: date) -> None:
    """Each person is affiliated again from their day. The lapse still holds for the days before it."""
    for row in bar_rows(days):
        if row.kind is BarKind.LAPSE and (row.record.covers(today) or row.record.covers(today + DAY)):
            if row.first_day and row.first_day >= days[row.person_id]:
                db.session.delete(row)
            else:
                row.last_day = days[row.person_id] - DAY


def enrol_onwards(write: Write, season: SeasonRow, ids: Collection[str]) -> None:
    """Members who joined, came back or moved belong to the later seasons too, with their clubs."""
    known = clubs_in(season.id)
    for later in onwards(season)[1:]:
        copy_members(season, later, ids)
        _copy_folder_records(season, later, ids)
        found = {standing.club_id for standing in season_standings(later, ids).values()}
        for club in (known[number] for number in sorted(known.keys() - clubs_in(later.id).keys()) if number in found):
            clubs.enrol(write, later, club.id, club.name, club.postcode, club.region)


def _copy_folder_records(earlier: SeasonRow, later: SeasonRow, ids: Collection[str]) -> None:
    """A later season with a folder of its own learns what the earlier one's says of those whom it lacks."""
    if not earlier.source_id or earlier.source_id == later.source_id:
        return
    source = later.source_id or later.id
    having = select(DatedValue.person_id).where(DatedValue.person_id.in_(ids))
    old, new = (set(db.session.scalars(having.filter_by(source_id=one))) for one in (earlier.source_id, source))
    if lacking := old - new:
        later.source_id = source
        for model in (DatedValue, BarRow):
            columns = [column for column in model.__table__.columns if column.name not in ("id", "source_id")]
            rows = select(*columns, literal(source))
            rows = rows.where(model.source_id == earlier.source_id, model.person_id.in_(lacking))
            db.session.execute(insert(model).from_select([*(column.name for column in columns), "source_id"], rows))


def copy_members(earlier: SeasonRow, later: SeasonRow, ids: Collection[str]) -> None:
    """Their names and details; those who are in the later season already stay as they are."""
    other = aliased(Member)
    there = exists().where(other.season_id == later.id, other.id == Member.id)
    columns = (literal(later.id), Member.id, *(getattr(Member, name) for name in PERSONAL))
    query: Select[Any] = select(*columns).where(Member.season_id == earlier.id, Member.id.in_(ids), ~there)
    db.session.execute(insert(Member).from_select(["season_id", "id", *PERSONAL], query))


def seasons_from(day: date | None) -> list[SeasonRow]:
    """Those on which a change from that day can bear: the open ones, and any other with a match since."""

    def plays_since(season: SeasonRow) -> bool:
        since = [MatchRow.starts_at >= season.rulebook.moment(day, time.min)] if day else []
        return bool(db.session.scalar(select(exists().where(MatchRow.season_id == season.id, *since))))

    return [season for season in every_season() if season.is_open or plays_since(season)]


def reassess_season(write: Write, season: SeasonRow) -> None:
    """After a change of standing, which is refused if it alters a season that is closed or archived."""
    if season.is_open:
        # Naming the clubs loads the players on their lists, and not the federation's every member.
        reassess(write, season, clubs_in(season.id))
    elif differences(season):
        raise UserError(_("This would change season %(name)s, which is closed or archived.", name=season.name))


def reassess_rated(write: Write) -> None:
    """After a change of ratings: the open seasons whose rules go by a player's rating on the day."""
    for season in every_season():
        if season.is_open and season.rulebook.reads_earlier_ratings:
            reassess(write, season)


def reassess_from(write: Write, day: date | None, *, but: SeasonRow | None = None) -> None:
    for season in seasons_from(day):
        if season is not but:
            reassess_season(write, season)


def _updates(model: type[Person | Member], rows: Sequence[dict[str, Any]]) -> list[Step]:
    """Rows with the same columns go in one statement."""
    changing = sorted((row for row in rows if row.keys() - {"id", "season_id"}), key=sorted)
    return [Batch(model, list(alike)).update for _columns, alike in groupby(changing, sorted)]
