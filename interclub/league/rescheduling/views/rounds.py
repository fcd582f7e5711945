"""The RTN's view of the calendar, and what it arranges for a whole round."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core import clock
from interclub.core.language import _
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import notify, seen, was_sent
from interclub.league.access import named_or_latest
from interclub.league.arbiters.queries import round_progress
from interclub.league.models.matches import MatchRow, round_matches
from interclub.league.models.rescheduling import ChangeRow
from interclub.league.rescheduling import forms, queries
from interclub.league.rescheduling.operations import central
from interclub.league.rescheduling.views import blueprint, form_page
from interclub.rules.league.arrangement import ChangeKind
from interclub.seasons.models import all_seasons, season_named


@blueprint.get("/desk/calendar")
@for_rtn
def index() -> str:
    season, now = named_or_latest(request.args.get("season")), clock.now()
    own = MatchRow.season_id == season.id
    centred = queries.standings(now, own, ChangeRow.kind == ChangeKind.CENTRAL)
    held = (one.change for one in centred if one.change.in_force)
    return render_template(
        "rescheduling/index.html",
        season=season,
        seasons=all_seasons(),
        standings=queries.standings(now, own, ChangeRow.kind != ChangeKind.CENTRAL),
        rounds=round_progress(season),
        venues={one.match.series.common_round(one.match.round): one.new_venue for one in held},
    )


@blueprint.route("/desk/calendar/<season>/rounds/<int:calendar_round>/central", methods=["GET", "POST"])
@for_rtn
def centralise(season: str, calendar_round: int) -> ResponseReturnValue:
    actor, row = current_actor(), season_named(season)
    rulebook = row.rulebook
    matches = round_matches(row, rulebook.preparation.central_divisions, calendar_round)
    centred = queries.central_among(matches)
    start = centred[0].starts_at if centred else rulebook.moment(matches[0].first_date, rulebook.matches.start)
    form = forms.CentralForm(
        starts_at=start,
        meta={"season": row},
        venue=centred[0].venue if centred else "",
        divisions=[match.series.division for match in centred],
    )
    numbers = sorted({match.series.division for match in matches})
    form.divisions.choices = [
        SelectChoice(str(n), _("{Division} %(name)s", name=rulebook.divisions[n].name)) for n in numbers
    ]

    def save() -> None:
        divisions = form.divisions.data or ()
        if was_sent("call-off"):
            central.call_off(actor, row, calendar_round, divisions, seen())
        else:
            place = (form.venue.data or "", form.starts_at.value)
            central.centralise(actor, row, calendar_round, divisions, *place, seen())
        notify(_("It is saved. The clubs and arbiters of each match that moves get a mail."))

    if form.saved_by(save):
        return redirect(url_for(".index", season=season))
    shown = {"matches": matches, "centred": centred, "facts": queries.appointments(matches)}
    return form_page("central", form, season=row, number=calendar_round, **shown)
