"""All of a club's lineups for one date, on one screen."""

from datetime import date

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _
from interclub.core.web.access import current_actor, for_captains
from interclub.core.web.forms import Attempt, attempt, notify, seen, status_of, submit, was_sent
from interclub.league.assistant.queries import answers_by_team
from interclub.league.matchday.forms import LineupForm, NewcomerForm, typed_drafts
from interclub.league.matchday.operations import guests, lineups
from interclub.league.matchday.operations.lineups import LineupConflictError
from interclub.league.matchday.queries.checks import check_context
from interclub.league.matchday.queries.lineups import ClubDay, club_day
from interclub.league.matchday.queries.problems import saved_lineups
from interclub.league.matchday.views import blueprint
from interclub.people.models.people import members
from interclub.seasons.models import season_named

ADDRESS = "/seasons/<season>/clubs/<club:club_id>/lineups/<date:day>"


@blueprint.route(ADDRESS, methods=["GET", "POST"], endpoint="lineups")
@for_captains
def edit(season: str, club_id: int, day: date) -> ResponseReturnValue:
    form, error = LineupForm(_screen(season, club_id, day)), None
    newcomer, added = NewcomerForm(form.screen.row.rulebook, sent=was_sent("add")), Attempt[str]()
    if was_sent("add"):
        if added := submit(
            newcomer, lambda: _add(form.screen, newcomer), _("The player is added. Pick a board, then save.")
        ):
            form, newcomer = (
                LineupForm(_screen(season, club_id, day)),
                NewcomerForm(form.screen.row.rulebook, sent=False),
            )
    elif request.method == "POST" and not was_sent("check"):
        row, drafts = form.screen.row, form.drafts
        if result := attempt(lambda: lineups.save_lineups(current_actor(), row, club_id, day, drafts(), seen())):
            _report_saved(_screen(season, club_id, day))
            return redirect(request.path)
        form, error = LineupForm(_screen(season, club_id, day)), result.error
    conflicts = error.teams if isinstance(error, LineupConflictError) else ()
    form.catch_up(conflicts)
    form.offer(answers_by_team(form.screen))
    people = members(form.screen.row.id, (player for slot in form.screen.slots for player in slot.saved or ()))
    checked = {"form": form, "newcomer": newcomer, "namesake": isinstance(added.error, guests.NamesakeError)}
    checked |= check_context(form.screen, form.drafts())
    page = render_template("matchday/lineups.html", error=error, conflicts=conflicts, people=people, **checked)
    return page, status_of(error) if error else 200


@blueprint.post(f"{ADDRESS}/check")
@for_captains
def check_lineups(season: str, club_id: int, day: date) -> str:
    """The parts of the page that change while typing."""
    screen = club_day(current_actor(), season_named(season), club_id, day, clock.now(), to_check=True)
    checked = check_context(screen, typed_drafts(screen))
    return render_template("matchday/lineup_checks.html", **checked)


def _add(screen: ClubDay, form: NewcomerForm) -> str:
    return guests.add_to_club(current_actor(), screen.row, screen.club_id, form.newcomer(), is_other=form.is_other.data)


def _report_saved(screen: ClubDay) -> None:
    """A team without any player is not stored."""
    slots = [slot for slot in screen.slots if slot.is_open]
    if any(slot.saved for slot in slots):
        notify(_("The lineups are saved. Opponents see them when the match starts."))
    lineups_saved = saved_lineups(screen.row, clock.now(), screen.club_id)
    if troubled := [one.slot.team.name for one in lineups_saved if one.screen.day == screen.day and one.problems]:
        notify(_("Look at the warnings for %(teams)s.", teams=", ".join(troubled)), "warning")
    if empty := [slot.team.name for slot in slots if not slot.saved]:
        notify(_("No lineup is saved for %(teams)s.", teams=", ".join(empty)), "warning")


def _screen(season: str, club_id: int, day: date) -> ClubDay:
    return club_day(current_actor(), season_named(season), club_id, day, clock.now())
