"""Lending a player to another club (art. 6.c). The player moves from one list to the other in a single write."""

from dataclasses import asdict, replace

from sqlalchemy import delete

from interclub.errors import ForbiddenError, UserError
from interclub.language import _
from interclub.rules.league.list_order import nearest_free
from interclub.rules.league.lists import natural
from interclub.rules.league.season import ListEntry
from interclub.services.actor import Actor
from interclub.services.lists.revisions import require_seen, store, tell, touch
from interclub.services.lists.roll import Roll, subject, with_ratings
from interclub.services.matchday import require_open
from interclub.services.write import Write, writing
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.lists import Loan, LoanRow, loans_in
from interclub.store.people import Member, current_lists, members
from interclub.store.seasons import SeasonRow, club_names


def ask(actor: Actor, season: SeasonRow, club_id: int, player_id: str, *, seen: str = "") -> Loan:
    """A club with no team need not consent, so its player is lent at once."""
    with writing(actor) as write:
        roll = Roll.to_change(actor, season, club_id)
        roll.require_unlocked(actor, write.now)
        if loan := roll.loans.get(player_id):
            if loan.borrower_id != club_id:
                raise UserError(_("Another club has asked for this player already."))
            return loan
        lender_id = _lender(roll, player_id)
        loan = Loan(player_id, lender_id, club_id, agreed=not roll.season.teams_of(lender_id))
        db.session.add(LoanRow(season_id=season.id, **asdict(loan)))
        if loan.agreed:
            _move(write, season, loan, club_id, seen)
        _record(write, season, loan, "agreed" if loan.agreed else "asked")
        return loan


def agree(actor: Actor, season: SeasonRow, club_id: int, player_id: str, *, seen: str = "") -> None:
    with writing(actor) as write:
        loan = _loan_of(actor, season, club_id, player_id)
        if loan is None:
            raise UserError(_("No club is asking for this player."))
        if loan.lender_id != club_id or members(season.id, [player_id])[player_id].club_id != club_id:
            raise ForbiddenError(_("Only the player's own club can agree to a loan."))
        if not loan.agreed:
            _move(write, season, loan, loan.borrower_id, seen)
            db.session.merge(LoanRow(season_id=season.id, **asdict(replace(loan, agreed=True))))
            _record(write, season, loan, "agreed")


def undo(actor: Actor, season: SeasonRow, club_id: int, player_id: str, *, seen: str = "") -> None:
    """By either club. It also withdraws or refuses a request."""
    with writing(actor) as write:
        loan = _loan_of(actor, season, club_id, player_id)
        if loan is None:
            return
        if loan.agreed or _entry_on(Roll(season, loan.borrower_id), player_id):
            _move(write, season, loan, loan.lender_id, seen)
        db.session.execute(delete(LoanRow).filter_by(season_id=season.id, player_id=player_id))
        _record(write, season, loan, "undone")


def loans_of(season: SeasonRow, club_id: int) -> list[Loan]:
    loans = loans_in(season.id, current_lists(season.id)).values()
    return [loan for loan in loans if club_id in (loan.lender_id, loan.borrower_id)]


def _loan_of(actor: Actor, season: SeasonRow, club_id: int, player_id: str) -> Loan | None:
    actor.require_club(club_id, Role.CLUB)
    require_open(actor, season)
    return next((loan for loan in loans_of(season, club_id) if loan.player_id == player_id), None)


def _lender(roll: Roll, player_id: str) -> int:
    member = db.session.get(Member, (roll.row.id, player_id))
    if member is None or member.club_id not in roll.season.clubs or not roll.affiliated(member):
        raise UserError(_("No affiliated player has that member number."))
    if member.club_id is None or member.club_id == roll.club_id:
        raise UserError(_("%(name)s is the club's own player.", name=member.name))
    return member.club_id


def _entry_on(roll: Roll, player_id: str) -> ListEntry | None:
    return next((entry for entry in roll.filed or () if entry.player_id == player_id), None)


def _move(write: Write, season: SeasonRow, loan: Loan, to: int, seen: str) -> None:
    """Filed lists change at once, and their titulars are made legal again. A list that is final stops a club."""
    giver, taker = Roll(season, loan.lender_id + loan.borrower_id - to), Roll(season, to)
    player = loan.player_id
    for club_id, entries in taker.all_lists.items():
        if club_id not in (giver.club_id, to) and any(entry.player_id == player for entry in entries):
            raise UserError(_("The player is on the list of club %(club)s.", club=club_id))
    lists, leaving = {}, _entry_on(giver, player)
    if leaving:
        lists[giver.club_id] = giver.titulars(entry for entry in giver.filed or () if entry != leaving)
    if taker.filed is not None:
        others = [entry for entry in taker.filed if entry.player_id != player]
        lists[to] = taker.titulars([*others, _arriving(taker, loan, leaving)])
    changing = [roll for roll in (giver, taker) if roll.club_id in lists]
    for roll in changing:
        roll.require_unlocked(write.actor, write.now)
    require_seen(write, season, lists, seen)
    for roll in (giver, taker):
        if roll in changing:
            store(write, roll, lists[roll.club_id], "list.moved")
        else:
            touch(roll)
    if lists:
        write.reassess(season)


def _arriving(taker: Roll, loan: Loan, leaving: ListEntry | None) -> ListEntry:
    """Frozen ratings and needs travel with the player."""
    lent_by = loan.lender_id if taker.club_id == loan.borrower_id else None
    if present := _entry_on(taker, loan.player_id):
        return replace(present, lent_by=lent_by, loan_agreed=True)
    member = db.session.get_one(Member, (taker.row.id, loan.player_id))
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
