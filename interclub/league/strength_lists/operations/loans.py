"""Lending a player to another club (art. 6.c). The player moves from one list to the other in a single write."""

from collections.abc import Collection
from dataclasses import asdict, replace

from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ForbiddenError, UserError
from interclub.league.access import require_open
from interclub.league.assessment import reassess
from interclub.league.loading import load_players
from interclub.league.models.listed import listed_by
from interclub.league.models.lists import LoanRow, current_lists, fielding_clubs, loans_in
from interclub.league.strength_lists.operations.revisions import confirm, store, tell, touch
from interclub.league.strength_lists.queries.checks import ListEffect
from interclub.league.strength_lists.queries.club_list import ClubList, loans_of, subject, with_ratings
from interclub.people.models.people import Member
from interclub.people.queries.standing import standing_in
from interclub.rules.common.ids import shown_club
from interclub.rules.league.list_order import nearest_free
from interclub.rules.league.lists import natural
from interclub.rules.league.season import ListEntry, Loan
from interclub.seasons.models import SeasonRow, club_names


def ask(actor: Actor, season: SeasonRow, club_id: int, player_id: str, *, seen: str | None = None) -> Loan:
    """A club with no team need not consent, so its player is lent at once."""
    with writing(actor) as write:
        club_list = ClubList.to_change(actor, season, club_id)
        club_list.require_unlocked(actor, write.now)
        its_lists = current_lists(season.id, (club for _player, club in listed_by(season.id, [player_id])))
        if loan := loans_in(season.id, its_lists).get(player_id):
            if loan.borrower_id != club_id:
                raise UserError(_("Another club has asked for this player already."))
            return loan
        lender_id = _lender(club_list, player_id)
        loan = Loan(player_id, lender_id, club_id, agreed=lender_id not in fielding_clubs(club_list.row))
        db.session.add(LoanRow(season_id=season.id, **asdict(loan)))
        if loan.agreed:
            _move(write, season, loan, club_id, seen, ListEffect())
        _record(write, season, loan, "agreed" if loan.agreed else "asked")
        return loan


def agree(actor: Actor, season: SeasonRow, club_id: int, player_id: str, *, seen: str | None = None) -> None:
    with writing(actor) as write:
        loan = _loan_of(actor, season, club_id, player_id)
        if loan is None:
            raise UserError(_("No club is asking for this player."))
        if loan.lender_id != club_id or standing_in(season, player_id).club_id != club_id:
            raise ForbiddenError(_("Only the player's own club can agree to a loan."))
        if not loan.agreed:
            _move(write, season, loan, loan.borrower_id, seen, ListEffect(loan))
            db.session.merge(LoanRow(season_id=season.id, **asdict(replace(loan, agreed=True))))
            _record(write, season, loan, "agreed")


def undo(actor: Actor, season: SeasonRow, club_id: int, player_id: str, *, seen: str | None = None) -> None:
    """By either club. It also withdraws or refuses a request."""
    with writing(actor) as write:
        loan = _loan_of(actor, season, club_id, player_id)
        if loan is None:
            return
        if loan.agreed or _entry_on(ClubList(season, loan.borrower_id), player_id):
            _move(write, season, loan, loan.lender_id, seen, ListEffect(loan))
        else:
            confirm(write, season, {}, seen, ListEffect(loan))
        db.session.execute(delete(LoanRow).filter_by(season_id=season.id, player_id=player_id))
        _record(write, season, loan, "undone")


def drop_pending(write: Write, season: SeasonRow, ids: Collection[str]) -> None:
    """For players who changed clubs or left. A loan that is on no filed list yet was the old club's to give."""
    lists = current_lists(season.id)
    for loan in loans_in(season.id, lists).values():
        listed = any(entry.player_id == loan.player_id for entry in lists.get(loan.borrower_id, ()))
        if loan.player_id in ids and not listed:
            db.session.execute(delete(LoanRow).filter_by(season_id=season.id, player_id=loan.player_id))
            for club_id in (loan.lender_id, loan.borrower_id):
                touch(ClubList(season, club_id))
            _record(write, season, loan, "undone")


def _loan_of(actor: Actor, season: SeasonRow, club_id: int, player_id: str) -> Loan | None:
    actor.require_club(club_id, Role.CLUB)
    require_open(actor, season)
    return next((loan for loan in loans_of(season, club_id) if loan.player_id == player_id), None)


def _lender(club_list: ClubList, player_id: str) -> int:
    member = next(iter(load_players(club_list.row, [player_id])), None)
    if member is None or not club_list.affiliated(member):
        raise UserError(_("No affiliated player has that member number."))
    if member.club_id is None or member.club_id == club_list.club_id:
        raise UserError(_("%(name)s is the club's own player.", name=member.name))
    return member.club_id


def _entry_on(club_list: ClubList, player_id: str) -> ListEntry | None:
    return next((entry for entry in club_list.filed or () if entry.player_id == player_id), None)


def _move(write: Write, season: SeasonRow, loan: Loan, to: int, seen: str | None, shown: ListEffect) -> None:
    """Filed lists change at once, and their titulars are made legal again. A list that is final stops a club."""
    giver, taker = ClubList(season, loan.lender_id + loan.borrower_id - to), ClubList(season, to)
    player = loan.player_id
    for _player, club_id in sorted(listed_by(season.id, [player])):
        if club_id not in (giver.club_id, to):
            raise UserError(_("The player is on the list of club %(club)s.", club=shown_club(club_id)))
    lists, leaving = {}, _entry_on(giver, player)
    if leaving:
        lists[giver.club_id] = giver.titulars(entry for entry in giver.filed or () if entry != leaving)
    if taker.filed is not None:
        others = [entry for entry in taker.filed if entry.player_id != player]
        lists[to] = taker.titulars([*others, _arriving(taker, loan, leaving)])
    changing = [club_list for club_list in (giver, taker) if club_list.club_id in lists]
    for club_list in changing:
        club_list.require_unlocked(write.actor, write.now)
    confirm(write, season, lists, seen, shown)
    for club_list in (giver, taker):
        if club_list in changing:
            store(write, club_list, lists[club_list.club_id], "list.moved")
        else:
            touch(club_list)
    if lists:
        reassess(write, season)


def _arriving(taker: ClubList, loan: Loan, leaving: ListEntry | None) -> ListEntry:
    """Frozen ratings and needs travel with the player."""
    lent_by = loan.lender_id if taker.club_id == loan.borrower_id else None
    if present := _entry_on(taker, loan.player_id):
        return replace(present, lent_by=lent_by, loan_agreed=True)
    (member,) = load_players(taker.row, [loan.player_id])
    entry = leaving or with_ratings(ListEntry(member.id, 0), member)
    taken = {other.adjusted_rating for other in taker.filed or ()}
    rating = nearest_free(natural(taker.row.rulebook.lists, entry), taken)
    if rating is None:
        raise UserError(_("%(club)s has no free rating for %(name)s.", club=taker.club.name, name=member.name))
    return replace(entry, adjusted_rating=rating, titular_of=None, lent_by=lent_by, loan_agreed=True)


def _record(write: Write, season: SeasonRow, loan: Loan, step: str) -> None:
    clubs, member = club_names(season), db.session.get_one(Member, (season.id, loan.player_id))
    names = {"player": member.name, "lender": clubs[loan.lender_id], "borrower": clubs[loan.borrower_id]}
    ids = {"player": loan.player_id, "lender": loan.lender_id, "borrower": loan.borrower_id}
    for club_id in (loan.lender_id, loan.borrower_id):
        write.audit(subject(season, club_id), f"loan.{step}", after=ids)
        if club_id not in write.actor.clubs(Role.CLUB):
            tell(write, season, club_id, "list-loan", step=step, names=names)
