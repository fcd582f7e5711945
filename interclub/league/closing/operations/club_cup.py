"""Recording a club's reply for the European Club Cup, and telling those whose place it changes (art. 42bis)."""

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
from interclub.rules.league.club_cup import ClubCup, CupState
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
        tell_of_places(write, season, before, after, replying=own.team)


def tell_of_places(write: Write, season: SeasonRow, before: ClubCup, after: ClubCup, replying: str = "") -> None:
    """Each club hears if its state has changed. The RTN hears of every reply, and of a tie that it brings."""
    teams = teams_of(season)
    for one in after.candidates:
        was = before.of_club(one.club_id)
        if one.team == replying or one.state is not (was.state if was else CupState.RESERVE):
            people = recipients(teams[one.team], rtn=one.team == replying)
            season_mail(write, season, people, "club-cup", candidate=one, cup=after)
