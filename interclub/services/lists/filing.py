"""Saving a draft, filing a list, and the RTN's corrections (art. 31.b and 31.e)."""

from collections.abc import Sequence

from interclub.errors import ConflictError, UserError
from interclub.language import _
from interclub.language.lists import fault_text
from interclub.rules.league.codes import Code
from interclub.rules.league.lists import ListFault
from interclub.rules.league.season import ListEntry
from interclub.services.actor import Actor
from interclub.services.lists.editing import completed, entries_of, wanted_order
from interclub.services.lists.revisions import require_seen, store, tell, touch
from interclub.services.lists.roll import Roll, subject
from interclub.services.texts import prose
from interclub.services.write import writing
from interclub.store.accounts import Role
from interclub.store.lists import Line
from interclub.store.seasons import SeasonRow


class FaultyListError(UserError):
    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(" ".join(faults))
        self.faults = faults


def save_draft(actor: Actor, season: SeasonRow, club_id: int, lines: Sequence[Line], version: int) -> None:
    """A draft may break any rule."""
    with writing(actor) as write:
        roll = Roll.to_change(actor, season, club_id)
        roll.require_unlocked(actor, write.now)
        draft = tuple(completed(roll, lines))
        if draft != roll.state.draft:
            _require_current(roll, version)
            touch(roll)
            roll.state.draft = draft
            write.audit(subject(season, club_id), "list.draft")


def file_list(
    actor: Actor,
    season: SeasonRow,
    club_id: int,
    lines: Sequence[Line],
    version: int,
    *,
    latest: bool = False,
    seen: str = "",
) -> None:
    """With `latest`, players who were filed before take the ratings that they have now."""
    with writing(actor) as write:
        roll = Roll.to_change(actor, season, club_id)
        entries = _changed(roll, lines, version, latest=latest)
        if entries is None:
            if roll.state.draft is not None and version == roll.state.version and not roll.refusal(actor, write.now):
                touch(roll)
                roll.state.draft = None
                write.audit(subject(season, club_id), "list.filed")
            return
        roll.require_unlocked(actor, write.now)
        require_legal(roll, obstacles(roll, entries))
        require_seen(write, season, {club_id: entries}, seen)
        store(write, roll, entries, "list.filed")
        roll.state.draft = None
        if roll.filed is None:
            roll.club.list_filed_at = roll.club.list_filed_at or write.now
        write.reassess(season)


def correct(
    actor: Actor,
    season: SeasonRow,
    club_id: int,
    lines: Sequence[Line],
    version: int,
    *,
    club_error: bool,
    reason: str = "",
    latest: bool = False,
    seen: str = "",
) -> None:
    """At any time. Faults that an imported list came with may stay."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        roll, reason = Roll.to_change(actor, season, club_id), prose(reason)
        if roll.filed is None:
            raise UserError(_("The club has filed no list to correct."))
        entries = _changed(roll, lines, version, latest=latest)
        if entries is None:
            return
        old = roll.faults(roll.filed)
        require_legal(roll, [fault for fault in obstacles(roll, entries) if fault not in old])
        require_seen(write, season, {club_id: entries}, seen)
        store(write, roll, entries, "list.corrected", club_error=club_error)
        if reason:
            write.audit(subject(season, club_id), "list.reason", after={"reason": reason}, personal=True)
        roll.state.draft = None
        roll.club.list_corrected |= club_error
        write.reassess(season)
        tell(write, season, club_id, "list-corrected", club_error=club_error, reason=reason)


def waive_correction_fine(actor: Actor, season: SeasonRow, club_id: int) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        club = Roll.to_change(actor, season, club_id).club
        if club.list_corrected:
            club.list_corrected = False
            write.audit(subject(season, club_id), "list.fine-waived")
            write.reassess(season)


def check(roll: Roll, lines: Sequence[Line], *, latest: bool = False) -> None:
    """Raises what filing these lines would."""
    require_legal(roll, obstacles(roll, _described(roll, lines, latest=latest)))


def obstacles(roll: Roll, entries: Sequence[ListEntry]) -> list[ListFault]:
    """The faults that stop a filing. A club with too few players for its teams can still file those that it has."""
    faults, best = roll.faults(entries), roll.titulars(entries)
    return [fault for fault in faults if fault.code is not Code.LIST_TITULARS or best != tuple(entries)]


def require_legal(roll: Roll, faults: Sequence[ListFault]) -> None:
    if faults:
        raise FaultyListError([fault_text(fault, roll.names) for fault in faults])


def _changed(roll: Roll, lines: Sequence[Line], version: int, *, latest: bool) -> tuple[ListEntry, ...] | None:
    """None if this very list is filed already, as after a double tap."""
    entries = _described(roll, lines, latest=latest)
    if entries == roll.filed:
        return None
    _require_current(roll, version)
    return entries


def _described(roll: Roll, lines: Sequence[Line], *, latest: bool) -> tuple[ListEntry, ...]:
    entries = entries_of(roll, lines, latest=latest)
    if not entries:
        raise UserError(_("The list has no players."))
    if wanted_order(roll, lines, entries) != list(entries):
        raise UserError(_("The ratings do not give the wanted places yet. Fit the ratings, or clear the places."))
    return entries


def _require_current(roll: Roll, version: int) -> None:
    if version != roll.state.version:
        raise ConflictError(_("Somebody changed this list meanwhile. What you typed is kept: send it again to use it."))
