"""A group's table, as in the national interclubs (art. 37, through art. 90), and who goes on from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from interclub.errors import translatable
from interclub.rules.common.matches import Totals, points_of_both, totals
from interclub.rules.events.all_play_all import has_left, with_forfeits
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing
from interclub.rules.events.groups import play_off
from interclub.rules.events.groups.lineups import judged
from interclub.rules.events.groups.settings import QUALIFIERS
from interclub.rules.events.groups.stages import PLAY_OFF, GroupStage, title
from interclub.rules.events.table import StandingsColumn, StandingsLine, StandingsTable

COLUMNS = (
    StandingsColumn("MP", translatable("MP"), translatable("Match points")),
    StandingsColumn("BP", translatable("BP"), translatable("Board points")),
    StandingsColumn("SB-MP", translatable("SB-MP"), translatable("Sonneborn-Berger on match points")),
    StandingsColumn("SB-BP", translatable("SB-BP"), translatable("Sonneborn-Berger on board points")),
)
BY_LOT = translatable("Level on everything, so a lot gave this order: %(names)s.")
STRUCK = translatable(
    "%(first)s withdrew before the group's last round, so its matches do not count ({art:exclusion})."
)
GAVE_UP = translatable(
    "%(first)s gave up its last match, so it neither goes through nor wins the title ({art:exclusion})."
)

#: Match points and board points, which come before a play-off.
POINTS = 2

Values = tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    """One group's."""

    label: str
    table: StandingsTable
    #: The teams for which a play-off is due or was played, in the order of the lot for their colours.
    contenders: tuple[EntrantId, ...] = ()
    play_off: StandingsTable | None = None
    #: Whether it is not yet known who goes on, for want of a play-off's results.
    waits: bool = False


def is_struck(event: Event, stage: GroupStage, team: EntrantId) -> bool:
    return has_left(event, team, stage.rounds[-1] - 1)


def is_over(event: Event, stage: GroupStage) -> bool:
    rounds = event.rounds[stage.rounds.start - 1 : stage.rounds[-1]]
    return len(rounds) == len(stage.rounds) and all(
        with_forfeits(event, one.number, pairing).is_complete for one in rounds for pairing in one.pairings
    )


def standings(event: Event, stage: GroupStage, label: str, teams: Sequence[EntrantId]) -> Standings:
    struck = [team for team in teams if is_struck(event, stage, team)]
    active = [team for team in teams if team not in struck]
    matches, notes = _counted(event, stage.rounds, set(active))
    values = {team: _values(total) for team, total in _totals(event, active, matches).items()}
    over, points = is_over(event, stage), {team: values[team][:POINTS] for team in active}
    running = _in_the_running(event, stage, sorted(active, key=points.__getitem__, reverse=True))
    tied = play_off.contenders(event, stage, running, points) if over else ()
    level = tuple(_by_lot(event, f"play-off:{label}", tied))
    extra, scores = _play_off(event, stage, label, level)
    # A stage that went on without a play-off keeps its teams, so Sonneborn-Berger and the lot still order the table.
    waits = bool(level) and not scores and not has_gone_on(event, stage)
    keys = dict(values)
    if scores or waits:
        # The play-off takes the place of Sonneborn-Berger.
        keys |= {team: (*points[team], *scores.get(team, ())) for team in level}
    if over and not waits:
        order = sorted(_by_lot(event, f"tie:{label}", active), key=keys.__getitem__, reverse=True)
        drawn = _level_across_the_line(event, stage, order, keys)
    else:
        # Listing level teams by the lot would give it away.
        order, drawn = sorted(active, key=lambda team: (keys[team], values[team]), reverse=True), ()
    lines = _lines(order, keys, values, drawn)
    lines += [StandingsLine(team, len(order) + 1, (None,) * len(COLUMNS)) for team in struck]
    notes += [EventNote(GAVE_UP, (team,)) for team in active if _gave_up_last(event, stage, team)]
    notes += [EventNote(STRUCK, (team,)) for team in struck] + [EventNote(BY_LOT, drawn)] * bool(drawn)
    notes += [EventNote(play_off.DUE, tuple(team for team in order if team in level))] * waits
    return Standings(label, StandingsTable(COLUMNS, tuple(lines), title(label), tuple(notes)), level, extra, waits)


def has_gone_on(event: Event, stage: GroupStage) -> bool:
    """Whether the next stage is paired."""
    return not stage.is_final and any(one.pairings for one in event.rounds[stage.end - 1 :])


def _play_off(
    event: Event, stage: GroupStage, label: str, teams: Sequence[EntrantId]
) -> tuple[StandingsTable | None, Mapping[EntrantId, Values]]:
    """Return its table once it is paired, and each team's points in it once all have played all."""
    if not any(set(match.entrants) <= set(teams) for match in play_off.matches(event, stage)):
        return None, {}
    matches, notes = _counted(event, range(stage.rounds.stop, stage.end), set(teams))
    points = {team: _values(total)[:POINTS] for team, total in _totals(event, teams, matches).items()}
    lines = _lines(sorted(teams, key=points.__getitem__, reverse=True), points, points)
    complete = len({frozenset(match.entrants) for match in matches}) == comb(len(teams), 2)
    return StandingsTable(
        COLUMNS[:POINTS], tuple(lines), title(PLAY_OFF + label), tuple(notes)
    ), points if complete else {}


def _lines(
    order: Sequence[EntrantId],
    keys: Mapping[EntrantId, Values],
    shown: Mapping[EntrantId, Values],
    drawn: Sequence[EntrantId] = (),
) -> list[StandingsLine]:
    levels = [keys[team] for team in order]
    return [
        StandingsLine(team, place if team in drawn else levels.index(keys[team]) + 1, shown[team])
        for place, team in enumerate(order, 1)
    ]


def qualified(event: Event, stage: GroupStage, order: Sequence[EntrantId]) -> list[EntrantId]:
    """The best two, or the winner of the final. A team that has withdrawn leaves its place to the next."""
    if stage.is_final:
        return _in_the_running(event, stage, order)[:1]
    return [team for team in order if not has_left(event, team, stage.end)][:QUALIFIERS]


def _in_the_running(event: Event, stage: GroupStage, order: Sequence[EntrantId]) -> list[EntrantId]:
    return [team for team in order if not (is_struck(event, stage, team) or _gave_up_last(event, stage, team))]


def _gave_up_last(event: Event, stage: GroupStage, team: EntrantId) -> bool:
    """Art. 35.c excludes such a team, but its opponents keep their results."""
    last = stage.rounds[-1]
    due = any(one.number == last and not pairing.is_bye for one, pairing, _side in event.pairings_of(team))
    return due and has_left(event, team, last)


def _by_lot(event: Event, purpose: str, teams: Sequence[EntrantId]) -> list[EntrantId]:
    """Drawn on start numbers, which an event keeps when it is stored under new ids."""
    numbered = {event.by_id[team].number or -team: team for team in teams}
    return [numbered[number] for number in event.lot(purpose, numbered)]


def _counted(event: Event, rounds: range, teams: set[EntrantId]) -> tuple[list[Pairing], list[EventNote]]:
    verdicts = [
        judged(event, one.number, with_forfeits(event, one.number, pairing))
        for one in event.rounds[rounds.start - 1 : rounds.stop - 1]
        for pairing in one.pairings
        if not pairing.is_bye and teams.issuperset(pairing.entrants)
    ]
    return [match for match, _ in verdicts if match.is_complete], [note for _, notes in verdicts for note in notes]


def _totals(event: Event, teams: Sequence[EntrantId], matches: Sequence[Pairing]) -> dict[EntrantId, Totals]:
    scale = event.preset.groups
    scored = (((one.first, one.entrants[1]), points_of_both(scale, *one.halves), one.halves) for one in matches)
    return totals(teams, scored)


def _values(total: Totals) -> Values:
    return (
        Fraction(total.match_points),
        Fraction(total.halves, 2),
        Fraction(total.sonneborn_match),
        Fraction(total.sonneborn_board, 4),
    )


def _level_across_the_line(
    event: Event, stage: GroupStage, order: Sequence[EntrantId], values: Mapping[EntrantId, Values]
) -> tuple[EntrantId, ...]:
    """The teams that are level with the last to qualify, unless they all qualify."""
    through = qualified(event, stage, order)
    level = tuple(team for team in order if through and values[team] == values[through[-1]])
    return level if level and level[-1] != through[-1] else ()
