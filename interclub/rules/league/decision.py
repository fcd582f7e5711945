"""What the RTN and the board decide when a season closes, and what is then published. Both are only ever added."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook_values import Points
from interclub.rules.league.ruling import ReasonCode


class Reason(StrEnum):
    """Why a team plays where it does next season. Reports and season folders rely on these values."""

    CHAMPION = "champion"
    BEST_ELIGIBLE = "best-eligible"
    VACANCY = "vacancy"
    #: By the extra places that the board sets, compared across the series.
    EXTRA_UP = "extra-up"
    EXTRA_DOWN = "extra-down"
    RELEGATED = "relegated"
    EXCLUDED = "excluded"
    DOUBLE_DROP = "double-drop"
    STEP_DOWN = "step-down"
    WITHDRAWN = "withdrawn"
    OVERRIDE = "override"
    STAYS = "stays"
    #: It stays, though it might have gone up.
    NO_PLACE = "no-place"
    ONE_PER_CLUB = "one-per-club"
    BARRED = "barred"


class TieState(StrEnum):
    LOT_DRAWN = "lot-drawn"
    LOT_DUE = "lot-due"
    PLAY_OFF_DUE = "play-off-due"


@dataclass(frozen=True, slots=True)
class Placing:
    """A team's line in the final table, and what follows from it."""

    team: TeamName
    rank: int
    played: int
    match_points: Points
    halves: int
    #: None for a team that withdraws.
    to_division: int | None
    reason: Reason
    tie: TieState | None = None
    #: In cents.
    prize: int = 0
    #: Art. 42bis: 1 qualifies, and the others replace it in this order.
    cup_order: int | None = None

    @property
    def coefficient(self) -> tuple[Fraction, Fraction]:
        """Art. 32.g: match points, then board points, per match counted."""
        matches = self.played or 1
        return (Fraction(self.match_points) / matches, Fraction(self.halves, 2 * matches))


@dataclass(frozen=True, slots=True)
class Entitlement:
    club_id: int
    #: One for each team that has a place next season, highest first.
    divisions: tuple[int, ...]
    #: Art. 32.f: how many teams the club may enter, if that is limited.
    cap: int | None = None


@dataclass(frozen=True, slots=True)
class Revision:
    #: Series by series, in the order of the tables.
    placings: tuple[Placing, ...]
    entitlements: tuple[Entitlement, ...]


class DecisionKind(StrEnum):
    #: Art. 32.i: by its club's choice, `team` goes down to `division`.
    STEP_DOWN = "step-down"
    #: `team` did so at the end of an earlier season; 1 in `seasons_ago` is the last one.
    EARLIER_STEP_DOWN = "earlier-step-down"
    #: `team` does not enter next season.
    WITHDRAW = "withdraw"
    #: Art. 32.e and 32.j: the board puts `team` in `division`.
    OVERRIDE = "override"
    #: Art. 32.g: `team` wins the lot against `rivals`.
    LOT = "lot"
    #: Art. 32.f does not apply to the club of `team`.
    WAIVE = "waive"
    #: Art. 32.i: `team` has not stepped down by its club's dropping a higher team.
    WAIVE_STEP_DOWN = "waive-step-down"
    #: The board sets promotion counts; the numbers are among the season's overrides.
    COUNTS = "counts"
    #: Art. 42bis: the club of `team` wants a place in the European Club Cup, does not, or has not replied after all.
    CUP_ACCEPT = "cup-accept"
    CUP_DECLINE = "cup-decline"
    CUP_UNANSWERED = "cup-unanswered"
    CLOSE = "close"
    REOPEN = "reopen"
    #: Next season's entries have closed, so the movements are final.
    FINALISE = "finalise"
    #: Decision number `reverses` no longer holds.
    REVERSE = "reverse"


#: Each says where a team goes, so the latest one for a team counts.
DESTINATIONS = (DecisionKind.STEP_DOWN, DecisionKind.WITHDRAW, DecisionKind.OVERRIDE)
#: A later reply corrects an earlier one.
CUP_REPLIES = (DecisionKind.CUP_ACCEPT, DecisionKind.CUP_DECLINE, DecisionKind.CUP_UNANSWERED)
ON_A_TEAM = (
    *DESTINATIONS,
    DecisionKind.EARLIER_STEP_DOWN,
    DecisionKind.LOT,
    DecisionKind.WAIVE,
    DecisionKind.WAIVE_STEP_DOWN,
)


@dataclass(frozen=True, slots=True)
class Decision:
    #: From 1 within the season.
    number: int
    kind: DecisionKind
    at: datetime
    team: TeamName | None = None
    reason: str = ""
    division: int | None = None
    seasons_ago: int | None = None
    rivals: tuple[TeamName, ...] = ()
    reverses: int | None = None
    #: What was published with it, if it closed the season or changed a closed one.
    revision: Revision | None = None
    #: In place of `reason`, if the program made the decision; with the name of the season whose entries caused it.
    reason_code: ReasonCode | None = None
    next_season: str = ""


def standing(decisions: Sequence[Decision], *kinds: DecisionKind) -> list[Decision]:
    """Oldest first, without what was reversed."""
    undone = {decision.reverses for decision in decisions}
    return [decision for decision in decisions if decision.kind in kinds and decision.number not in undone]


def since_closing(decisions: Iterable[Decision]) -> list[Decision]:
    """From the one that closed the season; none while it is open."""
    found: list[Decision] = []
    for decision in decisions:
        if decision.kind is DecisionKind.REOPEN:
            found = []
        elif found or decision.kind is DecisionKind.CLOSE:
            found.append(decision)
    return found


def published(decisions: Iterable[Decision]) -> Revision | None:
    return next((one.revision for one in reversed(since_closing(decisions)) if one.revision), None)


def is_final(decisions: Iterable[Decision]) -> bool:
    return bool(standing(since_closing(decisions), DecisionKind.FINALISE))


def reversible(decisions: Sequence[Decision]) -> list[Decision]:
    """Once the movements are final, only that can be taken back."""
    return standing(since_closing(decisions), DecisionKind.FINALISE) or standing(decisions, *ON_A_TEAM)


def barred(decisions: Sequence[Decision], seasons: int) -> set[TeamName]:
    """Art. 32.i: the teams that stepped down too recently to be promoted or to win a prize."""
    earlier = standing(decisions, DecisionKind.EARLIER_STEP_DOWN)
    return {one.team for one in earlier if one.team and one.seasons_ago and one.seasons_ago <= seasons}


def step_downs(decisions: Sequence[Decision]) -> list[Decision]:
    """This season's and earlier ones; not that of a team which, as published, went down that far anyway."""
    revision = published(decisions)
    forced = {one.team for one in revision.placings if one.reason is not Reason.STEP_DOWN} if revision else set()
    chosen = [one for one in standing(decisions, DecisionKind.STEP_DOWN) if one.team not in forced]
    return chosen + standing(decisions, DecisionKind.EARLIER_STEP_DOWN)


def implied_step_downs(decisions: Sequence[Decision], teams: Mapping[TeamName, tuple[int, int]]) -> list[Decision]:
    """Art. 32.i: for each team that is dropped above its club's lowest division, the next one that goes on.

    `teams` has each team's club and division, a club's highest team first.
    """
    latest = {one.team: one for one in standing(decisions, *DESTINATIONS)}
    dropped = {team: one for team, one in latest.items() if one.kind is DecisionKind.WITHDRAW}
    free, found = [team for team in teams if team not in dropped], []
    for team, (club_id, division) in teams.items():
        below = [other for other in free if teams[other][0] == club_id and teams[other][1] > division]
        if team in dropped and below:
            free.remove(below[0])
            found.append(Decision(0, DecisionKind.STEP_DOWN, dropped[team].at, below[0]))
    return found


def next_number(decisions: Iterable[Decision]) -> int:
    return max((decision.number for decision in decisions), default=0) + 1
