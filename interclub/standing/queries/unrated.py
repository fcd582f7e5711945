"""The players whom a club listed as unrated, although the records give them an earlier rating (art. 3.g and 33.g)."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from interclub.core import clock
from interclub.core.database import db
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import MatchRow
from interclub.league.strength_lists.queries.new_places import hidden_rating_rulings
from interclub.people.models.fide import FideEntryRow
from interclub.people.models.people import Person, clubs_in, members
from interclub.people.models.ratings import RatingEntry
from interclub.people.models.standing import RATINGS, Attribute, DatedValue
from interclub.people.queries.fide import OWN_LINE
from interclub.people.queries.standing import opening, season_standings
from interclub.rules.league.codes import Code
from interclub.seasons.models import SeasonRow, Stage, TeamRow
from interclub.standing.models import RatingAlert


class FormerRating(NamedTuple):
    kind: Attribute
    rating: int
    #: None if the records do not say since when the player has it.
    day: date | None


@dataclass(frozen=True)
class HiddenRating:
    person_id: str
    name: str
    club_id: int
    club: str
    listed_on: date
    had: FormerRating


def hidden_ratings(season: SeasonRow) -> list[HiddenRating]:
    """Those on which the director has not ruled. A first rating that was earned after the listing is none of them."""
    if season.stage is not Stage.RUNNING or not season.is_open or not season.rulebook.can_find(Code.HIDDEN_RATING):
        return []
    unrated = [
        (club_id, entry)
        for club_id, entries in current_lists(season.id).items()
        for entry in entries
        if not (entry.national_rating or entry.fide_rating or entry.foreign_rating)
    ]
    ids = {entry.player_id for _club, entry in unrated} - {one.player_id for one in hidden_rating_rulings(season)}
    dated, today = _dated_ratings(season, ids), season_standings(season, ids)
    clubs, found = clubs_in(season.id), []
    for club_id, entry in (pair for pair in unrated if pair[1].player_id in ids):
        club, person = clubs[club_id], entry.player_id
        day = entry.added_on or (season.rulebook.day_of(club.list_filed_at) if club.list_filed_at else season.first_day)
        ratings = [one for one in dated[person] if one.rating and one.day and one.day <= day]
        # FIDE's list of that month or a later one, on which the player is unrated, dates their FIDE rating.
        earned = any(not one.rating and one.day and one.day >= day.replace(day=1) for one in dated[person])
        undated = {Attribute.FOREIGN_RATING: today[person].foreign_rating}
        undated[Attribute.FIDE_RATING] = None if earned else today[person].fide_rating
        ratings += (FormerRating(kind, rating, None) for kind, rating in undated.items() if rating)
        if ratings:
            found.append((person, club, day, max(ratings, key=lambda one: one.day or date.min)))
    people = members(season.id, (person for person, *_rest in found))
    return [HiddenRating(person, people[person].name, club.id, club.name, day, had) for person, club, day, had in found]


def _dated_ratings(season: SeasonRow, ids: Collection[str]) -> defaultdict[str, list[FormerRating]]:
    """A rating of 0 stands for a line without one on FIDE's list."""
    found = defaultdict(list)
    for person, rating in _records(season, ids):
        found[person].append(rating)
    return found


def _records(season: SeasonRow, ids: Collection[str]) -> Iterator[tuple[str, FormerRating]]:
    fide = select(FideEntryRow.person_id, FideEntryRow.rating, FideEntryRow.list_day).join(Person, OWN_LINE)
    for person, rating, day in db.session.execute(fide.where(FideEntryRow.person_id.in_(ids))):
        yield person, FormerRating(Attribute.FIDE_RATING, rating or 0, day)
    national = select(RatingEntry.person_id, RatingEntry.rating, RatingEntry.list_day)
    for person, rating, day in db.session.execute(national.where(RatingEntry.person_id.in_(ids))):
        if rating:
            yield person, FormerRating(Attribute.NATIONAL_RATING, rating, day)
    # This season's own folder dates all its ratings from the season's opening, whenever they were earned.
    dated = DatedValue.source_id.is_(None) | (DatedValue.since < opening(season))
    query = select(DatedValue.person_id, DatedValue.attribute, DatedValue.value, DatedValue.since).where(dated)
    for row in db.session.execute(query.where(DatedValue.person_id.in_(ids), DatedValue.attribute.in_(RATINGS))):
        if row.value:
            yield row.person_id, FormerRating(row.attribute, row.value, row.since)


def alerts_in(season: SeasonRow) -> dict[str, RatingAlert]:
    return {row.person_id: row for row in db.session.scalars(select(RatingAlert).filter_by(season_id=season.id))}


def matches_to_rule_on(season: SeasonRow, clubs: Collection[int]) -> dict[int, tuple[int, str]]:
    """By club, the id of its latest match or else of its first, and its team there: a ruling is made on a match."""
    now, found = clock.now(), dict[int, tuple[int, str]]()
    plays = (MatchRow.home_id == TeamRow.id) | (MatchRow.away_id == TeamRow.id)
    query = select(TeamRow.club_id, TeamRow.name, MatchRow.id, MatchRow.starts_at).join(MatchRow, plays)
    query = query.where(TeamRow.season_id == season.id, TeamRow.club_id.in_(clubs))
    order = (MatchRow.starts_at, MatchRow.series_id, MatchRow.id, MatchRow.away_id == TeamRow.id)
    for club_id, team, match_id, starts_at in db.session.execute(query.order_by(*order)):
        if club_id not in found or starts_at <= now:
            found[club_id] = match_id, team
    return found
