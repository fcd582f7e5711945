"""What every change to a season's teams shares: all that follows the teams, the preview, the log and the mail."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select

from interclub.core import tasks
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.deletion import belonging_to, delete_rows
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import CLUB_ROLES, users_with
from interclub.core.write import Write
from interclub.errors import UserError
from interclub.finance.models import balances
from interclub.league.amendments.queries.teams import Amendment, DrawFate, fillings
from interclub.league.assessment import reassess
from interclub.league.draw.models import draw_of
from interclub.league.draw.queries import current_layout
from interclub.league.effects import Baseline
from interclub.league.entries.operations.closing import rename_in_venues
from interclub.league.entries.queries.club import subject
from interclub.league.entries.queries.outlook import warnings_on
from interclub.league.loading import load_season
from interclub.league.models.lists import current_lists
from interclub.league.models.tasks import published_in
from interclub.league.strength_lists.operations.titulars import follow_teams
from interclub.people.models.people import members
from interclub.rules.common.text import fold
from interclub.rules.league.amendment import (
    Names,
    TeamChange,
    TeamSeat,
    TitularChange,
    redrawn,
    renumbered,
    republished,
)
from interclub.rules.league.draw.layout import Group, Layout
from interclub.rules.league.season import ListEntry
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, SeriesRow, Stage, TeamRow, club_names, teams_of


@contextmanager
def amending(
    write: Write, season: SeasonRow, reason: str, seen: str | None, *, renumber: bool = False
) -> Iterator[Amendment]:
    """Around a change to the teams' rows. The caller has authorised it, and may add to the `Amendment`."""
    reason, running = prose(reason), season.stage is Stage.RUNNING
    baseline = Baseline(write, season) if running else None
    before, owed, lists = _seats(season), balances(), current_lists(season.id)
    was_drawn, amendment = bool(current_layout(season, draw_of(season))), Amendment()
    yield amendment
    if not running:
        form_pools(write, season)
        if renumber:
            _renumber(season, {change.club_id for change in _changes(before, _seats(season))})
    amendment.teams = _changes(before, _seats(season))
    names = {one.before.name: one.after and one.after.name for one in amendment.teams if one.before}
    _follow(write, season, before, amendment, names)
    if was_drawn:
        _redraw(season, amendment, names)
    reassess(write, season)
    if baseline:
        renamed = {old: new for old, new in names.items() if new}
        amendment.effects = baseline.effects(renamed)
    amendment.owed = difference(owed)
    amendment.titulars = _titular_changes(season, lists, names)
    _describe(write, season, amendment)
    require_confirmed(seen, amendment)
    _announce(write, season, amendment, reason)


def difference(before: Mapping[int, int]) -> dict[int, int]:
    """By club, what it owes more than by those balances."""
    return {club: more for club, cents in sorted(balances().items()) if (more := cents - before.get(club, 0))}


def pool_of(season: SeasonRow, division: int) -> SeriesRow:
    """The one series in which a division's teams wait for the draw."""
    if division not in season.rulebook.divisions or season.plan is None:
        raise UserError(_("Choose one of the season's {divisions}."))
    pool = next((series for series in season.series if series.division == division), None)
    if pool is None:
        dates = season.plan.dates_of(division)
        db.session.add(pool := SeriesRow(season=season, division=division, letter="A", size=0, legs=1, dates=dates))
    return pool


def form_pools(write: Write, season: SeasonRow) -> None:
    """Gives each the size and the numbers of its teams, and removes those that have none."""
    db.session.flush()
    db.session.expire_all()
    for pool in season.series:
        pool.size = len(pool.teams)
        for number, team in enumerate(sorted(pool.teams, key=lambda team: team.id), 1):
            team.pairing_number = number
    if empty := [pool.id for pool in season.series if not pool.teams]:
        delete_rows(write, belonging_to(SeriesRow, SeriesRow.id.in_(empty)))
    season.first_day = min((pool.dates[0] for pool in season.series), default=season.first_day)


def require_free(season: SeasonRow, name: str, own: Collection[TeamRow] = ()) -> None:
    """Nor may it be the name under which another team was published, by which that one's games are still known."""
    for team in teams_of(season).values():
        if team not in own and fold(name) == fold(team.name):
            raise UserError(_("The season has a team called %(name)s already.", name=team.name))
        if not own and name == team.published_as:
            raise UserError(_("%(team)s was published as %(name)s. Choose another name.", team=team.name, name=name))


def _seats(season: SeasonRow) -> dict[int, tuple[int, TeamSeat]]:
    """By the team's id, with its club."""
    query = select(TeamRow.id, TeamRow.club_id, TeamRow.name, SeriesRow.division).join(SeriesRow)
    rows = db.session.execute(query.where(TeamRow.season_id == season.id).order_by(TeamRow.id))
    return {team_id: (club_id, TeamSeat(name, division)) for team_id, club_id, name, division in rows}


def _changes(before: Mapping[int, tuple[int, TeamSeat]], after: Mapping[int, tuple[int, TeamSeat]]) -> list[TeamChange]:
    old, new = ({key: seat for key, (_club, seat) in seats.items()} for seats in (before, after))
    changes = (TeamChange(club, old.get(key), new.get(key)) for key, (club, _seat) in {**before, **after}.items())
    return [change for change in changes if change.before != change.after]


def _renumber(season: SeasonRow, clubs: Collection[int]) -> None:
    facts, rows = load_season(season, clubs=()).season, teams_of(season)
    names = {old: new for club in clubs for old, new in renumbered(facts.teams_of(club)).items() if old != new}
    moving = [rows[old] for old in names]
    if len(set(names.values())) < len(names):
        raise UserError(_("Two teams would be called the same. Rename one of them first."))
    for name in names.values():
        require_free(season, name, moving)
    # Two may take each other's name, and the database checks row by row.
    for row in moving:
        row.name = f"\n{row.id}"
    db.session.flush()
    for row, name in zip(moving, names.values(), strict=True):
        row.name = name
    db.session.flush()


def _follow(
    write: Write, season: SeasonRow, before: Mapping[int, tuple[int, TeamSeat]], amendment: Amendment, names: Names
) -> None:
    """Whatever knows a team by its name."""
    kept = {(club, seat.name): names.get(seat.name, seat.name) for club, seat in before.values()}
    rename_in_venues(season, {key: name for key, name in kept.items() if name})
    for club in sorted({change.club_id for change in amendment.teams}):
        own = (change for change in amendment.teams if change.club_id == club)
        only_renamed = all(one.before and one.after and one.before.division == one.after.division for one in own)
        follow_teams(write, season, [club], names, refit=not only_renamed)
    if renamed := {old: new for old, new in names.items() if new and new != old}:
        for series in season.series:
            for table in published_in(series.id):
                table.content = republished(table.content, renamed)


def _redraw(season: SeasonRow, amendment: Amendment, names: Names) -> None:
    draw, teams = draw_of(season), teams_of(season)
    if season.stage is Stage.RUNNING:
        draw.layout = layout_of(season)
    elif layout := redrawn(season.rulebook, draw.layout, names, {one: teams[one].series.division for one in teams}):
        draw.layout, amendment.draw = layout, DrawFate.ADJUSTED
    else:
        draw.layout, draw.seed, amendment.draw = (), None, DrawFate.LOST


def layout_of(season: SeasonRow) -> Layout:
    """As it is published."""
    places = {(team.series, team.pairing_number): name for name, team in teams_of(season).items()}
    return tuple(
        Group(one.division, one.letter, tuple(places.get((one, n)) for n in range(1, one.size + one.size % 2 + 1)))
        for one in season.series
    )


def _titular_changes(
    season: SeasonRow, lists: Mapping[int, tuple[ListEntry, ...]], names: Names
) -> list[TitularChange]:
    """Not those who stay with a team that only gets another name."""
    found = []
    for club_id, entries in current_lists(season.id).items():
        marks = {entry.player_id: entry.titular_of for entry in lists[club_id]}
        for entry in entries:
            was = marks[entry.player_id]
            same_team = was and names.get(was, was)
            if entry.titular_of != same_team or (was and not same_team):
                found.append(TitularChange(club_id, entry.player_id, was, entry.titular_of))
    return found


def _describe(write: Write, season: SeasonRow, amendment: Amendment) -> None:
    amendment.club_names = club_names(season)
    people = members(season.id, (one.player_id for one in amendment.titulars))
    amendment.player_names = {player: member.name for player, member in people.items()}
    ends = [{seat.division if seat else None for seat in (one.before, one.after)} for one in amendment.teams]
    touched = {number for pair in ends if len(pair) > 1 for number in pair if number}
    if touched and season.stage is Stage.DRAW:
        amendment.divisions = {key: one for key, one in fillings(season, write.now).items() if key in touched}
        teams = load_season(season, clubs=()).season.teams.values()
        amendment.warnings = warnings_on(season, [team for team in teams if team.division in touched], {})


def _announce(write: Write, season: SeasonRow, amendment: Amendment, reason: str) -> None:
    tasks.cancel(draw_of(season).subject)
    for change in amendment.teams:
        before, after = (seat._asdict() if seat else {} for seat in (change.before, change.after))
        write.audit(subject(season), "team-changed", before, after)
    if reason and amendment.teams:
        write.audit(subject(season), "team-change-reason", after={"reason": reason}, personal=True)
    opponents = {name for match in (*amendment.matches, *amendment.dropped) for name in match.teams} & {
        *teams_of(season)
    }
    clubs = {one.club_id for one in amendment.teams} | {teams_of(season)[name].club_id for name in opponents}
    for club_id in sorted(clubs):
        own = {name for name, team in teams_of(season).items() if team.club_id == club_id}
        share = replace(
            amendment,
            teams=[one for one in amendment.teams if one.club_id == club_id],
            titulars=[one for one in amendment.titulars if one.club_id == club_id],
            matches=[one for one in amendment.matches if own & set(one.teams)],
            dropped=[one for one in amendment.dropped if own & set(one.teams)],
        )
        readers = users_with(CLUB_ROLES, club_id)
        season_mail(write, season, readers, "teams-changed", club_id=club_id, change=share, reason=reason)
