"""The RTN's view of all lists."""

from collections import Counter
from collections.abc import Mapping

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, ngettext
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import attempt, notify, sent_rows
from interclub.league.loading import load_lists
from interclub.league.models.lists import awaits_publication
from interclub.league.strength_lists.operations import filing, publishing
from interclub.league.strength_lists.queries import progress
from interclub.league.strength_lists.queries.club_list import departures, is_late
from interclub.league.strength_lists.views import CLUB, back_to, blueprint, club_list_of
from interclub.people.models.people import members
from interclub.rules.league.offences.lists import list_problems
from interclub.seasons.models import SeasonRow, any_season_named, club_names

DESK = "/desk/lists/<season_name>"


@blueprint.get(DESK)
@for_rtn
def index(season_name: str) -> str:
    return _overview(any_season_named(season_name))


def _overview(row: SeasonRow, sent: Mapping[int, str] | None = None, error: str = "") -> str:
    """`sent` has the lists that were ticked. One that has changed since, or since the RTN's own version, is not."""
    survey = progress.survey(row)
    season = load_lists(row, survey.filed).season
    clubs = [season.clubs[club_id] for club_id in sorted(survey.fielding | survey.filed.keys())]
    overruled = progress.overruled(row, survey)
    marks = {club_id: fingerprint(survey.filed[club_id]) for club_id in survey.waiting}
    changed = {club_id for club_id, seen in (sent or {}).items() if marks.get(club_id, seen) != seen}
    additions = {club: list(filter(awaits_publication, survey.filed[club])) for club in survey.with_additions}
    problems = list_problems(season, survey.filed)
    named = [*additions.values(), *overruled.values(), *(survey.filed[club] for club in overruled)]
    return render_template(
        "strength_lists/index.html",
        season=row,
        survey=survey,
        clubs=clubs,
        departed=departures(row, season.lists),
        players=members(row.id, {entry.player_id for entries in named for entry in entries}),
        late={club.id for club in clubs if club.list_filed_at and is_late(row, club.list_filed_at)},
        problems=Counter(problem.club_id for problem in problems),
        additions=additions,
        overruled=overruled,
        marks=marks,
        changed=changed,
        ticked=marks.keys() - overruled.keys() if sent is None else sent.keys() - changed,
        error=error,
    )


@blueprint.post(f"{DESK}/publish")
@for_rtn
def publish(season_name: str) -> ResponseReturnValue:
    """Each ticked box sends its list's fingerprint."""
    row = any_season_named(season_name)
    sent = sent_rows("seen", club_names(row))
    if not (result := attempt(lambda: publishing.publish(current_actor(), row, sent))):
        return _overview(row, sent, result.message), result.status
    count = result.value
    notify(ngettext("%(num)d list is published.", "%(num)d lists are published.", count))
    return redirect(url_for(".index", season_name=season_name))


@blueprint.post(f"{CLUB}/waive")
@for_rtn
def waive(season_name: str, club_id: int) -> ResponseReturnValue:
    club_list = club_list_of(season_name, club_id)
    filing.waive_correction_fine(current_actor(), club_list.row, club_id)
    notify(_("The fine for corrections is taken back."))
    return back_to(".club", club_list)
