"""The periods in which somebody may not play, and the competitions that each of them reaches (art. 3 and 14)."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from interclub.rules.common.digest import digest


class BarKind(StrEnum):
    """Where several hold on one day, the first is given as the reason."""

    LAPSE = "not-affiliated"
    SUSPENSION = "suspended"
    #: Of a banned club's officer (art. 3.a).
    BAN = "banned"


class Authority(StrEnum):
    """Who suspended somebody."""

    #: A member list does not say.
    UNKNOWN = ""
    DIRECTOR = "director"
    BOARD = "board"
    ASSEMBLY = "assembly"


#: A suspension's scope is one of these, or what `event_scope` or `championship_scope` gives.
EVERYWHERE, LEAGUE, CUP, SELECTIONS, OFFICE = "", "league", "cup", "selections", "office"


def event_scope(seed: str) -> str:
    """By the event's seed, which no other event has, in this league or in one that imports its season."""
    return f"event:{digest(seed)[:12]}"


def championship_scope(name: str) -> str:
    """One championship, year after year."""
    return f"championship:{name}"


@dataclass(frozen=True, slots=True)
class Bar:
    """Both days are included. None leaves that side open."""

    kind: BarKind
    first_day: date | None = None
    last_day: date | None = None
    authority: Authority = Authority.UNKNOWN
    scope: str = EVERYWHERE
    #: For a ban: the club whose officer the person is.
    club_id: int | None = None

    def covers(self, day: date) -> bool:
        return (self.first_day or date.min) <= day <= (self.last_day or date.max)


class BanCause(StrEnum):
    #: Overdue in the ledger here, so that a payment ends the ban.
    DEBT = "debt"
    #: A regional body says that the club owes it money.
    NOTICE = "notice"


@dataclass(frozen=True, slots=True)
class ClubBan:
    """The club enters no national competition. Each of its five officers has its `bar` (art. 3.a)."""

    club_id: int
    cause: BanCause
    first_day: date
    last_day: date | None = None

    @property
    def bar(self) -> Bar:
        return Bar(BarKind.BAN, self.first_day, self.last_day, club_id=self.club_id)


@dataclass(frozen=True, slots=True)
class Contest:
    """What somebody wants to take part in, as far as it decides which bars count."""

    #: Those that name it.
    scopes: frozenset[str] = frozenset()
    members_only: bool = True
    #: Whether it is the federation's. A ban for debt does not reach a club's own events.
    national: bool = True
    #: The director suspends from one competition, so a ruling in the league reaches only the national titles.
    titles: bool = False

    def is_reached_by(self, bar: Bar) -> bool:
        if bar.kind is BarKind.LAPSE:
            return self.members_only
        if OFFICE in self.scopes:
            return bar.scope == OFFICE or (bar.authority is Authority.ASSEMBLY and bar.scope == EVERYWHERE)
        if bar.kind is BarKind.BAN:
            return self.national
        return bar.scope == EVERYWHERE or bar.scope in self.scopes


IN_LEAGUE = Contest(frozenset({LEAGUE}), titles=True)
IN_CUP = Contest(frozenset({CUP}), titles=True)
IN_SELECTION = Contest(frozenset({SELECTIONS}), titles=True)
#: Acting for the federation, as an arbiter does.
IN_OFFICE = Contest(frozenset({OFFICE}), members_only=False)


def is_within_years(bar: Bar, years: int) -> bool:
    first, last = bar.first_day, bar.last_day
    return bool(first and last and (last.year - years, last.month, last.day) < (first.year, first.month, first.day))


def in_order(bars: Iterable[Bar]) -> tuple[Bar, ...]:
    """Each once, the earliest first."""

    def place(bar: Bar) -> tuple[date, date, str, str, str, int]:
        days = bar.first_day or date.min, bar.last_day or date.max
        return *days, bar.kind, bar.authority, bar.scope, bar.club_id or 0

    return tuple(sorted(set(bars), key=place))


def bar_on(bars: Iterable[Bar], day: date, contest: Contest = IN_LEAGUE) -> Bar | None:
    """What keeps somebody out on that day, if anything. Of several of one kind, it is the one that ends last."""
    holding = [bar for bar in bars if bar.covers(day) and contest.is_reached_by(bar)]
    return max(holding, key=_weight) if holding else None


def _weight(bar: Bar) -> tuple[int, date]:
    return -list(BarKind).index(bar.kind), bar.last_day or date.max


def barred(bars: Iterable[Bar], day: date, contest: Contest = IN_LEAGUE) -> BarKind | None:
    """Why somebody may not play on that day, if so."""
    bar = bar_on(bars, day, contest)
    return bar.kind if bar else None
