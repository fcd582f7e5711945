"""The RTN closes the entries, which settles the season's teams and last season's movements."""

from collections import defaultdict

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import CLUB_ROLES, Role, users_with
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.closing.operations.decisions import reason_given, record_all, rivals_of
from interclub.league.closing.operations.seasons import make_final
from interclub.league.entries import labels
from interclub.league.entries.models import entries_of, site_rows, wish_rows
from interclub.league.entries.queries.club import subject, why_shut
from interclub.league.entries.queries.outlook import DivisionsPreview
from interclub.league.season_setup.operations import create_teams
from interclub.rules.league.decision import Decision, DecisionKind
from interclub.rules.league.entry import DivisionSeat
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, TeamRow


def close_entries(actor: Actor, season: SeasonRow, seen: str | None = None) -> None:
    """`seen` is the fingerprint of the `DivisionsPreview.terms` that the RTN confirms."""
    with writing(actor) as write:
        outlook = _outlook(write, season)
        if outlook.blockers:
            raise UserError(" ".join(outlook.blockers))
        message = _("The {divisions} or fees have changed since the page was opened. Look at them again.")
        require_confirmed(seen, outlook.terms, message)
        by_club: dict[int, list[DivisionSeat]] = defaultdict(list)
        for seat in outlook.seats:
            by_club[seat.team.club_id].append(seat)
        if outlook.closing:
            closing = record_all(write, outlook.closing, outlook.decisions)
            if closing.row.closed_at and not closing.is_final:
                make_final(write, closing)
        teams = create_teams(write, season, [seat.team for seat in outlook.seats])
        _restore_captains(season, {(one.team.club_id, one.request.key): teams[one.team.name] for one in outlook.seats})
        rename_in_venues(season, {(seat.team.club_id, seat.request.key): seat.team.name for seat in outlook.seats})
        write.audit(subject(season), "entries-closed", after={"teams": len(outlook.seats), "clubs": len(by_club)})
        for club_id in sorted({*by_club, *(team.club_id for team in outlook.allowances.teams.values())}):
            readers = users_with([Role.CLUB], club_id) or users_with([Role.CAPTAIN], club_id)
            season_mail(write, season, readers, "entries-closed", club_id=club_id, seats=by_club[club_id], words=labels)


def _restore_captains(season: SeasonRow, teams: dict[tuple[int, str], TeamRow]) -> None:
    """Those from before the entries were reopened, unless they have left the club. `teams` are by club and key."""
    for entry in entries_of(season).values():
        people = {user.id: user for user in users_with(CLUB_ROLES, entry.club_id)} if entry.captains else {}
        for key, user_id in (entry.captains or {}).items():
            if team := teams.get((entry.club_id, key)):
                team.captain = people.get(user_id)
        entry.captains = None


def record_lot(actor: Actor, season: SeasonRow, winner: str, reason: str, seen: str | None = None) -> None:
    """Art. 32.g, for a vacancy that the entries leave. `winner` is the team's name of last season."""
    with writing(actor) as write:
        outlook = _outlook(write, season)
        if not (outlook.closing and outlook.foreseen and outlook.lots_due):
            raise ConflictError(_("No lot is due."))
        rivals = rivals_of(outlook.foreseen, winner, seen)
        lot = Decision(0, DecisionKind.LOT, write.now, winner, reason_given(reason), rivals=rivals)
        record_all(write, outlook.closing, [lot])
        write.audit(subject(season), "entries-lot", after={"winner": winner})


def _outlook(write: Write, season: SeasonRow) -> DivisionsPreview:
    write.actor.require(Role.RTN)
    if shut := why_shut(season, write.now, for_rtn=True):
        raise ConflictError(shut)
    return DivisionsPreview.load(season, write.now)


def rename_in_venues(season: SeasonRow, names: dict[tuple[int, str], str]) -> None:
    """Venues and wishes take the teams' new names, which are by club and old name, and forget the other teams."""
    for site in site_rows(season):
        site.teams = tuple(name for key in site.teams if (name := names.get((site.club_id, key))))
    for wish in wish_rows(season):
        first, second = (names.get((wish.club_id, key)) for key in wish.teams)
        if first and second:
            wish.teams = (first, second)
        else:
            db.session.delete(wish)
