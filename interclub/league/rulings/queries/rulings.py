"""Looking up rulings, whom they concern, and how a club can still answer a finding."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import chain

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import aliased

from interclub.core.database import db, rows_of
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.models.matches import MatchRow, in_common_round, matches_where
from interclub.league.models.review import FindingRow, RulingRow, findings_where, rulings_of
from interclub.rules.common.deadline import Deadline
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.idle_rulings import SETTING, replaced, undeciding
from interclub.rules.league.offences import EXCUSABLE
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.review import answer_deadline, concerns, in_force
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import SeasonClub, SeasonRow, TeamRow

#: These are the business of one club only.
PRIVATE = frozenset(
    {RulingKind.FINE, RulingKind.WRONG_DATA, RulingKind.WARNING, RulingKind.REPRIMAND, RulingKind.HUTTON}
)


def deadline_of(finding: FindingRow) -> Deadline:
    """The end of the club's time to plead."""
    return answer_deadline(finding.match.season.rulebook, finding.record, finding.match.starts_at)


def kinds_open(finding: FindingRow, now: datetime) -> list[PleaKind]:
    """An open finding can be answered until it is ruled on; force majeure keeps its whole time, whatever is ruled."""
    season = finding.match.season
    if season.archived or finding.status is Status.LAPSED:
        return []
    is_open = finding.status is Status.OPEN and season.is_open
    excusable = finding.code in EXCUSABLE and deadline_of(finding).met_by(now)
    return [kind for kind in PleaKind if (excusable if kind is PleaKind.FORCE_MAJEURE else is_open)]


def charge(finding: Finding) -> tuple[str, int]:
    """What a club that accepts a finding has seen of it."""
    return (finding.fingerprint, finding.fine)


def ruling_numbered(season: SeasonRow, number: int) -> RulingRow:
    row = db.session.get(RulingRow, (season.id, number))
    if row is None:
        raise NotFoundError(_("There is no such ruling."))
    return row


def reversal_of(season: SeasonRow, number: int) -> int | None:
    """The number of the ruling that takes this one away, unless that one is reversed in its turn."""
    query = select(RulingRow.number).where(RulingRow.season_id == season.id, RulingRow.reverses == number)
    return next((later for later in db.session.scalars(query).all() if not reversal_of(season, later)), None)


def standing_numbers(season: SeasonRow, teams: Collection[int] | None = None) -> set[int]:
    """With `teams`, here and below, the answer holds only for the rulings on those."""
    return {ruling.number for ruling in _standing(season, *_on(RulingRow, teams))}


def _standing(season: SeasonRow, *conditions: ColumnElement[bool]) -> list[Ruling]:
    which = [one | (RulingRow.kind == RulingKind.REVERSE) for one in conditions]
    return in_force(row.record for row in rulings_of(season, *which))


def _on(model: type[RulingRow | FindingRow], teams: Collection[int] | None) -> list[ColumnElement[bool]]:
    return [] if teams is None else [model.team_id.in_(teams)]


def replaced_numbers(season: SeasonRow, teams: Collection[int] | None = None) -> set[int]:
    """Of the results and scores that a later ruling has set anew."""
    home, away = aliased(TeamRow), aliased(TeamRow)
    ruled = (RulingRow.team_id == MatchRow.away_id) & (RulingRow.round == MatchRow.round)
    query = select(MatchRow.round, away.name, home.name).join(home, MatchRow.home).join(away, MatchRow.away)
    setting: ColumnElement[bool] = RulingRow.kind.in_(SETTING)
    if teams is not None:
        # A ruling on a match may name either of its teams.
        theirs = select(MatchRow.home_id, MatchRow.away_id).where(
            MatchRow.home_id.in_(teams) | MatchRow.away_id.in_(teams)
        )
        setting &= RulingRow.team_id.in_({*teams, *chain.from_iterable(rows_of(theirs))})
    found = db.session.execute(query.join(RulingRow, ruled).where(RulingRow.season_id == season.id, setting))
    hosts = {(number, visitor): host for number, visitor, host in found}
    return replaced(_standing(season, setting), hosts)


def idle_numbers(season: SeasonRow, teams: Collection[int] | None = None) -> set[int]:
    """Of the rulings that are not reversed, but have no effect as things stand."""
    ruled = findings_where(FindingRow.season_id == season.id, FindingRow.ruling.is_not(None), *_on(FindingRow, teams))
    standing = _standing(season, *_on(RulingRow, teams))
    return replaced_numbers(season, teams) | undeciding(standing, [row.record for row in ruled])


def matches_of(ruling: RulingRow) -> list[MatchRow]:
    """The team's match of that round, if it has one; for a ruling on a whole round, all."""
    if not ruling.team_id and ruling.season.rulebook.calendar.rounds_by_date:
        return matches_where(in_common_round(ruling.season, ruling.round))
    conditions = [MatchRow.season_id == ruling.season_id, MatchRow.round == ruling.round]
    if ruling.team_id:
        conditions.append((MatchRow.home_id == ruling.team_id) | (MatchRow.away_id == ruling.team_id))
    return matches_where(*conditions)


def teams_concerned(ruling: RulingRow, matches: Sequence[MatchRow]) -> list[TeamRow]:
    """Who is told of it, and may read it. `matches` are from `matches_of`."""
    both = [team for match in matches for team in match.teams]
    return [ruling.team] if ruling.team and (ruling.kind in PRIVATE or not both) else both


def rulings_query(season: SeasonRow) -> Select[RulingRow]:
    """Latest first."""
    return select(RulingRow).where(RulingRow.season_id == season.id).order_by(RulingRow.number.desc())


def ruling_of(season_id: int, number: int) -> RulingRow:
    """One that is known to exist."""
    return db.session.get_one(RulingRow, (season_id, number))


def season_club(season: SeasonRow, club_id: int) -> SeasonClub | None:
    return db.session.get(SeasonClub, (season.id, club_id))


def plea_until(row: RulingRow, now: datetime) -> Deadline | None:
    """Until when the club can still plead force majeure against a finding that this ruling upholds."""
    if row.kind not in (RulingKind.UPHOLD, RulingKind.EXCLUDE, RulingKind.WITHDRAW):
        return None
    found = findings_where(FindingRow.team_id == row.team_id, FindingRow.round == row.round)
    ruled = (one for one in found if concerns(row.record, one.record))
    return next((deadline_of(one) for one in ruled if PleaKind.FORCE_MAJEURE in kinds_open(one, now)), None)
