"""The queue of findings."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from interclub.formats import cells
from interclub.language import _, ngettext
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.rules.league.ruling import RulingKind
from interclub.services import queue, rulings
from interclub.services.impacts import impacts
from interclub.store.database import db
from interclub.store.matches import match_by_id
from interclub.store.money import balances
from interclub.store.people import SeasonClub
from interclub.store.schedule import invited_at
from interclub.store.seasons import SeasonRow, all_seasons, latest_season
from interclub.web.access import current_actor, for_rtn
from interclub.web.desk.blueprint import blueprint, chosen_season, findings_context, unstarted
from interclub.web.desk.forms import DecisionForm, read_token, token

SHOWN = 40


@blueprint.route("/desk/", methods=["GET", "POST"], endpoint="queue")
@for_rtn
def review() -> ResponseReturnValue:
    if latest_season() is None:
        return unstarted(_("Review"))
    season, form = chosen_season(), DecisionForm()
    if form.saved_by(lambda: _decide(season, form)):
        return redirect(request.full_path)
    wanted = _filter()
    rows = queue.queue(current_actor(), season, wanted)
    start = min(_argument("from", cells.whole()) or 0, max(len(rows) - 1, 0))
    shown = rows[start : start + SHOWN]
    clubs = db.session.scalars(select(SeasonClub).where(SeasonClub.season_id == season.id).order_by(SeasonClub.name))
    page = render_template(
        "desk/queue.html",
        form=form,
        wanted=wanted,
        total=len(rows),
        start=start,
        step=SHOWN,
        seasons=all_seasons(),
        clubs={club.id: club.name for club in clubs},
        codes=[code for code in Code if not code.startswith("list-")],
        statuses=list(Status),
        impacts=impacts(season, shown),
        overtaken=queue.overtaken(season),
        invited=invited_at(shown),
        balances=balances({team.club_id for row in shown for team in row.match.teams}),
        token=token,
        tokens=set(map(token, shown)),
        **findings_context(season, shown),
    )
    return page, 400 if form.errors else 200


def _decide(season: SeasonRow, form: DecisionForm) -> None:
    kind, seen = form.decision.data, [read_token(text) for text in request.form.getlist("finding")]
    amount = form.amount.value if kind is RulingKind.UPHOLD else None
    count = rulings.decide(current_actor(), season, seen, kind, form.reason.data or "", amount)
    if kind is RulingKind.UPHOLD:
        flash(ngettext("%(num)d finding is upheld.", "%(num)d findings are upheld.", count), "success")
    else:
        flash(ngettext("%(num)d finding is dismissed.", "%(num)d findings are dismissed.", count), "success")


def _argument(name: str, read: Callable[[str], Any] | type[Enum]) -> Any:
    return request.args.get(name, type=read)


def _filter() -> queue.Filter:
    status = _argument("status", Status) if "status" in request.args else Status.OPEN
    number, division, club_id = (_argument(name, cells.whole()) for name in ("round", "division", "club"))
    return queue.Filter(status, number, division, club_id, _argument("code", Code))


@blueprint.post("/desk/matches/<int:match_id>/keep")
@for_rtn
def keep(match_id: int) -> ResponseReturnValue:
    rulings.keep_rulings(current_actor(), match_id)
    flash(_("The rulings stand."), "success")
    return redirect(url_for(".queue", season=match_by_id(match_id).season.name))
