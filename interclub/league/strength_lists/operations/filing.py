"""Saving a draft, filing a list, and the RTN's corrections (art. 31.b and 31.e)."""

from collections.abc import Sequence

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.errors import ConflictError, UserError
from interclub.league.assessment import reassess
from interclub.league.models.lists import DraftLine
from interclub.league.strength_lists.operations.revisions import confirm, store, tell, touch
from interclub.league.strength_lists.queries.checks import (
    ListEffect,
    described,
    effect_of_filing,
    obstacles,
    require_legal,
)
from interclub.league.strength_lists.queries.club_list import ClubList, subject
from interclub.league.strength_lists.queries.editing import completed
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import SeasonRow


def save_draft(actor: Actor, season: SeasonRow, club_id: int, lines: Sequence[DraftLine], version: int) -> None:
    """A draft may break any rule."""
    with writing(actor) as write:
        club_list = ClubList.to_change(actor, season, club_id)
        club_list.require_unlocked(actor, write.now)
        draft = tuple(completed(club_list, lines))
        if draft != club_list.state.draft:
            _require_current(club_list, version)
            touch(club_list)
            club_list.state.draft = draft
            write.audit(subject(season, club_id), "list.draft")


def file_list(
    actor: Actor,
    season: SeasonRow,
    club_id: int,
    lines: Sequence[DraftLine],
    version: int,
    *,
    latest: bool = False,
    seen: str | None = None,
) -> None:
    """With `latest`, players who were filed before take the ratings that they have now."""
    with writing(actor) as write:
        club_list = ClubList.to_change(actor, season, club_id)
        entries = _changed(club_list, lines, version, latest=latest)
        if entries is None:
            if (
                club_list.state.draft is not None
                and version == club_list.state.version
                and not club_list.refusal(actor, write.now)
            ):
                touch(club_list)
                club_list.state.draft = None
                write.audit(subject(season, club_id), "list.filed")
            return
        club_list.require_unlocked(actor, write.now)
        require_legal(club_list, obstacles(club_list, entries))
        confirm(write, season, {club_id: entries}, seen, effect_of_filing(club_list, write.now))
        store(write, club_list, entries, "list.filed")
        club_list.state.draft = None
        if club_list.filed is None:
            club_list.club.list_filed_at = club_list.club.list_filed_at or write.now
        reassess(write, season)


def correct(
    actor: Actor,
    season: SeasonRow,
    club_id: int,
    lines: Sequence[DraftLine],
    version: int,
    *,
    club_error: bool,
    reason: str = "",
    latest: bool = False,
    seen: str | None = None,
) -> None:
    """At any time. ValidationProblems that an imported list came with may stay."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        club_list, reason = ClubList.to_change(actor, season, club_id), prose(reason)
        if club_list.filed is None:
            raise UserError(_("The club has filed no list to correct."))
        entries = _changed(club_list, lines, version, latest=latest)
        if entries is None:
            return
        old = club_list.problems(club_list.filed)
        require_legal(club_list, [problem for problem in obstacles(club_list, entries) if problem not in old])
        lists, names = (club_list.filed, entries), club_list.names
        confirm(write, season, {club_id: entries}, seen, ListEffect(lists=lists))
        store(write, club_list, entries, "list.corrected", club_error=club_error)
        if reason:
            write.audit(subject(season, club_id), "list.reason", after={"reason": reason}, personal=True)
        club_list.state.draft = None
        club_list.club.list_corrected |= club_error
        reassess(write, season)
        tell(write, season, club_id, "list-corrected", club_error=club_error, reason=reason, lists=lists, names=names)


def waive_correction_fine(actor: Actor, season: SeasonRow, club_id: int) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        club = ClubList.to_change(actor, season, club_id).club
        if club.list_corrected:
            club.list_corrected = False
            write.audit(subject(season, club_id), "list.fine-waived")
            reassess(write, season)


def _changed(
    club_list: ClubList, lines: Sequence[DraftLine], version: int, *, latest: bool
) -> tuple[ListEntry, ...] | None:
    """None if this very list is filed already, as after a double tap."""
    entries = described(club_list, lines, latest=latest)
    if entries == club_list.filed:
        return None
    _require_current(club_list, version)
    return entries


def _require_current(club_list: ClubList, version: int) -> None:
    if version != club_list.state.version:
        raise ConflictError(_("Somebody changed this list meanwhile. What you typed is kept: send it again to use it."))
