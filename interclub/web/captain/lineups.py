"""All of a club's lineups for one date, on one screen."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.language import _, figures
from interclub.language.closing import breach_sentence
from interclub.language.findings import players_in, sentence
from interclub.rules.league.finding import Finding
from interclub.rules.league.fines import team_fines
from interclub.rules.league.forfeits import may_stay_home, notice_time, players_needed, tariff
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.play_offs import Breach
from interclub.rules.league.preview import Players, without_forfeits
from interclub.services import lineups
from interclub.services.assistant import answers_by_team
from interclub.services.lineups import ClubDay, Draft, LineupConflictError, Slot
from interclub.store.people import last_names, members
from interclub.store.seasons import season_named
from interclub.web.access import current_actor, for_captains
from interclub.web.captain.blueprint import blueprint
from interclub.web.captain.forms import LineupForm, typed_drafts
from interclub.web.guards import status_of

ADDRESS = "/seasons/<season>/clubs/<int:club_id>/lineups/<date:day>"


@dataclass(frozen=True)
class Check:
    """What the rules say of one team."""

    offences: list[str]
    #: What empty boards will cost, and who cannot play.
    advice: list[str]
    boards_at_fault: set[int]
    average: int | None


@blueprint.route(ADDRESS, methods=["GET", "POST"], endpoint="lineups")
@for_captains
def edit(season: str, club_id: int, day: date) -> ResponseReturnValue:
    form, error = _form(season, club_id, day), None
    if request.method == "POST" and "check" not in request.form:
        try:
            accepted = request.form.get("acknowledged", "")
            lineups.save_lineups(current_actor(), form.screen.row, club_id, day, form.drafts(), accepted)
        except (ForbiddenError, NotFoundError):
            raise
        except UserError as refused:
            form, error = _form(season, club_id, day), refused
        else:
            flash(_("The lineups are saved. Opponents see them when the match starts."), "success")
            return redirect(request.path)
    conflicts = error.teams if isinstance(error, LineupConflictError) else ()
    form.catch_up(conflicts)
    answers = answers_by_team(form.screen)
    form.offer(answers)
    people = members(form.screen.row.id, (player for slot in form.screen.slots for player in slot.saved or ()))
    checked = {"form": form, **_checked(form.screen, form.drafts(), answers)}
    page = render_template("captain/lineups.html", error=error, conflicts=conflicts, people=people, **checked)
    return page, status_of(error) if error else 200


@blueprint.post(f"{ADDRESS}/check")
@for_captains
def check_lineups(season: str, club_id: int, day: date) -> str:
    """The parts of the page that change while typing."""
    screen = _screen(season, club_id, day)
    checked = _checked(screen, typed_drafts(screen, request.form), answers_by_team(screen))
    return render_template("captain/lineup_checks.html", **checked)


def _screen(season: str, club_id: int, day: date) -> ClubDay:
    return lineups.club_day(current_actor(), season_named(season), club_id, day, clock.now())


def _form(season: str, club_id: int, day: date) -> LineupForm:
    return LineupForm(_screen(season, club_id, day), request.form if request.method == "POST" else None)


def _checked(
    screen: ClubDay, drafts: Mapping[TeamName, Draft], answers: Mapping[TeamName, Mapping[str, bool]]
) -> dict[str, Any]:
    drafted = screen.merged(drafts)
    findings = screen.findings(drafted)
    breaches = screen.breaches(drafted)
    names = last_names(screen.row.id, {*players_in(findings), *(b.player_id for b in chain(*breaches.values()))})
    own = {slot.team.name: [finding for finding in findings if finding.team == slot.team.name] for slot in screen.slots}
    checks = {}
    for slot in screen.slots:
        team = slot.team.name
        checks[team] = _check(screen, slot, drafted, own[team], breaches.get(team, []), names)
        checks[team].advice.extend(_unavailable(drafted.get(team, ()), answers[team]))
    return {
        "screen": screen,
        "checks": checks,
        "digest": lineups.digest(findings, breaches),
        "cost": sum(due.amount for found in own.values() for due in team_fines(found)),
    }


def _check(
    screen: ClubDay,
    slot: Slot,
    drafted: Mapping[TeamName, Players],
    found: list[Finding],
    breaches: list[Breach],
    names: Mapping[str, str],
) -> Check:
    players = drafted.get(slot.team.name, ())
    twice = screen.named_twice(slot, drafted)
    offences = [sentence(finding, screen.season.rulebook, names) for finding in found]
    offences += [breach_sentence(breach, screen.season.rulebook, names) for breach in breaches]
    offences += [_("Board %(board)s: this player has two seats in the match", board=board) for board in twice]
    playing = without_forfeits(slot.match, slot.side, players)
    ratings = [e.adjusted_rating for e in screen.season.lists.get(screen.club_id, ()) if e.player_id in playing]
    at_fault = {*twice, *(breach.board for breach in breaches), *(finding.board for finding in found if finding.board)}
    average = round(sum(ratings) / len(ratings)) if ratings else None
    return Check(offences, _advice(screen, slot, players), at_fault, average)


def _advice(screen: ClubDay, slot: Slot, players: Players) -> list[str]:
    if slot.match.kind is MatchKind.PLAY_OFF:
        return []
    boards = dict(enumerate(players, 1))
    excused = {board for board in boards if may_stay_home(screen.season, slot.match, slot.side, board)}
    present = sum(bool(player) or board in excused for board, player in boards.items())
    if players and present < (needed := players_needed(screen.season, slot.team.name)):
        lead = _("With fewer than %(needed)s players the team forfeits and is excluded.", needed=needed)
        return [f"{lead} {_price(screen, slot, None)}"]
    advice = []
    for board, player in boards.items():
        if notice_time(slot.match, slot.side, board):
            if player:
                advice.append(_("Board %(board)s is forfeited. To play it, withdraw the forfeit.", board=board))
        elif board in excused:
            advice.append(_("Board %(board)s: the opponent forfeits, so your player may stay at home.", board=board))
        elif not player:
            advice.append(f"{_('Board %(board)s is empty.', board=board)} {_price(screen, slot, board)}")
    return advice


def _unavailable(players: Players, answers: Mapping[str, bool]) -> list[str]:
    """On a phone, a closed select has no room to say so."""
    boards = (board for board, player in enumerate(players, 1) if player and answers.get(player) is False)
    return [_("Board %(board)s: this player has answered that they cannot play.", board=board) for board in boards]


def _price(screen: ClubDay, slot: Slot, board: int | None) -> str:
    told, untold = (tariff(screen.season, slot.match, board, moment) for moment in (screen.now, None))
    full = figures.euros(untold.fine)
    if not told.announced:
        return _("The forfeit costs %(full)s.", full=full)
    values = {"full": full, "fine": figures.euros(told.fine)}
    deadline = figures.deadline(told.deadline, screen.season.rulebook.timezone)
    return _("The forfeit costs %(fine)s if announced %(deadline)s, otherwise %(full)s.", deadline=deadline, **values)
