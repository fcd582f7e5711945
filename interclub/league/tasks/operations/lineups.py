"""Tells a club when a lineup that it has saved goes bad.

The tick looks after every change to a fact, so no write need know of lineups, and no save waits for this.
"""

from collections import defaultdict
from datetime import datetime
from functools import partial

from interclub.core.actor import SYSTEM, Actor
from interclub.core.database import snapshot
from interclub.core.models import league
from interclub.core.users import User
from interclub.core.write import writing
from interclub.league.access import recipients
from interclub.league.matchday.queries.checks import names_in
from interclub.league.matchday.queries.problems import SavedLineup, saved_lineups
from interclub.league.models.tasks import Job
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow


def rechecks(season: SeasonRow, now: datetime) -> list[DueTask]:
    """An item for each club whose lineups have other problems than it knows of."""
    with snapshot():
        changed = (one.screen for one in saved_lineups(season, now) if one.keys != one.known)
        clubs = {screen.club_id: screen.season.clubs[screen.club_id].name for screen in changed}
        return [
            DueTask(Job.RECHECK, f"recheck:{season.id}:{club}", name, now, partial(_warn, season, club, now))
            for club, name in clubs.items()
        ]


def _warn(season: SeasonRow, club_id: int, now: datetime) -> int:
    """A problem that is gone is forgotten, so that it is news if it comes back."""
    with writing(SYSTEM, now) as write:
        per_user: dict[User, list[SavedLineup]] = defaultdict(list)
        lineups = saved_lineups(season, now, club_id)
        worse = [lineup for lineup in lineups if set(lineup.keys) - set(lineup.known)]
        for lineup in worse:
            readers = _readers(lineup)
            key = f"recheck:{league().revision}:{lineup.row.id}"
            claim(write, Job.RECHECK, key, now, mailed=bool(readers))
            for user in readers:
                per_user[user].append(lineup)
        names = names_in(season, (problem for lineup in worse for problem in lineup.problems))
        for user, own in per_user.items():
            season_mail(write, season, [user], "lineup-problems", lineups=own, names=names)
        for lineup in lineups:
            lineup.row.known_problems = lineup.keys
        write.housekeeping()
        return len(worse)


def _readers(lineup: SavedLineup) -> set[User]:
    """Whoever saved it need not be the team's contact."""
    team, author = lineup.slot.team, lineup.row.author
    return {*recipients(team), *([author] if author and team.club_id in Actor.of(author).clubs() else [])}
