"""The matches of a calendar feed, and how often each has changed in a way that a calendar must follow.

Only records that are never removed are counted, so the number cannot fall.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from interclub.accounts.queries import club_subject
from interclub.core.database import db
from interclub.core.models import AuditEntry
from interclub.league.closing.queries import play_off_subject
from interclub.league.entries.queries import club
from interclub.league.models.matches import IS_DATED, CardRow, MatchRow, NoticeRow, StepRow, matches_where
from interclub.league.models.review import RulingRow
from interclub.league.public_records import PublicMatch, PublicTeam
from interclub.league.rulings.queries.rulings import PRIVATE
from interclub.league.season_setup.queries import setups
from interclub.seasons.models import all_seasons
from interclub.site.public.queries import matches as public

OF_MATCH = ("match-moved", "match-swapped", "play-off-ordered", "play-off-moved")
OF_VENUE = ("club.venue", "venue-saved", "venue-removed", "homes-set")
#: These can move whole rounds, or change the hour or the title of every match.
OF_SEASON = ("season-changed", "team-renamed", "fixtures-unpublished")
#: The season before stays, or its last matches would vanish when the next fixtures come out.
SEASONS_KEPT = 2


class FeedSequence(NamedTuple):
    number: int
    at: datetime


def feed_matches(own: Sequence[PublicTeam]) -> list[tuple[PublicMatch, MatchRow, FeedSequence]]:
    """The teams come latest season first."""
    main = {season.name: season.main for season in all_seasons()}
    seasons = list(dict.fromkeys(main[team.season] for team in own))[:SEASONS_KEPT]
    ids = [team.id for team in own if main[team.season] in seasons]
    # A match that was postponed without a date stays on its old one, as cancelled.
    plays = (MatchRow.home_id.in_(ids) | MatchRow.away_id.in_(ids)) & (IS_DATED | MatchRow.planned_at.is_not(None))
    rows, shown = matches_where(plays), {match.id: match for match in public.matches_where(plays)}
    changes = _sequences(rows)
    return [(shown[row.id], row, changes[row.id]) for row in rows if row.id in shown]


def _sequences(matches: Sequence[MatchRow]) -> dict[int, FeedSequence]:
    """By match."""
    logged, entered, ruled = _logged(matches), _entered(matches), _ruled(matches)
    announced = _announced(matches)
    opened = db.session.scalar(select(AuditEntry.at).order_by(AuditEntry.id).limit(1))
    found = {}
    for match in matches:
        times = [at for subject in _subjects(match) for at in logged[subject]]
        times += entered[match.id] + announced[match.id] + ruled[match.home_id] + ruled[match.away_id]
        found[match.id] = FeedSequence(len(times), max(times, default=opened or match.starts_at))
    return found


def _subjects(match: MatchRow) -> Iterator[str]:
    host = match.home.club_id
    yield from (match.subject, play_off_subject(match), club_subject(host), club.subject(match.season.main, host))
    yield setups.subject(match.season)


def _logged(matches: Sequence[MatchRow]) -> dict[str, list[datetime]]:
    subjects = {subject for match in matches for subject in _subjects(match)}
    query = select(AuditEntry.subject, AuditEntry.at).where(AuditEntry.action.in_(OF_MATCH + OF_VENUE + OF_SEASON))
    times = defaultdict(list)
    for subject, at in db.session.execute(query.where(AuditEntry.subject.in_(subjects))):
        times[subject].append(at)
    return times


def _entered(matches: Sequence[MatchRow]) -> dict[int, list[datetime]]:
    """By match: its cards and team scores. Never a lineup: even that one was saved is the club's own business."""
    ids, times = [match.id for match in matches], defaultdict(list)
    cards = select(CardRow.match_id, CardRow.at).where(CardRow.match_id.in_(ids))
    steps = select(StepRow.match_id, StepRow.at).where(StepRow.match_id.in_(ids))
    for match_id, at in db.session.execute(cards.union_all(steps)):
        times[match_id].append(at)
    return times


def _announced(matches: Sequence[MatchRow]) -> dict[int, list[datetime]]:
    """By match: each notice for a whole team, and the start that gives it a score.

    A withdrawal takes that score away, so it counts twice.
    """
    by_id, times = {match.id: match for match in matches}, defaultdict[int, list[datetime]](list)
    query = select(NoticeRow).where(NoticeRow.match_id.in_(by_id), NoticeRow.board.is_(None))
    for notice in db.session.scalars(query):
        match = by_id[notice.match_id]
        later = [notice.withdrawn_at] * 2 if notice.withdrawn_at else [match.starts_at] if match.outcome else []
        times[match.id] += [notice.at, *later]
    return times


def _ruled(matches: Sequence[MatchRow]) -> dict[int | None, list[datetime]]:
    """By team, of any round, since one ruling may exclude it from all that follow."""
    teams, times = {team.id for match in matches for team in match.teams}, defaultdict(list)
    query = select(RulingRow.team_id, RulingRow.at).where(RulingRow.team_id.in_(teams), RulingRow.kind.not_in(PRIVATE))
    for team_id, at in db.session.execute(query):
        times[team_id].append(at)
    return times
