"""What the RTN can do about one match."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.language import _, figures
from interclub.language.rulings import kind_name
from interclub.rules.common.results import Side
from interclub.rules.league.ruling import RulingKind
from interclub.services import measures, moving, notices
from interclub.services.matchday import Fixture
from interclub.store.matches import match_by_id
from interclub.store.review import rulings_on
from interclub.web.access import current_actor, for_rtn
from interclub.web.desk.blueprint import blueprint
from interclub.web.desk.forms import MEASURES, MeasureForm, MoveForm, PhonedNoticeForm
from interclub.web.desk.rulings import to_ruling
from interclub.web.forms import Form

ADDRESS = "/desk/matches/<int:match_id>"


@blueprint.get(ADDRESS)
@for_rtn
def match(match_id: int) -> str:
    row = match_by_id(match_id)
    return render_template("desk/match.html", match=row, measures=MEASURES, rulings=rulings_on(row))


@blueprint.route(f"{ADDRESS}/rule/<measure>", methods=["GET", "POST"])
@for_rtn
def rule(match_id: int, measure: str) -> ResponseReturnValue:
    kind = RulingKind(measure) if measure in MEASURES else abort(404)
    actor, fixture, form, made = current_actor(), Fixture.load(match_by_id(match_id)), MeasureForm(), []
    form.offer(fixture, kind)
    if "invite" in request.form:
        if form.saved_by(lambda: measures.invite_view(actor, match_id, form.draft(fixture, kind))):
            flash(_("The club is asked for its view. Nothing is imposed yet."), "success")
            return _back(match_id)
    elif form.saved_by(
        lambda: made.append(measures.take(actor, match_id, form.draft(fixture, kind), heard="heard" in request.form))
    ):
        return to_ruling(fixture.row.season, made[0])
    return _form_page(fixture, form, kind_name(kind), measure)


@blueprint.route(f"{ADDRESS}/notice", methods=["GET", "POST"])
@for_rtn
def notice(match_id: int) -> ResponseReturnValue:
    fixture, form = Fixture.load(match_by_id(match_id)), PhonedNoticeForm()
    form.offer(fixture)

    def record() -> None:
        tariff = notices.record_notice(current_actor(), match_id, Side(form.side.data), form.board.data, form.at.value)
        flash(_("The notice is recorded. That forfeit costs %(fine)s.", fine=figures.euros(tariff.fine)), "success")

    return _back(match_id) if form.saved_by(record) else _form_page(fixture, form, _("Record a notice"), "notice")


@blueprint.route(f"{ADDRESS}/move", methods=["GET", "POST"])
@for_rtn
def move(match_id: int) -> ResponseReturnValue:
    fixture = Fixture.load(match_by_id(match_id))
    start = fixture.row.starts_at.astimezone(fixture.season.rulebook.timezone)
    form = MoveForm(starts_at=f"{start:%Y-%m-%dT%H:%M}", venue=fixture.row.venue)

    def save() -> None:
        texts = form.texts("venue", "reason")
        moving.move_match(current_actor(), match_id, form.starts_at.value, replay=form.replay.data, **texts)
        flash(_("The match is moved, and both clubs get a mail."), "success")

    return _back(match_id) if form.saved_by(save) else _form_page(fixture, form, _("Move or replay the match"), "move")


def _back(match_id: int) -> ResponseReturnValue:
    return redirect(url_for(".match", match_id=match_id))


def _form_page(fixture: Fixture, form: Form, title: str, topic: str) -> ResponseReturnValue:
    page = render_template("desk/form.html", match=fixture.row, form=form, name=title, topic=topic)
    return page, 400 if form.errors else 200
