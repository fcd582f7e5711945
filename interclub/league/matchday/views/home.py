"""A club's home page."""

from typing import Any

from flask import get_template_attribute, redirect, render_template, url_for
from werkzeug import Response

from interclub.accounts.queries import contacts_of
from interclub.core import clock
from interclub.core.web.access import current_actor, for_captains, own_club
from interclub.league.labels.findings import players_in
from interclub.league.matchday.queries.agenda import Agenda, agenda, club_teams, clubs_of, only_item
from interclub.league.matchday.queries.checks import names_in
from interclub.league.matchday.views import blueprint
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.strength_lists.queries.access_needs import warnings_of
from interclub.people.models.people import last_names
from interclub.rules.league.finding import Status
from interclub.seasons.models import Stage, all_seasons, main_seasons


@blueprint.get("/me/")
@for_captains
def home() -> str:
    """Whoever acts for several clubs picks one first."""
    clubs = clubs_of(current_actor())
    return club(clubs[0].id) if len(clubs) == 1 else render_template("matchday/clubs.html", clubs=clubs)


@blueprint.get("/me/card")
@for_captains
def due() -> Response:
    """Straight to the card that waits for this captain, or to the list if there are several."""
    item = only_item(current_actor(), clock.now())
    task_url = get_template_attribute("matchday/parts.html", "task_url")
    return redirect(str(task_url(item)) if item else url_for(".home"))


@blueprint.get("/me/clubs/<club:club_id>")
@for_captains
def club(club_id: int) -> str:
    actor, row = current_actor(), own_club(club_id)
    parts = []
    for season in (season for season in all_seasons() if season.is_open):
        if teams := club_teams(season, club_id):
            found = findings_where(FindingRow.team_id.in_(t.id for t in teams), FindingRow.status == Status.OPEN)
            names = last_names(season.id, players_in(finding.record for finding in found))
            ahead = agenda(actor, season, club_id, clock.now())
            parts.append((ahead, teams, found, names, _about_matches(ahead)))
    preparing = [season for season in main_seasons() if season.stage is not Stage.RUNNING]
    return render_template("matchday/home.html", preparing=preparing, club=row, parts=parts)


def _about_matches(ahead: Agenda) -> dict[str, Any]:
    slots = [slot for day in ahead.days for slot in day.slots]
    matches = [slot.row for slot in slots]
    return {
        "names": names_in(ahead.season, (problem for one in ahead.bad_lineups for problem in one.problems)),
        "needs": warnings_of(ahead.season, matches),
        "contacts": contacts_of([slot.row.teams[slot.side.other] for slot in slots]),
    }
