"""From stage to stage: who plays whom (art. 94 to 96), what departs from that, and the title (art. 98)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, zip_longest

from interclub.errors import translatable
from interclub.rules.common.berger import berger_round
from interclub.rules.events.all_play_all import has_left, in_field, starters
from interclub.rules.events.categories import category_name
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing
from interclub.rules.events.groups import play_off, tables
from interclub.rules.events.groups.allocation import allocation, remarks
from interclub.rules.events.groups.lineups import breaches
from interclub.rules.events.groups.stages import GroupStage, members, opening, stage_of, stages
from interclub.rules.events.honours import WINNER, gives_titles
from interclub.rules.events.table import EventOutcome, StandingsLine, StandingsTable

CHAMPION = translatable("National champion of youth teams, %(value)s: %(names)s")
THROUGH = translatable("Through to the next stage: %(names)s.")
OVERTAKEN = translatable(
    "By the results as they now stand, %(names)s would go through. The next stage was paired otherwise, and no"
    " pairing changes."
)
SETTLED = translatable("The next stage is paired. A correction here changes the table, but no pairing.")
ACROSS = translatable("%(first)s and %(second)s are not in the same group, so their match counts in no table.")
AGAIN = translatable("%(first)s and %(second)s have already met in this group.")
NOT_APART = translatable(
    "%(first)s and %(second)s met in the first stage, and are in the same semi-final ({art:youth-semi-finals})."
)
LEFT_OUT = translatable("%(first)s is due to play in this round, but is not paired.")

#: A group's teams by their Berger numbers; None is the bye.
Seats = list[EntrantId | None]


def stage_standings(event: Event, stage: GroupStage) -> list[tables.Standings]:
    return [tables.standings(event, stage, label, teams) for label, teams in members(event, stage).items()]


def stage_tables(event: Event, stage: GroupStage) -> list[StandingsTable]:
    return [group.table for group in stage_standings(event, stage)]


def play_off_rounds(event: Event) -> list[list[Pairing]]:
    """Return the play-off rounds that must be paired before the event goes on. The groups play theirs side by side."""
    if (stage := stage_of(event, len(event.rounds))) is None:
        return []
    waiting = (group for group in stage_standings(event, stage) if group.waits)
    each = (play_off.rounds_to_pair(event, stage, group.label, group.contenders) for group in waiting)
    return [[match for matches in one for match in matches or ()] for one in zip_longest(*each)]


def stage_before(event: Event, stage: GroupStage) -> GroupStage | None:
    return stage_of(event, stage.rounds.start - 1)


def due(event: Event, stage: GroupStage) -> dict[str, list[EntrantId]]:
    """The groups that the rules give. The two from one group go to different semi-finals, the winners in a snake."""
    before = stage_before(event, stage)
    if before is None:
        return dict(zip(stage.labels, allocation(event), strict=False))
    groups: dict[str, list[EntrantId]] = {label: [] for label in stage.labels}
    for index, table in enumerate(stage_tables(event, before)):
        for place, team in enumerate(_through(event, before, table)):
            groups[stage.labels[((index + 1) // 2 + place) % len(groups)]].append(team)
    return groups


def meetings(event: Event, stage: GroupStage, number: int) -> list[Pairing]:
    """The pairings of that round, with no boards yet."""
    if number == stage.rounds.start:
        drawn = {label: event.lot(f"berger:{label}", teams) for label, teams in due(event, stage).items()}
        first = [one for label, teams in drawn.items() for one in _round(_padded(stage, teams), label, 1)]
        return sorted(first, key=lambda one: one.is_bye)
    met = _met(event, stage, number)
    pairings = []
    for label, first_round in opening(event, stage).items():
        seats = [
            None if one is None or tables.is_struck(event, stage, one) else one for one in _seats(stage, first_round)
        ]
        turn = number - stage.rounds.start
        # The table's own round, unless a change by hand has had it played already.
        options = (_round(seats, label, (turn + shift) % len(stage.rounds) + 1) for shift in range(len(stage.rounds)))
        pairings += min(options, key=lambda option: sum(frozenset(one.entrants) in met for one in option))
    return sorted(pairings, key=lambda one: one.is_bye)


def lots(event: Event, stage: GroupStage) -> tuple[EventNote, ...]:
    """Those that decided who is in this stage."""
    before = stage_before(event, stage)
    earlier = stage_tables(event, before) if before else []
    return tuple(note for table in earlier for note in table.notes if note.text == tables.BY_LOT)


def warnings(event: Event, number: int) -> Iterator[EventNote]:
    pairings = event.rounds[number - 1].pairings
    for pairing in pairings:
        yield from breaches(event, number, pairing).values()
    if (stage := stage_of(event, number)) is None:
        return
    if number not in stage.rounds:
        yield from _play_off_warnings(event, stage, number)
        return
    groups, met = members(event, stage), _met(event, stage, number)
    group_of = {team: label for label, teams in groups.items() for team in teams}
    for pairing in pairings:
        if len({group_of.get(team, team) for team in pairing.entrants}) > 1:
            yield EventNote(ACROSS, pairing.entrants)
        elif frozenset(pairing.entrants) in met:
            yield EventNote(AGAIN, pairing.entrants)
    paired = {team for pairing in pairings for team in pairing.entrants}
    expected = [one.id for one in in_field(event)] if number == 1 else list(group_of)
    yield from (
        EventNote(LEFT_OUT, (team,)) for team in expected if team not in paired and not has_left(event, team, number)
    )
    if number == stage.rounds.start:
        yield from _opening_warnings(event, stage, list(groups.values()))


def _play_off_warnings(event: Event, stage: GroupStage, number: int) -> Iterator[EventNote]:
    level = [set(group.contenders) for group in stage_standings(event, stage)]
    met = {frozenset(match.entrants) for match in play_off.matches(event.after(number - 1), stage)}
    for match in (pairing for pairing in event.rounds[number - 1].pairings if not pairing.is_bye):
        if not any(teams.issuperset(match.entrants) for teams in level):
            yield EventNote(play_off.NOT_DUE, match.entrants)
        elif frozenset(match.entrants) in met:
            yield EventNote(AGAIN, match.entrants)


def settled(event: Event, stage: GroupStage) -> list[EventNote]:
    """What a correction in this stage does, once the next is paired."""
    if not tables.has_gone_on(event, stage):
        return []
    return [EventNote(SETTLED), *_departures(event, stage)]


def _departures(event: Event, stage: GroupStage) -> list[EventNote]:
    return [note for table in stage_tables(event, stage) for note in _overtaken(event, stage, table)]


def outcome(event: Event) -> EventOutcome:
    """The latest stage first."""
    shown: list[StandingsTable] = []
    awards = []
    for stage in reversed(stages(event)):
        groups = stage_standings(event, stage)
        for group in groups:
            decided = tables.is_over(event, stage) and not group.waits
            through = tuple(_through(event, stage, group.table)) if decided else ()
            notes = group.table.notes
            if through and stage.is_final:
                awards.append(_award(event, through))
            elif through:
                notes += tuple(_overtaken(event, stage, group.table) or [EventNote(THROUGH, through)])
            shown.append(replace(group.table, notes=notes))
        shown += [group.play_off for group in groups if group.play_off]
    if not shown:
        blank = (None,) * len(tables.COLUMNS)
        return EventOutcome(
            (StandingsTable(tables.COLUMNS, tuple(StandingsLine(one.id, 1, blank) for one in starters(event))),)
        )
    return EventOutcome(tuple(shown), tuple(awards))


def _award(event: Event, winners: tuple[EntrantId, ...]) -> EventNote:
    if not gives_titles(event):
        return EventNote(WINNER, winners)
    under = event.preset.admission.under
    return EventNote(CHAMPION, winners, f"{category_name(under) if under else ''} {event.dates[0].year}".strip())


def _through(event: Event, stage: GroupStage, table: StandingsTable) -> list[EntrantId]:
    return tables.qualified(event, stage, [line.entrant for line in table.lines])


def _overtaken(event: Event, stage: GroupStage, table: StandingsTable) -> list[EventNote]:
    following = stage_of(event, stage.end)
    playing = {team for teams in members(event, following).values() for team in teams} if following else set()
    missed = tuple(team for team in _through(event, stage, table) if team not in playing)
    return [EventNote(OVERTAKEN, missed)] if playing and missed else []


def _opening_warnings(event: Event, stage: GroupStage, groups: list[list[EntrantId]]) -> Iterator[EventNote]:
    before = stage_before(event, stage)
    if before is None:
        yield from remarks(event, groups)
        return
    yield from _departures(event, before)
    skipped = stage_tables(event.after(before.end - 1), before)
    yield from (note for table in skipped for note in table.notes if note.text == play_off.DUE)
    if not stage.is_final:
        met = _met(event, before, stage.rounds.start)
        yield from (
            EventNote(NOT_APART, pair) for teams in groups for pair in combinations(teams, 2) if frozenset(pair) in met
        )


def _met(event: Event, stage: GroupStage, before: int) -> set[frozenset[EntrantId]]:
    rounds = event.rounds[stage.rounds.start - 1 : before - 1]
    return {frozenset(pairing.entrants) for one in rounds for pairing in one.pairings if not pairing.is_bye}


def _padded(stage: GroupStage, teams: Sequence[EntrantId]) -> Seats:
    return [*teams, *[None] * (len(stage.rounds) + 1 - len(teams))]


def _seats(stage: GroupStage, first_round: Sequence[Pairing]) -> Seats:
    """Read back from the first round, where the table pairs the numbers from both ends inwards."""
    ordered = sorted(first_round, key=lambda one: not one.is_bye)
    spare = [None] * (len(stage.rounds) + 1 - 2 * len(ordered))
    return [*(one.first for one in ordered), *spare, *(one.second for one in reversed(ordered))]


def _round(seats: Seats, label: str, turn: int) -> list[Pairing]:
    pairs = ([team for at in pair if (team := seats[at - 1]) is not None] for pair in berger_round(len(seats), turn))
    return [Pairing(teams[0], teams[1] if teams[1:] else None, group=label) for teams in pairs if teams]
