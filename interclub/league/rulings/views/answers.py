"""A club's findings and rulings, and its answers."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _
from interclub.core.web.access import current_actor, for_captains
from interclub.core.web.forms import notify, seen
from interclub.errors import NotFoundError
from interclub.league.disputes import queries as disputes_queries
from interclub.league.models.review import FindingRow, RulingRow, findings_with_matches, rulings_of
from interclub.league.rulings.forms import PleaForm, read_token, token
from interclub.league.rulings.operations import pleas
from interclub.league.rulings.queries import rulings
from interclub.league.rulings.queries.rulings import season_club
from interclub.league.rulings.views import blueprint, chosen_season, findings_context, unstarted
from interclub.rules.league.finding import Status
from interclub.seasons.models import TeamRow, all_seasons, latest_season


@blueprint.route("/me/clubs/<club:club_id>/findings", methods=["GET", "POST"])
@for_captains
def club(club_id: int) -> ResponseReturnValue:
    current_actor().require_club(club_id)
    if latest_season() is None:
        return unstarted(_("Findings"), club_id)
    season, form = chosen_season(), PleaForm()
    teams = {team.name: team for team in disputes_queries.teams_of(season, club_id)}
    if form.saved_by(lambda: _plead(teams, form)):
        notify(_("Your answer is recorded, and the {director} sees it beside the finding."))
        return redirect(request.full_path)
    ids = [team.id for team in teams.values()]
    found = sorted(
        findings_with_matches(FindingRow.team_id.in_(ids)), key=lambda f: (f.status is not Status.OPEN, -f.round)
    )
    page = render_template(
        "rulings/club.html",
        form=form,
        club_id=club_id,
        club=season_club(season, club_id),
        seasons=all_seasons(),
        rulings=rulings_of(season, RulingRow.team_id.in_(ids)),
        standing=rulings.standing_numbers(season, ids),
        idle=rulings.idle_numbers(season, ids),
        kinds_open=lambda row: rulings.kinds_open(row, clock.now()),
        charge=rulings.charge,
        appeals=disputes_queries.on_fines(found),
        token=token,
        **findings_context(season, found),
    )
    return page, 400 if form.errors else 200


def _plead(teams: dict[str, TeamRow], form: PleaForm) -> None:
    code, number, team, board = read_token(form.finding.data or "")
    if team not in teams:
        raise NotFoundError(_("The club has no such team."))
    pleas.plead(current_actor(), teams[team], code, number, board, form.kind.data, form.text.data or "", seen())
