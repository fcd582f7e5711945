"""Charging a club the dues of an unlicensed player, or exempting the player, once a season (art. 3.f and 3.i)."""

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, users_with
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.finance.operations import ledger
from interclub.rules.league.ledger import ARTICLES, EntryKind, LedgerEntry
from interclub.seasons.models import SeasonRow, season_named
from interclub.standing.models import DuesExemption
from interclub.standing.queries.dues import DuesCase, charged, dues_case

DECIDERS = (Role.RTN, Role.TREASURER)


def charge(actor: Actor, season_name: str, origin: str, cents: int, *, seen: str | None = None) -> None:
    """`seen` is the fingerprint of the paying club's id."""
    with writing(actor) as write:
        season = _season(actor, season_name)
        first = _open_case(season, origin).first
        if not 0 < cents <= ledger.MAX_AMOUNT:
            raise UserError(_("The amount must be more than zero, and less than ten million."))
        require_confirmed(seen, first.club_id)
        article, reason = ARTICLES[EntryKind.DUES], f"{first.name} · {first.played_in}"
        entry = LedgerEntry(
            first.club_id, EntryKind.DUES, cents, write.now, origin=first.origin, article=article, reason=reason
        )
        ledger.post(write, entry, season)
        write.mail(users_with([Role.CLUB], first.club_id), "dues", game=first, cents=cents)


def exempt(actor: Actor, season_name: str, origin: str, *, foreign_licence: bool) -> None:
    with writing(actor) as write:
        season = _season(actor, season_name)
        first = _open_case(season, origin).first
        player = {"origin": first.origin, "person_id": first.person_id}
        db.session.add(DuesExemption(season_id=season.id, foreign_licence=foreign_licence, **player))
        _audit(write, season, "dues-exempted", first.origin)


def undo(actor: Actor, season_name: str, origin: str) -> None:
    """Cancels the charge or the exemption, so that the case is proposed again."""
    with writing(actor) as write:
        season = _season(actor, season_name)
        for entry in (one for one in charged(season) if one.origin == origin):
            ledger.offset(write, entry, entry.reason)
        if exemption := db.session.get(DuesExemption, (season.id, origin)):
            db.session.delete(exemption)
            _audit(write, season, "dues-reopened", origin)


def _season(actor: Actor, name: str) -> SeasonRow:
    actor.require(*DECIDERS)
    season = season_named(name).main
    if season.archived:
        raise UserError(_("Season %(name)s is archived, and puts no club in debt.", name=season.name))
    return season


def _open_case(season: SeasonRow, origin: str) -> DuesCase:
    case = dues_case(season, origin)
    if not case.is_open:
        raise ConflictError(_("This player's dues are decided already for this season."))
    return case


def _audit(write: Write, season: SeasonRow, action: str, origin: str) -> None:
    write.audit(f"dues:{season.id}", f"standing.{action}", after={"origin": origin})
