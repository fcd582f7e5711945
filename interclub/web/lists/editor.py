"""A club's list: its editor, or the filed list for those who cannot change it."""

from collections.abc import Sequence
from typing import Any

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.errors import UserError
from interclub.language import _
from interclub.language.lists import fault_text
from interclub.rules.league.lists import allowed_ranges
from interclub.services.lists import editing, filing
from interclub.services.lists.roll import Roll, subject
from interclub.store.accounts import Role
from interclub.store.lists import Line
from interclub.store.seasons import club_names
from interclub.web.access import current_actor, for_captains, for_managers
from interclub.web.lists.blueprint import CLUB, Attempt, back_to, blueprint, may_change, roll_of

#: Far more than any rating or place needs; it bounds what a draft stores.
LONGEST = 20


@blueprint.get(CLUB)
@for_captains
def club(coming: str, club_id: int) -> str:
    roll = roll_of(coming, club_id)
    refusal = roll.refusal(current_actor(), clock.now())
    if refusal or not roll.teams or not may_change(roll):
        return render_template("lists/filed.html", refusal=refusal, **_context(roll))
    return _editor(roll, _stored_lines(roll), roll.state.version, Attempt())


@blueprint.post(CLUB)
@for_managers
def save(coming: str, club_id: int) -> ResponseReturnValue:
    roll = roll_of(coming, club_id, Role.CLUB)
    lines, version, attempt = _typed_lines(), request.form.get("version", -1, type=int), Attempt()
    action = "file" if "seen" in request.form else request.form.get("action")
    if action not in ("draft", "file"):
        lines = _reworked(roll, lines, action, attempt)
        return _editor(roll, lines, version, attempt, checked=True), attempt.status
    if attempt.succeeds(lambda: _store(roll, lines, version, draft=action == "draft")):
        return back_to(".club", roll)
    roll = Roll(roll.row, club_id)
    if not attempt.conflict:
        return _editor(roll, lines, version, attempt), attempt.status
    theirs = [line for line in _stored_lines(roll) if line not in lines]
    return _editor(roll, lines, roll.state.version, attempt, theirs=theirs), 409


def _corrects(roll: Roll) -> bool:
    return current_actor().has(Role.RTN) and roll.filed is not None


def _stored_lines(roll: Roll) -> list[Line]:
    """The RTN corrects what was filed, not what the club was still drafting."""
    return editing.starting_lines(roll, from_draft=not _corrects(roll))


def _typed_lines() -> list[Line]:
    form = request.form
    return [
        Line(
            player,
            form.get(f"rating-{player}", "").strip()[:LONGEST],
            f"listed-{player}" in form,
            form.get(f"titular-{player}", ""),
            form.get(f"place-{player}", "").strip()[:LONGEST],
            f"sight-{player}" in form,
            f"wheelchair-{player}" in form,
        )
        for player in form.get("players", "").splitlines()
    ]


def _reworked(roll: Roll, lines: list[Line], action: str | None, attempt: Attempt) -> list[Line]:
    """What the buttons that store nothing make of the lines. Whatever is still wrong goes to `attempt`."""
    latest = "latest" in request.form

    def rework() -> None:
        nonlocal lines
        if action == "fit":
            lines = editing.fitted(roll, lines, latest=latest)
        elif action == "titulars":
            lines = editing.with_proposed_titulars(roll, lines)
        filing.check(roll, lines, latest=latest)

    attempt.succeeds(rework)
    return lines


def _store(roll: Roll, lines: Sequence[Line], version: int, *, draft: bool) -> None:
    form = request.form
    change = (current_actor(), roll.row, roll.club_id, lines, version)
    options: dict[str, Any] = {"latest": "latest" in form, "seen": form.get("seen", "")}
    if draft:
        filing.save_draft(*change)
        flash(_("The draft is saved. It is not filed."), "success")
    elif "blame" in form:
        if form["blame"] not in ("club", "other"):
            raise UserError(_("Say whether it was the club's error."))
        filing.correct(*change, club_error=form["blame"] == "club", reason=form.get("reason", ""), **options)
        flash(_("The list stands as shown."), "success")
    else:
        filing.file_list(*change, **options)
        flash(_("The list is filed."), "success")


def _context(roll: Roll) -> dict[str, Any]:
    return {
        "roll": roll,
        "season": roll.row,
        "clubs": club_names(roll.row),
        "subject": subject(roll.row, roll.club_id),
        "faults": [fault_text(fault, roll.names) for fault in roll.faults(roll.filed)] if roll.filed else [],
    }


def _editor(roll: Roll, lines: Sequence[Line], version: int, attempt: Attempt, **more: Any) -> str:
    candidates = roll.candidates(latest="latest" in request.form)
    return render_template(
        "lists/editor.html",
        lines=editing.completed(roll, lines),
        candidates=candidates,
        ranges={player: allowed_ranges(roll.row.rulebook.lists, entry) for player, entry in candidates.items()},
        outdated=roll.candidates(latest=True) != roll.candidates(),
        corrects=_corrects(roll),
        late=roll.filed is None and roll.is_late(clock.now()),
        version=version,
        attempt=attempt,
        **_context(roll) | more,
    )
