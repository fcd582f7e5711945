"""After the tick has been down, a club's time to answer runs from the mail that it should have had (art. 35.c)."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import partial

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import league
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.loading import Loaded, load_season
from interclub.league.models.review import ArisingRow
from interclub.league.models.tasks import Job, claimed, finding_key
from interclub.league.tasks.operations.runner import DueTask, claim
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.judge import judge
from interclub.rules.league.offences import EXCUSABLE
from interclub.rules.league.review import answer_deadline
from interclub.rules.league.rulebook import Part
from interclub.rules.league.season import Arising
from interclub.seasons.models import SeasonRow

#: An invitation that is later than this starts the time anew.
GRACE = timedelta(days=1)


def restarts(seasons: Sequence[SeasonRow], now: datetime) -> Iterator[DueTask]:
    """They must run before the tick catches up, which would post the fines."""
    last = league().last_tick_at
    if last is None or now - last <= GRACE:
        return
    for season in seasons:
        if season.is_open and season.rulebook.has(Part.REVIEW):
            yield DueTask(Job.REASSESS, f"restart:{season.id}", season.name, last, partial(_restart, season, last, now))


def _restart(season: SeasonRow, last: datetime, now: datetime) -> int:
    with writing(SYSTEM, now) as write:
        loaded = load_season(season)
        found = _never_told(loaded, last, now)
        for finding in found:
            values = asdict(Arising(*finding.key, now))
            db.session.add(ArisingRow(team_id=loaded.team_ids[values.pop("team")], **values))
        if found:
            reassess(write, season)
            claim(write, Job.REASSESS, f"reassess:{league().revision}", last)
        return len(found)


def _never_told(loaded: Loaded, last: datetime, now: datetime) -> list[Finding]:
    """A ruling sends its own mail, and what had run out by the `last` tick is no fault of the outage."""
    season = loaded.season
    starts = {(match.round, team): match.starts_at for match in season.matches for team in match.teams}

    def is_overdue(finding: Finding) -> bool:
        start = starts[finding.round, finding.team]
        arose = max(start, finding.arose_at or start)
        return arose < now - GRACE and answer_deadline(season.rulebook, finding, start).at > last

    def keys(finding: Finding) -> set[str]:
        return {finding_key(loaded.team_ids[finding.team], finding, one) for one in (Status.OPEN, finding.status)}

    unruled = (one for one in judge(season, now).findings if one.status is Status.OPEN or one.upheld_itself)
    overdue = [one for one in unruled if one.code in EXCUSABLE and is_overdue(one)]
    told = claimed(key for one in overdue for key in keys(one))
    return [one for one in overdue if keys(one).isdisjoint(told)]
