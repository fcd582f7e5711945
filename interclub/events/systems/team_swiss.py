"""What the schools and bughouse share: FIDE's team Swiss, and the ways on for a field too small for it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from interclub.core.language import _
from interclub.errors import UserError, translatable
from interclub.events.engines import team_swiss
from interclub.events.engines.errors import BusyError, EngineError
from interclub.events.engines.fallback import fewest_rematches
from interclub.events.labels import figure
from interclub.events.systems.base import ChoiceError, DeadEndError, ProposedRound, Reasons, System, Way
from interclub.rules.common.results import Side
from interclub.rules.events.event import AbsenceKind, Event, EventNote, EventPlan, Pairing
from interclub.rules.events.teams import plan
from interclub.rules.events.teams.checks import breaches
from interclub.rules.events.teams.history import History, Turn, history_of, total

SWISS, FEWEST_REMATCHES = "swiss", "fewest-rematches"
#: By the number of legs.
ROUND_ROBINS = {1: "round-robin", 2: "double-round-robin"}
FALLBACK = EventNote(translatable("The Swiss system gave no pairing. This round has the fewest possible rematches."))


class TeamSwiss(System):
    absences = (AbsenceKind.NO_POINT, AbsenceKind.HALF_POINT, AbsenceKind.FULL_POINT)
    most_entrants = team_swiss.MAX_TEAMS
    #: Whether a team's wish for the other colour bears on who meets whom.
    weighs_colours: ClassVar[bool]

    def counted(self, event: Event) -> Event:
        """With the results that the standings count."""
        return event

    def round_count(self, event: Event) -> int:
        return plan.regular_rounds(event)

    def pair(self, event: Event, number: int, way: str = "") -> ProposedRound:
        if len(event.present(number)) < 2:
            raise UserError(_("Pairing takes at least two teams that are present."))
        if number == 1 and way not in (SWISS, FEWEST_REMATCHES) and (offers := plan.fitting(event)):
            return self._open_round_robin(event, offers, way)
        round_robin = plan.round_robin_of(event)
        if round_robin and way not in (SWISS, FEWEST_REMATCHES):
            _require_places(event, number, round_robin)
            return self.proposal(event, number, round_robin.matches(event, number))
        if way == FEWEST_REMATCHES:
            swiss = self.proposal(event, number, _fallback(self.counted(event), number), FALLBACK)
        else:
            swiss = self.proposal(event, number, self._swiss(event, number))
        return (
            replace(swiss, notes=(EventNote(plan.BACK_TO_SWISS), *swiss.notes), plan=EventPlan())
            if round_robin
            else swiss
        )

    def proposal(self, event: Event, number: int, matches: Iterable[plan.Match], *notes: EventNote) -> ProposedRound:
        pairings = (
            Pairing(home, away, () if away is None else self.seat(event, number, home, away)) for home, away in matches
        )
        return ProposedRound(tuple(pairings), notes)

    def warnings(self, event: Event, number: int) -> list[EventNote]:
        return list(breaches(event, number))

    def reasons(self, event: Event, number: int) -> Reasons:
        history = history_of(self.counted(event.after(min(number - 1, plan.regular_rounds(event)))))
        sides = _("Colours on board 1") if self.weighs_colours else _("Home and away")
        cells = {
            team: (
                figure(total(turns, "board_points")),
                figure(total(turns, "match_points")),
                " ".join(map(self._side, turns)),
                _float(history, turns),
            )
            for team, turns in history.items()
        }
        return Reasons((_("Board points"), _("Match points"), sides, _("Float in the last round")), cells)

    def _side(self, turn: Turn) -> str:
        if not turn.played:
            return "–"
        if self.weighs_colours:
            return _("White") if turn.side is Side.HOME else _("Black")
        return _("home") if turn.side is Side.HOME else _("away")

    def _open_round_robin(self, event: Event, offers: Iterable[plan.TeamRoundRobin], way: str) -> ProposedRound:
        by_key = {ROUND_ROBINS[one.legs]: one for one in offers}
        if chosen := by_key.get(way):
            return replace(self.proposal(event, 1, chosen.matches(event, 1), chosen.note), plan=chosen.plan)
        swiss = Way(SWISS, _("Keep the Swiss system"), _("Teams may have to meet again in the last rounds."))
        raise ChoiceError(
            _(
                "With so few teams, the Swiss system may run out of opponents before round %(number)s is paired. "
                "A round robin avoids that, but it has to start in round 1.",
                number=plan.swiss_rounds(event),
            ),
            [*(_round_robin_way(key, one) for key, one in by_key.items()), swiss],
        )

    def _swiss(self, event: Event, number: int) -> list[plan.Match]:
        try:
            return team_swiss.pair(self.counted(event), number, colours=self.weighs_colours)
        except BusyError as error:
            raise UserError(_(error.text)) from error
        except EngineError as error:
            raise DeadEndError(_(error.text), [_fallback_way()]) from error


def _round_robin_way(key: str, one: plan.TeamRoundRobin) -> Way:
    if one.legs == 1:
        return Way(
            key, _("Play a round robin"), _("Each team meets every other once. Rounds: %(count)s.", count=one.rounds)
        )
    return Way(
        key,
        _("Play a double round robin"),
        _("Each team meets every other twice. Rounds: %(count)s.", count=one.rounds),
    )


def _fallback_way() -> Way:
    return Way(
        FEWEST_REMATCHES,
        _("Pair with the fewest rematches"),
        _("As few teams as possible meet again, and scores stay close. The public is told."),
    )


def _require_places(event: Event, number: int, round_robin: plan.TeamRoundRobin) -> None:
    places = round_robin.places(event)
    if late := [one.name for one in event.present(number) if one.id not in places]:
        explanation = _("The event gets its full number of rounds back. Teams may have to meet again.")
        raise DeadEndError(
            _("The round robin has no place for %(names)s. Withdraw them, or give it up.", names=", ".join(late)),
            [Way(SWISS, _("Go on with the Swiss system"), explanation)],
        )


def _fallback(event: Event, number: int) -> list[plan.Match]:
    history = history_of(event)
    halves = {one.id: int(2 * total(history[one.id], "board_points")) for one in event.present(number)}
    return fewest_rematches(event, number, halves)


def _float(history: History, turns: tuple[Turn, ...]) -> str:
    """Whether the last opponent had a higher or a lower score."""
    if not turns or not turns[-1].played or turns[-1].opponent is None:
        return ""
    gap = total(history[turns[-1].opponent][:-1], "board_points") - total(turns[:-1], "board_points")
    return "↑" if gap > 0 else "↓" if gap < 0 else ""
