"""Recording a club's reply for the European Club Cup, and telling those whose place it changes (art. 42bis)."""

from collections.abc import Iterable

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.access import recipients
from interclub.league.closing.models import decisions_of
from interclub.league.closing.operations.publishing import add_decision
from interclub.league.closing.queries import club_cup_of, subject
from interclub.rules.league.club_cup import ClubCup, CupCandidate, CupState
from interclub.rules.league.decision import Decision, DecisionKind, next_number
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, teams_of

_KINDS = {True: DecisionKind.CUP_ACCEPT, False: DecisionKind.CUP_DECLINE, None: DecisionKind.CUP_UNANSWERED}


def reply(actor: Actor, season: SeasonRow, club_id: int, wants: bool | None, seen: str | None = None) -> None:
    """Also in a closed season, whose tables it leaves alone. None takes a reply back.

    `seen` is the fingerprint of the `ClubCup` that the page showed.
    """
    with writing(actor) as write:
        actor.require_club(club_id, Role.CLUB)
        if season.archived:
            actor.require(Role.RTN)
        before = club_cup_of(season)
        if (own := before.of_club(club_id)) is None:
            raise UserError(_("The final table gives this club no claim to a place ({art:cup-places})."))
        if own.wants == wants:
            return
        require_confirmed(seen, before)
        number = next_number(decisions_of(season))
        add_decision(season, Decision(number, _KINDS[wants], write.now, own.team), actor.user_id)
        after = club_cup_of(season)
        if set(before.teams(CupState.ENTERED)) - {own.team, *after.teams(CupState.ENTERED)} and not actor.has(Role.RTN):
            raise ConflictError(_("Another club has accepted the place meanwhile. Ask the {director}."))
        write.audit(subject(season), "closing-decision", after={"number": number})
        was = {one.club_id: one.state for one in before.candidates}
        changed = [one for one in after.candidates if one.state is not was[one.club_id] or one.team == own.team]
        _tell(write, season, after, changed, replying=own.team)


def tell_of_places(write: Write, season: SeasonRow) -> None:
    """A club without a place hears too if it asked for one, or may have had one at an earlier closing."""
    cup, again = club_cup_of(season), any(one.kind is DecisionKind.REOPEN for one in decisions_of(season))
    willing = (one for one in cup.candidates if one.wants is not False)
    _tell(write, season, cup, [one for one in willing if again or one.wants or one.state is not CupState.RESERVE])


def _tell(write: Write, season: SeasonRow, cup: ClubCup, told: Iterable[CupCandidate], replying: str = "") -> None:
    """The RTN hears of every reply, and so of a tie that it brings."""
    teams = teams_of(season)
    for one in told:
        people = recipients(teams[one.team], rtn=one.team == replying)
        season_mail(write, season, people, "club-cup", candidate=one, cup=cup)
