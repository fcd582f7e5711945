"""The checklist's lines on clubs and members."""

from datetime import datetime

from sqlalchemy import select

from interclub.language import _, figures
from interclub.services.checklist import Item, State
from interclub.services.entries.allowances import previous_of
from interclub.services.members import register
from interclub.services.members.clubs import provisional_name
from interclub.services.members.importing import Source, action_of
from interclub.store.accounts import Grant, Role, User
from interclub.store.database import db
from interclub.store.members import clubs_in, member_counts, officers_of
from interclub.store.operations import changes_to
from interclub.store.people import Member
from interclub.store.seasons import SeasonRow, Stage, TeamRow


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[Item]:
    if club_id is not None:
        return [_own(season, club_id)]
    return [_members(season), _fide(season), _managers(season)]


def managed_clubs() -> set[int]:
    query = select(Grant.club_id).join(User).where(User.active, Grant.role == Role.CLUB)
    return set(filter(None, db.session.scalars(query)))


def _members(season: SeasonRow) -> Item:
    clubs, players = clubs_in(season.id), sum(member_counts(season.id).values())
    detail = _("Clubs: %(clubs)s. Players: %(players)s.", clubs=len(clubs), players=players)
    if unnamed := sum(club.name == provisional_name(club.id) for club in clubs.values()):
        detail += " " + _("Clubs with a provisional name: %(count)s.", count=unnamed)
    if not players:
        detail = _("Import the national member list, or add clubs and players by hand.")
    state = State.DONE if players else State.TO_DO
    return Item(_("Clubs and members"), state, detail, "members.index", {"season": season.name})


def _fide(season: SeasonRow) -> Item:
    """It is to do only while it can change something: for players with a FIDE id, before play begins."""
    imported = [
        entry.at for entry in changes_to(register.imports_subject(season)) if entry.action == action_of(Source.FIDE)
    ]
    with_id = select(Member.id).where(Member.season_id == season.id, Member.fide_id.is_not(None)).limit(1)
    if imported:
        day = figures.day(season.rulebook.day_of(max(imported)))
        state, detail = State.DONE, _("Last imported on %(day)s.", day=day)
    elif db.session.scalar(with_id) is None:
        state, detail = State.WAITING, _("No player has a FIDE id yet.")
    elif season.stage is Stage.RUNNING:
        state, detail = State.DONE, _("The strength lists keep the ratings that they were filed with.")
    else:
        state, detail = State.TO_DO, _("Import FIDE's monthly list before the clubs file their strength lists.")
    return Item(
        _("FIDE ratings"), state, detail, "members.upload", {"coming": season.name, "member_source": Source.FIDE}
    )


def _managers(season: SeasonRow) -> Item:
    """Only clubs with a team need a manager; until the entries close, those that had one last season."""
    basis = season if season.series else previous_of(season) or season
    known = set(clubs_in(season.id))
    playing = known & set(db.session.scalars(select(TeamRow.club_id).where(TeamRow.season_id == basis.id)))
    clubs = playing or known
    without = clubs - managed_clubs()
    # The member list names clubs that will never enter a team, so in a first season one manager is a start.
    state = State.WAITING if not clubs else State.TO_DO if (without if playing else without == clubs) else State.DONE
    detail = _("Clubs with a manager's account: %(count)s of %(all)s.", count=len(clubs - without), all=len(clubs))
    owing = tuple(sorted(without)) if playing else ()
    return Item(_("Invite the clubs' managers"), state, detail, "members.index", {"season": season.name}, owing)


def _own(season: SeasonRow, club_id: int) -> Item:
    officers, players = len(officers_of(club_id)), member_counts(season.id).get(club_id, 0)
    detail = _("Players: %(players)s. Officers named: %(officers)s.", players=players, officers=officers)
    state = State.DONE if officers or season.stage is Stage.RUNNING else State.TO_DO
    values = {"coming": season.name, "club_id": club_id}
    return Item(_("Members, officers and captains"), state, detail, "members.club", values)
