"""The days on which a club plays, and the players whom it asks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.availability.models import Answer, answers_where
from interclub.league.loading import load_season
from interclub.league.models.lists import listed_ids
from interclub.league.models.matches import IS_DATED, MatchRow, NoticeRow, matches_where, of_clubs
from interclub.league.state import states_of
from interclub.people.models.people import ERASED, Member, Person, members
from interclub.people.personal_links import Holder
from interclub.rules.common.results import SIDES
from interclub.rules.league.preview import players_wanted
from interclub.rules.league.state import MatchState
from interclub.seasons.models import SeasonRow, all_seasons


@dataclass(frozen=True)
class PlayDate:
    season: SeasonRow
    day: date
    #: In the order of play.
    matches: Sequence[MatchRow]
    #: By match.
    states: Mapping[int, MatchState]
    #: How many players the club needs, after the forfeits that are announced.
    boards: int

    @property
    def is_called_off(self) -> bool:
        return all(self.states[match.id].called_off for match in self.matches)

    def is_open(self, now: datetime) -> bool:
        return self.season.is_open and now < self.matches[-1].starts_at


def live_seasons() -> list[SeasonRow]:
    """Latest first."""
    return [season for season in all_seasons() if season.is_open]


def play_dates(season: SeasonRow, club_id: int) -> list[PlayDate]:
    """A match that was moved counts on the day that it is played."""
    rows = matches_where(MatchRow.season_id == season.id, of_clubs([club_id]), ~MatchRow.bye, IS_DATED)
    boards, states = _players_wanted(season, club_id, rows), states_of(rows)
    dates = []
    for day, group in groupby(rows, lambda row: states[row.id].day):
        matches = list(group)
        dates.append(PlayDate(season, day, matches, states, sum(boards[row.id] for row in matches)))
    return dates


def _players_wanted(season: SeasonRow, club_id: int, rows: Sequence[MatchRow]) -> dict[int, int]:
    """By match. The rules are loaded only for a club that has a notice of forfeit to weigh."""
    sides = {row.id: [side for side in SIDES if row.teams[side].club_id == club_id] for row in rows}
    boards = {series.id: series.rules.boards for series in season.series}
    wanted = {row.id: boards[row.series_id] * len(sides[row.id]) for row in rows}
    if noticed := set(db.session.scalars(select(NoticeRow.match_id).where(NoticeRow.match_id.in_(list(sides))))):
        loaded = load_season(season, [club_id])
        for row in (row for row in rows if row.id in noticed):
            wanted[row.id] = sum(players_wanted(loaded.season, loaded.match(row), side) for side in sides[row.id])
    return wanted


def play_date(season: SeasonRow, club_id: int, day: date) -> PlayDate:
    found = next((one for one in play_dates(season, club_id) if one.day == day), None)
    if found is None:
        raise NotFoundError(_("The club has no match on that date."))
    return found


def roster(season: SeasonRow, club_id: int) -> list[Member]:
    """In the order of the strength list. Nothing new is gathered about somebody who was erased."""
    ids = listed_ids(season.id, club_id)
    people = members(season.id, ids)
    return [people[player] for player in ids if people[player].last_name != ERASED]


@dataclass(frozen=True)
class AvailabilityQuestion:
    date: PlayDate
    answer: Answer | None


def questions_for(holder: Holder, now: datetime) -> list[AvailabilityQuestion]:
    """The dates still to come, in each season whose list has the player."""
    club_id, player = holder.club.id, holder.person.id
    questions: list[AvailabilityQuestion] = []
    for season in reversed(live_seasons()):
        if player in listed_ids(season.id, club_id):
            given = answers_where(season.id, club_id, person_id=player)
            dates = (one for one in play_dates(season, club_id) if one.is_open(now))
            questions += (AvailabilityQuestion(one, given.get((one.day, player))) for one in dates)
    return questions


def people_by_name(ids: Collection[str]) -> Sequence[Person]:
    return db.session.scalars(select(Person).where(Person.id.in_(ids)).order_by(Person.last_name)).all()


def availability_subject(player: str) -> str:
    return f"availability:{player}"
