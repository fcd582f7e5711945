"""Creating a season, and reading and changing its dates and numbers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from interclub.core.language import _, lazy_gettext
from interclub.core.web.access import current_actor, for_captains, for_rtn
from interclub.core.web.forms import EditForm, notify, seen, submit, was_sent
from interclub.core.web.history import register
from interclub.errors import NotFoundError, UserError
from interclub.league.season_setup import operations
from interclub.league.season_setup.forms import NewSeasonForm, dates_form, field_name, numbers_form
from interclub.league.season_setup.labels.eligibility import kind_names, rule_text
from interclub.league.season_setup.queries import numbers
from interclub.league.season_setup.queries.proposals import from_rulebook, from_season, installed_rulebooks
from interclub.league.season_setup.queries.setups import label, setup_of, subject
from interclub.rules.league.planning import Setup
from interclub.rules.league.rulebook_eligibility import RuleKind
from interclub.seasons.models import SeasonRow, any_season_named, club_names, every_season, official

blueprint = Blueprint("season_setup", __name__)
_SECTION = attrgetter("section")


def _described(values: Mapping[str, Any]) -> dict[str, str]:
    return {label(key): numbers.in_words(key, text) for key, text in values.items()}


register("season-created", lazy_gettext("Season created"), _described)
register("season-changed", lazy_gettext("Season changed"), _described)


@blueprint.route("/desk/season/new", methods=["GET", "POST"])
@for_rtn
def create() -> str | Response:
    start = NewSeasonForm(request.args, meta={"csrf": False}, source=request.args.get("start_from"))
    start.source.choices = [
        *((f"season:{one.name}", _("Season %(name)s", name=one.name)) for one in official(every_season())),
        *((f"rulebook:{name}", _("Rulebook %(name)s", name=name)) for name in installed_rulebooks()),
    ]
    start.rulebook.choices = [
        ("", _("The same, with its changes")),
        *((name, name) for name in installed_rulebooks()),
    ]
    if "source" in request.args and (
        proposed := submit(
            start, lambda: _propose(*_proposal(start.source.data, start.first.value, start.rulebook.data or ""))
        )
    ):
        return proposed.value
    return render_template("season_setup/start.html", form=start)


def _proposal(source: str, first: date | None, rulebook: str) -> tuple[Setup, SeasonRow | None]:
    kind, _colon, name = source.partition(":")
    if kind == "season":
        earlier = any_season_named(name)
        return from_season(earlier, first, rulebook), earlier
    if rulebook not in ("", name):
        raise UserError(_("You chose two rulebooks. Start from a season, or choose the same one twice."))
    if first is None:
        raise UserError(_("Give the date of round 1."))
    return from_rulebook(name, first), None


def _propose(setup: Setup, earlier: SeasonRow | None) -> str | Response:
    form = dates_form(setup)
    if form.saved_by(lambda: operations.create(current_actor(), form.applied_to(setup), earlier)):
        name = form.applied_to(setup).name
        notify(_("Season %(name)s is created.", name=name))
        if setup.pinned.awaits_confirmation:
            return redirect(url_for(".unconfirmed", season_name=name))
        return redirect(url_for("checklist.index", season=name))
    return render_template("season_setup/dates.html", form=form, setup=setup, season=None)


@blueprint.route("/desk/season/<season_name>/dates", methods=["GET", "POST"])
@for_rtn
def dates(season_name: str) -> str | Response:
    season = any_season_named(season_name)
    setup = setup_of(season)
    form = dates_form(setup)

    def save() -> None:
        operations.change_dates(current_actor(), season, form.applied_to(setup), seen(), form.opened.data or "")

    return _edit(season, form, save, "dates", "dates", setup=setup)


@blueprint.get("/desk/season/<season_name>/rules")
@for_rtn
def rules(season_name: str) -> str:
    season = any_season_named(season_name)
    return render_template("season_setup/rules.html", **_numbers(season), subject=subject(season))


@blueprint.route("/desk/season/<season_name>/rules/<rule_section>", methods=["GET", "POST"])
@for_rtn
def section(season_name: str, rule_section: str) -> str | Response:
    season = any_season_named(season_name)
    settings = [one for one in numbers.settings(season.rulebook) if one.section == rule_section]
    if not settings:
        raise NotFoundError(_("The rulebook has no such section."))
    if rule_section in numbers.unused_sections(season.rulebook):
        settings = [replace(one, text="1") if one.key in numbers.SWITCHES else one for one in settings]
    return _edit_numbers(season, settings, title=numbers.label(rule_section))


@blueprint.route("/desk/season/<season_name>/eligibility/<rule_key>", methods=["GET", "POST"])
@for_rtn
def eligibility_rule(season_name: str, rule_key: str) -> str | Response:
    """Changes, removes or restores the rule with that key. A kind, such as "order", adds one."""
    season = any_season_named(season_name)
    pinned, rulebook = season.pinned, season.rulebook
    if rule := (numbers.rule_keys(rulebook) | numbers.removed_rules(pinned)).get(rule_key):
        key, kind, title = rule_key, rule.kind, numbers.label(rule_key)
    elif rule_key in kind_names(rulebook):
        kind = RuleKind(rule_key)
        key, title = numbers.new_rule_key(pinned, kind), kind_names(rulebook)[kind]
    else:
        raise NotFoundError(_("The rulebook has no such rule."))
    head, *rest = numbers.rule_settings(pinned, key, kind)
    fixed = {head.key: "" if was_sent("remove") else kind.value}
    about = rule_text(rule, rulebook) if rule else ""
    return _edit_numbers(season, rest, fixed=fixed, title=title, about=about, removable=bool(head.text))


@blueprint.route("/desk/season/<season_name>/unconfirmed", methods=["GET", "POST"])
@for_rtn
def unconfirmed(season_name: str) -> str | Response:
    season = any_season_named(season_name)
    return _edit_numbers(season, numbers.doubted(season.pinned), confirm=True)


def _edit_numbers(
    season: SeasonRow,
    settings: Sequence[numbers.RulebookSetting],
    *,
    confirm: bool = False,
    fixed: Mapping[str, str] | None = None,
    **values: Any,
) -> str | Response:
    form = numbers_form(setup_of(season), settings)

    def save() -> None:
        typed = form.typed() | dict(fixed or {})
        try:
            operations.change_numbers(current_actor(), season, typed, seen(), form.opened.data or "", confirm=confirm)
        except numbers.InvalidValuesError as error:
            form.mark(error)
            raise

    if not confirm:
        return _edit(season, form, save, "rules", "section", **values)
    names = numbers.sections(season.rulebook)
    groups = {names[key]: [form[field_name(one.key)] for one in own] for key, own in groupby(settings, _SECTION)}
    return _edit(season, form, save, "rules", "unconfirmed", groups=groups)


def _edit(
    season: SeasonRow, form: EditForm, save: Callable[[], None], page: str, template: str, **values: Any
) -> str | Response:
    if form.saved_by(save, _("Saved.")):
        return redirect(url_for(f".{page}", season_name=season.name))
    if isinstance(form.unconfirmed, operations.SetupPreview):
        if not seen():
            form.form_errors.clear()
        values |= {
            "preview": form.unconfirmed,
            "clubs": club_names(season),
            "label": label,
            "in_words": numbers.in_words,
        }
    return render_template(f"season_setup/{template}.html", form=form, season=season, subject=subject(season), **values)


@blueprint.get("/me/clubs/<club:club_id>/season/<season_name>/dates")
@for_captains
def overview(club_id: int, season_name: str) -> str:
    current_actor().require_club(club_id)
    season = any_season_named(season_name)
    return render_template("season_setup/overview.html", **_numbers(season), setup=setup_of(season), club_id=club_id)


def _numbers(season: SeasonRow) -> dict[str, Any]:
    rulebook = season.rulebook
    return {
        "season": season,
        "sections": numbers.sections(rulebook),
        "unused": numbers.unused_sections(rulebook),
        "settings": [one for one in numbers.settings(rulebook) if one.in_use and one.key not in numbers.SWITCHES],
        "rules": {key: (label(key), rule_text(rule, rulebook)) for key, rule in numbers.rule_keys(rulebook).items()},
        "removed": {key: label(key) for key in numbers.removed_rules(season.pinned)},
        "kinds": kind_names(rulebook),
    }
