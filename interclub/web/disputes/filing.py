"""Starting a reserve, a complaint or an appeal. All use one page, which offers what the reader may file."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub import clock
from interclub.language import _
from interclub.language.disputes import kind_name
from interclub.services.disputes import filing, grounds
from interclub.services.disputes.grounds import Ground
from interclub.services.rulings import ruling_numbered
from interclub.store.accounts import Role
from interclub.store.disputes import DisputeRow, appeals_against, disputes_where
from interclub.store.matches import match_by_id
from interclub.store.seasons import season_named
from interclub.web.access import current_actor, for_captains, own_club
from interclub.web.disputes.blueprint import blueprint
from interclub.web.disputes.forms import FilingForm

METHODS = ["GET", "POST"]


@blueprint.route("/matches/<int:match_id>/disputes", methods=METHODS)
@for_captains
def start(match_id: int) -> ResponseReturnValue:
    earlier = disputes_where(DisputeRow.match_id == match_id)
    return _page(_("Reserve or appeal"), grounds.on_match(match_by_id(match_id)), list(earlier))


@blueprint.route("/disputes/seasons/<season>/rulings/<int:number>/appeal", methods=METHODS)
@for_captains
def appeal(season: str, number: int) -> ResponseReturnValue:
    ruling = ruling_numbered(season_named(season), number)
    earlier = appeals_against(ruling.season_id, ruling=number)
    return _page(_("Appeal against ruling %(number)s", number=number), grounds.on_ruling(ruling), list(earlier))


@blueprint.route("/disputes/<int:dispute_id>/appeal", methods=METHODS)
@for_captains
def appeal_decision(dispute_id: int) -> ResponseReturnValue:
    row = filing.visible(current_actor(), dispute_id)
    title = _("Appeal against the decision in case %(number)s", number=row.number)
    return _page(title, grounds.on_decision(row), [row, *appeals_against(row.season_id, dispute=row.number)])


@blueprint.route("/me/clubs/<int:club_id>/disputes/<season>/complaint", methods=METHODS)
@for_captains
def complain(club_id: int, season: str) -> ResponseReturnValue:
    own_club(club_id)
    ground = grounds.on_competition(season_named(season), club_id)
    return _page(kind_name(ground.kind), [ground], [])


def _page(title: str, all_grounds: list[Ground], earlier: list[DisputeRow]) -> ResponseReturnValue:
    actor = current_actor()
    offered = {_key(ground): ground for ground in grounds.own(actor, all_grounds)}
    obstacles = {key: ground.obstacle(clock.now()) for key, ground in offered.items()}
    possible = [key for key in offered if not obstacles[key]]
    form = FilingForm(ground=possible[0] if len(possible) == 1 else None)
    form.ground.choices = [SelectChoice(key, key) for key in offered]
    filed: list[DisputeRow] = []

    def save() -> None:
        ground = offered[form.ground.data]
        filed.append(filing.file(actor, ground, form.text.data or "", form.posted_at(ground.season.rulebook)))

    if form.saved_by(save):
        flash(_("It is filed. Everybody concerned gets a mail."), "success")
        return redirect(url_for(".case", dispute_id=filed[0].id))
    # A text that came too late stays on the page, so that it is not lost.
    show_form = bool(possible) or actor.has(Role.RTN) or form.is_submitted()
    context = {"offered": offered, "obstacles": obstacles, "earlier": earlier, "show_form": show_form}
    return render_template("disputes/file.html", title=title, form=form, **context)


def _key(ground: Ground) -> str:
    return f"{ground.kind}-{ground.team.id if ground.team else ground.club_id}"
