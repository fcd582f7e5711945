"""The parts of a season that the judge does not need, out of the database and back in."""

from collections import defaultdict
from dataclasses import asdict, replace

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.write import Write
from interclub.league.arbiters.models import DutyRow, EarlierReportRow, duties_where, earlier_reports_where
from interclub.league.closing.models import decisions_of
from interclub.league.closing.operations.publishing import add_decision
from interclub.league.closing.queries import with_carried
from interclub.league.entries.models import WishRow, stated_sites, wishes_of
from interclub.league.hall.models import HallRow, hall_rows_in
from interclub.league.models.disputes import DisputeRow, disputes_where
from interclub.league.models.lists import ListState, LoanRow, loans_in, loans_on, withheld_clubs
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.rescheduling import ChangeRow, GamesRow, changes_where, games_where
from interclub.league.models.tasks import PublishedTable, published_in
from interclub.league.season_folder.operations import finance
from interclub.league.tasks.operations.runner import claim
from interclub.league.tasks.queries.tables import Awaited
from interclub.people.models.people import InitialsRequest
from interclub.rules.common.deadline import Deadline
from interclub.rules.league.arrangement import Arrangement, EarlierReport, MatchChange
from interclub.rules.league.decision import since_closing
from interclub.rules.league.hall import Presence
from interclub.rules.league.match import MatchKey
from interclub.rules.league.season import Season
from interclub.rules.league.tables import Published
from interclub.seasons.models import SeasonRow, TeamRow
from interclub.seasons.sites import SiteRow


def _dump_venues(row: SeasonRow, season: Season) -> Season:
    return replace(season, sites=stated_sites(row), wishes=wishes_of(row))


def _restore_venues(write: Write, row: SeasonRow, season: Season) -> None:
    db.session.add_all(SiteRow.of(row.id, site) for site in season.sites)
    for wish in season.wishes:
        club_id = season.teams[wish.teams[0]].club_id
        db.session.add(WishRow(season_id=row.id, club_id=club_id, kind=wish.kind, teams=wish.teams))


def _key(match: MatchRow) -> MatchKey:
    return (match.round, match.home.name)


def _dump_arrangements(row: SeasonRow, season: Season) -> Season:
    own = MatchRow.season_id == row.id
    changes: dict[MatchKey, list[MatchChange]] = defaultdict(list)
    for change in changes_where(own):
        changes[_key(change.match)].append(change.record)
    duties = {_key(duty.match): duty.record for duty in duties_where(own)}
    games = {_key(one.match): one.games for one in games_where(own)}
    noted = {_key(one.match): one.presence for one in hall_rows_in(row.id) if one.presence != Presence()}
    earlier: dict[MatchKey, tuple[EarlierReport, ...]] = defaultdict(tuple)
    for report in earlier_reports_where(own):
        earlier[_key(report.match)] += (report.record,)
    keys = sorted({*changes, *duties, *games, *noted, *earlier})
    found = (
        Arrangement(*key, tuple(changes[key]), duties.get(key), games.get(key, ()), noted.get(key), earlier[key])
        for key in keys
    )
    return replace(season, arrangements=tuple(found))


def _restore_arrangements(write: Write, row: SeasonRow, season: Season) -> None:
    if not season.arrangements:
        return
    ids = {_key(match): match.id for match in matches_where(MatchRow.season_id == row.id)}
    for one in season.arrangements:
        match_id = ids[one.round, one.home_team]
        db.session.add_all(ChangeRow(match_id=match_id, **asdict(change)) for change in one.changes)
        if one.duty:
            values = asdict(one.duty)
            db.session.add(DutyRow(match_id=match_id, imported_name=values.pop("arbiter"), **values))
        for values in map(asdict, one.earlier_reports):
            db.session.add(EarlierReportRow(match_id=match_id, imported_name=values.pop("arbiter"), **values))
        if one.presence:
            db.session.add(HallRow(match_id=match_id, **asdict(one.presence)))
        if one.games:
            db.session.add(GamesRow(match_id=match_id, games=one.games))


def _dump_disputes(row: SeasonRow, season: Season) -> Season:
    return replace(season, disputes=tuple(one.record for one in disputes_where(DisputeRow.season_id == row.id)))


def _restore_disputes(write: Write, row: SeasonRow, season: Season) -> None:
    if not season.disputes:
        return
    teams = {team.name: team for team in db.session.scalars(select(TeamRow).filter_by(season_id=row.id))}
    matches = {(m.round, team.name): m for m in matches_where(MatchRow.season_id == row.id) for team in m.teams}
    for dispute in season.disputes:
        values = asdict(dispute)
        number, team = values.pop("round"), values.pop("team")
        db.session.add(DisputeRow(season_id=row.id, team=teams.get(team), match=matches.get((number, team)), **values))


def _dump_decisions(row: SeasonRow, season: Season) -> Season:
    """With the step-downs of earlier seasons, so that the folder gives the same movements by itself."""
    return replace(season, decisions=with_carried(row, decisions_of(row)))


def _restore_decisions(write: Write, row: SeasonRow, season: Season) -> None:
    for decision in season.decisions:
        add_decision(row, decision, None)
    row.closed_at = next((decision.at for decision in since_closing(season.decisions)), None)
    if row.knockout:
        row.closed_at = row.knockout.closed_at


def _dump_tables(row: SeasonRow, season: Season) -> Season:
    published = (
        Published(series.code, table.round, table.edition, table.as_of, table.published_at, table.content)
        for series in row.series
        for table in sorted(published_in(series.id), key=lambda table: (table.round, table.edition))
    )
    return replace(season, published=tuple(published))


def _restore_tables(write: Write, row: SeasonRow, season: Season) -> None:
    """Each with its claim, so that the tick does not publish it again."""
    ids = {series.code: series.id for series in row.series}
    for table in season.published:
        done = Awaited(ids[table.series], table.series, table.round, table.edition, Deadline(table.as_of, True))
        claim(write, done.job, done.key, done.due_at)
        place = {"series_id": done.series_id, "round": table.round, "edition": table.edition}
        db.session.add(PublishedTable(as_of=table.as_of, published_at=table.at, content=table.content, **place))


def _dump_lists(row: SeasonRow, season: Season) -> Season:
    filed = dict(season.lists)
    shown = loans_on(filed)
    loans = (loan for player_id, loan in sorted(loans_in(row.id, filed).items()) if shown.get(player_id) != loan)
    return replace(season, withheld_lists=frozenset(withheld_clubs(row.id) & filed.keys()), loans=tuple(loans))


def _restore_lists(write: Write, row: SeasonRow, season: Season) -> None:
    db.session.add_all(
        ListState(season_id=row.id, club_id=club_id, version=0, published=False) for club_id in season.withheld_lists
    )
    db.session.add_all(LoanRow(season_id=row.id, **asdict(loan)) for loan in season.loans)


def _initials_only() -> set[str]:
    return set(filter(None, db.session.scalars(select(InitialsRequest.person_id))))


def _dump_initials(row: SeasonRow, season: Season) -> Season:
    return replace(season, initials_only=frozenset(_initials_only() & season.players.keys()))


def _restore_initials(write: Write, row: SeasonRow, season: Season) -> None:
    """Add the folder's requests. An import takes none back."""
    db.session.add_all([InitialsRequest(person_id=one) for one in sorted(season.initials_only - _initials_only())])


#: What reads each part, and what stores it.
PARTS = (
    (_dump_venues, _restore_venues),
    (_dump_arrangements, _restore_arrangements),
    (_dump_disputes, _restore_disputes),
    (_dump_decisions, _restore_decisions),
    (finance.dump, finance.restore),
    (_dump_tables, _restore_tables),
    (_dump_lists, _restore_lists),
    (_dump_initials, _restore_initials),
)
