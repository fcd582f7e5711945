"""What a member list or a FIDE list would change in a season. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from io import BytesIO
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import select

from interclub.core import progress, uploads
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.core.files.reading import MAX_FILE_BYTES
from interclub.core.language.wording import federation_file
from interclub.league.members.queries.fide_lists import ListMonth, list_month
from interclub.league.members.queries.register import ListSource, as_spelled
from interclub.people.formats import fide_list
from interclub.people.formats.fide_list import FideList
from interclub.people.formats.member_list import ListedMember, read_member_list
from interclub.people.models.people import ERASED, Member, Person, clubs_in, erased_ids, transfers_in
from interclub.people.queries.search import id_reader, plain
from interclub.people.queries.standing import DAY, PersonStanding, Standings, season_standings
from interclub.rules.common.bars import BarKind, barred
from interclub.rules.common.titles import FideEntry
from interclub.seasons.models import SeasonRow, Stage
from interclub.seasons.zones import local_today

MAX_BYTES = {ListSource.NATIONAL: MAX_FILE_BYTES, ListSource.FIDE: fide_list.MAX_BYTES}
RATINGS = TypeAdapter(fide_list.FideList)
Values = Mapping[str, Any]
#: Of `register.renewal_days`.
Renewals = Mapping[str, date]


class Topic(StrEnum):
    """How a preview groups what it shows."""

    NEW = "new"
    RATING = "rating"
    RATING_KEPT = "rating-kept"
    CLUB = "club"
    LAPSED = "lapsed"
    NO_CLUB = "no-club"
    RENEWED = "renewed"
    DETAILS = "details"
    CLUB_KEPT = "club-kept"
    MISSING = "missing"
    ERASED = "erased"


@dataclass(frozen=True, slots=True)
class MemberChange:
    id: str
    name: str
    #: Empty for a new player.
    before: Values
    after: Values


@dataclass
class Comparison:
    season_id: int
    rows: int = field(compare=False)
    changes: list[MemberChange] = field(default_factory=list)
    new_clubs: list[int] = field(default_factory=list)
    #: Those of which a member list names somebody.
    listed_clubs: list[int] = field(default_factory=list)
    #: What ends the memberships of those who are not on the list, if it is the full one.
    endings: list[MemberChange] = field(default_factory=list)
    #: By club: the regional federation that it has, and the other one that a member list gives it.
    regions: dict[int, tuple[str, str]] = field(default_factory=dict)
    #: Of a FIDE list: its month, and the lines to keep by FIDE id.
    month: ListMonth | None = None
    fide_entries: Mapping[int, FideEntry] = field(default_factory=dict, compare=False)
    #: For the reader: each change under its topics, and what is left as it is.
    topics: dict[Topic, list[MemberChange]] = field(
        default_factory=lambda: {topic: [] for topic in Topic}, compare=False
    )

    def add(self, member: Values, values: Values, *, list_holds: bool = False) -> None:
        after = {name: value for name, value in values.items() if member[name] != value}
        if after:
            self.changes.append(_change(member, after))
        topics = {name: _topic(name, after) for name in after}
        if list_holds and "national_rating" in topics:
            topics["national_rating"] = Topic.RATING_KEPT
        for topic in set(topics.values()):
            self.note(topic, member, {name: value for name, value in after.items() if topics[name] is topic})

    def note(self, topic: Topic, member: Values, after: Values) -> None:
        self.topics[topic].append(_change(member, after))


def fide_ids(season: SeasonRow) -> set[int]:
    """Also of those who are no members this season: an older list is about earlier years."""
    query = select(Member.fide_id).where(Member.season_id == season.id).union(select(Person.fide_id))
    return set(filter(None, db.session.scalars(query)))


def compare_fide_list(season: SeasonRow, listed: FideList, today: date) -> Comparison:
    month = list_month(listed.day or today.replace(day=1), today)
    comparison = Comparison(season.id, listed.rows, month=month, fide_entries=listed.entries)
    for member in _members(season, season_standings(season, latest=True)).values():
        entry, name = listed.entries.get(member["fide_id"]), listed.names.get(member["fide_id"])
        if entry and not month.is_older:
            details = {"fide_name": name, "fide_title": entry.title} if name else {}
            comparison.add(member, {"fide_rating": entry.rating} | details)
        elif member["fide_id"] and not entry:
            comparison.note(Topic.MISSING, member, {})
    return comparison


def compare_member_list(
    season: SeasonRow, listed: Sequence[ListedMember], today: date, renewals: Renewals
) -> Comparison:
    standings = season_standings(season, latest=True)
    comparison, unseen = Comparison(season.id, len(listed)), _members(season, standings)
    transferred = {transfer.person_id for transfer in transfers_in(season.id)}
    erased = erased_ids()
    for row in progress.through(listed):
        if row.id in erased:
            unseen.pop(row.id, None)
            comparison.topics[Topic.ERASED].append(MemberChange(row.id, ERASED, {}, {}))
            continue
        standing = standings[row.id]
        affiliation = _affiliation(standing, row, today, renewals.get(row.id, today))
        if (member := unseen.pop(row.id, None)) is None:
            comparison.changes.append(_newcomer(row, standing, affiliation))
            comparison.topics[Topic.NEW].append(comparison.changes[-1])
            continue
        values = _news(member, row) | affiliation
        # Art. 7: nobody changes clubs during a season. A transfer made here is newer than the list.
        bound = season.stage is Stage.RUNNING and standing.is_affiliated(today)
        moves = standing.club_id is not None and values["club_id"] not in (None, standing.club_id)
        if moves and (bound or row.id in transferred):
            comparison.note(Topic.CLUB_KEPT, member, {"club_id": values.pop("club_id")})
        comparison.add(member, values, list_holds=standing.list_holds)
    for member in unseen.values():
        if season.rulebook.is_member(member["id"]) and standings[member["id"]].is_affiliated(today + DAY):
            comparison.note(Topic.MISSING, member, {})
            comparison.endings.append(_change(member, {"club_id": None, "affiliated_until": today}))
    named = {change.after["club_id"] for change in comparison.changes if change.after.get("club_id")}
    comparison.new_clubs = sorted(named - clubs_in(season.id).keys())
    comparison.listed_clubs = sorted({row.values["club_id"] for row in listed if "club_id" in row.values})
    comparison.regions = _regions(season, listed, comparison.new_clubs)
    return comparison


def _regions(season: SeasonRow, listed: Sequence[ListedMember], new: Sequence[int]) -> dict[int, tuple[str, str]]:
    """A club belongs where most of its members do."""
    had = dict.fromkeys(new, "") | {club.id: club.region for club in clubs_in(season.id).values()}
    known, said = set(had.values()), defaultdict[int, Counter[str]](Counter)
    for row in listed:
        if row.region and row.values.get("club_id") in had:
            known.add(region := as_spelled(row.region, known))
            said[row.values["club_id"]][region] += 1
    most = {club: name for club, own in said.items() for name, count in own.items() if 2 * count > own.total()}
    return {club: (had[club], name) for club, name in sorted(most.items()) if name != had[club]}


def _members(season: SeasonRow, standings: Standings) -> dict[str, Values]:
    """With the national rating that the register was last given: one that a list only repeats is no news."""
    query = select(*Member.__table__.columns).where(Member.season_id == season.id).order_by(Member.id)
    blank = {"affiliated_until": None, "affiliated_from": None}
    return {
        row.id: row._asdict() | standings[row.id].values | blank | {"national_rating": standings[row.id].listed_rating}
        for row in db.session.execute(query)
    }


def _affiliation(standing: PersonStanding, row: ListedMember, today: date, renewal: date) -> dict[str, date]:
    """The last day of an affiliation that the row ends, or the first of one that it renews. Neither is in the past."""
    lapsed = [barred(standing.bars, day) is BarKind.LAPSE for day in (renewal, today + DAY)]
    if row.affiliated is False or "club_id" not in row.values:
        belongs = standing.club_id is not None or "club_id" in row.values
        return {"affiliated_until": today} if belongs and not lapsed[1] else {}
    return {"affiliated_from": renewal} if any(lapsed) and (row.affiliated or standing.club_id is None) else {}


def _newcomer(row: ListedMember, standing: PersonStanding, affiliation: dict[str, date]) -> MemberChange:
    """One who comes as not affiliated has not been so today either."""
    if "affiliated_until" in affiliation and not standing.registered:
        affiliation = {"affiliated_until": affiliation["affiliated_until"] - DAY}
    return MemberChange(row.id, _name(row.values), {}, row.values | affiliation)


def _news(member: Values, row: ListedMember) -> dict[str, Any]:
    values: dict[str, Any] = {"club_id": None} | row.values
    if "first_name" not in values:
        # Without a comma the whole name counts as the last name, which is no news if the letters are the same.
        if sorted(plain(values["last_name"])) == sorted(plain(_name(member))):
            del values["last_name"]
        elif plain(values["last_name"]) != plain(member["last_name"]):
            values["first_name"] = ""
    if values.get("fide_id", member["fide_id"]) != member["fide_id"]:
        values = {"fide_name": "", "fide_title": ""} | values
    if "birth_date" not in values and values.get("birth_year", member["birth_year"]) != member["birth_year"]:
        values["birth_date"] = None
    return values


def _change(member: Values, after: Values) -> MemberChange:
    return MemberChange(member["id"], _name(member), {name: member[name] for name in after}, after)


def _name(values: Values) -> str:
    return f"{values.get('first_name', '')} {values['last_name']}".strip()


def _topic(name: str, after: Values) -> Topic:
    if name in ("club_id", "affiliated_until") and after.get("club_id", 0) is None:
        return Topic.NO_CLUB
    topics = {"club_id": Topic.CLUB, "affiliated_until": Topic.LAPSED, "affiliated_from": Topic.RENEWED}
    return topics.get(name, Topic.RATING if name.endswith("_rating") else Topic.DETAILS)


def read_list(
    season: SeasonRow, source: ListSource, content: bytes, file: str
) -> tuple[Callable[[Renewals], Comparison], tuple[str, ...]]:
    """Gives what compares the list with the register as it then is, and the notes on the file."""
    if source is ListSource.FIDE:
        ratings = RATINGS.validate_json(content)
        return (lambda _renewals: compare_fide_list(season, ratings, local_today(season))), ratings.notes
    problems = ValidationProblems()
    regions = federation_file(season.rulebook.federation).get("regions")
    with uploads.as_file(BytesIO(content), MAX_BYTES[source]) as path:
        listed = read_member_list(path, file, problems, ids=id_reader(season, by_name=True), regions=regions)
    return (lambda renewals: compare_member_list(season, listed, local_today(season), renewals)), problems.notes
