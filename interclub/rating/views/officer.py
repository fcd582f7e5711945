"""Starting the rating, previewing and publishing the next list, and how the rating's history reads."""

from datetime import date, timedelta
from functools import partial

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core import clock, tasks
from interclub.core.files.problems import ValidationProblems
from interclub.core.files.reading import MAX_FILE_BYTES, MEGABYTE
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web import history
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import attempt, notify, seen, sent_value, tried
from interclub.core.web.paging import page_of
from interclub.core.web.responses import flash_notes, waiting_page
from interclub.errors import ConflictError
from interclub.people.models.ratings import rating_lists
from interclub.rating.formats.starting_list import read_starting_upload
from interclub.rating.forms import BASES, BasisForm, StartingListForm
from interclub.rating.operations import decisions, previewing, publishing, starting
from interclub.rating.queries import register
from interclub.rating.queries.next_list import next_period, revocable_day
from interclub.rating.queries.preview import KEY, kept_preview
from interclub.rating.queries.public import people
from interclub.rating.queries.tournaments import tournaments
from interclub.rating.views import blueprint, for_officers
from interclub.rules.rating.games import GameRemark
from interclub.rules.rating.lists import Basis
from interclub.seasons.zones import local_today

DAYS_OFFERED = 9
LABELS = {
    "day": lazy_gettext("Date"),
    "event": lazy_gettext("Event"),
    "games": lazy_gettext("Games"),
    "players": lazy_gettext("Players"),
    "player": lazy_gettext("Player"),
    "season": lazy_gettext("Season"),
}
ACTIONS = {
    "rating.started": lazy_gettext("Starting list set"),
    "rating.published": lazy_gettext("Rating list published"),
    "rating.taken-back": lazy_gettext("Rating list taken back"),
    "rating.uploaded": lazy_gettext("Tournament added"),
    "rating.matched": lazy_gettext("Players matched"),
    "rating.withdrawn": lazy_gettext("Tournament withdrawn"),
    "rating.accepted": lazy_gettext("Event accepted for the rating"),
    "rating.refused": lazy_gettext("Event left out of the rating"),
    "rating.basis": lazy_gettext("Choice between the national and the FIDE rating changed"),
    "rating.taken-over": lazy_gettext("Ratings given to a season"),
}
for _action, _title in ACTIONS.items():
    history.register(_action, _title, history.labelled(**LABELS))


@blueprint.get("/desk")
@for_officers
def index() -> str:
    lists = rating_lists()
    period = next_period(register.current_rules()) if lists else None
    next_day, waiting = period and period.day, sum(one.waits for one in tournaments(period.oldest)) if period else 0
    kept = kept_preview() if lists else None
    values = {"revocable": revocable_day(), "has_preview": kept and kept.is_current}
    return render_template("rating/index.html", lists=lists, next_day=next_day, waiting=waiting, **values)


@blueprint.route("/desk/start", methods=["GET", "POST"])
@for_officers
@uploads(MAX_FILE_BYTES + MEGABYTE)
def start() -> ResponseReturnValue:
    rules = register.current_rules()
    days = [rules.list_after(local_today())]
    while len(days) < DAYS_OFFERED:
        days.append(rules.list_in_force(days[-1] - timedelta(1)))
    form = StartingListForm(day=days[1].isoformat())
    form.day.choices = [SelectChoice(day.isoformat(), figures.day(day)) for day in days]

    def save() -> None:
        file, problems = form.file.data, ValidationProblems()
        listed = read_starting_upload(file.stream, file.filename, problems) if file else None
        rated = starting.start(current_actor(), date.fromisoformat(form.day.data), listed)
        notify(_("The starting list is published. Rated players: %(count)s.", count=figures.number(rated)))
        flash_notes(problems.notes)

    if form.saved_by(save):
        return redirect(url_for(".index"))
    return render_template("rating/start.html", form=form), 400 if form.errors else 200


@blueprint.get("/desk/preview")
@for_officers
def preview() -> ResponseReturnValue:
    if not rating_lists():
        return redirect(url_for(".index"))
    now = clock.now()
    if task := tasks.running(KEY, now):
        text = _("This page refreshes itself. You may leave it and come back.")
        return waiting_page(_("The list is being computed"), text, percent=task.percent)
    if (kept := kept_preview()) is None:
        day = next_period(register.current_rules()).day
        return render_template("rating/no_preview.html", day=day, failure=tasks.failure(KEY, now))
    corrections = page_of(kept.corrections, or_last=True)
    games = [*(game for _count, own in kept.remarks.values() for game in own), *(one.game for one in corrections.items)]
    ids = [*(one.person_id for one in kept.changes), *(one for game in games for one in (game.white_id, game.black_id))]
    shown = {"corrections": corrections, "names": people(ids), "today": local_today()}
    return render_template("rating/preview.html", preview=kept, GameRemark=GameRemark, **shown)


@blueprint.post("/desk/preview")
@for_officers
def compute() -> ResponseReturnValue:
    if not (result := attempt(lambda: previewing.start(current_actor()))):
        notify(result.message, "warning")
    elif task := result.value:
        tasks.run_in_background(task, partial(previewing.work, task))
    return redirect(url_for(".preview"))


@blueprint.post("/desk/publish")
@for_officers
def publish() -> ResponseReturnValue:
    if result := attempt(lambda: publishing.publish(current_actor(), seen())):
        notify(_("The rating list of %(day)s is published.", day=figures.day(result.value.day)))
    else:
        notify(result.message, "warning")
    return redirect(url_for(".preview" if isinstance(result.error, ConflictError) else ".index"))


@blueprint.post("/desk/take-back")
@for_officers
def take_back() -> ResponseReturnValue:
    day = sent_value("day", date.fromisoformat) or date.min
    tried(lambda: publishing.take_back(current_actor(), day), _("The rating list is taken back."))
    return redirect(url_for(".index"))


@blueprint.route("/desk/fide", methods=["GET", "POST"])
@for_officers
def bases() -> ResponseReturnValue:
    form = BasisForm()

    def save() -> None:
        basis = Basis(form.basis.data) if form.basis.data else None
        decisions.set_basis(current_actor(), (form.number.data or "").strip(), basis)

    if form.saved_by(save, _("Saved.")):
        return redirect(url_for(".bases"))
    page = render_template("rating/bases.html", form=form, bases=register.bases(), labels=BASES)
    return page, 400 if form.errors else 200
