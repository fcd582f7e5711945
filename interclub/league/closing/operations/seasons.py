"""Closing a season, making its movements final, and reopening it."""

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.access import recipients
from interclub.league.assessment import reassess
from interclub.league.closing.operations.club_cup import tell_of_places
from interclub.league.closing.operations.decisions import reason_given
from interclub.league.closing.operations.publishing import append, tell_clubs
from interclub.league.closing.queries import Closing
from interclub.league.labels.closing import imbalance
from interclub.league.models.review import PLEADED_SINCE_RULED, FindingRow, findings_where
from interclub.league.rulings.operations.rulings import require_confirmed_values
from interclub.rules.league.decision import Decision, DecisionKind
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, teams_of


def close(actor: Actor, season: SeasonRow, seen: str | None = None) -> None:
    """`seen` is the fingerprint of the revision that the RTN confirms."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        if season.closed_at:
            raise ConflictError(_("Season %(name)s is closed already.", name=season.name))
        require_confirmed_values(season)
        reassess(write, season)
        closing = Closing.load(season, write.now)
        _require_as_seen(closing, seen)
        if not closing.preview.is_ready:
            raise UserError(_("The season cannot be closed while a match, a finding, a play-off or a lot is waiting."))
        if findings_where(FindingRow.season_id == season.id, PLEADED_SINCE_RULED):
            raise UserError(_("A club has pleaded force majeure against a ruling. Answer it under Review first."))
        season.closed_at = write.now
        append(write, closing, Decision(0, DecisionKind.CLOSE, write.now))
        tell_of_places(write, season)


def finalise(actor: Actor, season: SeasonRow, seen: str | None = None) -> None:
    """Next season's entries have closed. `seen` is the fingerprint of the published movements."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        _require_closed(season)
        closing = Closing.load(season, write.now)
        if closing.is_final:
            raise ConflictError(_("The movements are final already."))
        _require_as_seen(closing, seen)
        make_final(write, closing)


def make_final(write: Write, closing: Closing) -> None:
    if not closing.preview.is_ready:
        raise UserError(_("The movements cannot be made final while a lot or a play-off is due."))
    if problems := [imbalance(one, closing.season.rulebook) for one in closing.preview.imbalances]:
        raise UserError(" ".join([_("The movements cannot be made final while they do not balance."), *problems]))
    append(write, closing, Decision(0, DecisionKind.FINALISE, write.now))
    tell_clubs(write, closing, "closing-final", closing.revision)


def reopen(actor: Actor, season: SeasonRow, reason: str) -> None:
    """The prizes stay posted; closing again posts the difference."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        _require_closed(season)
        reason = reason_given(reason)
        season.closed_at = None
        append(write, Closing.load(season, write.now), Decision(0, DecisionKind.REOPEN, write.now, reason=reason))
        season_mail(write, season, recipients(*teams_of(season).values()), "closing-reopened", reason=reason)


def _require_closed(season: SeasonRow) -> None:
    if not season.closed_at:
        raise ConflictError(_("Season %(name)s is not closed.", name=season.name))


def _require_as_seen(closing: Closing, seen: str | None) -> None:
    message = _("The tables or movements have changed since the page was opened. Look at them again.")
    require_confirmed(seen, closing.revision, message)
