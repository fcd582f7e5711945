"""A group's table, as in the national interclubs (art. 37, through art. 90), and who goes on from it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from interclub.errors import translatable
from interclub.rules.common.matches import Totals, points_of_both, totals
from interclub.rules.events.all_play_all import has_left, with_forfeits
from interclub.rules.events.event import EntrantId, Event, Note, Pairing
from interclub.rules.events.groups.lineups import judged
from interclub.rules.events.groups.settings import QUALIFIERS
from interclub.rules.events.groups.stages import Stage, title
from interclub.rules.events.table import Column, Line, Table

COLUMNS = (
    Column("MP", translatable("MP"), translatable("Match points")),
    Column("BP", translatable("BP"), translatable("Board points")),
    Column("SB-MP", translatable("SB-MP"), translatable("Sonneborn-Berger on match points")),
    Column("SB-BP", translatable("SB-BP"), translatable("Sonneborn-Berger on board points")),
)
BY_LOT = translatable("Level on everything, so a lot gave this order: %(names)s.")
STRUCK = translatable("%(first)s withdrew before the group's last round, so its matches do not count (art. 35.c).")
GAVE_UP = translatable("%(first)s gave up its last match, so it neither goes through nor wins the title (art. 35.c).")

Values = tuple[Fraction, ...]


def is_struck(event: Event, stage: Stage, team: EntrantId) -> bool:
    return has_left(event, team, stage.rounds[-1] - 1)


def is_over(event: Event, stage: Stage) -> bool:
    rounds = event.rounds[stage.rounds.start - 1 : stage.rounds[-1]]
    return len(rounds) == len(stage.rounds) and all(
        with_forfeits(event, one.number, pairing).is_complete for one in rounds for pairing in one.pairings
    )


def group_table(event: Event, stage: Stage, label: str, teams: Sequence[EntrantId]) -> Table:
    struck = [team for team in teams if is_struck(event, stage, team)]
    active = [team for team in teams if team not in struck]
    matches, notes = _counted(event, stage, set(active))
    values = {team: _values(total) for team, total in _totals(event, active, matches).items()}
    if is_over(event, stage):
        order = sorted(_by_lot(event, label, active), key=values.__getitem__, reverse=True)
        drawn = _level_across_the_line(event, stage, order, values)
    else:
        # Listing level teams by the lot would give it away.
        order, drawn = sorted(active, key=values.__getitem__, reverse=True), ()
    levels = [values[team] for team in order]
    lines = [
        Line(team, place if team in drawn else levels.index(values[team]) + 1, values[team])
        for place, team in enumerate(order, 1)
    ]
    lines += [Line(team, len(order) + 1, (None,) * len(COLUMNS)) for team in struck]
    notes += [Note(GAVE_UP, (team,)) for team in active if _gave_up_last(event, stage, team)]
    notes += [Note(STRUCK, (team,)) for team in struck] + [Note(BY_LOT, drawn)] * bool(drawn)
    return Table(COLUMNS, tuple(lines), title(label), tuple(notes))


def qualified(event: Event, stage: Stage, order: Sequence[EntrantId]) -> list[EntrantId]:
    """The best two, or the winner of the final. A team that has withdrawn leaves its place to the next."""
    if stage.is_final:
        return [team for team in order if not (is_struck(event, stage, team) or _gave_up_last(event, stage, team))][:1]
    return [team for team in order if not has_left(event, team, stage.rounds.stop)][:QUALIFIERS]


def _gave_up_last(event: Event, stage: Stage, team: EntrantId) -> bool:
    """Art. 35.c excludes such a team, but its opponents keep their results."""
    last = stage.rounds[-1]
    due = any(one.number == last and not pairing.is_bye for one, pairing, _side in event.pairings_of(team))
    return due and has_left(event, team, last)


def _by_lot(event: Event, label: str, teams: Sequence[EntrantId]) -> list[EntrantId]:
    """Drawn on start numbers, which an event keeps when it is stored under new ids."""
    numbered = {event.by_id[team].number or -team: team for team in teams}
    return [numbered[number] for number in event.lot(f"tie:{label}", numbered)]


def _counted(event: Event, stage: Stage, teams: set[EntrantId]) -> tuple[list[Pairing], list[Note]]:
    verdicts = [
        judged(event, one.number, with_forfeits(event, one.number, pairing))
        for one in event.rounds[stage.rounds.start - 1 : stage.rounds[-1]]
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
    event: Event, stage: Stage, order: Sequence[EntrantId], values: Mapping[EntrantId, Values]
) -> tuple[EntrantId, ...]:
    """The teams that are level with the last to qualify, unless they all qualify."""
    through = qualified(event, stage, order)
    level = tuple(team for team in order if through and values[team] == values[through[-1]])
    return level if level and level[-1] != through[-1] else ()
