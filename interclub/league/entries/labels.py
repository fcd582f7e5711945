"""Entries in the reader's words."""

from interclub.core.language import _
from interclub.league.labels import closing
from interclub.league.labels.closing import cap as cap
from interclub.rules.league.entry import Allowance, DivisionSeat, Flaw, Request
from interclub.rules.league.site import WishKind


def team(request: Request) -> str:
    return _("New team %(number)s", number=request.key.lstrip("+")) if request.is_new else request.key


def flaw(found: Flaw, request: Request | None, allowance: Allowance) -> str:
    rulebook, name = allowance.rulebook, team(request) if request else ""
    lowest = rulebook.divisions[max(rulebook.divisions)].name
    limited = ", ".join(
        one.name for key, one in rulebook.divisions.items() if key in rulebook.closing.one_team_per_club
    )
    return {
        Flaw.TWICE: _("A team is entered twice."),
        Flaw.NO_PLACE: _("%(team)s has no place this season. It can only come back as a new team.", team=name),
        Flaw.NOT_LOWER: _("%(team)s can only step down to a {division} below its own.", team=name),
        Flaw.NOT_LOWEST: _("A new team starts in {division} %(name)s ({art:entry-limits}).", name=lowest),
        Flaw.TOP_DIVISION: _(
            "A club has 1 team at most in {division} %(name)s ({art:one-team-per-club}).", name=limited
        ),
        Flaw.OVER_CAP: cap(allowance.cap or 0),
    }[found]


def origin(seat: DivisionSeat) -> str:
    if seat.placing is None:
        return _("New team.")
    former = "" if seat.placing.team == seat.team.name else _("Last season: %(team)s.", team=seat.placing.team)
    why = closing.explanation(seat.placing)
    if seat.crowded_out:
        why = _("Its {division} has fewer places now, and from place %(rank)s it misses them.", rank=seat.placing.rank)
    elif seat.team.division > (seat.placing.to_division or 0):
        why = _("Enters a {division} that last season did not have.")
    return f"{former} {why}".strip()


def wish_kind(kind: str) -> str:
    return _("At home together") if kind == WishKind.TOGETHER else _("At home in turn")
