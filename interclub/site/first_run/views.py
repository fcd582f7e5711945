"""The guide's pages. Once it has made its season, each step leads to the page on which that is changed."""

from typing import Any

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _, current_language, ngettext
from interclub.core.models import identity
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_rtn, roles, uploads
from interclub.core.web.forms import Form, notify, seen, sent_text, tried
from interclub.league.fixtures.queries import current_draft
from interclub.league.season_setup.labels.eligibility import rule_text
from interclub.league.season_setup.queries import numbers
from interclub.seasons.models import SeasonRow, Stage, every_season, teams_of
from interclub.site.first_run import forms, labels, operations, queries
from interclub.site.first_run.queries import Guide
from interclub.site.identity.operations import change_identity

blueprint = Blueprint("first_run", __name__, url_prefix="/guide")
for_secretary = roles(Role.ADMIN, Role.RTN)
#: Whose pages say where the guide goes on.
_ON_THE_WAY = ("checklist", "season_setup", "fixtures", "draw", "entries")


def _to(step: str) -> ResponseReturnValue:
    return redirect(url_for(f"first_run.{step}"))


def _elsewhere(guide: Guide, step: str) -> ResponseReturnValue | None:
    """Where to go if this step cannot be answered now."""
    if guide.step is None:
        return redirect(url_for("checklist.index" if current_actor().has(Role.RTN) else "accounts.start"))
    if guide.season:
        own = {"teams": "entries.divisions", "rules": "season_setup.rules", "dates": "season_setup.dates"}
        return redirect(url_for(own[step], season_name=guide.season.name)) if step in own else _to("fixtures")
    is_reached = step in guide.steps and guide.steps.index(step) <= guide.steps.index(guide.step)
    return None if is_reached else _to(guide.step)


def _page(step: str, guide: Guide, form: Form, template: str = "", **values: Any) -> ResponseReturnValue:
    page = render_template(f"first_run/{template or step}.html", guide=guide, step=step, form=form, **values)
    return page, 400 if form.errors else 200


@blueprint.get("/")
@for_secretary
def index() -> ResponseReturnValue:
    guide = Guide.load()
    return _to(guide.step) if guide.step else _elsewhere(guide, "") or _to("league")


@blueprint.route("/league", methods=["GET", "POST"])
@for_secretary
def league() -> ResponseReturnValue:
    guide, own = Guide.load(), identity()
    if not current_actor().has(Role.ADMIN):
        return _to("starting_point")
    if guide.seasons:
        return redirect(url_for("identity.edit"))
    form = forms.GuideLeagueForm(data={"name": own.name, "timezone": own.timezone})
    if form.saved_by(lambda: change_identity(current_actor(), name=form.name.data, timezone=form.timezone.data)):
        return _to("starting_point")
    return _page("league", guide, form)


@blueprint.route("/starting-point", methods=["GET", "POST"])
@for_secretary
def starting_point() -> ResponseReturnValue:
    guide, form = Guide.load(), Form()
    if guide.season and not guide.earlier:
        return _page("starting_point", guide, form, "start_again")
    if guide.seasons:
        return _to("index")
    name = sent_text("rulebook")
    if chosen := form.saved_by(lambda: operations.choose(current_actor(), name)):
        return _to("teams") if chosen.value else redirect(url_for(".starting_point", federation=name))
    points = {point.name: point for point in queries.starting_points()}
    if (point := points.get(request.args.get("federation", ""))) and not point.is_guided:
        return _page("starting_point", guide, form, "hand_over", point=point)
    return _page("starting_point", guide, form, points=points.values(), label=numbers.label)


@blueprint.route("/teams", methods=["GET", "POST"])
@for_secretary
@uploads(2 * MEGABYTE)
def teams() -> ResponseReturnValue:
    guide, form = Guide.load(), forms.TeamListForm()
    if other := _elsewhere(guide, "teams"):
        return other
    if form.saved_by(lambda: operations.add_teams(current_actor(), *form.read())):
        return _to("teams")
    return _page("teams", guide, form)


@blueprint.route("/team", methods=["GET", "POST"])
@for_secretary
def team() -> ResponseReturnValue:
    guide, name = Guide.load(), request.args.get("name", "")
    own = next((one for one in guide.answers.teams if one.name == name), None)
    if (other := _elsewhere(guide, "teams")) or own is None:
        return other or _to("teams")
    form = forms.team_form(own)
    if form.saved_by(lambda: operations.change_team(current_actor(), name, form.team)):
        return _to("teams")
    return _page("teams", guide, form, "team", team=own)


@blueprint.post("/teams/remove")
@for_secretary
def remove_teams() -> ResponseReturnValue:
    tried(lambda: operations.remove_teams(current_actor(), sent_text("team") or None))
    return _to("teams")


@blueprint.post("/teams/raise")
@for_secretary
def raise_division() -> ResponseReturnValue:
    tried(lambda: operations.raise_division(current_actor(), sent_text("division")))
    return _to("teams")


@blueprint.route("/rules", methods=["GET", "POST"])
@for_secretary
def rules() -> ResponseReturnValue:
    guide = Guide.load()
    if other := _elsewhere(guide, "rules"):
        return other
    form = forms.rules_form(guide)

    def save() -> None:
        try:
            operations.set_rules(current_actor(), form.typed())
        except numbers.InvalidValuesError as error:
            form.mark(error)
            raise

    if form.saved_by(save):
        return _to("dates")
    rulebook = guide.fitted.rulebook
    texts = {key: rule_text(rule, rulebook) for key, rule in guide.eligibility.items()}
    return _page("rules", guide, form, sections=numbers.sections(rulebook), texts=texts)


@blueprint.route("/dates", methods=["GET", "POST"])
@for_secretary
def dates() -> ResponseReturnValue:
    guide = Guide.load()
    if guide.season and request.method == "POST":
        return _to("fixtures")
    if other := _elsewhere(guide, "dates"):
        return other
    form = forms.timing_form(guide.timing)
    if form.saved_by(lambda: operations.create_season(current_actor(), form.timing, seen())):
        return _to("fixtures")
    return _page("dates", guide, form, zone=identity().timezone or guide.base.rulebook.timezone.key)


@blueprint.get("/fixtures")
@for_rtn
def fixtures() -> ResponseReturnValue:
    guide = Guide.load()
    if guide.season is None:
        return _to("index")
    return _page("fixtures", guide, Form(), season=guide.season, has_draft=current_draft(guide.season))


@blueprint.route("/invitations", methods=["GET", "POST"])
@for_rtn
def invitations() -> ResponseReturnValue:
    guide = Guide.load()
    if (season := guide.season) is None:
        return _to("index")
    form = forms.captains_form(guide, sorted(teams_of(season).values(), key=lambda team: team.name))
    if invited := form.saved_by(lambda: operations.finish(current_actor(), form.emails, current_language())):
        if invited.value:
            notify(ngettext("%(num)d captain is invited.", "%(num)d captains are invited.", invited.value))
        if season.stage is Stage.RUNNING:
            notify(_("The league is running. This page has whatever is left to do."))
        return redirect(url_for("checklist.index", season=season.name))
    return _page("invitations", guide, form, season=season)


@blueprint.post("/next-season")
@for_rtn
def next_season() -> ResponseReturnValue:
    tried(lambda: operations.begin_next_season(current_actor()))
    return _to("teams")


@blueprint.post("/abandon")
@for_secretary
def abandon() -> ResponseReturnValue:
    tried(lambda: operations.abandon(current_actor()))
    return _to("index")


def _under_way() -> Guide | None:
    """For the note on the pages that it leads to."""
    if request.blueprint not in _ON_THE_WAY or not current_actor().has(Role.RTN):
        return None
    guide = Guide.load()
    return guide if (guide.season or guide.earlier) and guide.step else None


def _season_to_follow() -> SeasonRow | None:
    return queries.season_to_follow(every_season())


def install(app: Flask) -> None:
    app.jinja_env.globals.update(guide_under_way=_under_way, guide_steps=labels.step_names)
    app.jinja_env.globals.update(season_to_follow=_season_to_follow)
    app.register_blueprint(blueprint)
