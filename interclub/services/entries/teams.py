"""A club enters its teams (art. 3.a, 30 and 32)."""

from collections.abc import Sequence
from datetime import datetime

from interclub.errors import ConflictError, UserError
from interclub.language import _, figures
from interclub.language import entries as words
from interclub.rules.league.entry import Allowance, Request, flaws
from interclub.services.actor import Actor
from interclub.services.entries.access import managed_club, subject, why_shut
from interclub.services.entries.allowances import Allowances
from interclub.services.money.statements import debts
from interclub.services.texts import prose
from interclub.services.write import writing
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.entries import ClubEntry
from interclub.store.seasons import SeasonRow, Stage, teams_of

#: No rule: it catches a mistyped number.
MOST_TEAMS = 40


def enter(
    actor: Actor,
    season: SeasonRow,
    club_id: int,
    requests: Sequence[Request],
    *,
    seen: int | None = None,
    waiver: str = "",
) -> None:
    """Replaces the club's entry, of which the actor has `seen` that revision. A team that is left out withdraws."""
    with writing(actor) as write:
        allowance, waiver = check(actor, season, club_id, requests, write.now, waiver)
        entry = entry_of(season, club_id)
        if entry and entry.requests == tuple(requests):
            return
        revision = entry.revision if entry else 0
        if seen not in (None, revision):
            raise ConflictError(_("Somebody else has changed the club's entry meanwhile. Open it again."))
        before = _particulars(allowance, entry.requests, entry.waiver) if entry else None
        values = {"revision": revision + 1, "at": write.now, "requests": tuple(requests), "waiver": waiver}
        db.session.merge(ClubEntry(season_id=season.id, club_id=club_id, **values))
        after = _particulars(allowance, requests, waiver)
        write.audit(subject(season, club_id), "entry-saved", before, after, personal=True)


def check(
    actor: Actor, season: SeasonRow, club_id: int, requests: Sequence[Request], now: datetime, waiver: str = ""
) -> tuple[Allowance, str]:
    """Refuses what `enter` would. Gives what the club may enter, and the RTN's reason if a debt needs one."""
    managed_club(actor, season, club_id)
    if shut := why_shut(season, now, for_rtn=actor.has(Role.RTN)):
        raise UserError(shut)
    if len(requests) > MOST_TEAMS:
        raise UserError(_("A club can enter %(most)d teams at most.", most=MOST_TEAMS))
    allowance = Allowances.load(season, now).of(club_id)
    if faults := faults_of(allowance, requests):
        raise UserError(" ".join(faults))
    if requests and (debt := debt_of(season, club_id, now)):
        if not actor.has(Role.RTN):
            raise UserError(debt)
        return allowance, prose(waiver, f"{debt} {_('To accept the entry all the same, give a reason.')}")
    return allowance, ""


def faults_of(allowance: Allowance, requests: Sequence[Request]) -> list[str]:
    return list(dict.fromkeys(words.flaw(flaw, request, allowance) for flaw, request in flaws(allowance, requests)))


def debt_of(season: SeasonRow, club_id: int, now: datetime) -> str | None:
    debt = debts(season.rulebook.day_of(now), [club_id]).get(club_id)
    if debt is None:
        return None
    values = {"amount": figures.euros(debt.amount), "day": figures.day(debt.since)}
    return _("The club owes %(amount)s since %(day)s, and cannot enter until it has paid (art. 3.a).", **values)


def entry_of(season: SeasonRow, club_id: int) -> ClubEntry | None:
    return db.session.get(ClubEntry, (season.id, club_id))


def team_labels(season: SeasonRow, club_id: int) -> dict[str, str]:
    """The club's teams, by the key under which venues and wishes know them."""
    if season.stage is not Stage.ENTRIES:
        own = [team for team in teams_of(season).values() if team.club_id == club_id]
        own.sort(key=lambda team: (team.series.division, len(team.name), team.name))
        return {team.name: team.name for team in own}
    entry = entry_of(season, club_id)
    return {request.key: words.team(request) for request in entry.requests} if entry else {}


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
