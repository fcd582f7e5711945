"""What an evening is worth (art. 8 and 9)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from interclub.rules.events.event import EntrantId
from interclub.rules.events.keizer.evenings import Evening, EveningKind
from interclub.rules.events.keizer.settings import Keizer

Values = Mapping[EntrantId, int]
AT_THE_BOARD = (EveningKind.GAME, EveningKind.FORFEIT_WIN, EveningKind.PENDING)
NOTHING, ALL = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class ScoreItem:
    """One round of a player's score: a share of a value."""

    evening: Evening
    share: Fraction
    base: int
    #: The topics whose articles explain it, with commas between them.
    topics: str
    #: For an absence beyond the cap: the share that the valuation list counts all the same (art. 9.4).
    valued: Fraction | None = None
    #: Whether more rounds will bring it under the cap.
    repayable: bool = False

    @property
    def score(self) -> Fraction:
        return self.share * self.base


@dataclass
class ScoreSheet:
    """A player's evenings so far. It keeps counts, because every pass prices the whole season again."""

    rules: Keizer
    evenings: list[Evening] = field(default_factory=list)
    games: int = 0
    halves: int = 0
    _earned: list[Evening] = field(default_factory=list)
    _away: Counter[EveningKind] = field(default_factory=Counter)

    def add(self, evenings: Iterable[Evening]) -> None:
        for evening in evenings:
            self.evenings.append(evening)
            if evening.kind is EveningKind.GAME:
                self.games += 1
                self.halves += evening.halves
            if evening.halves:
                self._earned.append(evening)
            elif evening.kind not in AT_THE_BOARD:
                self._away[self._paid_as(evening.kind)] += 1

    @property
    def percentage(self) -> Fraction | None:
        """Art. 2, as a share of 1, over the games that were played."""
        return Fraction(self.halves, 2 * self.games) if self.games else None

    @property
    def cap(self) -> int:
        """Art. 8.9: how many notified absences are paid, as of now."""
        return min(self.rules.paid_absences, ceil(len(self.evenings) * self.rules.paid_percent / 100))

    def total(self, own: int, values: Values, *, valuation: bool) -> Fraction:
        """The score of art. 8.16, or the valuation of art. 9.2."""
        unpaid = max(0, self._away[EveningKind.NOTIFIED] - self.cap)
        shares = unpaid * self._unpaid_share() if valuation and unpaid else NOTHING
        for kind, count in self._away.items():
            if paid := count - unpaid if kind is EveningKind.NOTIFIED else count:
                shares += paid * self._share(kind)
        return Fraction(2 * own + sum(one.halves * self._base(one, values) for one in self._earned), 2) + shares * own

    def items(self, own: int, values: Values) -> list[ScoreItem]:
        found, notified = [], 0
        for evening in self.evenings:
            kind = self._paid_as(evening.kind)
            notified += kind is EveningKind.NOTIFIED
            if kind in AT_THE_BOARD:
                item = ScoreItem(evening, Fraction(evening.halves, 2), self._base(evening, values), _topics(evening))
            elif kind is EveningKind.NOTIFIED and notified > self.cap:
                item = ScoreItem(
                    evening,
                    NOTHING,
                    own,
                    "keizer-paid-absences",
                    self._unpaid_share(),
                    notified <= self.rules.paid_absences,
                )
            else:
                item = ScoreItem(evening, self._share(kind), own, _topics(evening))
            found.append(item)
        return found

    def _paid_as(self, kind: EveningKind) -> EveningKind:
        """Art. 10.1. The rules are silent on the rounds before a late entry."""
        same = kind is EveningKind.NO_MEMBER or (kind is EveningKind.NOT_ENTERED and self.rules.pays_before_entry)
        return EveningKind.NOTIFIED if same else kind

    def _base(self, evening: Evening, values: Values) -> int:
        if evening.opponent is None:
            return self.rules.outsider_value(evening.outsider or 0)
        return values[evening.opponent]

    def _share(self, kind: EveningKind) -> Fraction:
        """Of the own value (art. 8.4 to 8.11)."""
        if kind in (EveningKind.UNANNOUNCED, EveningKind.NOT_ENTERED):
            return NOTHING
        if not self.games:
            return self.rules.floor
        shift = {EveningKind.CLUB_DUTY: 0, EveningKind.BYE: self.rules.bye_bonus}.get(
            kind, -self.rules.notified_deduction
        )
        return max(self.rules.floor, min(ALL, Fraction(50 * self.halves + shift * self.games, 100 * self.games)))

    def _unpaid_share(self) -> Fraction:
        least, most = Fraction(self.rules.unpaid_least, 100), Fraction(self.rules.unpaid_most, 100)
        return max(least, min(most, self.percentage or NOTHING))


TOPICS = {
    EveningKind.PENDING: "",
    EveningKind.FORFEIT_WIN: "keizer-no-notice,keizer-win",
    EveningKind.BYE: "keizer-bye-pay",
    EveningKind.CLUB_DUTY: "keizer-club-duty",
    EveningKind.NOTIFIED: "keizer-absence-pay",
    EveningKind.NO_MEMBER: "keizer-members",
    EveningKind.NOT_ENTERED: "keizer-members",
    EveningKind.FORCE_MAJEURE: "keizer-force-majeure",
    EveningKind.UNANNOUNCED: "keizer-no-pay",
}


def _topics(evening: Evening) -> str:
    if evening.kind is not EveningKind.GAME:
        return TOPICS[evening.kind]
    if evening.cup:
        return "keizer-cup-games" if evening.outsider is None else "keizer-cup-opponents"
    return ("keizer-loss", "keizer-draw", "keizer-win")[evening.halves]
