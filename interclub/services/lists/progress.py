"""The checklist's lines about strength lists."""

from datetime import datetime

from interclub.language import _, figures, ngettext
from interclub.services.checklist import Item, State
from interclub.services.lists.loans import loans_of
from interclub.services.lists.publishing import Survey, survey
from interclub.services.lists.roll import is_late, opens_later
from interclub.store.seasons import SeasonRow


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[Item]:
    state = survey(season)
    if club_id is None:
        return [_collecting(season, state, now), _publishing(season, state, now)]
    filing = [_filing(season, state, now, club_id)] if club_id in state.fielding or not state.fielding else []
    return filing + _lending(season, club_id)


def _owed(season: SeasonRow, state: Survey, now: datetime) -> tuple[State, str]:
    if not state.fielding:
        return State.WAITING, _("Once the teams are settled.")
    if opens := opens_later(season, now):
        return State.WAITING, _("Strength lists open on %(day)s.", day=figures.day(opens))
    due = _("Last day: %(day)s.", day=figures.day(season.lists_due)) if season.lists_due else ""
    return State.LATE if is_late(season, now) else State.TO_DO, due


def _collecting(season: SeasonRow, state: Survey, now: datetime) -> Item:
    status, detail = _owed(season, state, now)
    if state.fielding:
        count = _("%(filed)s of %(all)s filed.", filed=len(state.fielding - state.missing), all=len(state.fielding))
        status, detail = (status, f"{count} {detail}") if state.missing else (State.DONE, count)
    return Item(
        _("Strength lists"), status, detail, "lists.index", {"coming": season.name}, tuple(sorted(state.missing))
    )


def _publishing(season: SeasonRow, state: Survey, now: datetime) -> Item:
    if state.waiting:
        ripe = state.with_additions or not state.missing or is_late(season, now)
        status = State.TO_DO if ripe else State.WAITING
        detail = ngettext("%(num)d list waits for you.", "%(num)d lists wait for you.", len(state.waiting))
    elif state.filed:
        status, detail = State.DONE, _("Every filed list is published.")
    else:
        status, detail = State.WAITING, _("Once the clubs have filed them.")
    return Item(_("Publish the lists"), status, detail, "lists.index", {"coming": season.name})


def _filing(season: SeasonRow, state: Survey, now: datetime, club_id: int) -> Item:
    if club_id not in state.filed:
        status, detail = _owed(season, state, now)
    elif club_id in state.unpublished:
        status, detail = State.DONE, _("Filed. The RTN checks and publishes it.")
    else:
        status, detail = State.DONE, _("Published. New players can be added from its page.")
    return Item(_("Strength list"), status, detail, "lists.club", {"coming": season.name, "club_id": club_id})


def _lending(season: SeasonRow, club_id: int) -> list[Item]:
    loans = loans_of(season, club_id)
    asked = sum(loan.lender_id == club_id and not loan.agreed for loan in loans)
    if asked:
        status = State.TO_DO
        detail = ngettext("%(num)d request waits for your answer.", "%(num)d requests wait for your answer.", asked)
    elif all(loan.agreed for loan in loans):
        status, detail = State.DONE, ngettext("%(num)d loan is agreed.", "%(num)d loans are agreed.", len(loans))
    else:
        status, detail = State.WAITING, _("The lending club has not answered yet.")
    values = {"coming": season.name, "club_id": club_id}
    return [Item(_("Loans"), status, detail, "lists.loans", values)] if loans else []
