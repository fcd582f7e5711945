"""What the RTN can do about one match."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _, figures
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import Form, notify, seen, was_sent
from interclub.league.access import Fixture
from interclub.league.labels.rulings import kind_name
from interclub.league.matchday.operations import notices
from interclub.league.models.matches import match_by_id
from interclub.league.models.review import rulings_on
from interclub.league.rescheduling.operations import moving
from interclub.league.rulings.forms import MEASURES, MeasureForm, MoveForm, PhonedNoticeForm, measures_for
from interclub.league.rulings.operations import measures
from interclub.league.rulings.queries.rulings import idle_numbers
from interclub.league.rulings.views import blueprint
from interclub.league.rulings.views.rulings import to_ruling
from interclub.rules.common.results import Side
from interclub.rules.league.ruling import RulingKind

ADDRESS = "/desk/matches/<int:match_id>"


@blueprint.get(ADDRESS)
@for_rtn
def match(match_id: int) -> str:
    row = match_by_id(match_id)
    shown = {"rulings": rulings_on(row), "idle": idle_numbers(row.season, (row.home_id, row.away_id))}
    return render_template("rulings/match.html", match=row, measures=measures_for(row), **shown)


@blueprint.route(f"{ADDRESS}/rule/<measure>", methods=["GET", "POST"])
@for_rtn
def rule(match_id: int, measure: str) -> ResponseReturnValue:
    kind = RulingKind(measure) if measure in MEASURES else abort(404)
    actor, fixture = current_actor(), Fixture.load(match_by_id(match_id))
    if kind not in measures_for(fixture.row):
        abort(404)
    form = MeasureForm(
        meta={"season": fixture.season}, team=request.args.get("team"), player_id=request.args.get("player")
    )
    form.offer(fixture, kind)
    if was_sent("invite"):
        if form.saved_by(lambda: measures.invite_view(actor, match_id, form.draft(fixture, kind))):
            notify(_("The club is asked for its view. Nothing is imposed yet."))
            return _back(match_id)
    elif made := form.saved_by(
        lambda: measures.take(actor, match_id, form.draft(fixture, kind), heard=was_sent("heard"), seen=seen())
    ):
        return to_ruling(fixture.row.season, made.value)
    return _form_page(fixture, form, kind_name(kind), measure)


@blueprint.route(f"{ADDRESS}/notice", methods=["GET", "POST"])
@for_rtn
def notice(match_id: int) -> ResponseReturnValue:
    fixture = Fixture.load(match_by_id(match_id))
    form = PhonedNoticeForm(meta={"season": fixture.season})
    form.offer(fixture)

    def record() -> None:
        tariff = notices.record_notice(
            current_actor(), match_id, Side(form.side.data), form.board.data, form.at.value, seen()
        )
        priced = _("The notice is recorded. That forfeit costs %(fine)s.", fine=figures.euros(tariff.fine))
        notify(priced if tariff.fine else _("The notice is recorded."))

    return _back(match_id) if form.saved_by(record) else _form_page(fixture, form, _("Record a notice"), "notice")


@blueprint.route(f"{ADDRESS}/move", methods=["GET", "POST"])
@for_rtn
def move(match_id: int) -> ResponseReturnValue:
    fixture = Fixture.load(match_by_id(match_id))
    form = MoveForm(starts_at=fixture.row.starts_at, venue=fixture.row.venue, meta={"season": fixture.season})

    def save() -> None:
        texts = form.texts("venue", "reason")
        moving.move_match(
            current_actor(), match_id, form.starts_at.value, replay=form.replay.data, seen=seen(), **texts
        )
        notify(_("The match is moved, and both clubs get a mail."))

    return _back(match_id) if form.saved_by(save) else _form_page(fixture, form, _("Move or replay the match"), "move")


def _back(match_id: int) -> ResponseReturnValue:
    return redirect(url_for(".match", match_id=match_id))


def _form_page(fixture: Fixture, form: Form, title: str, topic: str) -> ResponseReturnValue:
    page = render_template("rulings/form.html", match=fixture.row, form=form, name=title, topic=topic)
    return page, 400 if form.errors else 200
