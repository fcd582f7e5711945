"""The director decides a tie, takes that back, or changes a cup's draw or dates. The bracket follows by itself."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import recipients, require_open
from interclub.league.assessment import reassess
from interclub.league.competitions import queries
from interclub.league.competitions.operations.creating import require_play_by
from interclub.league.competitions.operations.following import change
from interclub.league.competitions.queries import Cup
from interclub.league.listing import follow_matches
from interclub.league.models.matches import MatchRow, matches_where
from interclub.rules.league.competition import BY_HAND, BYE, Ground, Slot, TieDecision
from interclub.rules.league.knockout import NOBODY, Tie, swapped, with_next_round
from interclub.seasons.mail import season_mail
from interclub.seasons.models import season_named


def _open_cup(actor: Actor, name: str) -> Cup:
    actor.require(Role.RTN)
    cup = Cup(season_named(name))
    require_open(actor, cup.season)
    return cup


def decide(
    actor: Actor, name: str, number: int, place: int, ground: Ground, winner: int = NOBODY, seen: str | None = None
) -> None:
    """`winner` is a pairing number. An awarded tie may have none, and a replay has none."""
    with writing(actor) as write:
        cup = _open_cup(actor, name)
        tie = cup.tie(number, place)
        require_confirmed(seen, cup.shown(tie))
        home, away = tie.teams
        if not (home and away):
            raise UserError(_("This tie does not have two teams."))
        if ground not in BY_HAND or (ground is not Ground.AWARDED and not tie.is_level):
            raise UserError(_("Only a tie that ended level is replayed, or decided by blitz games or by lot."))
        winner = NOBODY if ground is Ground.REPLAY else winner
        if winner not in (home, away) and (winner or ground in (Ground.BLITZ, Ground.LOT)):
            raise UserError(_("Choose the team that goes through."))
        decision = TieDecision(number, (home, away), ground, winner, write.now)
        change(cup.season, knockout=replace(cup.knockout, decisions=(*cup.knockout.decisions, decision)))
        _record(write, cup, tie, decision, "tie-decided")


def take_back(actor: Actor, name: str, number: int, place: int, seen: str | None = None) -> None:
    """The tie's last decision."""
    with writing(actor) as write:
        cup = _open_cup(actor, name)
        tie = cup.tie(number, place)
        require_confirmed(seen, cup.shown(tie))
        if not tie.decisions:
            raise UserError(_("This tie has no decision to take back."))
        left = list(reversed(cup.knockout.decisions))
        left.remove(tie.decisions[-1])
        change(cup.season, knockout=replace(cup.knockout, decisions=tuple(reversed(left))))
        _record(write, cup, tie, tie.decisions[-1], "tie-decision-taken-back")


def _record(write: Write, cup: Cup, tie: Tie, decision: TieDecision, action: str) -> None:
    teams = [cup.teams[number] for number in decision.teams]
    winner = cup.teams[decision.winner].name if decision.winner else ""
    values = {"tie": " – ".join(team.name for team in teams), "ground": decision.ground, "winner": winner}
    write.audit(queries.subject(cup.season), action, after=values)
    after, people = Cup(cup.season), recipients(*teams)
    season_mail(write, cup.season, people, "cup-decision", cup=after, tie=after.tie(tie.round, tie.number), teams=teams)


def swap(actor: Actor, name: str, number: int, one: Slot, other: Slot, seen: str | None = None) -> None:
    """Two places of a round, for a draw that was made by hand or went wrong. No result may be lost by it."""
    with writing(actor) as write:
        cup = _open_cup(actor, name)
        require_confirmed(seen, cup.shown())
        ties = cup.knockout.rounds[number - 1] if 1 <= number <= len(cup.knockout.rounds) else ()
        if one == other or not {one, other} <= {slot for tie in ties for slot in tie} - {BYE}:
            raise UserError(_("Choose two different places of one round."))
        if (one, other) in ties or (other, one) in ties:
            for tie in cup.bracket.rounds[number - 1]:
                if one in tie.slots and tie.matches:
                    raise UserError(_("These two meet each other. To swap home and away, change their match."))
        new, kept = swapped(cup.knockout, number, one, other), queries.with_facts(cup.season)
        after = cup.drawn_as(new)
        before = cup.bracket.void + cup.bracket.on_hold
        if any(match not in before and cup.row(match).id in kept for match in after.void + after.on_hold):
            raise UserError(_("A match that has been played would no longer count, so the draw stays as it is."))
        change(cup.season, knockout=new)
        write.audit(queries.subject(cup.season), "cup-draw-changed", after={"round": number})


def draw_next_round(actor: Actor, name: str, seen: str | None = None) -> None:
    """Ahead of the last results, so that one late tie does not hold up the others."""
    with writing(actor) as write:
        cup = _open_cup(actor, name)
        require_confirmed(seen, cup.shown())
        if len(cup.knockout.rounds) == len(cup.knockout.play_by):
            raise UserError(_("Every round is drawn."))
        change(cup.season, knockout=with_next_round(cup.knockout))
        write.audit(queries.subject(cup.season), "cup-drawn", after={"round": len(cup.knockout.rounds) + 1})


def set_play_by(actor: Actor, name: str, days: Sequence[date], seen: str | None = None) -> None:
    """A date that two teams have agreed stays."""
    with writing(actor) as write:
        cup = _open_cup(actor, name)
        season, was = cup.season, cup.knockout
        require_confirmed(seen, cup.shown())
        require_play_by(season.main, days, len(was.play_by))
        if (new := replace(was, play_by=tuple(days))) == was:
            return
        change(season, knockout=new)
        waiting = []
        for row in matches_where(MatchRow.season_id == season.id):
            if not row.is_dated and new.last_day_of(row.round) != was.last_day_of(row.round):
                row.first_date = row.first_date if row.planned_at else new.last_day_of(row.round)
                waiting += [] if row.outcome or row.bye else [row]
        follow_matches(cup.series)
        before, after = ({"play_by": ", ".join(map(str, one.play_by))} for one in (was, new))
        write.audit(queries.subject(season), "cup-dates-changed", before, after)
        reassess(write, season)
        for row in waiting:
            season_mail(write, season, recipients(*row.teams), "competition-matches", matches=[row])


def close(actor: Actor, name: str) -> None:
    """Nobody changes its cards or rulings any more, and it leaves the captains' pages."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        season = season_named(name)
        reassess(write, season)
        cup = Cup(season)
        if season.closed_at:
            return
        if not cup.is_finished:
            raise UserError(_("The final is not decided yet."))
        if queries.open_findings(season):
            raise UserError(_("A finding is still open. Rule on it first."))
        _set_closed(write, cup, write.now)


def reopen(actor: Actor, name: str) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        cup = Cup(season_named(name))
        if cup.season.closed_at:
            _set_closed(write, cup, None)


def _set_closed(write: Write, cup: Cup, at: datetime | None) -> None:
    cup.season.closed_at = at
    change(cup.season, knockout=replace(cup.knockout, closed_at=at))
    write.audit(queries.subject(cup.season), "cup-closed" if at else "cup-reopened")
