"""May these people, and this club, take part in this competition on this day, and if not, why?"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import func, select

from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.providers import Provider
from interclub.people.models.ratings import RatingEntry
from interclub.people.models.standing import Residence
from interclub.people.queries.fide import fide_games
from interclub.people.queries.standing import bans, maybe_barred, standings
from interclub.rules.common.bars import Authority, Bar, BarKind, Contest, bar_on

#: What a suspension can be limited to, each with its name.
scope_names: Provider[[], dict[str, str]] = Provider("scope_names")


@dataclass(frozen=True, slots=True)
class Obstacle:
    """What keeps a person or a club out on a day."""

    bar: Bar
    day: date
    of_club: bool = False

    def words(self, name: str) -> str:
        """The cause, for the league's officers, for the person's own club, and for mail to the person."""
        bar, day = self.bar, figures.day(self.day)
        if self.of_club:
            return _("%(name)s is banned on %(day)s, until it has paid what it owes ({art:debts}).", name=name, day=day)
        if bar.kind is BarKind.BAN:
            return _("%(name)s is an officer of a club that is banned on %(day)s ({art:debts}).", name=name, day=day)
        if bar.kind is BarKind.LAPSE:
            return _("%(name)s is not affiliated on %(day)s.", name=name, day=day)
        if bar.last_day is None:
            if bar.authority is Authority.ASSEMBLY:
                return _("The general assembly has excluded %(name)s for life.", name=name)
            return _("%(name)s is suspended until further notice.", name=name)
        last = figures.day(bar.last_day)
        if bar.authority is Authority.ASSEMBLY:
            return _("The general assembly has suspended %(name)s until %(day)s.", name=name, day=last)
        if bar.authority is Authority.BOARD:
            return _("The board has suspended %(name)s until %(day)s.", name=name, day=last)
        return _("%(name)s is suspended until %(day)s.", name=name, day=last)

    def public_words(self, name: str) -> str:
        """For anybody else. They are the same whatever the cause, and do not say how long it lasts."""
        if self.of_club:
            return _("%(name)s may not enter a team on %(day)s.", name=name, day=figures.day(self.day))
        return _("By the member list, %(name)s may not play on %(day)s.", name=name, day=figures.day(self.day))


def obstacles(contest: Contest, day: date, ids: Collection[str] | None = None) -> dict[str, Obstacle]:
    """By member number, for those who may not take part; of everybody, without `ids`."""
    found = standings(day, maybe_barred(day) if ids is None else ids, rulings=contest.titles)
    bars = {person: bar_on(standing.bars, day, contest) for person, standing in found.items()}
    return {person: Obstacle(bar, day) for person, bar in bars.items() if bar}


def obstacles_on(contest: Contest, asked: Collection[tuple[str, date]]) -> dict[tuple[str, date], Obstacle]:
    """As `obstacles`, for member numbers that each have their own day, in as many queries as one day takes."""
    if not asked:
        return {}
    found = standings(min(day for _person, day in asked), {person for person, _day in asked}, rulings=contest.titles)
    bars = {(person, day): bar_on(found[person].bars, day, contest) for person, day in asked}
    return {key: Obstacle(bar, key[1]) for key, bar in bars.items() if bar}


def club_obstacles(contest: Contest, day: date, clubs: Collection[int] | None = None) -> dict[int, Obstacle]:
    """By club, for those that may not enter a team; of all, without `clubs`."""
    reached = (ban for ban in bans(clubs=clubs) if ban.bar.covers(day) and contest.is_reached_by(ban.bar))
    return {ban.club_id: Obstacle(ban.bar, day, of_club=True) for ban in reached}


def residences(ids: Collection[str] | None = None) -> dict[str, date]:
    """Since when each lives in the country, where an officer has said so."""
    query = select(Residence.person_id, Residence.since)
    return dict(db.session.execute(query if ids is None else query.where(Residence.person_id.in_(ids))).all())


def rated_games(person_id: str, day: date, years: int) -> int:
    """On the lists held from those years (art. 3.h). A game may be on both kinds of list, so the larger count holds."""
    after = day - timedelta(days=round(365.25 * years))
    query = select(func.sum(RatingEntry.played)).filter_by(person_id=person_id)
    national = db.session.scalar(query.where(RatingEntry.list_day > after, RatingEntry.list_day <= day))
    return max(int(national or 0), fide_games(after, day, [person_id]).get(person_id, 0))
