"""When and where a match is, and how it stands. Every pair is (home, away), and points are in halves."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.results import SIDES
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.rulebook_values import Points
from interclub.rules.league.scoring import Outcome, walkover

NEITHER = (False, False)


class Phase(StrEnum):
    """The API serves these values."""

    SCHEDULED = "scheduled"
    #: A whole team stays away. At the start it becomes FORFEITED.
    FORFEIT_ANNOUNCED = "forfeit-announced"
    UNDER_WAY = "under-way"
    #: The hours of play are over, and there is neither a team score nor a result on every board.
    AWAITING_RESULT = "awaiting-result"
    #: The team score has come ahead of the boards.
    SCORE_SENT = "score-sent"
    PLAYED = "played"
    #: A team stayed away, too few of its players came, or it has left and its remaining matches are forfeits.
    FORFEITED = "forfeited"
    #: A team has lost every board by a sanction or a ruling.
    FORFEIT_RULED = "forfeit-ruled"
    #: Art. 35.c: it counts for nobody, because a team was excluded later.
    STRUCK = "struck"
    #: Not played, because a team is excluded.
    BYE = "bye"


class StateFacts(NamedTuple):
    """What is stored of a match that bears on its state."""

    kind: MatchKind
    division: int
    first_date: date
    starts_at: datetime
    #: Empty for the home team's.
    venue: str
    home_venue: str
    outcome: Outcome | None
    #: The last team score since the card was last wiped.
    sent: tuple[int, int] | None
    #: Whether a notice stands for the whole team.
    announced: tuple[bool, bool]
    bye: bool
    struck: bool
    planned_at: datetime | None = None
    has_round: bool = True
    #: Whether the team is out, and the table counts its remaining matches as forfeits.
    gone: tuple[bool, bool] = NEITHER


class MatchState(NamedTuple):
    phase: Phase
    #: In the league's time zone.
    starts_at: datetime
    #: Empty if the home club has given none.
    venue: str
    #: The day that the calendar gave it, if it is played on another.
    moved_from: date | None
    #: Whether it has another hour than the calendar's, and another venue than the home team's.
    other_time: bool
    other_venue: bool
    #: Whether its start has passed, also if nobody plays.
    started: bool
    #: Nobody comes to play: it is a bye, or a team has announced its forfeit.
    called_off: bool
    #: There are no games, so no lineup or card is due: it is called off, or a team stayed away.
    without_games: bool
    #: Who forfeits the whole match, in any of the three ways.
    forfeits: tuple[bool, bool]
    #: The score to show: the result, or else the team score that was sent, or else the boards so far.
    score: tuple[int, int] | None
    #: None until every board has a result.
    match_points: tuple[Points, Points] | None
    sent: tuple[int, int] | None
    #: An open finding may still change the score or the table.
    under_review: bool
    #: It counts for nobody. Unlike the phase, this also holds of a bye.
    struck: bool
    #: Without a date, `starts_at` and `day` lie beyond every real one, and are shown as "no date yet".
    is_dated: bool = True
    #: Otherwise its round is only its number.
    has_round: bool = True
    #: It is not played, because a team is out. It may still count, as that team's forfeit.
    is_bye: bool = False

    @property
    def day(self) -> date:
        """The day on which it is played, which need not be its round's."""
        return self.starts_at.date()

    @property
    def is_moved(self) -> bool:
        return self.moved_from is not None or self.other_time or self.other_venue

    @property
    def is_on(self) -> bool:
        """Whether it is still to be played, or is being played."""
        return self.phase in (Phase.SCHEDULED, Phase.UNDER_WAY)

    @property
    def is_final(self) -> bool:
        return self.match_points is not None

    @property
    def full_score(self) -> tuple[int, int] | None:
        """The score of the whole match, never that of some boards: for a reader who cannot follow it live."""
        return self.score if self.is_final or self.sent else None


def match_state(rulebook: Rulebook, facts: StateFacts, now: datetime) -> MatchState:
    counts = facts.bye and any(facts.gone) and not facts.struck and facts.kind is MatchKind.LEAGUE
    if counts:
        facts = facts._replace(outcome=walkover(rulebook.divisions[facts.division], ("", ""), facts.gone))
    void = facts.bye and not counts
    outcome, local = facts.outcome, facts.starts_at.astimezone(rulebook.timezone)
    points, started = outcome.match_points if outcome else None, now >= facts.starts_at
    so_far = outcome.halves if outcome and (points or any(outcome.results)) else None
    phase, forfeits = _phase(rulebook, facts, now)
    # A play-off has the time and the place that it was ordered for.
    in_calendar = facts.kind is MatchKind.LEAGUE
    dated, usual = facts.starts_at != UNDATED, rulebook.divisions[facts.division].matches.start
    planned = facts.planned_at.astimezone(rulebook.timezone) if facts.planned_at else None
    day, hour = (planned.date(), planned.time()) if planned else (facts.first_date, usual)
    return MatchState(
        phase=Phase.BYE if void else Phase.STRUCK if facts.struck else phase,
        starts_at=local,
        venue=facts.venue or facts.home_venue,
        moved_from=day if local.date() != day and (dated or planned) else None,
        other_time=in_calendar and dated and local.time() != hour,
        other_venue=in_calendar and facts.venue not in ("", facts.home_venue),
        started=started,
        called_off=facts.bye or (any(facts.announced) and phase in (Phase.FORFEIT_ANNOUNCED, Phase.FORFEITED)),
        without_games=facts.bye or phase in (Phase.FORFEIT_ANNOUNCED, Phase.FORFEITED),
        forfeits=NEITHER if void else forfeits,
        score=None if void else so_far if points else facts.sent or so_far,
        match_points=points,
        sent=None if facts.bye else facts.sent,
        under_review=bool(outcome and outcome.under_review),
        struck=facts.struck,
        is_dated=dated,
        has_round=facts.has_round,
        is_bye=facts.bye,
    )


def turning_points(rulebook: Rulebook, starts_at: datetime) -> tuple[datetime, datetime]:
    """The moments at which time alone changes a match's state: its start, and the end of the hours of play."""
    return starts_at, starts_at + timedelta(hours=rulebook.arbiters.match_hours)


def _phase(rulebook: Rulebook, facts: StateFacts, now: datetime) -> tuple[Phase, tuple[bool, bool]]:
    """Whatever the exclusions, and with who forfeits."""
    outcome, started = facts.outcome, now >= facts.starts_at
    if outcome and any(outcome.team_forfeit):
        return Phase.FORFEITED, outcome.team_forfeit
    if outcome and outcome.match_points:
        home, away = (all(result and result.absent[side] for result in outcome.results) for side in SIDES)
        return (Phase.FORFEIT_RULED, (home, away)) if home or away else (Phase.PLAYED, NEITHER)
    # Unless there is a card, a notice decides the match from its start. Its outcome is stored only at the next tick.
    if any(facts.announced) and not (started and outcome):
        return Phase.FORFEITED if started else Phase.FORFEIT_ANNOUNCED, facts.announced
    if not started:
        return Phase.SCHEDULED, NEITHER
    if facts.sent:
        return Phase.SCORE_SENT, NEITHER
    playing = now < turning_points(rulebook, facts.starts_at)[1]
    return Phase.UNDER_WAY if playing else Phase.AWAITING_RESULT, NEITHER


def up_to_next(states: Sequence[MatchState]) -> int:
    """How many of these, in the order of play, lead up to and include the next that is played as the calendar has it.

    So neither a match that was brought forward nor one that is called off hides the next round.
    """
    regular = (place for place, one in enumerate(states, 1) if one.phase is Phase.SCHEDULED and not one.moved_from)
    return next(regular, len(states))
