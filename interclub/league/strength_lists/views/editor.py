"""A club's list: its editor, or the filed list for those who cannot change it."""

from collections.abc import Sequence
from typing import Any

from flask import render_template
from flask.typing import ResponseReturnValue

from interclub.core import clock
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_captains, for_managers
from interclub.core.web.forms import Attempt, attempt, notify, seen, sent_text, sent_value, was_sent
from interclub.core.web.responses import flash_notes
from interclub.errors import ConflictError, UserError
from interclub.league.labels.findings import problem_text
from interclub.league.models.lists import DraftLine
from interclub.league.strength_lists.labels import list_changes
from interclub.league.strength_lists.operations import filing
from interclub.league.strength_lists.queries import editing
from interclub.league.strength_lists.queries.checks import check_list, effect_of_filing
from interclub.league.strength_lists.queries.club_list import ClubList, departures, subject
from interclub.league.strength_lists.views import CLUB, back_to, blueprint, club_list_of, may_change, status
from interclub.rules.league.lists import allowed_ranges, limits, reserve_cap
from interclub.seasons.models import club_names

#: Far more than any rating or place needs; it bounds what a draft stores.
MAX_LENGTH = 20


@blueprint.get(CLUB)
@for_captains
def club(season_name: str, club_id: int) -> str:
    club_list = club_list_of(season_name, club_id)
    refusal = club_list.refusal(current_actor(), clock.now())
    if refusal or not club_list.teams or not may_change(club_list):
        return render_template("strength_lists/filed.html", refusal=refusal, **_context(club_list))
    return _editor(club_list, _stored_lines(club_list), club_list.state.version, Attempt())


@blueprint.post(CLUB)
@for_managers
def save(season_name: str, club_id: int) -> ResponseReturnValue:
    club_list = club_list_of(season_name, club_id, Role.CLUB)
    lines, version, action = _typed_lines(), sent_value("version", int), sent_text("action")
    version = -1 if version is None else version
    if action not in ("draft", "file"):
        reworked = attempt(lambda: _reworked(club_list, lines, action))
        shown = reworked.value if reworked else lines
        checked: Attempt[Any] = reworked
        if reworked:
            checked = attempt(lambda: check_list(club_list, shown, latest=was_sent("latest")))
        return _editor(club_list, shown, version, checked, checked=True), status(checked)
    if result := attempt(lambda: _store(club_list, lines, version, draft=action == "draft")):
        return back_to(".club", club_list)
    club_list = ClubList(club_list.row, club_id)
    if result.unconfirmed or not isinstance(result.error, ConflictError):
        return _editor(club_list, lines, version, result), status(result)
    theirs = [line for line in _stored_lines(club_list) if line not in lines]
    return _editor(club_list, lines, club_list.state.version, result, theirs=theirs), 409


def _corrects(club_list: ClubList) -> bool:
    return current_actor().has(Role.RTN) and club_list.filed is not None


def _stored_lines(club_list: ClubList) -> list[DraftLine]:
    """The RTN corrects what was filed, not what the club was still drafting."""
    return editing.starting_lines(club_list, from_draft=not _corrects(club_list))


def _typed_lines() -> list[DraftLine]:
    return [
        DraftLine(
            player,
            sent_text(f"rating-{player}").strip()[:MAX_LENGTH],
            was_sent(f"listed-{player}"),
            sent_text(f"titular-{player}"),
            sent_text(f"place-{player}").strip()[:MAX_LENGTH],
            was_sent(f"sight-{player}"),
            was_sent(f"wheelchair-{player}"),
        )
        for player in sent_text("players").splitlines()
    ]


def _reworked(club_list: ClubList, lines: list[DraftLine], action: str) -> list[DraftLine]:
    """What the buttons that store nothing make of the lines."""
    if action == "fit":
        return editing.fitted(club_list, lines, latest=was_sent("latest"))
    return editing.with_proposed_titulars(club_list, lines) if action == "titulars" else lines


def _store(club_list: ClubList, lines: Sequence[DraftLine], version: int, *, draft: bool) -> None:
    change = (current_actor(), club_list.row, club_list.club_id, lines, version)
    options: dict[str, Any] = {"latest": was_sent("latest"), "seen": seen()}
    if draft:
        filing.save_draft(*change)
        notify(_("The draft is saved. It is not filed."))
    elif was_sent("blame"):
        if sent_text("blame") not in ("club", "other"):
            raise UserError(_("Say whether it was the club's error."))
        before, names = club_list.filed or (), club_list.names
        filing.correct(*change, club_error=sent_text("blame") == "club", reason=sent_text("reason"), **options)
        after = ClubList(club_list.row, club_list.club_id).filed or ()
        changes = list_changes(before, after, names, club_list.row.rulebook.lists)
        notify(_("The list is corrected. The club is told what has changed.") if changes else _("Nothing has changed."))
        flash_notes(changes, "info")
    else:
        filing.file_list(*change, **options)
        notify(_("The list is filed."))


def _context(club_list: ClubList) -> dict[str, Any]:
    names = {player: one.name for player, one in club_list.listed.items()}
    return {
        "club_list": club_list,
        "season": club_list.row,
        "clubs": club_names(club_list.row),
        "departed": departures(club_list.row, {club_list.club_id: club_list.filed or ()})[club_list.club_id],
        "subject": subject(club_list.row, club_list.club_id),
        "problems": [problem_text(problem, names) for problem in club_list.problems(club_list.filed)]
        if club_list.filed
        else [],
    }


def _editor(club_list: ClubList, lines: Sequence[DraftLine], version: int, result: Attempt[Any], **more: Any) -> str:
    candidates = club_list.candidates(latest=was_sent("latest"))
    return render_template(
        "strength_lists/editor.html",
        lines=editing.completed(club_list, lines),
        candidates=candidates,
        reserve_cap=reserve_cap,
        limits=limits,
        ranges={player: allowed_ranges(club_list.row.rulebook.lists, entry) for player, entry in candidates.items()},
        outdated=club_list.candidates(latest=True) != club_list.candidates(),
        corrects=_corrects(club_list),
        late=club_list.filed is None and club_list.is_late(clock.now()),
        effect=result.unconfirmed.facts if result.unconfirmed else effect_of_filing(club_list, clock.now()),
        version=version,
        attempt=result,
        **_context(club_list) | more,
    )
