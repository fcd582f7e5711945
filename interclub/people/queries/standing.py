"""A person's club, affiliation, suspensions and ratings on a day.

A record that was entered here holds for every season and event. One that came with a season's folder names that season
as its source. It is read by that season and by those that were created from it, so no folder changes another season.

A FIDE list holds from the first of its month. A season goes by it only from its import, and not by an older one at all.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import Select, Text, bindparam, cast, exists, func, select
from sqlalchemy.orm import aliased

from interclub.core.database import Rows, db, rows_of
from interclub.core.providers import Provider
from interclub.people.models.people import Member, erased_ids, members
from interclub.people.models.ratings import RatingEntry, RatingList
from interclub.people.models.standing import RATINGS, Attribute, BanRow, BarRow, DatedValue
from interclub.people.queries.fide import listed_ratings
from interclub.rules.common.bars import Bar, BarKind, ClubBan, barred, in_order
from interclub.rules.common.ids import is_member
from interclub.rules.league.membership import transfer_window
from interclub.rules.league.ruling import Ruling
from interclub.rules.league.season import EarlierRatings
from interclub.seasons.models import SeasonRow, every_season, official
from interclub.seasons.zones import local_today

DAY = timedelta(days=1)
_REHEARSALS = select(SeasonRow.id).where(SeasonRow.rehearsal)
_OFFICIAL = DatedValue.source_id.is_(None) | DatedValue.source_id.not_in(_REHEARSALS)

#: The league's suspensions that are in force, of these people or of everybody.
ruled_suspensions: Provider[[Collection[str] | None], list[tuple[SeasonRow, Ruling]]] = Provider("ruled_suspensions")


@dataclass(slots=True)
class PersonStanding:
    """The club and the ratings of one day, and every period in which the person may not play."""

    club_id: int | None = None
    #: The published list's, unless an officer gave another since.
    national_rating: int | None = None
    fide_rating: int | None = None
    foreign_rating: int | None = None
    #: What the member list or an officer last gave as the national rating.
    listed_rating: int | None = None
    #: The day of the published list, if the national rating is that list's.
    list_day: date | None = None
    #: Whether a published list rates the person, and is recent enough to come before any member list.
    list_holds: bool = False
    #: Whether the register has the person, with or without a club.
    registered: bool = False
    bars: tuple[Bar, ...] = ()

    @property
    def values(self) -> dict[str, Any]:
        return {attribute.value: getattr(self, attribute) for attribute in Attribute}

    def is_affiliated(self, day: date) -> bool:
        return self.club_id is not None and barred(self.bars, day) is not BarKind.LAPSE


#: By person. Whoever has no record gets an empty standing.
Standings = defaultdict[str, PersonStanding]


def standings(day: date, ids: Collection[str] | None = None, *, rulings: bool = True) -> Standings:
    """On that day; of everybody, without `ids`. Without `rulings`, the league's own suspensions are left out."""
    seasons = [season for season in official(every_season()) if season.source_id]
    current = [one for one in seasons if opening(one) <= day <= _last_day(one, seasons)]
    future = [one for one in reversed(seasons) if day < opening(one)]
    sources = [one.source_id for one in (*current, *future) if one.source_id]
    found = _read(_Reading(sources, day, day, rulings=rulings), ids)
    for person, rating in listed_ratings(day, ids).items():
        found[person].fide_rating = rating
    return found


def season_standings(season: SeasonRow, ids: Collection[str] | None = None, *, latest: bool = False) -> Standings:
    """As a season goes by them: today's, or those of its last day once it is over, unless the `latest` are asked for.

    A season to come has the clubs of its opening day. Its own rulings are left to the judge.
    """
    return _read(_season_reading(season, latest=latest), ids)


def season_affiliations(season: SeasonRow, ids: Collection[str] | None = None) -> Standings:
    """As `season_standings`, for the club and the bars alone. It does not read the ratings."""
    return _read(replace(_season_reading(season), ratings=False), ids)


def earlier_ratings(season: SeasonRow, ids: Collection[str] | None = None) -> dict[str, tuple[EarlierRatings, ...]]:
    """Each person's ratings from the season's first day until those of `season_standings`, if they have changed."""
    reading, first = _season_reading(season), season.first_day
    people = _records(reading, ids)
    days = db.session.scalars(
        select(RatingList.day).where(RatingList.day > first, RatingList.day <= reading.rating_day)
    )
    lists = {day: _published(replace(reading, rating_day=day), ids) for day in sorted({first, *days})}
    found = {}
    for person, records in people.items():
        changes = {one.since for attribute in RATINGS for one in records.values.get(attribute, ())}
        steps = []
        for day in sorted({*lists, *(day for day in changes if first < day <= reading.rating_day)}):
            published, recent = lists[max(one for one in lists if one <= day)]
            standing = _standing(replace(reading, rating_day=day), records, published.get(person), recent)
            steps.append((day, (standing.national_rating, standing.fide_rating, standing.foreign_rating)))
        found[person] = tuple(EarlierRatings(day - DAY, *was) for (_, was), (day, new) in pairwise(steps) if was != new)
    return found


def _season_reading(season: SeasonRow, *, latest: bool = False) -> "_Reading":
    today, last = local_today(season), date.max
    if not latest:
        closed = season.rulebook.day_of(season.closed_at) if season.closed_at else date.max
        last = min(closed, _last_day(season.main, official(every_season())))
    sources = [source] if (source := season.main.source_id) else []
    return _Reading(sources, min(club_day(season, today), last), min(today, last), season)


def standing_in(season: SeasonRow, person_id: str) -> PersonStanding:
    return season_standings(season, [person_id])[person_id]


def opening(season: SeasonRow) -> date:
    """The day on which its transfers take effect (art. 7.c)."""
    return transfer_window(season.main.rulebook, season.main.first_day).takes_effect


def club_day(season: SeasonRow, today: date) -> date:
    """The day from which a change of club that is made for this season holds."""
    return max(today, opening(season))


def ever_in(clubs: Iterable[int]) -> set[str]:
    """Everybody who belongs to one of the clubs, did, or will."""
    query = select(DatedValue.person_id).where(DatedValue.attribute == Attribute.CLUB, DatedValue.value.in_(set(clubs)))
    return set(db.session.scalars(query.distinct()))


def clubs_given(season: SeasonRow, ids: Collection[str]) -> Rows:
    """Each person with every club that `season_affiliations` may give them, whatever the day."""
    return _rows(_CLUBS_GIVEN, ids, sources=[source] if (source := season.main.source_id) else [])


def maybe_barred(day: date) -> set[str]:
    """Everybody with a bar that may hold on that day."""
    ends = BarRow.last_day.is_(None) | (BarRow.last_day >= day)
    likely = {*db.session.scalars(select(BarRow.person_id).where(ends))}
    return likely | {ruling.player_id for _season, ruling in ruled_suspensions(None) if ruling.player_id}


def ever_barred(ids: Collection[str]) -> set[str]:
    """Those of them who have a bar, of any time or source. The others' standings have none."""
    suspended = {ruling.player_id for _season, ruling in ruled_suspensions(ids) if ruling.player_id}
    return suspended | {person for (person,) in rows_of(_BARRED, ids=list(ids))}


def ever_lapsed() -> set[str]:
    return set(db.session.scalars(select(BarRow.person_id).where(BarRow.kind == BarKind.LAPSE)))


def bans(clubs: Collection[int] | None = None) -> list[ClubBan]:
    """The earliest first; without those that were paid before they began."""
    query = select(BanRow).where(*([] if clubs is None else [BanRow.club_id.in_(clubs)]))
    rows = db.session.scalars(query.order_by(BanRow.first_day, BanRow.id))
    return [row.record for row in rows if row.record.bar.covers(row.first_day)]


def club_members(season: SeasonRow, clubs: Collection[int]) -> list[Member]:
    """Affiliated or not."""
    found = season_affiliations(season, ever_in(clubs))
    return list(members(season.id, (one for one, standing in found.items() if standing.club_id in clubs)).values())


def registered(numbers: Iterable[str], day: date | None = None) -> dict[str, PersonStanding]:
    """The standings of those who are members, by default today. The league's guests, who have no number, are not."""
    wanted = {number for number in numbers if is_member(number)} - erased_ids()
    return {number: one for number, one in standings(day or local_today(), wanted).items() if one.registered}


def member_counts(season: SeasonRow) -> Counter[int | None]:
    """By club, affiliated or not."""
    reading = replace(_season_reading(season), ratings=False)
    people, nobody = _records(reading, None), _Records()
    ids = rows_of(select(Member.id).filter_by(season_id=season.id))
    clubs = (people.get(one, nobody).in_force(Attribute.CLUB, reading.club_day) for (one,) in ids)
    return Counter(club.value if club else None for club in clubs)


def club_history(person_id: str) -> list[tuple[date, int | None]]:
    """Each change of club with its day, the earliest first."""
    query = select(DatedValue.since, DatedValue.value).filter_by(person_id=person_id, attribute=Attribute.CLUB)
    by_day = dict(db.session.execute(query.where(_OFFICIAL).order_by(DatedValue.since, DatedValue.id)).all())
    return [
        (day, club) for (day, club), was in zip(by_day.items(), (-1, *by_day.values()), strict=False) if club != was
    ]


def clubs_of(person_id: str) -> list[int]:
    """Every club that the person was ever given, the latest last."""
    query = select(DatedValue.value).filter_by(person_id=person_id, attribute=Attribute.CLUB)
    return [
        club
        for club in db.session.scalars(query.where(_OFFICIAL).order_by(DatedValue.since, DatedValue.id))
        if club is not None
    ]


def members_since(ids: Collection[str]) -> dict[str, date]:
    """The first day on which each is known to have had a club."""
    query = select(DatedValue.person_id, func.min(DatedValue.since)).group_by(DatedValue.person_id)
    had_club = (DatedValue.attribute == Attribute.CLUB, DatedValue.value.is_not(None), DatedValue.person_id.in_(ids))
    return dict(db.session.execute(query.where(*had_club, _OFFICIAL)).all())


def _last_day(season: SeasonRow, seasons: Iterable[SeasonRow]) -> date:
    """The eve of the next season's opening."""
    own = opening(season)
    later = [day for other in seasons if other.first_day > season.first_day and (day := opening(other)) > own]
    return min(later) - DAY if later else date.max


@dataclass(frozen=True)
class _Reading:
    #: The seasons whose folders count. For each person, the first that has them does; a suspension in any does.
    sources: Sequence[int]
    club_day: date
    rating_day: date
    season: SeasonRow | None = None
    rulings: bool = True
    ratings: bool = True

    @property
    def archived(self) -> bool:
        """An archived season is history as its folder told it."""
        return self.season is not None and self.season.archived


class _Value(NamedTuple):
    since: date
    id: int
    value: int | None
    source_id: int | None
    imported: bool


@dataclass(slots=True)
class _Records:
    """One person's."""

    source_id: int | None = None
    values: dict[Attribute, list[_Value]] = field(default_factory=dict)

    def in_force(self, attribute: Attribute, day: date) -> _Value | None:
        """A folder gives way to what was entered after it came, or for a later day. The first record reaches back."""
        records = self.values.get(attribute, ())
        if not records or (len(records) == 1 and records[0].source_id == self.source_id):
            return records[0] if records else None
        own = sorted(one for one in records if one.source_id and one.source_id == self.source_id)
        given = next((one for one in reversed(own) if one.since <= day), own[0] if own else None)
        entered = sorted(one for one in records if not one.source_id)
        due = [one for one in entered if one.since <= day]
        if given:
            due = [given, *(one for one in due if one.id > given.id or one.since > given.since)]
        return due[-1] if due else next((one for one in entered if not self.source_id), None)


def _for_people(query: Select[*tuple[Any, ...]], person: Any) -> tuple[Any, Any]:
    """For everybody, and for some. Every save runs these queries, so they are built once."""
    return query, query.where(person.in_(bindparam("ids", expanding=True)))


def _rows(queries: Sequence[Any], ids: Collection[str] | None, **values: Any) -> Rows:
    if ids is None:
        return rows_of(queries[0], **values)
    return rows_of(queries[1], ids=list(ids), **values) if ids else ()


def _counting(model: type[DatedValue | BarRow], *columns: Any) -> tuple[Any, Any]:
    sources = model.source_id.is_(None) | model.source_id.in_(bindparam("sources", expanding=True))
    return _for_people(select(model.person_id, *columns, model.source_id).where(sources), model.person_id)


_VALUES = _counting(
    DatedValue, DatedValue.attribute, DatedValue.since, DatedValue.id, DatedValue.value, DatedValue.imported
)
_CLUB = aliased(DatedValue)
_HAS_CLUB = exists().where(
    _CLUB.person_id == DatedValue.person_id, _CLUB.source_id == DatedValue.source_id, _CLUB.attribute == Attribute.CLUB
)
#: A rating may be all that tells that a folder has the person.
_FOR_CLUBS = (DatedValue.attribute == Attribute.CLUB) | (DatedValue.source_id.is_not(None) & ~_HAS_CLUB)
_CLUB_VALUES = _VALUES[0].where(_FOR_CLUBS), _VALUES[1].where(_FOR_CLUBS)
#: Without the cast, SQLite would take the index on the attribute, and go through everybody's clubs.
_IS_CLUB = cast(DatedValue.attribute, Text) == Attribute.CLUB.value
_CLUBS_GIVEN = tuple(
    query.with_only_columns(DatedValue.person_id, DatedValue.value).where(_IS_CLUB) for query in _VALUES
)
_BARS = _counting(
    BarRow, BarRow.kind, BarRow.first_day, BarRow.last_day, BarRow.authority, BarRow.scope, BarRow.club_id
)
_BARRED = select(BarRow.person_id).where(BarRow.person_id.in_(bindparam("ids", expanding=True)))
_LIST_IN_FORCE = select(func.max(RatingList.day)).where(RatingList.day <= bindparam("day")).scalar_subquery()
_PUBLISHED = _for_people(
    select(RatingEntry.person_id, RatingEntry.list_day, RatingEntry.rating).where(
        RatingEntry.list_day == _LIST_IN_FORCE, RatingEntry.rating.is_not(None)
    ),
    RatingEntry.person_id,
)


def _read(reading: _Reading, ids: Collection[str] | None) -> Standings:
    found: Standings = defaultdict(PersonStanding)
    people = _records(reading, ids)
    lists, recent = _published(reading, ids)
    for person, records in people.items():
        found[person] = _standing(reading, records, lists.get(person), recent)
    for person, bar in _bars(reading, ids, people):
        found[person].bars = in_order([*found[person].bars, bar])
    return found


def _published(reading: _Reading, ids: Collection[str] | None) -> tuple[dict[str, tuple[date, int]], bool]:
    """Each person's rating on the list in force, with its day; and whether that list is recent."""
    published = () if reading.archived or not reading.ratings else _rows(_PUBLISHED, ids, day=reading.rating_day)
    lists = {person: (list_day, rating) for person, list_day, rating in published}
    return lists, any(_is_recent(day, reading.rating_day) for day in {day for day, _rating in lists.values()})


def _is_recent(list_day: date, day: date) -> bool:
    """The next list may be late. Once the one after it is due, the league has stopped publishing them."""
    rules = db.session.get_one(RatingList, list_day).rules
    return day < rules.list_after(rules.list_after(list_day))


def _records(reading: _Reading, ids: Collection[str] | None) -> dict[str, _Records]:
    people: dict[str, _Records] = defaultdict(_Records)
    rank = {source: place for place, source in reversed(list(enumerate(reading.sources)))}
    rows = _rows(_VALUES if reading.ratings else _CLUB_VALUES, ids, sources=list(rank))
    for person, attribute, since, number, value, imported, source in rows:
        if source or not reading.archived:
            records = people[person]
            records.values.setdefault(attribute, []).append(_Value(since, number, value, source, imported))
            if source and (records.source_id is None or rank[source] < rank[records.source_id]):
                records.source_id = source
    return dict(people)


def _standing(reading: _Reading, records: _Records, published: tuple[date, int] | None, recent: bool) -> PersonStanding:
    """A folder does not date its ratings, so any published list that is in force comes before them."""
    club = records.in_force(Attribute.CLUB, reading.club_day)
    national = records.in_force(Attribute.NATIONAL_RATING, reading.rating_day)
    fide = records.in_force(Attribute.FIDE_RATING, reading.rating_day)
    foreign = records.in_force(Attribute.FOREIGN_RATING, reading.rating_day)
    standing = PersonStanding(
        club_id=club.value if club else None,
        fide_rating=fide.value if fide else None,
        foreign_rating=foreign.value if foreign else None,
        registered=club is not None,
    )
    standing.national_rating = standing.listed_rating = national.value if national else None
    if published:
        entered = records.values[Attribute.NATIONAL_RATING] if national and not national.source_id else []
        newer = [
            one
            for one in entered
            if not one.source_id and published[0] <= one.since <= reading.rating_day and not (recent and one.imported)
        ]
        standing.list_day, standing.national_rating = (None, max(newer).value) if newer else published
        standing.list_holds = recent
    return standing


def _bars(reading: _Reading, ids: Collection[str] | None, people: dict[str, _Records]) -> Iterable[tuple[str, Bar]]:
    for person, *values, source in _rows(_BARS, ids, sources=list(reading.sources)):
        bar = Bar(*values)
        counts = (
            (bar.kind is not BarKind.LAPSE or source == people[person].source_id) if source else not reading.archived
        )
        if counts and bar.covers(bar.last_day or date.max):
            yield person, bar
    for season, ruling in () if reading.archived or not reading.rulings else ruled_suspensions(ids):
        bar = Bar(BarKind.SUSPENSION, ruling.first_day, ruling.last_day)
        if reading.season and season.imported_at and ruling.at <= season.imported_at:
            # What other seasons had played by the time that this ruling was imported stays as it was judged.
            bar = replace(
                bar, first_day=max(bar.first_day or date.min, season.rulebook.day_of(season.imported_at) + DAY)
            )
        holds_here = season is not reading.season and not season.rehearsal
        if holds_here and ruling.player_id and bar.covers(bar.last_day or date.max):
            yield ruling.player_id, bar
