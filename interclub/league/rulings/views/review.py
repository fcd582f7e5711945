"""The queue of findings."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files import cells
from interclub.core.language import _, ngettext
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import notify, seen, sent_values
from interclub.core.web.paging import page_of
from interclub.finance.models import balances
from interclub.league.effects import CommissionDecisions
from interclub.league.models.matches import match_by_id
from interclub.league.models.tasks import invited_at
from interclub.league.rulings.forms import DecisionForm, read_token, token
from interclub.league.rulings.operations import rulings
from interclub.league.rulings.queries import review as queries
from interclub.league.rulings.queries.review import clubs_by_name, impacts
from interclub.league.rulings.views import blueprint, chosen_season, findings_context, unstarted
from interclub.rules.common.ids import club_number
from interclub.rules.league.codes import read_code
from interclub.rules.league.finding import Status
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow, all_seasons, latest_season

#: Each finding on a page is judged as if it were upheld.
PER_PAGE = 15
FILTERS = ("season", "status", "round", "division", "club", "code")


@blueprint.route("/desk/", methods=["GET", "POST"], endpoint="queue")
@for_rtn
def review() -> ResponseReturnValue:
    if latest_season() is None:
        return unstarted(_("Review"))
    season, form = chosen_season(), DecisionForm()
    if form.saved_by(lambda: _decide(season, form)):
        return redirect(request.full_path)
    if form.unconfirmed:
        return render_template("rulings/decide.html", form=form, season=season)
    wanted = _filter(season)
    # Deciding the findings of the last page may leave none on it.
    page = page_of(queries.queue(current_actor(), season, wanted), PER_PAGE, or_last=True)
    shown = list(page.items)
    html = render_template(
        "rulings/queue.html",
        form=form,
        wanted=wanted,
        page=page,
        filters={name: request.args.get(name) for name in FILTERS},
        seasons=all_seasons(),
        clubs=clubs_by_name(season),
        codes=[
            code for code in filter(season.rulebook.can_find, season.rulebook.codes) if not code.startswith("list-")
        ],
        statuses=list(Status),
        impacts=impacts(season, shown),
        overtaken=queries.overtaken(season),
        invited=invited_at(shown),
        balances=balances({team.club_id for row in shown for team in row.match.teams}),
        commission=CommissionDecisions(season),
        summary=queries.summary,
        token=token,
        tokens=set(map(token, shown)),
        **findings_context(season, shown),
    )
    return html, 400 if form.errors else 200


def _decide(season: SeasonRow, form: DecisionForm) -> None:
    kind, keys = form.decision.data, [read_token(text) for text in sent_values("finding", str)]
    amount = form.amount.value if kind is RulingKind.UPHOLD else None
    done, gone, opened = rulings.decide(current_actor(), season, keys, kind, form.reason.data or "", amount, seen())
    if kind is RulingKind.UPHOLD:
        report = [ngettext("%(num)d finding is upheld.", "%(num)d findings are upheld.", done)]
    else:
        report = [ngettext("%(num)d finding is dismissed.", "%(num)d findings are dismissed.", done)]
    if gone:
        report.append(ngettext("%(num)d other has fallen away.", "%(num)d others have fallen away.", gone))
    if opened:
        report.append(
            ngettext("%(num)d new finding is open as a result.", "%(num)d new findings are open as a result.", opened)
        )
    notify(" ".join(report))


def _argument(name: str, read: Callable[[str], Any] | type[Enum]) -> Any:
    return request.args.get(name, type=read)


def _filter(season: SeasonRow) -> queries.Filter:
    status = _argument("status", Status) if "status" in request.args else Status.OPEN
    number, division = (_argument(name, cells.whole()) for name in ("round", "division"))
    club_id = _argument("club", club_number)
    code = _argument("code", read_code)
    return queries.Filter(status, number, division, club_id, code if code in season.rulebook.codes else None)


@blueprint.post("/desk/matches/<int:match_id>/keep")
@for_rtn
def keep(match_id: int) -> ResponseReturnValue:
    rulings.keep_rulings(current_actor(), match_id)
    notify(_("The rulings stand."))
    return redirect(url_for(".queue", season=match_by_id(match_id).season.name))
