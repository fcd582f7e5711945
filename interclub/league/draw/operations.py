"""Making, importing, adjusting and publishing the draw."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from random import Random

from sqlalchemy import insert

from interclub.core import progress, tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import fingerprint, require_confirmed
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _, figures
from interclub.core.users import CLUB_ROLES, ClubRow, Role, users_with
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.assessment import reassess
from interclub.league.draw.formats.series_grid import read_grid
from interclub.league.draw.models import DrawRow, draw_of
from interclub.league.draw.queries import (
    GRID_UPLOAD,
    lacking_dates,
    preview,
    problem_of,
    require_layout,
    terms,
    uploaded,
)
from interclub.league.loading import load_season
from interclub.league.members.operations.clubs import replace_provisional_names
from interclub.league.models.matches import MatchRow
from interclub.league.season_setup.operations import create_teams
from interclub.rules.league.draw.annealing import anneal
from interclub.rules.league.draw.layout import Layout, Place, occupants, swapped
from interclub.rules.league.draw.problem import DrawProblem
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.season import ClubId
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonClub, SeasonRow, SeriesRow, Stage, any_season_named

MAX_SEED = 999_999
#: Progress is written at multiples of this.


def upload(actor: Actor, name: str, data: bytes, file: str) -> None:
    """Keeps the grid aside, with the notes on its file, until it is accepted."""
    grid = read_grid(data, file, problems := ValidationProblems())
    with writing(actor) as write:
        _season, draw = open_draw(actor, name)
        if (grid, problems.notes) != uploaded(draw):
            tasks.cancel(draw.subject)
            uploads.replace(write, draw.subject, GRID_UPLOAD.dump_json((grid, problems.notes)))
            write.audit(draw.subject, "grid-uploaded", after={"series": len(grid)})


def accept(actor: Actor, name: str, seen: str | None = None) -> None:
    """The uploaded grid becomes the draw to publish. `seen` is the fingerprint of its `GridPreview`."""
    with writing(actor) as write:
        season, draw = open_draw(actor, name)
        grid, _notes = uploaded(draw)
        if not grid:
            raise UserError(_("No grid has been uploaded."))
        found = preview(season, grid)
        require_shown(seen, found)
        refuse_any(found.problems)
        if season.stage is Stage.ENTRIES:
            _add_clubs(season, found.new_clubs)
            create_teams(write, season, found.new_teams)
        names = {team.club_id: team.club_name for block in grid for team in block.places if team}
        replace_provisional_names(write, season, names)
        tasks.cancel(draw.subject)
        uploads.discard(draw.subject)
        draw.layout, draw.seed = found.layout, None
        counts = {"series": len(found.layout), "teams": len(found.new_teams), "clubs": len(found.new_clubs)}
        write.audit(draw.subject, "grid-accepted", after=counts)


def _add_clubs(season: SeasonRow, clubs: dict[ClubId, str]) -> None:
    db.session.add_all(
        [ClubRow(id=club, name=name) for club, name in clubs.items() if not db.session.get(ClubRow, club)]
    )
    db.session.flush()
    blank = {"season_id": season.id, "postcode": "", "list_corrected": False}
    db.session.add_all(SeasonClub(id=club, name=name, **blank) for club, name in clubs.items())
    db.session.flush()


def publish(actor: Actor, name: str, seen: str | None = None) -> None:
    """`seen` is the fingerprint of the `terms`. Sending it twice publishes once."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        season = any_season_named(name)
        if season.stage is Stage.RUNNING and seen == fingerprint(terms(season, draw_of(season))):
            return
        season, draw = open_draw(actor, name)
        message = _("The draw, its dates, venues or wishes changed after you opened the page. Check it again.")
        require_confirmed(seen, terms(season, draw), message)
        problem, layout = problem_of(season), require_layout(season, draw)
        refuse_any(lacking_dates(problem.rulebook, problem.plan, layout))
        _form_series(season, problem, layout)
        first = min(series.dates[0] for series in season.series)
        if min(season.rulebook.usual_start(number, first) for number in season.rulebook.divisions) <= write.now:
            raise UserError(_("Round 1 was due on %(day)s. Give the rounds new dates first.", day=figures.day(first)))
        matches = _add_matches(season)
        season.stage, season.first_day = Stage.RUNNING, first
        tasks.cancel(draw.subject)
        uploads.discard(draw.subject)
        write.audit(draw.subject, "draw-published", after={"series": len(layout), "matches": matches})
        reassess(write, season)
        tell_clubs(write, season)


def _form_series(season: SeasonRow, problem: DrawProblem, layout: Layout) -> None:
    """A division's pool becomes its first series. The teams keep their rows, to which the ledger refers."""
    pools = {pool.division: pool for pool in season.series}
    teams = {team.name: team for pool in pools.values() for team in pool.teams}
    for group in layout:
        row = pools.pop(group.division, None) or SeriesRow(season=season, division=group.division)
        series = problem.series(group)
        row.letter, row.size, row.legs, row.dates = series.letter, series.size, series.legs, series.dates
        db.session.add(row)
        for number, name in enumerate(group.places, 1):
            if name:
                teams[name].series, teams[name].pairing_number = row, number
    db.session.flush()
    db.session.expire_all()


def _add_matches(row: SeasonRow) -> int:
    loaded = load_season(row, clubs=())
    season, ids = loaded.season, loaded.team_ids
    values = [
        {"season_id": row.id, "series_id": series.id, "home_id": ids[match.teams[0]], "away_id": ids[match.teams[1]]}
        | {key: getattr(match, key) for key in ("round", "first_date", "starts_at", "kind", "venue")}
        | {"timed": True}
        for series in row.series
        for match in fixtures(season.rulebook, season.series[series.code], season.teams.values(), row.berger_start)
    ]
    if values:
        db.session.execute(insert(MatchRow), values)
    return len(values)


def tell_clubs(write: Write, season: SeasonRow) -> None:
    teams = defaultdict(list)
    for series in season.series:
        for team in series.teams:
            teams[team.club_id].append(team)
    for club_id, own in teams.items():
        season_mail(write, season, users_with(CLUB_ROLES, club_id), "fixtures-published", teams=own)


@dataclass(frozen=True)
class Run:
    task: tasks.Task
    season_id: int
    problem: DrawProblem
    seed: int


def start(actor: Actor, name: str, seen: str | None = None, seed: int | None = None) -> Run | None:
    """None if a run is under way already. Hand the run to `work`."""
    with writing(actor) as write:
        season, draw = open_draw(actor, name)
        if tasks.running(draw.subject, write.now):
            return None
        require_shown(seen, draw.layout)
        seed = secrets.randbelow(MAX_SEED + 1) if seed is None else seed
        if not 0 <= seed <= MAX_SEED:
            raise UserError(_("A seed is a whole number from 0 to %(most)s.", most=MAX_SEED))
        problem = problem_of(season)
        refuse_any(lacking_dates(problem.rulebook, problem.plan, problem.dealt))
        write.audit(draw.subject, "draw-started", after={"seed": str(seed)})
        return Run(tasks.start(write, draw.subject), season.id, problem, seed)


def work(run: Run) -> None:
    """The draw that there was stays until the new one is complete."""
    layout = anneal(run.problem, Random(run.seed), progress.reach)
    with run.task.finishing() as write:
        draw = db.session.get_one(DrawRow, run.season_id)
        draw.layout, draw.seed = layout, run.seed
        write.audit(draw.subject, "draw-made", after={"seed": str(run.seed)})


def swap(actor: Actor, name: str, one: Place, other: Place, seen: str | None = None) -> None:
    """Two teams of a division, or a team and a bye, change places. `seen` is the fingerprint of the layout."""
    with writing(actor) as write:
        season, draw = open_draw(actor, name)
        require_shown(seen, draw.layout)
        layout = require_layout(season, draw)
        teams, divisions = occupants(layout), {group.code: group.division for group in layout}
        if one not in teams or other not in teams or divisions[one[0]] != divisions[other[0]]:
            raise UserError(_("Choose two places in the same {division}."))
        if teams[one] == teams[other]:
            raise UserError(_("Choose two different teams, or a team and a bye."))
        draw.layout = swapped(layout, one, other)
        _require_fit(season, layout, draw.layout)
        tasks.cancel(draw.subject)
        before, after = (
            {f"{code} {number}": occupants(state)[code, number] for code, number in (one, other)}
            for state in (layout, draw.layout)
        )
        write.audit(draw.subject, "draw-swapped", before, after)


def _require_fit(season: SeasonRow, before: Layout, after: Layout) -> None:
    for old, new in zip(before, after, strict=True):
        most = season.rulebook.divisions[new.division].series_size
        if len(new.teams) != len(old.teams) and not 2 <= len(new.teams) <= most:
            raise UserError(_("{Series} %(code)s must keep from 2 to %(most)s teams.", code=new.code, most=most))


def open_draw(actor: Actor, name: str) -> tuple[SeasonRow, DrawRow]:
    """Gives the season and its draw, to change inside a write."""
    actor.require(Role.RTN)
    season = any_season_named(name)
    if season.stage is Stage.RUNNING:
        raise UserError(_("The fixtures of season %(name)s are published already.", name=name))
    draw = draw_of(season)
    db.session.add(draw)
    return season, draw


def require_shown(seen: str | None, facts: object) -> None:
    require_confirmed(seen, facts, _("The draw has changed since you opened this page. Look at it again first."))


def refuse_any(problems: list[str]) -> None:
    if problems:
        raise UserError(" ".join(problems))
