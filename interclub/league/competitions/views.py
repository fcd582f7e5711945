"""The director adds competitions to a season, and runs a cup."""

from collections.abc import Callable, Mapping
from typing import Any

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core import clock
from interclub.core.language import _, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import Form, seen, sent_value, tried, was_sent
from interclub.errors import UserError
from interclub.league.competitions import forms, labels, queries
from interclub.league.competitions.operations import creating, following, ties
from interclub.league.competitions.queries import Cup
from interclub.league.effects import cup_winners
from interclub.league.models.matches import MatchRow
from interclub.rules.league.competition import BYE, Carry, Ground, Slot
from interclub.rules.league.knockout import Tie, proposed_play_by
from interclub.seasons.history import history as changes_of
from interclub.seasons.models import SeasonRow, any_season_named, every_season, season_named
from interclub.seasons.zones import local_today

blueprint = Blueprint("competitions", __name__)
OF_SEASON, OWN = "/desk/season/<season_name>/competitions", "/desk/competitions/<season_name>"
#: The pages of what a competition shares with its season, and so does not keep itself.
SHARED = ("members", "entries", "lists", "draw", "amendments", "club_admin", "checklist", "moving_over")


def _described(values: Mapping[str, Any]) -> dict[str, str]:
    words: dict[str, tuple[str, Callable[[Any], str]]] = {
        "title": (_("Name"), str),
        "rated": (_("Its games count for the rating"), lambda rated: _("yes") if rated else _("no")),
        "carry": (_("Results carried"), labels.carry_name),
        "round": (_("Round"), str),
        "teams": (_("Teams"), str),
        "play_by": (_("Last day of each round"), str),
        "tie": (_("Match"), str),
        "ground": (_("Decided by"), labels.ground_name),
        "winner": (_("Winner"), str),
    }
    return {words[key][0]: words[key][1](value) for key, value in values.items() if value is not None}


history.register("competition-created", lazy_gettext("Competition added"), _described)
history.register("competition-changed", lazy_gettext("Competition changed"), _described)
history.register("pools-filled", lazy_gettext("Teams placed in the pools"), _described)
history.register("cup-drawn", lazy_gettext("Round drawn"), _described)
history.register("cup-draw-changed", lazy_gettext("Two places swapped"), _described)
history.register("cup-dates-changed", lazy_gettext("Dates changed"), _described)
history.register("cup-closed", lazy_gettext("Cup closed"))
history.register("cup-reopened", lazy_gettext("Cup reopened"))
history.register("tie-decided", lazy_gettext("Tie decided"), _described)
history.register("tie-decision-taken-back", lazy_gettext("Decision taken back"), _described)


def _page(template: str, form: Form, season: SeasonRow, **values: Any) -> ResponseReturnValue:
    page = render_template(f"competitions/{template}.html", form=form, season=season, **values)
    return page, 400 if form.errors else 200


def _to_desk(season_name: str) -> ResponseReturnValue:
    return redirect(url_for("competitions.desk", season_name=season_name))


@blueprint.get(OF_SEASON)
@for_rtn
def index(season_name: str) -> ResponseReturnValue:
    season = any_season_named(season_name).main
    return _page("index", Form(), season, summaries=queries.summaries(season, clock.now()))


@blueprint.route(f"{OF_SEASON}/cup", methods=["GET", "POST"])
@for_rtn
def new_cup(season_name: str) -> ResponseReturnValue:
    season = season_named(season_name).main
    teams = queries.entrants(season)
    days = proposed_play_by(len(teams), max(local_today(season), season.first_day), season.last_day)
    form, done = forms.cup_form(season, teams, days), _("The cup is drawn, and the clubs are told.")
    if made := form.saved_by(lambda: creating.create_cup(current_actor(), season.name, form.setup), done):
        return _to_desk(made.value.name)
    return _page("new_cup", form, season, teams=teams)


@blueprint.route(f"{OF_SEASON}/league", methods=["GET", "POST"])
@for_rtn
def new_league(season_name: str) -> ResponseReturnValue:
    season = season_named(season_name).main
    span = {"first_day": str(max(local_today(season), season.first_day)), "last_day": str(season.last_day)}
    form = forms.LeagueForm(title=_("Rapid league"), boards=season.series[-1].rules.boards, **span)
    form.offer(teams := queries.entrants(season))

    def save() -> SeasonRow:
        values = (form.title.data or "", (form.first_day.value, form.last_day.value), form.teams.data or ())
        return creating.create_league(current_actor(), season.name, *values, form.boards.data, rated=form.rated.data)

    if made := form.saved_by(save):
        return redirect(url_for("fixtures.generate", season_name=made.value.name))
    return _page("new_league", form, season, teams=teams)


@blueprint.route(f"{OF_SEASON}/second-phase", methods=["GET", "POST"])
@for_rtn
def new_phase(season_name: str) -> ResponseReturnValue:
    season = season_named(season_name).main
    divisions = {series.division: series.rules.name for series in season.series}
    # Within one series, all have met.
    form = forms.PhaseForm(title=_("Second phase"), skip_met=len(season.series) > len(divisions))
    form.division.choices = [SelectChoice(str(number), name) for number, name in divisions.items()]

    def save() -> SeasonRow:
        return creating.create_second_phase(current_actor(), season.name, form.title.data or "", form.phase, seen())

    if made := form.saved_by(save, _("The fixtures are published, and the clubs are told.")):
        return _to_desk(made.value.name)
    return _page("new_phase", form, season)


@blueprint.route(OWN, methods=["GET", "POST"])
@for_rtn
def desk(season_name: str) -> ResponseReturnValue:
    season, competition = queries.competition_named(season_name)
    carry = competition.phase.carry.value if competition.phase else None
    form = forms.ChangeForm(title=competition.title, rated=competition.rated, carry=carry)

    def save() -> None:
        chosen = Carry(form.carry.data) if form.carry.data else None
        creating.retitle(current_actor(), season_name, form.title.data or "", rated=form.rated.data, carry=chosen)

    if form.saved_by(save, _("It is saved.")):
        return _to_desk(season_name)
    cup, changes = Cup(season) if season.knockout else None, changes_of(queries.subject(season), of=season)
    return _page("desk", form, season, cup=cup, changes=changes, today=local_today(season))


@blueprint.route(f"{OWN}/draw", methods=["GET", "POST"])
@for_rtn
def draw(season_name: str) -> ResponseReturnValue:
    """The dates, and the buttons that change the draw."""
    cup, actor = Cup(season_named(season_name)), current_actor()
    form = forms.PlayByForm(play_by=forms.as_lines(cup.knockout.play_by))
    if was_sent("next"):
        tried(lambda: ties.draw_next_round(actor, season_name, seen()), _("The round is drawn."))
    elif was_sent("round"):
        places = (sent_value("round", int) or 0, sent_value("one", _slot) or BYE, sent_value("other", _slot) or BYE)
        tried(lambda: ties.swap(actor, season_name, *places, seen()), _("The draw is changed, and the clubs are told."))
    elif not form.saved_by(lambda: ties.set_play_by(actor, season_name, form.play_by.value, seen()), _("It is saved.")):
        return _page("draw", form, cup.season, cup=cup)
    return redirect(url_for(".draw", season_name=season_name))


@blueprint.post(f"{OWN}/closing")
@for_rtn
def closing(season_name: str) -> ResponseReturnValue:
    operation = ties.reopen if was_sent("reopen") else ties.close
    tried(lambda: operation(current_actor(), season_name), _("It is saved."))
    return _to_desk(season_name)


def _slot(value: str) -> Slot:
    team, _dot, tie = value.partition(".")
    return Slot(int(team), int(tie))


@blueprint.route(f"{OWN}/rounds/<int:round_number>/ties/<int:place>", methods=["GET", "POST"])
@for_rtn
def tie(season_name: str, round_number: int, place: int) -> ResponseReturnValue:
    cup = Cup(season_named(season_name))
    found, which = cup.tie(round_number, place), (current_actor(), season_name, round_number, place)
    if request.method == "GET":
        return _page("tie", Form(), cup.season, cup=cup, tie=found, today=local_today(cup.season))
    if was_sent("take_back"):
        tried(lambda: ties.take_back(*which, seen()), _("The decision is taken back, and both clubs get a mail."))
    else:
        ground, winner = sent_value("ground", Ground) or Ground.RESULT, sent_value("winner", int)
        chosen = -1 if winner is None else winner
        tried(lambda: ties.decide(*which, ground, chosen, seen()), _("It is saved, and both clubs get a mail."))
    return redirect(url_for(".tie", season_name=season_name, round_number=round_number, place=place))


def _to_shared_page() -> ResponseReturnValue | None:
    """A competition has no register, entries or lists of its own, and a cup no list of fixtures or movements."""
    values: dict[str, Any] = {**request.args, **(request.view_args or {})}
    key = "season_name" if "season_name" in values else "season"
    is_list = request.endpoint == "fixtures.index" or request.blueprint == "closing"
    if not (request.endpoint and key in values and (is_list or request.blueprint in SHARED)):
        return None
    season = next((one for one in every_season() if one.name == values[key] and one.competition), None)
    if season is None or (is_list and not season.knockout):
        return None
    if request.method == "POST":
        raise UserError(_("%(name)s takes this from its season. Change it there.", name=season.title))
    if request.endpoint == "closing.movements":
        return redirect(url_for("public.season", season=season.name))
    if is_list or request.endpoint == "checklist.index":
        return _to_desk(season.name)
    kept = {name: value for name, value in values.items() if not name.startswith("_") and name != "endpoint"}
    kept[key] = season.main.name
    return redirect(url_for(request.endpoint, **kept))


def _cup_and_tie(match: MatchRow) -> tuple[Cup, Tie | None]:
    cup = Cup(match.season)
    return cup, cup.tie_of(match)


def install(app: Flask) -> None:
    following.install()
    cup_winners.register(app, queries.winners)
    app.before_request(_to_shared_page)
    app.jinja_env.globals.update(cup_of=Cup, cup_and_tie=_cup_and_tie, competition_summaries=queries.summaries)
    app.jinja_env.filters.update(
        competition_kind=labels.kind_name,
        carry_name=labels.carry_name,
        ground_name=labels.ground_name,
        tie_verdict=labels.verdict,
        slot_name=labels.slot_name,
    )
    app.register_blueprint(blueprint)
