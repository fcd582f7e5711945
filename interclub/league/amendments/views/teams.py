"""The RTN's changes to a season's teams. Each form shows its effect first."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import Form, seen
from interclub.league.amendments import forms
from interclub.league.amendments.operations import stages, teams
from interclub.league.amendments.queries.teams import may_vacate, team_in
from interclub.league.competitions.queries import still_entered
from interclub.seasons.models import SeasonRow, Stage, any_season_named

blueprint = Blueprint("amendments", __name__, url_prefix="/desk/season/<season_name>/teams")

_LABELS = history.labelled(
    name=lazy_gettext("Name"), division=lazy_gettext("{Division}"), reason=lazy_gettext("Reason")
)
history.register("team-changed", lazy_gettext("Team changed"), _LABELS)
history.register("team-renamed", lazy_gettext("Team renamed"), _LABELS)
history.register("team-change-reason", lazy_gettext("Reason given"), _LABELS)
history.register("entries-reopened", lazy_gettext("Entries reopened"), _LABELS)
history.register("fixtures-unpublished", lazy_gettext("Fixtures taken back"), _LABELS)


@blueprint.route("/new", methods=["GET", "POST"])
@for_rtn
def add(season_name: str) -> ResponseReturnValue:
    season = any_season_named(season_name)
    form = forms.AddTeamForm(season)

    def save() -> None:
        options: dict[str, Any] = {**form.texts("name", "reason"), **_ticked(form)}
        teams.add_team(current_actor(), season, form.club.data, form.place, seen=seen(), **options)

    return _page(season, form, save, "add", _("Add a team"), _("The team is added."))


@blueprint.route("/<int:entered_team>/rename", methods=["GET", "POST"])
@for_rtn
def rename(season_name: str, entered_team: int) -> ResponseReturnValue:
    season = any_season_named(season_name)
    name = team_in(season, entered_team).name
    form = forms.RenameForm(name=name)

    def save() -> None:
        teams.rename_team(current_actor(), season, entered_team, seen=seen(), **form.texts("name", "reason"))

    return _page(season, form, save, "rename", _("Rename %(team)s", team=name), _("The team is renamed."))


@blueprint.route("/<int:entered_team>/move", methods=["GET", "POST"])
@for_rtn
def move(season_name: str, entered_team: int) -> ResponseReturnValue:
    season = any_season_named(season_name)
    team = team_in(season, entered_team)
    form = forms.MoveTeamForm(season, team)

    def save() -> None:
        division, reason = form.division.data, form.reason.data or ""
        teams.move_team(
            current_actor(), season, entered_team, division, reason, renumber=form.renumber.data, seen=seen()
        )

    return _page(season, form, save, "move", _("Move %(team)s", team=team.name), _("The team is moved."))


@blueprint.route("/<int:entered_team>/withdraw", methods=["GET", "POST"])
@for_rtn
def withdraw(season_name: str, entered_team: int) -> ResponseReturnValue:
    season = any_season_named(season_name)
    team = team_in(season, entered_team)
    published = forms.VacateForm if may_vacate(team, clock.now()) else forms.AmendmentForm
    name, form = team.name, published() if season.stage is Stage.RUNNING else forms.WithdrawForm()

    def save() -> None:
        options = {"vacate": form.data.get("vacate", False), **_ticked(form)}
        teams.withdraw_team(current_actor(), season, entered_team, form.reason.data or "", seen=seen(), **options)

    done = _("The team is withdrawn.")
    if titles := ", ".join(one.title for one in still_entered(team)):
        done += " " + _("It still plays in: %(names)s. To end that, exclude it on its next match there.", names=titles)
    return _page(season, form, save, "withdraw", _("Withdraw %(team)s", team=name), done)


@blueprint.route("/reopen", methods=["GET", "POST"])
@for_rtn
def reopen(season_name: str) -> ResponseReturnValue:
    season, form = any_season_named(season_name), forms.AmendmentForm()

    def save() -> None:
        stages.reopen_entries(current_actor(), season, form.reason.data or "", seen())

    return _page(season, form, save, "reopen", _("Reopen the entries"), _("The entries are open again."))


@blueprint.route("/unpublish", methods=["GET", "POST"])
@for_rtn
def unpublish(season_name: str) -> ResponseReturnValue:
    season, form = any_season_named(season_name), forms.AmendmentForm()

    def save() -> None:
        stages.unpublish(current_actor(), season, form.reason.data or "", seen())

    return _page(season, form, save, "unpublish", _("Take back the fixtures"), _("The fixtures are taken back."))


def _ticked(form: Form) -> dict[str, bool]:
    """A published season's forms lack these boxes."""
    return {option: form.data.get(option, False) for option in ("fill", "renumber")}


def _page(
    season: SeasonRow, form: Form, save: Callable[[], None], kind: str, title: str, done: str
) -> ResponseReturnValue:
    if form.saved_by(save, done):
        return redirect(url_for("entries.index" if kind == "reopen" else "entries.divisions", season_name=season.name))
    if form.unconfirmed and not seen():
        form.form_errors.clear()
    return render_template("amendments/form.html", season=season, form=form, kind=kind, title=title)
