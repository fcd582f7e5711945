"""Confirming, correcting and taking back a club's ban, and ending it when the club has paid (art. 3.a)."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date

from sqlalchemy import select

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import Role, users_with
from interclub.core.write import Write, finishing, writing
from interclub.errors import NotFoundError, UserError
from interclub.finance.models import EntryRow, entries_where, take_posted
from interclub.finance.queries.ledgers import account
from interclub.league.assessment import reassess
from interclub.league.effects import Effects
from interclub.league.members.operations import audit, records
from interclub.league.members.operations.periods import judging_again
from interclub.league.members.queries.register import club_subject
from interclub.league.models.review import FindingRow
from interclub.people.models.people import erased_ids
from interclub.people.models.standing import BanRow
from interclub.people.queries.search import stored_id
from interclub.people.queries.standing import DAY
from interclub.rules.common.bars import BanCause, BarKind, ClubBan
from interclub.rules.common.ids import is_member
from interclub.rules.league.finding import Status
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.models import every_season
from interclub.seasons.zones import local_today
from interclub.standing.queries import bans as queries

MAX_REASON_LENGTH = 300


@dataclass(frozen=True)
class BanChange:
    old: ClubBan | None
    new: ClubBan | None
    #: The member numbers of those whom the new ban reaches.
    officers: tuple[str, ...]
    #: By the name of each season in which something changes.
    effects: dict[str, Effects]
    names: dict[str, str] = field(compare=False)


def save_ban(
    actor: Actor,
    ban: ClubBan,
    officers: Iterable[str] = (),
    reason: str = "",
    *,
    ban_id: int | None = None,
    seen: str | None = None,
) -> None:
    """With `ban_id`, it takes that ban's place. `seen` is the fingerprint of the `BanChange` that was shown."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        queries.club_by_id(ban.club_id)
        row = queries.ban_by_id(ban_id) if ban_id else None
        if row and row.club_id != ban.club_id:
            raise NotFoundError(_("There is no such ban."))
        old, people, reason = row.record if row else None, _members(officers), text.line(reason, MAX_REASON_LENGTH)
        _require_sound(old, ban, reason)
        settled_on = row.settled_on if row and (row.cause, row.last_day) == (ban.cause, ban.last_day) else None
        with judging_again(write, min(one.first_day for one in (old, ban) if one)) as effects:
            _remove(old)
            _add(ban, people, reason, settled_on)
        require_confirmed(seen, BanChange(old, ban, people, effects, queries.names_of(people)))
        _record(write, "corrected" if old else "confirmed", old, ban, people)


def take_back(actor: Actor, ban_id: int, *, seen: str | None = None) -> None:
    """As if it had never been."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        old = queries.ban_by_id(ban_id).record
        with judging_again(write, old.first_day) as effects:
            _remove(old)
        require_confirmed(seen, BanChange(old, None, (), effects, {}))
        _record(write, "taken-back", old, None)


def _members(typed: Iterable[str]) -> tuple[str, ...]:
    people = tuple(dict.fromkeys(stored_id(text.line(one)) for one in typed if one.strip()))
    if len(people) > len(queries.COMMITTEE):
        raise UserError(_("A ban reaches %(most)d officers at most.", most=len(queries.COMMITTEE)))
    known = queries.names_of([one for one in people if is_member(one)])
    if unknown := next((one for one in people if one not in known), None):
        raise UserError(_("No member has the number %(number)s.", number=unknown))
    return people


def _require_sound(old: ClubBan | None, ban: ClubBan, reason: str) -> None:
    if ban.last_day and ban.last_day < ban.first_day:
        raise UserError(_("The period ends before it starts."))
    if ban.cause is BanCause.NOTICE and not reason:
        raise UserError(_("Say which body gave notice, and when."))
    if any(other != old for other in _bans_from(ban.club_id, ban.first_day)):
        raise UserError(_("The club has a ban from that day already. Correct that one, or choose another day."))
    is_new_claim = old is None or (old.cause, old.first_day) != (ban.cause, ban.first_day) or ban.last_day is None
    if ban.cause is BanCause.DEBT and is_new_claim:
        debt = account(ban.club_id).debt(local_today())
        if debt is None and (old is None or ban.last_day is None):
            raise UserError(_("Nothing is overdue in the club's ledger."))
        if debt and old is None and ban.first_day <= debt.since:
            raise UserError(_("The club had until %(day)s to pay, so a ban starts later.", day=figures.day(debt.since)))


def _bans_from(club_id: int, day: date) -> list[ClubBan]:
    """The officers' bars know their ban by its club and its days, so no two bans of a club start on one day."""
    rows = queries.ban_rows(BanRow.club_id == club_id, BanRow.first_day == day)
    return [row.record for row in rows if row.record.bar.covers(day)]


def _copies(ban: ClubBan) -> list[BanRow]:
    return [row for row in queries.ban_rows(BanRow.club_id == ban.club_id) if row.record == ban]


def _remove(ban: ClubBan | None) -> None:
    for row in (*_copies(ban), *queries.officer_rows(ban)) if ban else ():
        db.session.delete(row)
    db.session.flush()


def _add(ban: ClubBan, officers: Sequence[str], reason: str, settled_on: date | None = None) -> None:
    db.session.add(BanRow(**asdict(ban), reason=reason, settled_on=settled_on))
    records.record_bars((person, ban.bar) for person in officers)


def _record(write: Write, what: str, old: ClubBan | None, new: ClubBan | None, officers: Sequence[str] = ()) -> None:
    """Audits the change, and tells the club."""
    ban = new or old
    assert ban
    before, after = (
        {key: value for key, value in asdict(one).items() if key != "club_id"} if one else {} for one in (old, new)
    )
    audit.record(write, club_subject(ban.club_id), f"standing.ban-{what}", before, after)
    readers = [*users_with([Role.CLUB], ban.club_id), *(users_with([Role.RTN]) if what == "resumed" else ())]
    names = queries.names_of(set(officers) - erased_ids())
    write.mail(readers, "ban", what=what, ban=ban, club=queries.club_by_id(ban.club_id), officers=list(names.values()))


def install() -> None:
    finishing.connect(follow_ledger)


def follow_ledger(write: Write) -> None:
    """Ends the bans whose debt is paid, and brings back those whose payment was undone. It refuses nothing."""
    # Whatever posts an entry may settle a debt: a payment, a credit, a ruling or a corrected card.
    clubs = take_posted()
    rows = queries.ban_rows(BanRow.club_id.in_(clubs), BanRow.cause == BanCause.DEBT) if clubs else ()
    changed = [
        _follow(write, [row for row in rows if row.club_id == club]) for club in sorted({r.club_id for r in rows})
    ]
    for season in every_season() if any(changed) else ():
        if season.is_open:
            reassess(write, season)


def _follow(write: Write, rows: Sequence[BanRow]) -> bool:
    """One club's bans for debt, the latest first."""
    books, today = account(rows[0].club_id), local_today()
    running = {row.record for row in rows if not row.settled_on and (row.last_day or date.max) >= today}
    if running and books.debt(today) is None:
        for ban in sorted(running, key=lambda one: one.first_day):
            _end(write, ban, today)
        return True
    if not running and (row := next((one for one in rows if one.settled_on and books.debt(one.settled_on)), None)):
        _resume(write, row, today)
        return True
    return False


def _end(write: Write, ban: ClubBan, today: date) -> None:
    officers = queries.officers_in(ban)
    last_day = max(_paid_on(ban.club_id, today) - DAY, ban.first_day - DAY, *_ruled_days(ban, officers))
    for bar in queries.officer_rows(ban):
        bar.last_day = last_day
    for row in _copies(ban):
        row.last_day, row.settled_on = last_day, today
    _record(write, "paid", ban, replace(ban, last_day=last_day))


def _paid_on(club_id: int, today: date) -> date:
    """The day of the last payment, if payments settled it: the bank's file may come days later."""
    entries = entries_where(EntryRow.club_id == club_id)
    void = {one.offsets for one in entries}
    payments = [one for one in entries if one.kind is EntryKind.PAYMENT and not one.offsets and one.id not in void]
    if entries[-1] not in payments:
        return today
    return min(today, max(one.paid_on or one.season.rulebook.day_of(one.at) for one in payments))


def _ruled_days(ban: ClubBan, officers: Sequence[str]) -> list[date]:
    """Of the games that the ban has cost for good. No payment undoes a ruling, or changes a closed season."""
    days = [
        row.match.season.rulebook.day_of(row.match.starts_at)
        for row in db.session.scalars(select(FindingRow).where(FindingRow.player_id.in_(officers)))
        if row.evidence.get("reason") == BarKind.BAN
        if not row.match.season.rehearsal and (row.status is Status.UPHELD or not row.match.season.is_open)
    ]
    return [day for day in days if ban.bar.covers(day)]


def _resume(write: Write, row: BanRow, today: date) -> None:
    """From tomorrow: whoever played since the payment did so in good faith."""
    first_day = today + DAY
    while _bans_from(row.club_id, first_day):
        first_day += DAY
    ban, officers = replace(row.record, first_day=first_day, last_day=None), queries.officers_in(row.record)
    for earlier in queries.ban_rows(BanRow.club_id == row.club_id):
        earlier.settled_on = None
    _add(ban, officers, row.reason)
    _record(write, "resumed", None, ban, officers)
