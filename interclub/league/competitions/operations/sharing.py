"""A competition's clubs, members, venues, lists and team names are copies, which follow those of its season."""

from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import JSON, Text, cast, delete, insert, select, update

from interclub.core.database import db
from interclub.core.write import Write
from interclub.league.amendments.operations.amending import amending
from interclub.league.entries.models import site_rows
from interclub.league.models.lists import ListState, current_lists, withheld_clubs
from interclub.league.strength_lists.operations.revisions import append_list
from interclub.people.models.people import Member, clubs_in
from interclub.rules.league.competition import CompetitionKind
from interclub.seasons.models import SeasonClub, SeasonRow, SeriesRow, TeamRow, teams_of
from interclub.seasons.sites import SiteRow


def team_like(team: TeamRow, series: SeriesRow, number: int) -> TeamRow:
    """The season's team, for a competition."""
    same = ("name", "club_id", "line", "published_as", "captain_id", "home_night", "home_time")
    values = {name: getattr(team, name) for name in same}
    return TeamRow(season_id=series.season.id, series=series, pairing_number=number, **values)


def share(write: Write, season: SeasonRow) -> bool:
    """Brings the copies up to date, and tells whether the competition must be judged again."""
    _share_teams(write, season)
    teams = teams_of(season)
    _share_venues(season, teams)
    return any([_share_clubs(season), _share_members(season), _share_lists(write, season, teams.values())])


def _share_teams(write: Write, season: SeasonRow) -> None:
    originals, own = {team.first_name: team for team in teams_of(season.main).values()}, teams_of(season)
    has_own_nights = season.competition and season.competition.kind is CompetitionKind.LEAGUE
    for team in own.values():
        if (original := originals.get(team.first_name)) is None:
            continue
        team.captain_id = original.captain_id
        if not has_own_nights:
            team.home_night, team.home_time = original.home_night, original.home_time
        if team.name != original.name and original.name not in own:
            with amending(write, season, "", None):
                team.name, team.published_as = original.name, original.published_as


def _share_clubs(season: SeasonRow) -> bool:
    own, is_new = clubs_in(season.id), False
    for number, club in clubs_in(season.main.id).items():
        if number not in own:
            own[number], is_new = SeasonClub(season_id=season.id, id=number, list_corrected=False), True
            db.session.add(own[number])
        own[number].name, own[number].postcode, own[number].region = club.name, club.postcode, club.region
    return is_new


def _share_members(season: SeasonRow) -> bool:
    """The competition's own guests stay."""
    columns = [column for column in Member.__table__.columns if column.name != "season_id"]
    # PostgreSQL cannot compare JSON.
    is_json = (isinstance(getattr(column.type, "impl", None), JSON) for column in columns)
    compared = select(*(cast(one, Text) if json else one for one, json in zip(columns, is_json, strict=True)))
    differing = compared.where(Member.season_id == season.main.id).except_(
        compared.where(Member.season_id == season.id)
    )
    wanted = select(*columns).where(
        Member.season_id == season.main.id, Member.id.in_(select(differing.subquery().c.id))
    )
    rows = [row._asdict() | {"season_id": season.id} for row in db.session.execute(wanted)]
    known = set(db.session.scalars(select(Member.id).filter_by(season_id=season.id))) if rows else set()
    if changed := [row for row in rows if row["id"] in known]:
        db.session.execute(update(Member), changed)
    if new := [row for row in rows if row["id"] not in known]:
        db.session.execute(insert(Member).execution_options(render_nulls=True), new)
    return bool(rows)


def _share_venues(season: SeasonRow, teams: Iterable[str]) -> None:
    names = set(teams)
    wanted = [replace(row.record, teams=tuple(t for t in row.teams if t in names)) for row in site_rows(season.main)]
    if wanted != [row.record for row in site_rows(season)]:
        db.session.execute(delete(SiteRow).filter_by(season_id=season.id))
        db.session.add_all(SiteRow.of(season.id, site) for site in wanted)


def _share_lists(write: Write, season: SeasonRow, teams: Iterable[TeamRow]) -> bool:
    """Of the clubs that take part. Nobody belongs to a team that does not."""
    clubs = {team.name: team.club_id for team in teams}
    own, changed = current_lists(season.id), False
    for club_id, entries in current_lists(season.main.id, set(clubs.values())).items():
        wanted = tuple(one if one.titular_of in clubs else replace(one, titular_of=None) for one in entries)
        if wanted != own.get(club_id):
            append_list(write, season.id, club_id, wanted)
            changed = True
    if (withheld := withheld_clubs(season.main.id)) != withheld_clubs(season.id):
        db.session.execute(delete(ListState).filter_by(season_id=season.id))
        db.session.add_all(ListState(season_id=season.id, club_id=one, version=0, published=False) for one in withheld)
    return changed
