"""A club's findings and rulings, and its answers."""

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from interclub import clock
from interclub.errors import NotFoundError
from interclub.language import _
from interclub.rules.league.finding import Status
from interclub.services import pleas, rulings
from interclub.store.database import db
from interclub.store.people import SeasonClub
from interclub.store.review import FindingRow, RulingRow, findings_with_matches, rulings_of
from interclub.store.seasons import TeamRow, all_seasons, latest_season
from interclub.web.access import current_actor, for_captains
from interclub.web.desk.blueprint import blueprint, chosen_season, findings_context, unstarted
from interclub.web.desk.forms import PleaForm, read_token, token


@blueprint.route("/me/clubs/<int:club_id>/findings", methods=["GET", "POST"])
@for_captains
def club(club_id: int) -> ResponseReturnValue:
    current_actor().require_club(club_id)
    if latest_season() is None:
        return unstarted(_("Findings"), club_id)
    season, form = chosen_season(), PleaForm()
    own = db.session.scalars(select(TeamRow).where(TeamRow.season_id == season.id, TeamRow.club_id == club_id))
    teams = {team.name: team for team in own}
    if form.saved_by(lambda: _plead(teams, form)):
        flash(_("Your answer is recorded, and the RTN sees it beside the finding."), "success")
        return redirect(request.full_path)
    ids = [team.id for team in teams.values()]
    found = sorted(
        findings_with_matches(FindingRow.team_id.in_(ids)), key=lambda f: (f.status is not Status.OPEN, -f.round)
    )
    page = render_template(
        "desk/club.html",
        form=form,
        club_id=club_id,
        club=db.session.get(SeasonClub, (season.id, club_id)),
        seasons=all_seasons(),
        rulings=rulings_of(season, RulingRow.team_id.in_(ids)),
        standing=rulings.standing_numbers(season),
        kinds_open=lambda row: pleas.kinds_open(row, clock.now()),
        token=token,
        **findings_context(season, found),
    )
    return page, 400 if form.errors else 200


def _plead(teams: dict[str, TeamRow], form: PleaForm) -> None:
    code, number, team, board = read_token(form.finding.data or "").key
    if team not in teams:
        raise NotFoundError(_("The club has no such team."))
    pleas.plead(current_actor(), teams[team], code, number, board, form.kind.data, form.text.data or "")
