"""Registering a tournament for the rating, sending its results, and putting either right (art. 12.b)."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import delete

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.text import line, prose
from interclub.core.users import ClubRow
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, ForbiddenError, NotFoundError, UserError
from interclub.events.formats.trf import Trf, TrfResult
from interclub.events.models import load_event
from interclub.events.queries.access import organises_for, own_event
from interclub.events.queries.dates import checked_dates
from interclub.rating.models import ExemptEvent, RatingReturn, RatingUpload
from interclub.rating.operations import uploads
from interclub.rating.queries import returns
from interclub.rating.queries.next_list import tournament_of
from interclub.rating.queries.register import OFFICERS, SUBJECT, current_rules
from interclub.rating.queries.returns import Particulars, Registered, own_return
from interclub.rating.queries.tournaments import of_event
from interclub.rules.common.time_control import notation
from interclub.rules.events.settings import MAX_ROUNDS
from interclub.rules.rating.returns import due_day


def register(actor: Actor, club_id: int | None, about: Particulars, responsible: str, *, fide_rated: bool) -> int:
    """Register a tournament that is run elsewhere. `club_id` is None for the federation's."""
    if not organises_for(actor, club_id):
        raise ForbiddenError(_("Your account may not do this for that club."))
    with writing(actor) as write:
        if club_id is not None and db.session.get(ClubRow, club_id) is None:
            raise NotFoundError(_("There is no such club."))
        row = RatingReturn(club_id=club_id, registered_at=write.now)
        _describe(row, _checked(about, None))
        _refuse_second(row)
        return _add(write, row, responsible, fide_rated)


def register_event(actor: Actor, event_id: int, responsible: str, *, fide_rated: bool) -> int:
    """Its particulars stay the event's own, and finishing it sends its results."""
    with writing(actor) as write:
        row = own_event(actor, event_id)
        if held := returns.return_of_event(event_id):
            return held.id
        event = load_event(row)
        db.session.execute(delete(ExemptEvent).filter_by(event_id=event_id))
        if causes := [*returns.event_gaps(event), *returns.why_not_rated(row, event)]:
            raise UserError("\n".join(causes))
        return _add(
            write, RatingReturn(club_id=row.club_id, event=row, registered_at=write.now), responsible, fide_rated
        )


def _add(write: Write, row: RatingReturn, responsible: str, fide_rated: bool) -> int:
    row.responsible, row.fide_rated = _responsible(responsible), fide_rated
    db.session.add(row)
    db.session.flush()
    write.audit(row.subject, "return.registered", after=_values(row), personal=True)
    return row.id


def correct(actor: Actor, return_id: int, about: Particulars | None, responsible: str, *, fide_rated: bool) -> None:
    """`about` is None for an event that is run here."""
    with writing(actor) as write:
        one = _open(actor, return_id)
        row, before = one.row, _values(one.row)
        row.responsible, row.fide_rated = _responsible(responsible), fide_rated
        if about and not row.event and (about := _checked(about, row.upload)) != one.about:
            # Earlier too: it would then pass for one that was registered late, which binds nobody.
            if due_day(current_rules(), about.days[-1], youth=about.youth) != one.due:
                _require_unbound(actor, one)
            _describe(row, about)
            _refuse_second(row)
            if row.upload:
                _redate(write, row, row.upload, one.about)
        if (after := _values(row)) != before:
            write.audit(row.subject, "return.corrected", before, after, personal=True)


def _redate(write: Write, row: RatingReturn, upload: RatingUpload, old: Particulars) -> None:
    """The results follow the registration's name and dates."""
    uploads.require_correctable(upload)
    upload.name = row.name
    if row.days != old.days:
        if (rounds := max(pairing[0] for pairing in upload.pairings)) > len(row.days):
            raise UserError(_("The results have %(count)s rounds. Give a date for each.", count=rounds))
        uploads.require_past(row.days[rounds - 1])
        upload.pairings = tuple((pairing[0], row.days[pairing[0] - 1], *pairing[2:]) for pairing in upload.pairings)
        upload.first_day, upload.last_day = row.days[0], row.days[rounds - 1]
        upload.accepted = _is_trusted(write.actor, row)
    write.audit(SUBJECT, "rating.corrected", after={"day": upload.last_day.isoformat()})


def send_file(actor: Actor, return_id: int, trf: Trf) -> int:
    """Store the results in place of any earlier ones, and return how many games other sources held already."""
    seen = _open(actor, return_id)
    if seen.row.event or not seen.about.time_control:
        raise UserError(_("This event is run here, so it needs no file. Finishing it sends its results."))
    dated = _dated(trf, seen.about)
    prepared = uploads.prepare(dated, seen.about.time_control.minutes_for())
    with writing(actor) as write:
        one = _open(actor, return_id)
        if one.about != seen.about:
            raise ConflictError(_("The registration changed meanwhile. Check it, and send the file again."))
        row, old = one.row, one.row.upload
        known = {player.name: (player.person_id, player.outsider) for player in old.players} if old else {}
        if old:
            uploads.require_correctable(old)
            row.upload = None
            db.session.delete(old)
            db.session.flush()
        # The same id keeps the games that a list has counted in place until the new ones are accepted.
        upload = uploads.store(write, prepared, f"return-{row.id}", accepted=_is_trusted(actor, row))
        _carry_numbers(upload, known)
        row.upload, row.days = upload, tuple(day for day in dated.round_dates if day)
        write.audit(row.subject, "return.replaced" if old else "return.sent", after={"games": len(upload.pairings)})
        return len(prepared.games) - len(upload.pairings)


def _carry_numbers(upload: RatingUpload, known: Mapping[str, tuple[str | None, bool]]) -> None:
    """What was typed for the earlier file holds for the same names in this one."""
    names = [player.name for player in upload.players]
    taken = {player.person_id for player in upload.players if player.person_id}
    for player in upload.unmatched:
        if names.count(player.name) == 1 and player.name in known and known[player.name][0] not in taken:
            player.person_id, player.outsider = known[player.name]


def _dated(trf: Trf, about: Particulars) -> Trf:
    """Give the file the registered name, and the registered day of each round that it does not date itself."""
    games = list(trf.games())
    if not games:
        raise UserError(_("The file has no rated game that was played over the board."))
    if unfinished := [game for game in games if {TrfResult.NONE, TrfResult.UNKNOWN} & set(game.outcomes)]:
        raise UserError(_("Results of round %(number)d are missing.", number=unfinished[0].round))
    rounds, planned = games[-1].round, about.days
    own = {game.round: game.day for game in games if game.day}
    stated = [day for day in (trf.start, trf.end, *own.values()) if day]
    if stated and (min(stated) > planned[-1] or max(stated) < planned[0]):
        days = {"first": figures.day(min(stated)), "last": figures.day(max(stated))}
        raise UserError(
            _(
                "The file's tournament ran from %(first)s to %(last)s. Choose the right file, "
                "or correct the registered dates.",
                **days,
            )
        )
    if rounds < len(planned) or any(number not in own for number in range(len(planned) + 1, rounds + 1)):
        counts = {"found": rounds, "registered": len(planned)}
        raise UserError(
            _(
                "Rounds in the file: %(found)s. Rounds registered: %(registered)s. Send the whole tournament, "
                "or correct the registered dates.",
                **counts,
            )
        )
    found = checked_dates([own.get(number) or planned[number - 1] for number in range(1, rounds + 1)], rounds)
    return replace(trf, name=about.name, start=found[0], end=found[-1], round_dates=found)


def give_numbers(actor: Actor, return_id: int, numbers: Mapping[int, str], *, rest_are_outsiders: bool) -> None:
    """`numbers` gives a member number, or an empty text, by starting number."""
    with writing(actor) as write:
        row = _open(actor, return_id).row
        if row.upload is None:
            raise UserError(_("This tournament has no results yet."))
        if uploads.match_players(write, row.upload, numbers, rest_are_outsiders) and not actor.has(*OFFICERS):
            row.upload.accepted = _is_trusted(actor, row)


def cancel(actor: Actor, return_id: int, reason: str) -> None:
    """Nothing is due any more, and none of its games counts. A file is deleted."""
    with writing(actor) as write:
        one = own_return(actor, return_id)
        if (row := one.row).cancelled_at:
            return
        _require_unbound(actor, one)
        results = of_event(row.event) if row.event else tournament_of(row.upload) if row.upload else None
        if results and results.counted and not actor.has(*OFFICERS):
            raise UserError(_("A published list has counted these games, so only the ratings officer can cancel them."))
        reason = prose(reason, _("Give the reason."))
        if upload := row.upload:
            uploads.require_correctable(upload)
            row.upload = row.received_at = None
            db.session.delete(upload)
        row.cancelled_at, row.cancelled_by_officer = write.now, actor.has(*OFFICERS)
        write.audit(row.subject, "return.cancelled", after={"reason": reason}, personal=True)
        write.audit(SUBJECT, "rating.cancelled", after={"day": one.about.days[-1].isoformat()})
        readers = returns.organisers_of(row) if row.cancelled_by_officer else returns.officers()
        write.mail(readers, "return-cancelled", one=one, reason=reason)


def restore(actor: Actor, return_id: int) -> None:
    with writing(actor) as write:
        one = own_return(actor, return_id)
        if not (row := one.row).cancelled_at:
            return
        if row.cancelled_by_officer and not actor.has(*OFFICERS):
            raise UserError(_("The ratings officer cancelled this registration. Ask them to restore it."))
        row.cancelled_at = None
        _refuse_second(row)
        write.audit(row.subject, "return.restored")
        write.audit(SUBJECT, "rating.restored", after={"day": one.about.days[-1].isoformat()})


def acknowledge(actor: Actor, return_id: int, *, received: bool) -> None:
    """Record that the results came by another way, such as by mail, or take that back."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        one = _open(actor, return_id)
        if not received and returns.has_results(one) and not returns.gaps_of(one):
            raise UserError(_("The results are here, so the receipt stands."))
        if bool(one.row.received_at) != received:
            one.row.received_at = write.now if received else None
            write.audit(one.row.subject, "return.acknowledged" if received else "return.unacknowledged")


def _open(actor: Actor, return_id: int) -> Registered:
    one = own_return(actor, return_id)
    if one.row.cancelled_at:
        raise UserError(_("This registration is cancelled. Restore it to change anything."))
    return one


def _require_unbound(actor: Actor, one: Registered) -> None:
    if one.is_binding and not actor.has(*OFFICERS):
        raise UserError(_("The results are overdue, so only the ratings officer can put this off or cancel it."))


def _is_trusted(actor: Actor, row: RatingReturn) -> bool:
    """As with events, a club's games wait for the ratings officer."""
    return row.club_id is None or actor.has(*OFFICERS)


def _checked(about: Particulars, upload: RatingUpload | None) -> Particulars:
    name, arbiter = line(about.name), line(about.arbiter)
    if not (name and arbiter and about.time_control):
        raise UserError(_("Give the tournament's name, its chief arbiter and its time control."))
    if len(about.days) > MAX_ROUNDS:
        raise UserError(_("A tournament has %(most)s rounds at most.", most=MAX_ROUNDS))
    days = checked_dates(about.days, None)
    players = upload.players if upload else []
    highest = uploads.highest_rating((player.rating, player.person_id) for player in players)
    uploads.require_pace(about.time_control.minutes_for(), highest, days)
    return replace(about, name=name, arbiter=arbiter, days=days)


def _responsible(text: str) -> str:
    if not (name := line(text)):
        raise UserError(_("Name the person who is responsible for sending the results."))
    return name


def _describe(row: RatingReturn, about: Particulars) -> None:
    row.name, row.days, row.arbiter = about.name, about.days, about.arbiter
    row.time_control, row.youth = about.time_control, about.youth


def _refuse_second(row: RatingReturn) -> None:
    """A registration that is made twice would stay overdue after the results came."""
    if row.event_id is None:
        for other in returns.returns_where(RatingReturn.club_id == row.club_id, RatingReturn.cancelled_at.is_(None)):
            same = (other.about.name.casefold(), other.about.days[0]) == (row.name.casefold(), row.days[0])
            if same and other.row is not row:
                raise UserError(_("%(name)s is registered already.", name=other.about.name))


def _values(row: RatingReturn) -> dict[str, Any]:
    values = {"responsible": row.responsible, "fide_rated": row.fide_rated}
    if row.time_control is None:
        return values
    days, control = ", ".join(map(date.isoformat, row.days)), notation(row.time_control)
    return values | {
        "name": row.name,
        "days": days,
        "arbiter": row.arbiter,
        "time_control": control,
        "youth": row.youth,
    }
