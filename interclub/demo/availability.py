"""Most of the featured club has answered for its next round, and some for the one after."""

from datetime import datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.demo.logins import featured_club
from interclub.league.availability.models import Answer
from interclub.league.availability.operations import make_links
from interclub.league.availability.queries import play_dates, roster
from interclub.seasons.models import SeasonRow

#: By date, what the players say in turn: yes, no, or nothing yet.
PATTERNS = ("yyynyyyyy.yyyyynyyyy", "y.y..n.y.")


def add_to(row: SeasonRow, now: datetime) -> None:
    featured = featured_club()
    make_links(SYSTEM, row, featured)
    with writing(SYSTEM, now) as write:
        write.housekeeping()
        days = [one.day for one in play_dates(row, featured) if one.day > row.rulebook.day_of(now)]
        for place, member in enumerate(roster(row, featured)):
            for day, pattern in zip(days, PATTERNS, strict=False):
                if (sign := pattern[place % len(pattern)]) != ".":
                    key = {"season_id": row.id, "club_id": featured, "day": day, "person_id": member.id}
                    at = now - timedelta(hours=2 + 3 * place)
                    db.session.add(Answer(available=sign == "y", revision=1, at=at, by_player=place % 7 != 4, **key))
