"""The RTN's view of all lists."""

from collections import Counter

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.language import _, ngettext
from interclub.rules.league.lists import list_faults
from interclub.services.lists import filing, publishing
from interclub.services.lists.roll import is_late
from interclub.store.loading import load_season
from interclub.store.seasons import any_season_named
from interclub.web.access import current_actor, for_rtn
from interclub.web.lists.blueprint import CLUB, back_to, blueprint, roll_of

DESK = "/desk/lists/<coming>"


@blueprint.get(DESK)
@for_rtn
def index(coming: str) -> str:
    row = any_season_named(coming)
    season, survey = load_season(row).season, publishing.survey(row)
    clubs = [season.clubs[club_id] for club_id in sorted(survey.fielding | survey.filed.keys())]
    return render_template(
        "lists/index.html",
        season=row,
        survey=survey,
        clubs=clubs,
        late={club.id for club in clubs if club.list_filed_at and is_late(row, club.list_filed_at)},
        faults=Counter(fault.club_id for fault in list_faults(season) if fault.club_id in survey.filed),
    )


@blueprint.post(f"{DESK}/publish")
@for_rtn
def publish(coming: str) -> ResponseReturnValue:
    """Only the clubs whose lists were waiting on the page that the RTN saw."""
    count = publishing.publish(current_actor(), any_season_named(coming), set(request.form.getlist("club", type=int)))
    flash(ngettext("%(num)d list is published.", "%(num)d lists are published.", count), "success")
    return redirect(url_for(".index", coming=coming))


@blueprint.post(f"{CLUB}/waive")
@for_rtn
def waive(coming: str, club_id: int) -> ResponseReturnValue:
    roll = roll_of(coming, club_id)
    filing.waive_correction_fine(current_actor(), roll.row, club_id)
    flash(_("The fine for corrections is taken back."), "success")
    return back_to(".club", roll)
