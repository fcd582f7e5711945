"""The checklist's lines on clubs and members."""

from datetime import datetime

from sqlalchemy import func, select

from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.models import changes_to
from interclub.core.users import Grant, Role, User
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.entries.queries.allowances import previous_of
from interclub.league.members.queries import register
from interclub.league.members.queries.register import ListSource, action_of, provisional_name
from interclub.people.models.people import Member, clubs_in, officers_of
from interclub.people.queries.standing import club_members
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, Stage, TeamRow


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    if club_id is not None:
        return [_own(season, club_id)]
    return [_members(season), _fide(season), _managers(season)]


def managed_clubs() -> set[int]:
    query = select(Grant.club_id).join(User).where(User.active, Grant.role == Role.CLUB)
    return set(filter(None, db.session.scalars(query)))


def _members(season: SeasonRow) -> ChecklistItem:
    enrolled = select(func.count()).select_from(Member).filter_by(season_id=season.id)
    clubs, players = clubs_in(season.id), db.session.scalar(enrolled)
    detail = _("Clubs: %(clubs)s. Players: %(players)s.", clubs=len(clubs), players=players)
    if unnamed := sum(club.name == provisional_name(club.id) for club in clubs.values()):
        detail += " " + _("Clubs with a provisional name: %(count)s.", count=unnamed)
    if not players:
        detail = _("Import a member list, or add clubs and players by hand.")
    state = ChecklistState.DONE if players else ChecklistState.TO_DO
    return ChecklistItem(_("Clubs and members"), state, detail, "members.index", {"season": season.name})


def _fide(season: SeasonRow) -> ChecklistItem:
    """It is to do only while it can change something: for players with a FIDE id, before play begins."""
    imported = [
        entry.at for entry in changes_to(register.imports_subject(season)) if entry.action == action_of(ListSource.FIDE)
    ]
    with_id = select(Member.id).where(Member.season_id == season.id, Member.fide_id.is_not(None)).limit(1)
    if imported:
        day = figures.day(season.rulebook.day_of(max(imported)))
        state, detail = ChecklistState.DONE, _("Last imported on %(day)s.", day=day)
    elif db.session.scalar(with_id) is None:
        state, detail = ChecklistState.WAITING, _("No player has a FIDE id yet.")
    elif not season.rulebook.has(Part.LISTS):
        state, detail = ChecklistState.WAITING, _("Import FIDE's monthly list whenever you want newer ratings.")
    elif season.stage is Stage.RUNNING:
        state, detail = ChecklistState.DONE, _("The strength lists keep the ratings that they were filed with.")
    else:
        state, detail = (
            ChecklistState.TO_DO,
            _("Import FIDE's monthly list before the clubs file their strength lists."),
        )
    return ChecklistItem(
        _("FIDE ratings"),
        state,
        detail,
        "members.upload",
        {"season_name": season.name, "member_source": ListSource.FIDE},
    )


def _managers(season: SeasonRow) -> ChecklistItem:
    """Only clubs with a team need a manager; until the entries close, those that had one last season."""
    basis = season if season.series else previous_of(season) or season
    known = set(clubs_in(season.id))
    playing = known & set(db.session.scalars(select(TeamRow.club_id).where(TeamRow.season_id == basis.id)))
    clubs = playing or known
    without = clubs - managed_clubs()
    # The member list names clubs that will never enter a team, so in a first season one manager is a start.
    state = (
        ChecklistState.WAITING
        if not clubs
        else ChecklistState.TO_DO
        if (without if playing else without == clubs)
        else ChecklistState.DONE
    )
    detail = _("Clubs with a manager's account: %(count)s of %(all)s.", count=len(clubs - without), all=len(clubs))
    owing = tuple(sorted(without)) if playing else ()
    return ChecklistItem(
        _("Invite the clubs' managers"), state, detail, "members.index", {"season": season.name}, owing
    )


def _own(season: SeasonRow, club_id: int) -> ChecklistItem:
    officers, players = len(officers_of(club_id)), len(club_members(season, [club_id]))
    detail = _("Players: %(players)s. Officers named: %(officers)s.", players=players, officers=officers)
    state = ChecklistState.DONE if officers or season.stage is Stage.RUNNING else ChecklistState.TO_DO
    values = {"season_name": season.name, "club_id": club_id}
    return ChecklistItem(_("Members, officers and captains"), state, detail, "members.club", values)
