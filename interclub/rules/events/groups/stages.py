"""The stages and their groups. Once a stage's first round is paired, that round says who is in which group."""

from dataclasses import dataclass
from itertools import takewhile

from interclub.errors import translatable
from interclub.rules.common.berger import rounds_needed
from interclub.rules.events.all_play_all import in_field
from interclub.rules.events.event import EntrantId, Event, EventNote, Pairing, Round
from interclub.rules.events.groups.allocation import group_count
from interclub.rules.events.groups.settings import GROUP_SIZE

#: As `Pairing.group` holds them.
FIRST_GROUPS = ("A", "B", "C", "D")
SEMI_FINALS = ("S1", "S2")
FINAL = "F"
#: Before the label of its group.
PLAY_OFF = "PO-"


@dataclass(frozen=True, slots=True)
class GroupStage:
    labels: tuple[str, ...]
    rounds: range
    #: The round after its last, and after the play-off rounds that are paired.
    end: int

    @property
    def is_final(self) -> bool:
        return self.labels == (FINAL,)


def title(label: str) -> EventNote:
    if label.startswith(PLAY_OFF):
        return _play_off_title(label.removeprefix(PLAY_OFF))
    if label == FINAL:
        return EventNote(translatable("Final"))
    if label in SEMI_FINALS:
        return EventNote(translatable("Semi-final %(value)s"), value=str(SEMI_FINALS.index(label) + 1))
    return EventNote(translatable("Group %(value)s"), value=label)


def _play_off_title(label: str) -> EventNote:
    if label == FINAL:
        return EventNote(translatable("Play-off for the title"))
    if label in SEMI_FINALS:
        return EventNote(translatable("Play-off of semi-final %(value)s"), value=title(label).value)
    return EventNote(translatable("Play-off of group %(value)s"), value=label)


def is_play_off(one: Round) -> bool:
    return any(pairing.group.startswith(PLAY_OFF) for pairing in one.pairings)


def stages(event: Event) -> list[GroupStage]:
    """One group is the final; two lead straight to it; three or four lead to semi-finals (art. 94 to 96)."""
    teams = len(in_field(event))
    count = group_count(teams)
    earlier = [FIRST_GROUPS[:count], *([SEMI_FINALS] if count > len(SEMI_FINALS) else [])] if count > 1 else []
    length = rounds_needed(GROUP_SIZE if earlier else max(teams, GROUP_SIZE))
    found: list[GroupStage] = []
    for labels in (*earlier, (FINAL,)):
        start = found[-1].end if found else 1
        play_offs = list(takewhile(is_play_off, event.rounds[start + length - 1 :]))
        found.append(GroupStage(labels, range(start, start + length), start + length + len(play_offs)))
    return found


def stage_of(event: Event, number: int) -> GroupStage | None:
    return next((stage for stage in stages(event) if stage.rounds.start <= number < stage.end), None)


def opening(event: Event, stage: GroupStage) -> dict[str, list[Pairing]]:
    """The first round of each group; empty until it is paired.

    A pairing made by hand may name no group. It goes to the first that has room.
    """
    if len(event.rounds) < stage.rounds.start:
        return {}
    groups: dict[str, list[Pairing]] = {label: [] for label in stage.labels}
    for pairing in sorted(event.rounds[stage.rounds.start - 1].pairings, key=lambda one: one.group not in groups):
        roomy = min(groups.values(), key=lambda held: len(held) >= GROUP_SIZE // 2)
        groups.get(pairing.group, roomy).append(pairing)
    return {label: pairings for label, pairings in groups.items() if pairings}


def members(event: Event, stage: GroupStage) -> dict[str, list[EntrantId]]:
    return {
        label: [one for pairing in pairings for one in pairing.entrants]
        for label, pairings in opening(event, stage).items()
    }
