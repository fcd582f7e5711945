"""May these people, and this club, take part in this competition on this day, and if not, why?"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.people.models.standing import Residence
from interclub.people.queries.standing import bans, maybe_barred, standings
from interclub.rules.common.bars import Authority, Bar, BarKind, Contest, bar_on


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


def club_obstacles(contest: Contest, day: date, clubs: Collection[int] | None = None) -> dict[int, Obstacle]:
    """By club, for those that may not enter a team; of all, without `clubs`."""
    reached = (ban for ban in bans(clubs=clubs) if ban.bar.covers(day) and contest.is_reached_by(ban.bar))
    return {ban.club_id: Obstacle(ban.bar, day, of_club=True) for ban in reached}


def residences(ids: Collection[str]) -> dict[str, date]:
    """Since when each lives in the country, where an officer has said so."""
    query = select(Residence.person_id, Residence.since).where(Residence.person_id.in_(ids))
    return dict(db.session.execute(query).all())
