"""The page on who may play, and the decisions that it calls for."""

from collections.abc import Callable, Mapping
from typing import Any

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web import history
from interclub.core.web.access import current_actor, for_rtn, roles
from interclub.core.web.forms import Form, seen, sent_text, tried, was_sent
from interclub.core.web.parts import needs
from interclub.errors import NotFoundError, UserError
from interclub.league.members.labels import LABELS
from interclub.people.models.people import clubs_in
from interclub.people.queries.clearance import scope_names
from interclub.people.queries.standing import DAY
from interclub.rules.common.bars import BanCause
from interclub.rules.common.ids import club_number
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, Stage, any_season_named, every_season, official, season_named
from interclub.seasons.zones import local_today
from interclub.standing.forms import OFFICERS, BanForm, DuesForm, ResidenceForm
from interclub.standing.labels import CAUSES
from interclub.standing.operations import annulments, bans, dues, residents, unrated
from interclub.standing.queries import bans as ban_queries
from interclub.standing.queries.annulments import annulled, unpaid_entries
from interclub.standing.queries.dues import charged, charged_by_hand, dues_case, dues_cases
from interclub.standing.queries.residents import residents as all_residents
from interclub.standing.queries.scopes import named_scopes
from interclub.standing.queries.unrated import alerts_in, hidden_ratings, matches_to_rule_on

blueprint = needs(Part.STANDING)(Blueprint("standing", __name__, url_prefix="/standing"))
for_deciders = roles(*dues.DECIDERS)


@blueprint.get("/")
@for_deciders
def index() -> str:
    today, seasons = local_today(), [one for one in official(every_season()) if not one.archived]
    running = [one for one in seasons if one.stage is Stage.RUNNING]
    name = request.args.get("season")
    season = any_season_named(name).main if name else next(iter(running or seasons), None)
    values = {"today": today, "seasons": running, "season": season, "causes": CAUSES}
    values |= {"proposed": ban_queries.proposed_bans(today), "bans": ban_queries.listed_bans()}
    values |= _dues(season) if season in running and season else {}
    if current_actor().has(Role.RTN):
        values |= {"suspensions": ban_queries.suspensions(today), "scopes": named_scopes()}
        values |= {"unpaid": unpaid_entries(today), "annulled": annulled(), "residents": all_residents()}
        values |= _unrated(season) if season else {}
    return render_template("standing/index.html", **values)


def _dues(season: SeasonRow) -> dict[str, object]:
    cases = dues_cases(season)
    loose = [entry for entry in charged(season) if all(entry is not case.charge for case in cases)]
    return {"cases": cases, "loose": loose}


def _unrated(season: SeasonRow) -> dict[str, object]:
    hidden = hidden_ratings(season)
    matches = matches_to_rule_on(season, {one.club_id for one in hidden})
    values = {"hidden": hidden, "alerts": alerts_in(season), "matches": matches}
    return values | {"clubs": clubs_in(season.id), "labels": LABELS}


@blueprint.route("/ban", methods=["GET", "POST"])
@for_rtn
def ban() -> ResponseReturnValue:
    """A new one for `club`, or the one that `ban` names."""
    ban_id, club_id = request.args.get("ban", type=_row_id), request.args.get("club", type=club_number)
    row = ban_queries.ban_by_id(ban_id) if ban_id else None
    club_id = row.club_id if row else club_id
    if club_id is None:
        return _back("bans")
    club, today = ban_queries.club_by_id(club_id), local_today()
    debt = next((debt for one, debt in ban_queries.proposed_bans(today) if one is club), None)
    form = BanForm(club.id, row, BanCause.DEBT if debt else BanCause.NOTICE, today + DAY)

    def save() -> None:
        if ban_id and was_sent("remove"):
            bans.take_back(current_actor(), ban_id, seen=seen())
        else:
            bans.save_ban(
                current_actor(), form.ban(), form.officers(), form.reason.data or "", ban_id=ban_id, seen=seen()
            )

    seasons = {one.name: one for one in every_season()}
    return _page(
        "ban", "bans", form, save, club=club, row=row, debt=debt, officers=OFFICERS, seasons=seasons, causes=CAUSES
    )


def _row_id(text: str) -> int:
    if not 0 < int(text) < 2**31:
        raise ValueError(text)
    return int(text)


@blueprint.route("/dues/<season>", methods=["GET", "POST"])
@for_deciders
def decide_dues(season: str) -> ResponseReturnValue:
    actor, origin, row = current_actor(), request.args.get("player", ""), season_named(season).main
    if not origin.isprintable():
        raise NotFoundError(_("This player has no rated game without a licence."))
    if was_sent("undo"):
        tried(lambda: dues.undo(actor, season, origin), _("Saved."))
    if was_sent("undo") or not origin:
        return _back("dues", season=row.name)
    case, last = dues_case(row, origin), charged(row)[-1:]
    form = DuesForm(data={"amount": f"{last[0].amount / 100:.2f}" if last else ""})

    def save() -> None:
        if was_sent("exempt"):
            dues.exempt(actor, season, origin, foreign_licence=sent_text("exempt") == "foreign")
        else:
            dues.charge(actor, season, origin, form.amount.value or 0, seen=seen())

    return _page("dues", "dues", form, save, case=case, season=row, by_hand=charged_by_hand(row, case.first.club_id))


@blueprint.post("/annulments")
@for_rtn
def annulment() -> ResponseReturnValue:
    player_id = request.args.get("player", 0, type=_row_id)
    change = annulments.restore if was_sent("restore") else annulments.annul
    return _page("annulment", "events", Form(), lambda: change(current_actor(), player_id, seen=seen()))


@blueprint.post("/unrated/<season>")
@for_rtn
def set_aside(season: str) -> ResponseReturnValue:
    tried(
        lambda: unrated.set_aside(current_actor(), season, sent_text("player"), dismissed=not was_sent("undo")),
        _("Saved."),
    )
    return _back("unrated", season=season)


@blueprint.route("/residence", methods=["GET", "POST"])
@for_rtn
def residence() -> ResponseReturnValue:
    form = ResidenceForm()

    def save() -> None:
        if not form.since.value and not was_sent("remove"):
            raise UserError(_("Give a date."))
        residents.set_residence(current_actor(), form.number.data or "", form.since.value)

    return _page("residence", "residents", form, save)


def _page(template: str, section: str, form: Form, save: Callable[[], None], **values: object) -> ResponseReturnValue:
    season = values.get("season")
    back = url_for(".index", season=season.name if isinstance(season, SeasonRow) else None, _anchor=section)
    if form.saved_by(save, _("Saved.")):
        return redirect(back)
    page = render_template(f"standing/{template}.html", form=form, back=back, **values)
    return page, 400 if form.errors and not form.unconfirmed else 200


def _back(section: str, season: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".index", season=season, _anchor=section))


def _days(values: Mapping[str, Any]) -> dict[str, str]:
    return history.labelled(**LABELS)({name: values[name] for name in ("first_day", "last_day") if name in values})


history.register("standing.ban-confirmed", lazy_gettext("Ban confirmed"), _days)
history.register("standing.ban-corrected", lazy_gettext("Ban corrected"), _days)
history.register("standing.ban-taken-back", lazy_gettext("Ban taken back"), _days)
history.register("standing.ban-paid", lazy_gettext("Ban ended by payment"), _days)
history.register("standing.ban-resumed", lazy_gettext("Ban resumed, as a payment was undone"), _days)
history.register("results-annulled", lazy_gettext("Results annulled"), history.labelled(**LABELS))
history.register("results-restored", lazy_gettext("Results given back"), history.labelled(**LABELS))


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    scope_names.register(app, named_scopes)
    bans.install()
    unrated.install()
