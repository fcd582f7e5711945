"""How far the clubs are with their lists, and the checklist's lines about that."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from interclub.core.database import db, rows_of
from interclub.core.language import _, figures, ngettext
from interclub.core.users import Role, users_with
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.models.listed import Listed
from interclub.league.models.lists import (
    StrengthList,
    awaits_publication,
    current_lists,
    fielding_clubs,
    withheld_clubs,
)
from interclub.league.strength_lists.queries.club_list import is_late, loans_of, opens_later
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import SeasonRow


@dataclass(frozen=True)
class Progress:
    """How far each club is, by id."""

    fielding: set[int]
    filed: Collection[int]
    unpublished: set[int]
    with_additions: set[int]

    @property
    def missing(self) -> set[int]:
        return self.fielding.difference(self.filed)

    @property
    def waiting(self) -> set[int]:
        return self.unpublished | self.with_additions


@dataclass(frozen=True)
class Survey(Progress):
    filed: dict[int, tuple[ListEntry, ...]]


def survey(season: SeasonRow) -> Survey:
    filed = current_lists(season.id)
    added = {club for club, entries in filed.items() if any(map(awaits_publication, entries))}
    return Survey(fielding_clubs(season), filed, withheld_clubs(season.id) & filed.keys(), added)


def _progress(season: SeasonRow, club_id: int | None) -> Progress:
    """As `survey`, without reading a list. With a club, it knows of no other club's."""
    own = {"season_id": season.id} | ({} if club_id is None else {"club_id": club_id})
    filed = {club for (club,) in rows_of(select(StrengthList.club_id).filter_by(**own))}
    added = {club for (club,) in rows_of(select(Listed.club_id).filter_by(**own, is_awaited=True))}
    return Progress(fielding_clubs(season), filed, withheld_clubs(season.id) & filed, added)


def overruled(season: SeasonRow, state: Survey) -> dict[int, tuple[ListEntry, ...]]:
    """By club, the RTN's last version of each unpublished list that its club has changed since."""
    by_rtn = StrengthList.author_id.in_([user.id for user in users_with([Role.RTN])])
    own = (StrengthList.season_id == season.id, StrengthList.club_id.in_(state.unpublished))
    last = select(StrengthList.club_id, func.max(StrengthList.revision).label("revision")).where(*own, by_rtn)
    latest = last.group_by(StrengthList.club_id).subquery()
    same = (StrengthList.club_id == latest.c.club_id) & (StrengthList.revision == latest.c.revision)
    rows = db.session.execute(select(StrengthList.club_id, StrengthList.entries).join(latest, same).where(*own))
    return {club_id: entries for club_id, entries in rows if entries != state.filed[club_id]}


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    state = _progress(season, club_id)
    if club_id is None:
        return [_collecting(season, state, now), _publishing(season, state, now)]
    filing = [_filing(season, state, now, club_id)] if club_id in state.fielding or not state.fielding else []
    return filing + _lending(season, club_id)


def _owed(season: SeasonRow, state: Progress, now: datetime) -> tuple[ChecklistState, str]:
    if not state.fielding:
        return ChecklistState.WAITING, _("Once the teams are settled.")
    if opens := opens_later(season, now):
        return ChecklistState.WAITING, _("Strength lists open on %(day)s.", day=figures.day(opens))
    due = _("Last day: %(day)s.", day=figures.day(season.lists_due)) if season.lists_due else ""
    return ChecklistState.LATE if is_late(season, now) else ChecklistState.TO_DO, due


def _collecting(season: SeasonRow, state: Progress, now: datetime) -> ChecklistItem:
    status, detail = _owed(season, state, now)
    if state.fielding:
        count = _("%(filed)s of %(all)s filed.", filed=len(state.fielding - state.missing), all=len(state.fielding))
        status, detail = (status, f"{count} {detail}") if state.missing else (ChecklistState.DONE, count)
    return ChecklistItem(
        _("Strength lists"), status, detail, "lists.index", {"season_name": season.name}, tuple(sorted(state.missing))
    )


def _publishing(season: SeasonRow, state: Progress, now: datetime) -> ChecklistItem:
    if state.waiting:
        ripe = state.with_additions or not state.missing or is_late(season, now)
        status = ChecklistState.TO_DO if ripe else ChecklistState.WAITING
        detail = ngettext("%(num)d list waits for you.", "%(num)d lists wait for you.", len(state.waiting))
    elif state.filed:
        status, detail = ChecklistState.DONE, _("Every filed list is published.")
    else:
        status, detail = ChecklistState.WAITING, _("Once the clubs have filed them.")
    return ChecklistItem(_("Publish the lists"), status, detail, "lists.index", {"season_name": season.name})


def _filing(season: SeasonRow, state: Progress, now: datetime, club_id: int) -> ChecklistItem:
    if club_id not in state.filed:
        status, detail = _owed(season, state, now)
    elif club_id in state.unpublished:
        status, detail = ChecklistState.DONE, _("Filed. The {director} checks and publishes it.")
    else:
        status, detail = ChecklistState.DONE, _("Published. New players can be added from its page.")
    return ChecklistItem(
        _("Strength list"), status, detail, "lists.club", {"season_name": season.name, "club_id": club_id}
    )


def _lending(season: SeasonRow, club_id: int) -> list[ChecklistItem]:
    loans = loans_of(season, club_id)
    asked = sum(loan.lender_id == club_id and not loan.agreed for loan in loans)
    if asked:
        status = ChecklistState.TO_DO
        detail = ngettext("%(num)d request waits for your answer.", "%(num)d requests wait for your answer.", asked)
    elif all(loan.agreed for loan in loans):
        status, detail = (
            ChecklistState.DONE,
            ngettext("%(num)d loan is agreed.", "%(num)d loans are agreed.", len(loans)),
        )
    else:
        status, detail = ChecklistState.WAITING, _("The lending club has not answered yet.")
    values = {"season_name": season.name, "club_id": club_id}
    return [ChecklistItem(_("Loans"), status, detail, "lists.loans", values)] if loans else []
