"""Ordering play-offs, and the page of one: who may play, and what the RTN can still do."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _
from interclub.core.web.access import current_actor, for_captains, for_rtn
from interclub.core.web.forms import notify, was_sent
from interclub.core.web.parts import needs
from interclub.errors import NotFoundError
from interclub.league.access import Fixture
from interclub.league.closing import queries
from interclub.league.closing.forms import HuttonForm, OrderForm, PlayOffMoveForm, TeamDecisionForm, team_choices
from interclub.league.closing.operations import play_offs
from interclub.league.closing.queries import breaches_of
from interclub.league.closing.views.seasons import blueprint, to_closing
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.people.models.people import members
from interclub.rules.common.results import SIDES
from interclub.rules.league.play_offs import may_play
from interclub.rules.league.ranking import level_groups
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeriesRow, season_named, series_named

ADDRESS = "/play-offs/<int:play_off_id>"


@blueprint.route("/desk/closing/<season>/series/<code>/play-off", methods=["GET", "POST"])
@for_rtn
@needs(Part.PLAY_OFFS)
def order(season: str, code: str) -> ResponseReturnValue:
    """For the teams that are level with `team` in the address."""
    row, form = season_named(season), OrderForm()
    series = series_named(row, code)
    teams = _level_teams(series)
    form.offer(row.rulebook, teams)
    if form.saved_by(lambda: play_offs.order(current_actor(), row, form.pairings())):
        return to_closing(row, _("The play-off is ordered."))
    return render_template("closing/order.html", season=row, series=series, form=form, teams=teams)


@blueprint.route("/desk/closing/<season>/series/<code>/hutton", methods=["GET", "POST"])
@for_rtn
def hutton(season: str, code: str) -> ResponseReturnValue:
    """One form orders it, and the other records its result."""
    row, actor = season_named(season), current_actor()
    series = series_named(row, code)
    teams, scoring = _level_teams(series), was_sent("reason")
    start = series.rules.matches.start
    when = PlayOffMoveForm(formdata=None, start=start) if scoring else PlayOffMoveForm(start=start)
    result = HuttonForm() if scoring else HuttonForm(formdata=None)
    result.offer(teams)
    if scoring and result.saved_by(
        lambda: play_offs.record_hutton(actor, row, result.halves(), result.reason.data or "")
    ):
        return to_closing(row, _("The result is recorded."))
    if not scoring and when.saved_by(lambda: play_offs.order_hutton(actor, row, teams, when.appointment())):
        return to_closing(row, _("The play-off is ordered."))
    return render_template("closing/hutton.html", season=row, series=series, when=when, result=result)


def _level_teams(series: SeriesRow) -> list[str]:
    for group in level_groups(series.standings, series.rules.tables.tie_breaks):
        if request.args.get("team") in (teams := sorted(one.team for one in group)):
            return teams
    raise NotFoundError(_("That team is level with no other in this {series}."))


@blueprint.get(ADDRESS)
@for_captains
def play_off(play_off_id: int) -> str:
    actor, row = current_actor(), match_by_id(play_off_id)
    if not actor.acts_for(row.home.club_id):
        actor.require_club(row.away.club_id)
    return _page(queries.play_off_by_id(play_off_id))


@blueprint.post(f"{ADDRESS}/move")
@for_rtn
def move(play_off_id: int) -> ResponseReturnValue:
    row, form = queries.play_off_by_id(play_off_id), PlayOffMoveForm()
    if form.saved_by(lambda: play_offs.move(current_actor(), play_off_id, form.appointment())):
        notify(_("The date and the venue are saved."))
        return redirect(url_for(".play_off", play_off_id=play_off_id))
    return _page(row, move=form)


@blueprint.post(f"{ADDRESS}/lot")
@for_rtn
def draw_lot(play_off_id: int) -> ResponseReturnValue:
    row, form = queries.play_off_by_id(play_off_id), TeamDecisionForm()
    form.team.choices = team_choices(team.name for team in row.teams)
    if form.saved_by(lambda: play_offs.draw_lot(current_actor(), play_off_id, form.team.data, form.reason.data or "")):
        return to_closing(row.season, _("The lot is recorded."))
    return _page(row, lot=form)


@blueprint.post(f"{ADDRESS}/cancel")
@for_rtn
def cancel(play_off_id: int) -> ResponseReturnValue:
    season = queries.play_off_by_id(play_off_id).season
    play_offs.cancel(current_actor(), play_off_id)
    return to_closing(season, _("The play-off is cancelled."))


def _page(row: MatchRow, move: PlayOffMoveForm | None = None, lot: TeamDecisionForm | None = None) -> str:
    """Before the start, a flag says that a lineup is at fault and names nobody."""
    fixture, actor = Fixture.load(row), current_actor()
    squads = [may_play(fixture.season, fixture.match, side) for side in SIDES]
    found = breaches_of(fixture.season, fixture.match)
    breaches = [found[side] if actor.acts_for(row.teams[side].club_id) else [] for side in SIDES]
    named = [*squads[0], *squads[1], *(breach.player_id for own in breaches for breach in own)]
    local = row.starts_at.astimezone(row.season.rulebook.timezone)
    lot = lot or TeamDecisionForm(formdata=None)
    lot.team.choices = team_choices(team.name for team in row.teams)
    return render_template(
        "closing/play_off.html",
        match=row,
        subject=queries.play_off_subject(row),
        white=queries.white_team(row),
        started=clock.now() >= row.starts_at,
        awaits_lot=queries.awaits_lot(row),
        squads=squads,
        breaches=breaches,
        names={player: member.name for player, member in members(row.season_id, named).items()},
        move=move or PlayOffMoveForm(formdata=None, day=local.date(), start=local.time(), venue=row.venue),
        lot=lot,
    )
