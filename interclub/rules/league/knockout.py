"""A knockout cup: how many rounds and byes it has, its draw, and who goes through.

Only the draw and the director's decisions are stored. Who plays whom follows from the results, so a corrected result
changes the later rounds, and taking the correction back restores them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple

from interclub.rules.league.competition import BY_HAND, BYE, CupDraw, Ground, Knockout, Slot, TieDecision
from interclub.rules.league.rulebook_sections import MAX_SERIES_SIZE, TieBreak
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import Listing, Series
from interclub.rules.league.tie_breaks import tie_winner

MAX_ROUNDS = 12
MAX_TEAMS = MAX_SERIES_SIZE
#: In place of a team that is not known yet, and of one that there will not be.
UNKNOWN, NOBODY = None, 0

Ties = tuple[tuple[Slot, Slot], ...]


def rounds_needed(entries: Sequence[int]) -> int:
    """`entries` has the round in which each team enters."""
    entering, left, number = Counter(entries), 0, 0
    while number < max(entries) or left > 1:
        number += 1
        left = (left + entering[number] + 1) // 2
    return number


def fields(entries: Sequence[int]) -> list[tuple[int, int]]:
    """For each round, how many teams it has and how many go through. The byes come as early as they can."""
    entering, room = Counter(entries), [1]
    for number in range(rounds_needed(entries), 1, -1):
        room.insert(0, 2 * room[0] - entering[number])
    found, left = [], 0
    for number, places in enumerate(room, 1):
        teams = left + entering[number]
        left = places if places < teams else (teams + 1) // 2
        found.append((teams, left))
    return found


def empty_round(entries: Sequence[int]) -> int | None:
    """The first round that would have no match."""
    return next((number for number, (teams, _left) in enumerate(fields(entries), 1) if teams < 2), None)


def proposed_play_by(teams: int, first_day: date, last_day: date) -> list[date]:
    """Spread over the rest of the season, with at least two weeks for a round."""
    rounds = rounds_needed([1] * max(teams, 2))
    step = timedelta(weeks=max((last_day - first_day).days // rounds // 7, 2))
    return [first_day + number * step for number in range(1, rounds + 1)]


def _lot(cup: Knockout, *about: object) -> bytes:
    return sha256(repr((cup.secret, *about)).encode()).digest()


def _field(cup: Knockout, number: int) -> list[Slot]:
    winners = (Slot(tie=tie) for tie in range(1, len(cup.rounds[number - 2]) + 1)) if number > 1 else ()
    return [*(Slot(team=team) for team, entry in enumerate(cup.entries, 1) if entry == number), *winners]


def _best_seed(cup: Knockout, number: int, slot: Slot) -> int:
    if not slot.tie:
        return slot.team or len(cup.entries) + 1
    return min(_best_seed(cup, number - 1, one) for one in cup.rounds[number - 2][slot.tie - 1])


def with_next_round(cup: Knockout) -> Knockout:
    """Draws the first round that is not drawn. The best seeds get the byes, and play at home."""
    number = len(cup.rounds) + 1
    seeded, count = cup.pairing is CupDraw.SEEDED, fields(cup.entries)[number - 1][1]
    slots = _field(cup, number)
    slots.sort(key=lambda slot: _best_seed(cup, number, slot) if seeded else _lot(cup, number, slot.team, slot.tie))
    slots += [BYE] * (2 * count - len(slots))
    return replace(cup, rounds=(*cup.rounds, tuple((slots[place], slots[-1 - place]) for place in range(count))))


def drawn(cup: Knockout) -> Knockout:
    """The first round, or the whole of a fixed bracket, with each tie beside the one whose winner it meets."""
    for _round in cup.play_by[: 1 if cup.pairing is CupDraw.EACH_ROUND else None]:
        cup = with_next_round(cup)
    rounds = list(cup.rounds)
    for index in range(len(rounds) - 1, 0, -1):
        order = [slot.tie for tie in rounds[index] for slot in tie if slot.tie]
        moved = {Slot(tie=old): Slot(tie=new) for new, old in enumerate(order, 1)}
        rounds[index - 1] = tuple(rounds[index - 1][old - 1] for old in order)
        rounds[index] = tuple((moved.get(home, home), moved.get(away, away)) for home, away in rounds[index])
    return replace(cup, rounds=tuple(rounds))


def swapped(cup: Knockout, number: int, one: Slot, other: Slot) -> Knockout:
    """Two places of a round change hands."""
    new = {one: other, other: one}
    ties = tuple((new.get(home, home), new.get(away, away)) for home, away in cup.rounds[number - 1])
    return replace(cup, rounds=(*cup.rounds[: number - 1], ties, *cup.rounds[number:]))


def is_sound(cup: Knockout) -> bool:
    """Whether a cup that was read from a file is one that could have been drawn."""
    teams = range(1, len(cup.entries) + 1)
    if not 2 <= len(teams) <= MAX_TEAMS or not all(1 <= entry <= MAX_ROUNDS for entry in cup.entries):
        return False
    if empty_round(cup.entries) or not 1 <= len(cup.rounds) <= len(cup.play_by) == rounds_needed(cup.entries):
        return False
    for number, (ties, (_teams, left)) in enumerate(zip(cup.rounds, fields(cup.entries), strict=False), 1):
        if len(ties) != left or Counter(s for tie in ties for s in tie if s != BYE) != Counter(_field(cup, number)):
            return False
    return all(
        one.ground in BY_HAND and one.winner in (NOBODY, *one.teams) and all(team in teams for team in one.teams)
        for one in cup.decisions
    )


def cup_series(cup: Knockout, last_number: int = 0) -> Series:
    """Its one series, with a date for every number that a match has."""
    dates = tuple(cup.last_day_of(number) for number in range(1, max(last_number, len(cup.play_by)) + 1))
    return Series(1, "A", len(cup.entries), dates, 1, Listing(min(cup.first_day, cup.play_by[0]), has_rounds=True))


class CupMatch(NamedTuple):
    number: int
    teams: tuple[int, int]
    outcome: Outcome | None = None
    #: The team to which a ruling gives the lot.
    lot: int | None = None


@dataclass(frozen=True)
class Tie:
    round: int
    #: From 1 within the round.
    number: int
    slots: tuple[Slot, Slot]
    teams: tuple[int | None, int | None]
    #: Those that count, a replay after the match that it repeats.
    matches: tuple[CupMatch, ...] = ()
    winner: int | None = UNKNOWN
    ground: Ground | None = None
    tie_break: TieBreak | None = None
    #: Whether it needs a match that it does not have.
    lacks_match: bool = False
    #: Whether it is played and level, so that the director must say how it was decided.
    is_level: bool = False
    decisions: tuple[TieDecision, ...] = ()

    @property
    def is_decided(self) -> bool:
        return self.winner is not UNKNOWN


class Bracket(NamedTuple):
    rounds: list[list[Tie]]
    #: Matches of teams that may yet meet, once an earlier tie is decided again.
    on_hold: list[CupMatch]
    #: Matches that no longer count, because other teams have gone through or the tie is decided without them.
    void: list[CupMatch]

    @property
    def ties(self) -> Iterator[Tie]:
        return (tie for ties in self.rounds for tie in ties)


def bracket(
    cup: Knockout, matches: Iterable[CupMatch], tie_breaks: Sequence[TieBreak], excluded: Mapping[int, int]
) -> Bracket:
    """`excluded` has, for each team that is out, the number of the match as from which it is."""
    by_pair: dict[tuple[int, frozenset[int | None]], list[CupMatch]] = defaultdict(list)
    every = sorted(matches, key=lambda match: (match.number, match.teams))
    for match in every:
        by_pair[cup.round_of(match.number), frozenset(match.teams)].append(match)
    rounds: list[list[Tie]] = []
    for number, ties in enumerate(cup.rounds, 1):
        out = {team for team, since in excluded.items() if cup.round_of(since) <= number}
        own = []
        for place, slots in enumerate(ties, 1):
            home, away = (rounds[-1][slot.tie - 1].winner if slot.tie else slot.team for slot in slots)
            pair = frozenset((home, away))
            decisions = tuple(one for one in cup.decisions if one.round == number and pair == set(one.teams))
            tie = Tie(number, place, slots, (home, away), decisions=decisions)
            own.append(_decided(tie, by_pair[number, pair], tie_breaks, out, excluded))
        rounds.append(own)
    counted = {(match.number, match.teams) for ties in rounds for tie in ties for match in tie.matches}
    found = Bracket(rounds, [], [])
    for match in (match for match in every if (match.number, match.teams) not in counted):
        (found.on_hold if _may_count(rounds, cup.round_of(match.number), match) else found.void).append(match)
    return found


def _decided(
    tie: Tie, matches: Sequence[CupMatch], tie_breaks: Sequence[TieBreak], out: set[int], excluded: Collection[int]
) -> Tie:
    """`out` may not win this round. Whoever is `excluded` plays no more."""
    home, away = tie.teams
    if home is None or away is None:
        return tie
    if not (home and away):
        return replace(tie, winner=home or away, ground=Ground.BYE)
    due = 1 + sum(one.ground is Ground.REPLAY for one in tie.decisions)
    tie = _played(tie, matches[:due], due, tie_breaks)
    finished = tuple(match for match in tie.matches if match.outcome and match.outcome.match_points)
    settled = replace(tie, matches=finished, lacks_match=False, is_level=False, tie_break=None)
    for decision in reversed(tie.decisions):
        if decision.ground is Ground.AWARDED or (tie.is_level and decision.ground is not Ground.REPLAY):
            return replace(settled, winner=decision.winner, ground=decision.ground)
    gone = {home, away}.intersection(out if tie.is_decided else excluded)
    if gone and (tie.winner in gone or not tie.is_decided):
        left = next((team for team in (home, away) if team not in gone), NOBODY)
        return replace(settled, winner=left, ground=Ground.WALKOVER)
    return tie


def _played(tie: Tie, matches: Sequence[CupMatch], due: int, tie_breaks: Sequence[TieBreak]) -> Tie:
    """A replay is the play-off, after which the later tie-breaks apply to it."""
    for count, match in enumerate(matches, 1):
        tie, outcome = replace(tie, matches=tuple(matches[:count])), match.outcome
        if outcome is None or outcome.match_points is None:
            return tie
        home, away = ((outcome.halves[side], not outcome.team_forfeit[side]) for side in (0, 1))
        if home != away:
            return replace(tie, winner=match.teams[home < away], ground=Ground.RESULT)
        steps = [step for step in tie_breaks if count == 1 or step is not TieBreak.PLAY_OFF]
        if ahead := tie_winner([outcome], steps):
            winner = match.teams[outcome.teams.index(ahead[0])]
            return replace(tie, winner=winner, ground=Ground.TIE_BREAK, tie_break=ahead[1])
        if match.lot:
            return replace(tie, winner=match.lot, ground=Ground.LOT)
    return replace(tie, lacks_match=len(matches) < due, is_level=len(matches) == due)


def _may_count(rounds: Sequence[Sequence[Tie]], number: int, match: CupMatch) -> bool:
    for tie in rounds[number - 1] if number <= len(rounds) else ():
        if UNKNOWN in tie.teams:
            home, away = (_candidates(rounds, number, slot) for slot in tie.slots)
            if any(one in home and other in away for one, other in (match.teams, match.teams[::-1])):
                return True
    return False


def _candidates(rounds: Sequence[Sequence[Tie]], number: int, slot: Slot) -> set[int]:
    if not slot.tie:
        return {slot.team}
    tie = rounds[number - 2][slot.tie - 1]
    if tie.winner is not None:
        return {tie.winner}
    return {team for one in tie.slots for team in _candidates(rounds, number - 1, one)}
