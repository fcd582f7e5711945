"""Who gets which prize, and whether the prizes take their share of the entry fees.

The standings are gone through from the top. Each player takes the most valuable prize that is left in a ranking of
theirs, and no second one. Players who are tied pool what they take, unless some have more in a category of their own.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from interclub.rules.events.event import EntrantId, Event
from interclub.rules.events.prize_settings import PrizeRules
from interclub.rules.events.table import StandingsLine


@dataclass(frozen=True, slots=True)
class EventPrize:
    #: The key of its ranking.
    ranking: str
    place: int
    cash: int = 0
    goods: str = ""
    goods_value: int = 0

    @property
    def value(self) -> int:
        return self.cash + self.goods_value


@dataclass(frozen=True, slots=True)
class PrizeWin:
    entrant: EntrantId
    cash: int
    #: The prizes whose goods they get.
    goods: tuple[EventPrize, ...] = ()


@dataclass(frozen=True, slots=True)
class PrizePool:
    """One player's prize, or those that tied players share."""

    prizes: tuple[EventPrize, ...]
    #: In the order of the standings.
    wins: tuple[PrizeWin, ...]
    #: Whether a lot gave goods to one of several whom nothing parts.
    by_lot: bool = False

    @property
    def cash(self) -> int:
        return sum(prize.cash for prize in self.prizes)

    @property
    def odd_cents(self) -> int:
        """They go to the first players, one each."""
        return self.cash % len(self.wins)


@dataclass(frozen=True, slots=True)
class PrizeList:
    pools: tuple[PrizePool, ...]
    #: Nobody was left to win these.
    left: tuple[EventPrize, ...]

    @property
    def given(self) -> list[EventPrize]:
        return [prize for pool in self.pools for prize in pool.prizes]


def has_played(event: Event) -> set[EntrantId]:
    """Byes and forfeits alone win no prize."""
    pairings = (pairing for one in event.rounds for pairing in one.pairings)
    games = (one for one in pairings if any(board.result and not board.result.is_forfeit for board in one.boards))
    return {entrant for game in games for entrant in game.entrants}


def award(
    prizes: Iterable[EventPrize],
    lines: Sequence[StandingsLine],
    members: Mapping[str, Collection[EntrantId]],
    *,
    shared: bool,
    lot: Sequence[EntrantId] = (),
) -> PrizeList:
    """`members` has the rankings in order. Players tie on their score if prizes are `shared`, else on their rank."""
    rankings, drawn = list(members), {one: place for place, one in enumerate(lot)}
    left = sorted(prizes, key=lambda one: (-one.value, rankings.index(one.ranking), one.place))
    sharing = _Sharing(members, {line.entrant: line.rank for line in lines})
    ordered = sorted(lines, key=lambda line: (line.rank, drawn.get(line.entrant, 0)))
    pools: list[PrizePool] = []
    for _tie, tied in groupby(ordered, key=lambda line: line.values[0] if shared else line.rank):
        found = sharing.of_tie([line.entrant for line in tied], left)
        pools += found
        left = _without(left, (prize for pool in found for prize in pool.prizes))
    places = {line.entrant: place for place, line in enumerate(ordered)}
    pools.sort(key=lambda pool: places[pool.wins[0].entrant])
    return PrizeList(tuple(pools), tuple(sorted(left, key=lambda one: (rankings.index(one.ranking), one.place))))


def _without(prizes: Iterable[EventPrize], gone: Iterable[EventPrize]) -> list[EventPrize]:
    taken = set(gone)
    return [prize for prize in prizes if prize not in taken]


@dataclass(frozen=True)
class _Sharing:
    """Players come in the order of the standings, and prizes with the most valuable first."""

    members: Mapping[str, Collection[EntrantId]]
    ranks: Mapping[EntrantId, int]

    def of_tie(self, players: Sequence[EntrantId], prizes: Sequence[EventPrize]) -> list[PrizePool]:
        """Goods cannot be split. Whoever would get a prize without cash by tie-break keeps it, and shares nothing."""
        kept, left = {}, list(prizes)
        for player in players:
            if prize := next((one for one in left if player in self.members[one.ranking]), None):
                left.remove(prize)
                if not prize.cash:
                    kept[player] = prize
        pools = list(self._pools([one for one in players if one not in kept], [one for one in prizes if one.cash]))
        worth = {win.entrant: win.cash for pool in pools for win in pool.wins}
        worth |= {player: prize.value for player, prize in kept.items()}
        for player, prize in kept.items():
            rivals = (one for one in self._level_with(player, prize, players) if worth.get(one, -1) < prize.value)
            pools.append(PrizePool((prize,), (PrizeWin(player, 0, (prize,)),), any(True for _one in rivals)))
        return pools

    def _pools(self, players: Sequence[EntrantId], prizes: Sequence[EventPrize]) -> Iterator[PrizePool]:
        rankings = [key for key in self.members if any(prize.ranking == key for prize in prizes)]
        players = [one for one in players if any(one in self.members[key] for key in rankings)]
        if not players:
            return
        pooled = self._best(players, prizes)
        # The category whose players have the most each once the others have chosen, if that is a share at least.
        apart, most = None, _each(pooled, players)
        for key in rankings:
            inside = [one for one in players if one in self.members[key]]
            outside = [one for one in players if one not in self.members[key]]
            if inside and outside:
                each = _each(self._best(inside, _without(prizes, self._best(outside, prizes))), inside)
                if each >= most:
                    apart, most = (inside, outside), each
        apart = apart or self._outclassed(players, prizes, most)
        if apart is None:
            yield self._shared(players, pooled)
            return
        first = list(self._pools(apart[1], prizes))
        yield from first
        yield from self._pools(apart[0], _without(prizes, (prize for pool in first for prize in pool.prizes)))

    def _outclassed(
        self, players: Sequence[EntrantId], prizes: Sequence[EventPrize], share: Fraction
    ) -> tuple[list[EntrantId], list[EntrantId]] | None:
        """Where categories overlap: the rest, and those to whom a share would bring more than they can win."""
        rankings = {prize.ranking for prize in prizes}
        own = {one: frozenset(key for key in rankings if one in self.members[key]) for one in players}
        for kind in dict.fromkeys(own.values()):
            outside = [one for one in players if own[one] <= kind]
            if _each(self._best(outside, prizes), outside) < share:
                return [one for one in players if one not in outside], outside
        return None

    def _best(self, players: Sequence[EntrantId], prizes: Sequence[EventPrize]) -> list[EventPrize]:
        """The most valuable prizes that these players can take, one each."""
        held: dict[EntrantId, EventPrize] = {}

        def place(prize: EventPrize, asked: set[str]) -> bool:
            if prize.ranking in asked:
                return False
            asked.add(prize.ranking)
            able = sorted((one for one in players if one in self.members[prize.ranking]), key=held.__contains__)
            for player in able:
                if player not in held or place(held[player], asked):
                    held[player] = prize
                    return True
            return False

        return [prize for prize in prizes if len(held) < len(players) and place(prize, set())]

    def _shared(self, players: Sequence[EntrantId], prizes: Sequence[EventPrize]) -> PrizePool:
        goods: dict[EntrantId, list[EventPrize]] = {one: [] for one in players}
        by_lot = False
        for prize in (one for one in prizes if one.goods):
            able = [one for one in players if one in self.members[prize.ranking]]
            winner = min(able, key=lambda one: len(goods[one]))
            by_lot |= any(len(goods[one]) == len(goods[winner]) for one in self._level_with(winner, prize, players))
            goods[winner].append(prize)
        each, odd = divmod(sum(prize.cash for prize in prizes), len(players))
        wins = (PrizeWin(one, each + (place < odd), tuple(goods[one])) for place, one in enumerate(players))
        return PrizePool(tuple(prizes), tuple(wins), by_lot)

    def _level_with(self, player: EntrantId, prize: EventPrize, players: Iterable[EntrantId]) -> list[EntrantId]:
        level = (one for one in players if one != player and self.ranks[one] == self.ranks[player])
        return [one for one in level if one in self.members[prize.ranking]]


def _each(prizes: Iterable[EventPrize], players: Collection[EntrantId]) -> Fraction:
    return Fraction(sum(prize.value for prize in prizes), len(players))


@dataclass(frozen=True, slots=True)
class PrizeFund:
    """In cents."""

    #: Net of refunds.
    fees: int
    required: int
    #: The prizes of the kind that the rule asks for.
    prizes: int
    #: The part of those that a subsidy pays, and that does not count.
    subsidy: int

    @property
    def counted(self) -> int:
        return max(self.prizes - self.subsidy, 0)

    @property
    def shortfall(self) -> int:
        return max(self.required - self.counted, 0)


def prize_fund(rules: PrizeRules, prizes: Iterable[EventPrize], fees: int, subsidy: int = 0) -> PrizeFund:
    """Art. 23, 28, 28bis, 53 and 78. The least amount is rounded up to the cent."""
    counted = ({"cash": one.cash, "goods": one.goods_value, "either": one.value}[rules.paid_in] for one in prizes)
    return PrizeFund(fees, -(-fees * rules.least_percent // 100), sum(counted), subsidy)
