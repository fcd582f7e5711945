"""The checklist's lines on entries and venues."""

from datetime import datetime

from sqlalchemy import func, select

from interclub.core.database import db
from interclub.core.language import _, figures, ngettext
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.entries.models import entries_of, site_rows
from interclub.league.entries.queries.allowances import previous_of
from interclub.league.entries.queries.club import team_labels
from interclub.league.models.lists import fielding_clubs
from interclub.seasons.models import SeasonRow, Stage, TeamRow, club_names


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    if club_id is not None:
        return [_own_teams(season, now, club_id), _own_venues(season, club_id)]
    return [_entries(season, now), _closing(season, now), _venues(season)]


def silent_clubs(season: SeasonRow) -> list[int]:
    """Those that played last season and have not answered; in a first season, any that has not."""
    previous, clubs = previous_of(season), club_names(season).keys() - entries_of(season).keys()
    return sorted(clubs & fielding_clubs(previous) if previous else clubs)


def homeless_clubs(season: SeasonRow) -> list[int]:
    """Those with a team and no venue, or only its address."""
    return sorted(_playing(season) - {row.club_id for row in site_rows(season) if row.record.is_complete})


def _playing(season: SeasonRow) -> set[int]:
    if season.stage is Stage.ENTRIES:
        return {club_id for club_id, entry in entries_of(season).items() if entry.requests}
    return fielding_clubs(season)


def _window(season: SeasonRow, now: datetime) -> tuple[ChecklistState, str]:
    """The state of an entry that is not made yet, and the day that matters."""
    plan, today = season.plan, season.rulebook.day_of(now)
    if plan and plan.entries_from and today < plan.entries_from:
        return ChecklistState.WAITING, _("Entries open on %(day)s.", day=figures.day(plan.entries_from))
    if plan and plan.entries_until:
        state = ChecklistState.LATE if today > plan.entries_until else ChecklistState.TO_DO
        return state, _("Last day: %(day)s.", day=figures.day(plan.entries_until))
    return ChecklistState.TO_DO, ""


def _counted(teams: int) -> str:
    return ngettext("%(num)d team is entered.", "%(num)d teams are entered.", teams)


def _entries(season: SeasonRow, now: datetime) -> ChecklistItem:
    page = ("entries.index", {"season_name": season.name})
    if season.stage is not Stage.ENTRIES:
        count = db.session.scalar(select(func.count()).where(TeamRow.season_id == season.id)) or 0
        return ChecklistItem(_("Entries"), ChecklistState.DONE, _counted(count), *page)
    (state, day), silent = _window(season, now), tuple(silent_clubs(season))
    teams = sum(len(entry.requests) for entry in entries_of(season).values())
    if teams and not silent:
        state = ChecklistState.DONE
    return ChecklistItem(
        _("Entries"), state, f"{_counted(teams)} {day}", *page, silent if state is not ChecklistState.WAITING else ()
    )


def _closing(season: SeasonRow, now: datetime) -> ChecklistItem:
    title, page = _("Close the entries"), ("entries.divisions", {"season_name": season.name})
    if season.stage is not Stage.ENTRIES:
        detail = _("The entries are closed. You can still rename, withdraw or add a team.")
        return ChecklistItem(_("Teams"), ChecklistState.DONE, detail, *page)
    previous = previous_of(season)
    if previous and previous.is_open:
        return ChecklistItem(
            title, ChecklistState.WAITING, _("Season %(name)s must be closed first.", name=previous.name), *page
        )
    is_ripe = _playing(season) and (not silent_clubs(season) or _window(season, now)[0] is ChecklistState.LATE)
    detail = _("This fills the vacancies and names the teams.")
    return ChecklistItem(title, ChecklistState.TO_DO if is_ripe else ChecklistState.WAITING, detail, *page)


def _venues(season: SeasonRow) -> ChecklistItem:
    owing = tuple(homeless_clubs(season))
    state = ChecklistState.TO_DO if owing else ChecklistState.DONE if _playing(season) else ChecklistState.WAITING
    detail = _("Each club gives its venue, with its capacity and wheelchair access.")
    return ChecklistItem(_("Venues"), state, detail, "entries.index", {"season_name": season.name}, owing)


def _own_teams(season: SeasonRow, now: datetime, club_id: int) -> ChecklistItem:
    values, count = {"club_id": club_id, "season_name": season.name}, _counted(len(team_labels(season, club_id)))
    if season.stage is not Stage.ENTRIES:
        return ChecklistItem(_("Enter teams"), ChecklistState.DONE, count, "entries.club", values)
    state, day = _window(season, now)
    if club_id in entries_of(season):
        return ChecklistItem(_("Enter teams"), ChecklistState.DONE, f"{count} {day}", "entries.club", values)
    return ChecklistItem(_("Enter teams"), state, f"{count} {day}", "entries.start", values)


def _own_venues(season: SeasonRow, club_id: int) -> ChecklistItem:
    count = sum(row.record.is_complete for row in site_rows(season, club_id))
    state = (
        ChecklistState.DONE
        if count
        else ChecklistState.TO_DO
        if club_id in _playing(season)
        else ChecklistState.WAITING
    )
    detail = ngettext("The club has given %(num)d venue.", "The club has given %(num)d venues.", count)
    return ChecklistItem(
        _("Venues and wishes"), state, detail, "entries.club", {"club_id": club_id, "season_name": season.name}
    )
