"""A school event's standings (art. 85bis) and titles (art. 89), after the forfeits for board order (art. 84)."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

from interclub.errors import translatable
from interclub.rules.common.berger import berger_round, rounds_needed
from interclub.rules.common.results import SIDES, Result, Side, forfeited
from interclub.rules.events.event import Entrant, EntrantId, Event, EventBoard, EventNote, Pairing, Round
from interclub.rules.events.honours import is_female
from interclub.rules.events.table import EventOutcome
from interclub.rules.events.teams.history import history_of
from interclub.rules.events.teams.plan import Match, is_over, regular_rounds
from interclub.rules.events.teams.ranking import PLAY_OFF, Ranking, ranked

OUT_OF_ORDER = translatable(
    "Against %(second)s, the player of %(first)s on board %(value)s is out of the registered order. The standings "
    "count that game as lost by forfeit ({art:schools-order})."
)
NOTE = EventNote(
    translatable(
        "Blitz play-off for the title, with colours by lot. It counts for nothing else ({art:schools-play-off})."
    )
)
PLAY_OFF_DUE = translatable(
    "%(names)s are level at the top. A blitz play-off decides the title ({art:schools-play-off})."
)
#: The winner's, and the best girls' team's.
TITLES = {
    "secondary": (
        translatable("National inter-school champion (secondary) %(value)s: %(names)s"),
        translatable("Best national inter-school girls' team (secondary) %(value)s: %(names)s"),
    ),
    "primary": (
        translatable("National inter-school champion (primary) %(value)s: %(names)s"),
        translatable("Best national inter-school girls' team (primary) %(value)s: %(names)s"),
    ),
    "plain": (
        translatable("Inter-school champion %(value)s: %(names)s"),
        translatable("Best girls' team %(value)s: %(names)s"),
    ),
}


# Art. 84: the order of a team is fixed, and whoever is fielded out of it loses by forfeit.


def out_of_order(event: Event, number: int, pairing: Pairing, side: Side) -> frozenset[int]:
    """Boards, from 0. Of the ways to leave a rightful order, the one that costs the fewest points, then games."""
    team = event.by_id[pairing.entrants[side]]
    places = {p.id: place for place, p in enumerate(team.order_in(number)) if 0 < (p.plays_from or 0) <= number}
    fielded = {
        index: player
        for index, board in enumerate(pairing.boards)
        if (player := board.players[side]) is not None and not (board.result and board.result.absent[side])
    }
    rightful = {index: places[player] for index, player in fielded.items() if player in places}

    def in_order(boards: tuple[int, ...]) -> bool:
        return all(rightful[upper] < rightful[lower] for upper, lower in pairwise(boards))

    def worth(boards: tuple[int, ...]) -> tuple[int, int]:
        return sum(result.halves[side] for index in boards if (result := pairing.boards[index].result)), len(boards)

    kept = tuple(rightful)
    if not in_order(kept):
        choices = (boards for size in range(len(rightful)) for boards in combinations(rightful, size))
        kept = max(filter(in_order, choices), key=worth)
    return frozenset(fielded).difference(kept)


def notes_on(event: Event, one: Round) -> Iterator[EventNote]:
    for pairing in one.pairings:
        for side in () if pairing.is_bye else SIDES:
            teams = (pairing.entrants[side], pairing.entrants[side.other])
            boards = sorted(out_of_order(event, one.number, pairing, side))
            yield from (EventNote(OUT_OF_ORDER, teams, str(index + 1)) for index in boards)


def as_counted(event: Event) -> Event:
    """With those forfeits in the place of the results. What is stored stays the game as played."""
    rounds = (
        replace(one, pairings=tuple(_counted(event, one.number, pairing) for pairing in one.pairings))
        for one in event.rounds
    )
    return replace(event, rounds=tuple(rounds))


def _counted(event: Event, number: int, pairing: Pairing) -> Pairing:
    if pairing.is_bye:
        return pairing
    home, away = (out_of_order(event, number, pairing, side) for side in SIDES)
    boards = (_lost(board, index in home, index in away) for index, board in enumerate(pairing.boards))
    return replace(pairing, boards=tuple(boards)) if home or away else pairing


def _lost(board: EventBoard, home: bool, away: bool) -> EventBoard:
    result: Result | None = board.result
    if result is None or not (home or away):
        return board
    return replace(board, result=forfeited(home or result.absent[Side.HOME], away or result.absent[Side.AWAY]))


# Art. 85bis.d: a blitz match when the title depends on it. Three teams or more play one each.


def regular_part(event: Event) -> Event:
    return as_counted(replace(event, rounds=event.rounds[: regular_rounds(event)]))


def contenders(event: Event) -> tuple[EntrantId, ...]:
    """Those still level at the top when the play-off's turn comes among the tie-breaks, in the order of a lot."""
    keys = event.preset.tie_breaks
    if PLAY_OFF.key not in keys or not event.entrants or not is_over(event):
        return ()
    leaders = ranked(regular_part(event), keys[: keys.index(PLAY_OFF.key)]).ties[0]
    staying = [team for team in leaders if event.takes_part(event.by_id[team], regular_rounds(event) + 1)]
    return tuple(event.lot("play-off", staying)) if len(staying) > 1 else ()


def length(event: Event) -> int:
    """In rounds; 0 if none is due."""
    teams = contenders(event)
    return rounds_needed(len(teams)) if teams else 0


def matches(event: Event, number: int) -> list[Match]:
    """Nobody gets a bye: it would score."""
    teams = contenders(event)
    pairs = berger_round(len(teams), number - regular_rounds(event)) if teams else ()
    return [(teams[home - 1], teams[away - 1]) for home, away in pairs if max(home, away) <= len(teams)]


def points(event: Event) -> dict[EntrantId, Fraction]:
    """Of the contenders against each other, once the play-off has begun."""
    teams, extra = contenders(event), event.rounds[regular_rounds(event) :]
    if not teams or not extra:
        return {}
    history = history_of(as_counted(replace(event, rounds=extra)))
    return {team: sum((t.board_points for t in history[team] if t.opponent in teams), Fraction(0)) for team in teams}


def outcome(event: Event) -> EventOutcome:
    ranking = ranked(regular_part(event), event.preset.tie_breaks, points(event))
    notes = [note for one in event.rounds for note in notes_on(event, one)]
    extra = length(event)
    undecided = sum(one.is_complete for one in event.rounds[regular_rounds(event) :]) < extra
    if undecided:
        notes.append(EventNote(PLAY_OFF_DUE, contenders(event)))
    return EventOutcome((ranking.table(notes),), tuple(_titles(event, ranking, undecided)) if event.has_results else ())


def _titles(event: Event, ranking: Ranking, undecided: bool) -> Iterator[EventNote]:
    """The champion is named only after a play-off that is due. A club's own event has no national title."""
    champion, girls = TITLES[event.preset.schools.titles if event.club_id is None else "plain"]
    year = str(event.dates[-1].year)
    if not undecided:
        yield EventNote(champion, tuple(ranking.ties[0]), year)
    best = (tuple(team for team in tie if _only_girls(event.by_id[team])) for tie in ranking.ties)
    if teams := next(filter(None, best), ()):
        yield EventNote(girls, teams, year)


def _only_girls(team: Entrant) -> bool:
    """Reserves included."""
    return bool(team.players) and all(map(is_female, team.players))
