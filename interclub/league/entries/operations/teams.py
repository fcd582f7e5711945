"""A club enters its teams (art. 3.a, 30 and 32)."""

from collections.abc import Sequence
from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.entries.models import ClubEntry, site_rows, wish_rows
from interclub.league.entries.operations.fees import charge_entries
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.entries.queries.club import (
    EntryTerms,
    entry_of,
    managed_club,
    problems_of,
    subject,
    why_blocked,
    why_shut,
)
from interclub.rules.league.entry import Allowance, Request
from interclub.seasons.models import SeasonRow

#: No rule: it catches a mistyped number.
MAX_TEAMS = 40


def enter(
    actor: Actor,
    season: SeasonRow,
    club_id: int,
    requests: Sequence[Request],
    *,
    seen: str | None = None,
    waiver: str = "",
) -> None:
    """Replaces the club's entry; a team that is left out withdraws. `seen` is the fingerprint of the `EntryTerms`."""
    with writing(actor) as write:
        allowance, waiver = _check(actor, season, club_id, requests, write.now, waiver)
        entry = entry_of(season, club_id)
        if entry and entry.requests == tuple(requests):
            return
        require_confirmed(seen, EntryTerms.of(allowance, requests, entry))
        revision, earlier = (entry.revision, entry.requests) if entry else (0, ())
        stay = {request.key for request in earlier} & {request.key for request in requests}
        _forget_other_teams(season, club_id, {*allowance.places, *stay})
        before = _particulars(allowance, entry.requests, entry.waiver) if entry else None
        values = {"revision": revision + 1, "at": write.now, "requests": tuple(requests), "waiver": waiver}
        db.session.merge(ClubEntry(season_id=season.id, club_id=club_id, **values))
        after = _particulars(allowance, requests, waiver)
        write.audit(subject(season, club_id), "entry-saved", before, after, personal=True)
        charge_entries(write, season, [club_id])


def _forget_other_teams(season: SeasonRow, club_id: int, keys: set[str]) -> None:
    """A new team that is dropped leaves no venue or wish behind, for a later one with its number to inherit."""
    for site in site_rows(season, club_id):
        site.teams = tuple(key for key in site.teams if key in keys)
    for wish in wish_rows(season, club_id):
        if not keys.issuperset(wish.teams):
            db.session.delete(wish)


def _check(
    actor: Actor, season: SeasonRow, club_id: int, requests: Sequence[Request], now: datetime, waiver: str = ""
) -> tuple[Allowance, str]:
    """Gives what the club may enter, and the RTN's reason if it is blocked. Only a further team is."""
    managed_club(actor, season, club_id)
    if shut := why_shut(season, now, for_rtn=actor.has(Role.RTN)):
        raise UserError(shut)
    if len(requests) > MAX_TEAMS:
        raise UserError(_("A club can enter %(most)d teams at most.", most=MAX_TEAMS))
    allowance = Allowances.load(season, now).of(club_id)
    if problems := problems_of(allowance, requests):
        raise UserError(" ".join(problems))
    entry = entry_of(season, club_id)
    if entry and {one.key for one in requests} <= {one.key for one in entry.requests}:
        return allowance, entry.waiver if requests else ""
    if requests and (causes := " ".join(why_blocked(season, club_id, now))):
        if not actor.has(Role.RTN):
            raise UserError(causes)
        way_out = _("To accept the entry all the same, give a reason.")
        return allowance, prose(waiver, f"{causes} {way_out}")
    return allowance, ""


def _particulars(allowance: Allowance, requests: Sequence[Request], waiver: str) -> dict[str, str]:
    def name(request: Request) -> str:
        return allowance.rulebook.divisions[allowance.division_of(request)].name

    old = [request for request in requests if not request.is_new]
    return {
        "kept": ", ".join(request.key for request in old if request.division is None),
        "down": ", ".join(f"{request.key} ({name(request)})" for request in old if request.division),
        "dropped": ", ".join(team for team in allowance.places if team not in {request.key for request in old}),
        "new": ", ".join(name(request) for request in requests if request.is_new),
        "waiver": waiver,
    }
