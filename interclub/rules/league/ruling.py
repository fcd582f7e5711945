"""A decision of the RTN or the board. Rulings are only ever added; a later one corrects an earlier one."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from interclub.rules.common.results import Result
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.rulebook_values import Points


class ReasonCode(StrEnum):
    """The program's reason for a ruling or decision of its own. The database and season folders hold these values."""

    #: Setting a result would have upheld a finding that was dismissed.
    DISMISSAL_STANDS = "dismissal-stands"
    #: These two name the decision's `next_season`.
    NOT_ENTERED = "not-entered"
    CHOSEN_IN_ENTRY = "chosen-in-entry"
    ENTRIES_CHANGE_MOVEMENTS = "entries-change-movements"
    #: The system from which the season was pulled counts it so, and gives no reason.
    PULLED = "pulled"


class RulingKind(StrEnum):
    #: The team's finding with `code` on `board` (None: on the whole team). Without a code, all its findings on
    #: that board; with neither, all its findings of the round. `amount` on an uphold amends the fine.
    UPHOLD = "uphold"
    DISMISS = "dismiss"
    #: `board` of the team's match now scores `result`, and the team's findings on that board are upheld.
    RESULT = "result"
    #: The team is out as from `round`; a team forfeit of that round is upheld.
    EXCLUDE = "exclude"
    #: As `EXCLUDE`, but the team leaves of its own accord.
    WITHDRAW = "withdraw"
    #: The deadline behind `code` (None: each) of the team's match (None: every match of the round) is now `until`.
    EXTEND = "extend"
    #: The team wins the lot that settles its drawn play-off of `round`. In a league round, it wins the tie-break `lot`
    #: against every team that has no earlier such ruling.
    LOT = "lot"
    #: The team loses `match_points` and `board_points` in the table. Its `round` may be 0, for none.
    DEDUCT = "deduct"
    #: Art. 37.a: the team scored `home_score` in a Hutton event between level teams. `round` is the series' last.
    HUTTON = "hutton"
    #: The team's match now stands at `home_score` to `away_score`, whatever its boards say.
    SCORE = "score"
    #: From `round` to `last_day` (None: the end), the team's findings with `code`, on `player_id` if given, fall.
    DISPENSE = "dispense"
    #: `player_id` may play for no team from `first_day` to `last_day`.
    SUSPEND = "suspend"
    #: Art. 33.g: `player_id` loses every game for the team's club so far, and then has `rating`, or with None is out.
    HIDDEN_RATING = "hidden-rating"
    #: Art. 14 and 36.c: the team's club owes `amount`.
    FINE = "fine"
    WRONG_DATA = "wrong-data"
    #: Art. 14.
    WARNING = "warning"
    REPRIMAND = "reprimand"
    NO_PRIZE = "no-prize"
    #: Ruling number `reverses` no longer holds. It repeats that ruling's round and team.
    REVERSE = "reverse"


#: One of these that names a team bears on that team's matches only, so whoever judges others may leave it out.
LOCAL = frozenset(
    {RulingKind.UPHOLD, RulingKind.DISMISS, RulingKind.RESULT, RulingKind.EXTEND, RulingKind.SCORE}
    | {RulingKind.DISPENSE, RulingKind.WARNING, RulingKind.REPRIMAND, RulingKind.NO_PRIZE}
)


@dataclass(frozen=True, slots=True)
class Ruling:
    #: From 1 within the season, in the order in which the rulings were made.
    number: int
    kind: RulingKind
    at: datetime
    round: int
    team: TeamName | None
    reason: str = ""
    board: int | None = None
    code: str | None = None
    result: Result | None = None
    amount: int | None = None
    until: datetime | None = None
    reverses: int | None = None
    #: The fingerprint of the finding that was ruled on. If the evidence changes, the finding is open again.
    seen: str = ""
    player_id: PlayerId | None = None
    first_day: date | None = None
    last_day: date | None = None
    rating: int | None = None
    #: In half-points.
    home_score: int | None = None
    away_score: int | None = None
    #: In place of `reason`, if the program made the ruling.
    reason_code: ReasonCode | None = None
    match_points: Points | None = None
    #: In half-points.
    board_points: int | None = None

    @property
    def is_scoreless_draw(self) -> bool:
        """A 0–0 earns nothing, so a pull sets that score only if its source calls it a draw."""
        return self.reason_code is ReasonCode.PULLED and (self.home_score, self.away_score) == (0, 0)


#: What a club may appeal against, and what the RTN may only impose within the time of art. 14.
SANCTIONS = frozenset(RulingKind) - {
    RulingKind.DISMISS,
    RulingKind.EXTEND,
    RulingKind.LOT,
    RulingKind.HUTTON,
    RulingKind.DISPENSE,
    RulingKind.REVERSE,
}

#: The fields without which a ruling of each kind says nothing.
NEEDED = {
    RulingKind.UPHOLD: ("team",),
    RulingKind.DISMISS: ("team",),
    RulingKind.RESULT: ("team", "board", "result"),
    RulingKind.EXCLUDE: ("team",),
    RulingKind.WITHDRAW: ("team",),
    RulingKind.EXTEND: ("until",),
    RulingKind.LOT: ("team",),
    RulingKind.DEDUCT: ("team",),
    RulingKind.HUTTON: ("team", "home_score"),
    RulingKind.REVERSE: ("reverses",),
    RulingKind.SCORE: ("team", "home_score", "away_score"),
    RulingKind.DISPENSE: ("team", "code"),
    RulingKind.SUSPEND: ("team", "player_id", "first_day", "last_day"),
    RulingKind.HIDDEN_RATING: ("team", "player_id"),
    **dict.fromkeys((RulingKind.FINE, RulingKind.WRONG_DATA), ("team", "amount")),
    **dict.fromkeys((RulingKind.WARNING, RulingKind.REPRIMAND, RulingKind.NO_PRIZE), ("team",)),
}
