"""Tournaments that are registered for the rating: one to come, one received, and one whose results are overdue."""

from datetime import date, datetime, timedelta

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.demo.logins import featured_club
from interclub.demo.rating import round_robin
from interclub.events.formats.trf import Trf
from interclub.people.models.ratings import RatingEntry, rating_lists
from interclub.rating.operations import returns
from interclub.rating.queries.public import ranking
from interclub.rating.queries.returns import Particulars
from interclub.rules.common.time_control import read_time_control
from interclub.seasons.models import SeasonClub, SeasonRow

ARBITER, RESPONSIBLE = "Lena Verbist", "Marc Dufour"


def add_to(row: SeasonRow, now: datetime) -> None:
    today, club_id = row.rulebook.day_of(now), featured_club()
    _register(club_id, "Rating weekend", today + timedelta(20), 3, "100 min + 10 s")
    players = db.session.scalars(ranking(rating_lists()[0].day).where(RatingEntry.club_id == club_id).limit(4)).all()
    sent = _register(club_id, "Closed group", today - timedelta(12), len(players) - 1)
    returns.send_file(SYSTEM, sent, Trf(players=round_robin(players)))
    other = select(SeasonClub.id).where(SeasonClub.season_id == row.id, SeasonClub.id != club_id)
    _register(db.session.scalar(other.order_by(SeasonClub.id.desc())), "City open", today - timedelta(45), 5)


def _register(club_id: int | None, name: str, first: date, rounds: int, control: str = "90 min + 30 s") -> int:
    days = tuple(first + timedelta(number) for number in range(rounds))
    about = Particulars(name, days, ARBITER, read_time_control(control))
    return returns.register(SYSTEM, club_id, about, RESPONSIBLE, fide_rated=False)
