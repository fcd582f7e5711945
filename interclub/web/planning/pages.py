"""Creating a season, and reading and changing its dates and numbers."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from interclub.errors import NotFoundError, UserError
from interclub.language import _, lazy_gettext
from interclub.rules.league.planning import Setup
from interclub.services.planning import changing, creating, numbers
from interclub.services.planning.setups import label, setup_of, subject
from interclub.store.seasons import SeasonRow, any_season_named, club_names, every_season
from interclub.web.access import current_actor, for_captains, for_rtn
from interclub.web.history import register
from interclub.web.planning.forms import SetupForm, StartForm, dates_form, field_name, numbers_form

blueprint = Blueprint("planning", __name__)


def _described(values: Mapping[str, Any]) -> dict[str, str]:
    return {label(key): text for key, text in values.items()}


register("season-created", lazy_gettext("Season created"), _described)
register("season-changed", lazy_gettext("Season changed"), _described)


@blueprint.route("/desk/season/new", methods=["GET", "POST"])
@for_rtn
def create() -> str | Response:
    start = StartForm(request.args, meta={"csrf": False})
    start.source.choices = [
        *((f"season:{one.name}", _("Season %(name)s", name=one.name)) for one in every_season()),
        *((f"rulebook:{name}", _("Rulebook %(name)s", name=name)) for name in creating.installed_rulebooks()),
    ]
    start.rulebook.choices = [
        ("", _("The same, with its changes")),
        *((name, name) for name in creating.installed_rulebooks()),
    ]
    if "source" in request.args and start.validate():
        try:
            return _propose(*_proposal(start.source.data, start.first.value, start.rulebook.data or ""))
        except UserError as error:
            start.form_errors.append(str(error))
    return render_template("planning/start.html", form=start)


def _proposal(source: str, first: date | None, rulebook: str) -> tuple[Setup, SeasonRow | None]:
    kind, _colon, name = source.partition(":")
    if kind == "season":
        earlier = any_season_named(name)
        return creating.from_season(earlier, first, rulebook), earlier
    if rulebook not in ("", name):
        raise UserError(_("You chose two rulebooks. Start from a season, or choose the same one twice."))
    if first is None:
        raise UserError(_("Give the date of round 1."))
    return creating.from_rulebook(name, first), None


def _propose(setup: Setup, earlier: SeasonRow | None) -> str | Response:
    form = dates_form(setup)
    if form.saved_by(lambda: creating.create(current_actor(), form.applied_to(setup), earlier)):
        name = form.applied_to(setup).name
        flash(_("Season %(name)s is created.", name=name), "success")
        return redirect(url_for("checklist.index", season=name))
    return render_template("planning/dates.html", form=form, setup=setup, season=None)


@blueprint.route("/desk/season/<coming>/dates", methods=["GET", "POST"])
@for_rtn
def dates(coming: str) -> str | Response:
    season = any_season_named(coming)
    setup = setup_of(season)
    form = dates_form(setup)

    def save(confirmed: str) -> None:
        changing.change_dates(current_actor(), season, form.applied_to(setup), confirmed, form.seen.data or "")

    return _edit(season, form, save, "dates", setup=setup)


@blueprint.get("/desk/season/<coming>/rules")
@for_rtn
def rules(coming: str) -> str:
    season = any_season_named(coming)
    return render_template("planning/rules.html", **_numbers(season), subject=subject(season))


@blueprint.route("/desk/season/<coming>/rules/<rule_section>", methods=["GET", "POST"])
@for_rtn
def section(coming: str, rule_section: str) -> str | Response:
    season = any_season_named(coming)
    settings = [one for one in numbers.settings(season.rulebook) if one.section == rule_section]
    if not settings:
        raise NotFoundError(_("The rulebook has no such section."))
    form = numbers_form(setup_of(season), settings)

    def save(confirmed: str) -> None:
        typed = {one.key: form[field_name(one.key)].data or "" for one in settings}
        try:
            changing.change_numbers(current_actor(), season, typed, confirmed, form.seen.data or "")
        except numbers.FaultyValuesError as error:
            for key in error.faults.keys() & typed.keys():
                form[field_name(key)].errors.append(error.faults[key])
            raise

    return _edit(season, form, save, "rules", title=numbers.sections(season.rulebook)[rule_section])


def _edit(season: SeasonRow, form: SetupForm, save: Callable[[str], None], page: str, **values: Any) -> str | Response:
    previews: list[changing.Preview] = []

    def attempt() -> None:
        try:
            save(request.form.get("confirmed", ""))
        except changing.UnconfirmedError as error:
            previews.append(error.preview)
            raise

    if form.saved_by(attempt):
        flash(_("Saved."), "success")
        return redirect(url_for(f".{page}", coming=season.name))
    if previews:
        form.form_errors.clear()
        values |= {"preview": previews[0], "clubs": club_names(season), "label": label}
    template = "planning/dates.html" if page == "dates" else "planning/section.html"
    return render_template(template, form=form, season=season, subject=subject(season), **values)


@blueprint.get("/me/clubs/<int:club_id>/season/<coming>/dates")
@for_captains
def overview(club_id: int, coming: str) -> str:
    current_actor().require_club(club_id)
    season = any_season_named(coming)
    return render_template("planning/overview.html", **_numbers(season), setup=setup_of(season), club_id=club_id)


def _numbers(season: SeasonRow) -> dict[str, Any]:
    rulebook = season.rulebook
    return {"season": season, "sections": numbers.sections(rulebook), "settings": list(numbers.settings(rulebook))}
