"""Youth interclubs: groups, semi-finals and a final."""

from collections.abc import Sequence
from dataclasses import replace

from interclub.core.language import _
from interclub.errors import UserError, translatable
from interclub.events.systems.base import EventSetting, ProposedRound, System
from interclub.rules.events.all_play_all import in_field, starters, with_forfeits
from interclub.rules.events.event import Entrant, EntrantId, Event, EventNote, Pairing, PlayerId
from interclub.rules.events.groups import lineups, play_off, progress, stages
from interclub.rules.events.groups.allocation import allocation, remarks
from interclub.rules.events.groups.settings import MAX_TEAMS, MIN_TEAMS
from interclub.rules.events.table import EventOutcome

BY_LOT = EventNote(translatable("The numbers within each group, and so the colours, were drawn by lot."))


class GroupsSystem(System):
    most_entrants = MAX_TEAMS
    takes_late_entries = False
    has_teams = True
    has_groups = True
    all_play_all = True

    def settings(self) -> Sequence[EventSetting]:
        return (
            EventSetting("groups.win", translatable("Match points for a win")),
            EventSetting("groups.draw", translatable("Match points for a draw")),
            EventSetting("groups.loss", translatable("Match points for a loss")),
            EventSetting(
                "groups.play_off_matches", translatable("Matches that a player needs for a play-off"), locks=False
            ),
        )

    def round_count(self, event: Event) -> int:
        return stages.stages(event)[-1].end - 1 + len(progress.play_off_rounds(event))

    def owes_play_off(self, event: Event) -> bool:
        return 0 < len(progress.play_off_rounds(event)) == self.round_count(event) - len(event.rounds)

    def numbers(self, event: Event) -> dict[EntrantId, int]:
        return super().numbers(replace(event, entrants=tuple(in_field(event))))

    def pair(self, event: Event, number: int, way: str = "") -> ProposedRound:
        if number == 1 and not MIN_TEAMS <= len(starters(event)) <= MAX_TEAMS:
            raise UserError(_("This event takes %(least)s to %(most)s teams.", least=MIN_TEAMS, most=MAX_TEAMS))
        if due := progress.play_off_rounds(event):
            return ProposedRound(tuple(self._seated(event, number, match) for match in due[0]), (play_off.NOTE,))
        if (stage := stages.stage_of(event, number)) is None:
            raise UserError(_("Every round has been paired."))
        if not (pairings := progress.meetings(event, stage, number)):
            raise UserError(_("No team is left to play this round. Finish the event as it stands."))
        notes = (*progress.lots(event, stage), BY_LOT) if number == stage.rounds.start else ()
        return ProposedRound(tuple(self._seated(event, number, pairing) for pairing in pairings), notes)

    def warnings(self, event: Event, number: int) -> list[EventNote]:
        return list(progress.warnings(event, number))

    def outcome(self, event: Event) -> EventOutcome:
        return progress.outcome(event)

    def available(self, event: Event, number: int, team: EntrantId) -> list[PlayerId]:
        is_play_off = any(team in teams for teams in self._play_offs(event, number).values())
        barred = lineups.barred_from_play_off(event, number, team) if is_play_off else set()
        return [player for player in super().available(event, number, team) if player not in barred]

    def expected(self, event: Event, number: int) -> list[Entrant]:
        playing = {team for teams in self.groups(event, number).values() for team in teams}
        return [one for one in event.present(number) if one.id in playing]

    def group_of(self, event: Event, number: int, entrant: EntrantId) -> str:
        return next((label for label, teams in self.groups(event, number).items() if entrant in teams), "")

    def groups(self, event: Event, number: int) -> dict[str, list[EntrantId]]:
        """In a stage's first round, as the rules give them; then as that round was paired."""
        if play_offs := self._play_offs(event, number):
            return play_offs
        if (stage := stages.stage_of(event, number)) is None or number not in stage.rounds:
            return {}
        return progress.due(event, stage) if number == stage.rounds.start else stages.members(event, stage)

    def titled(self, event: Event, number: int) -> list[tuple[EventNote, list[EntrantId]]]:
        """The groups that play in a round that is paired."""
        if play_offs := self._play_offs(event, number):
            return [(stages.title(label), teams) for label, teams in play_offs.items()]
        stage = stages.stage_of(event, number)
        groups = stages.members(event, stage) if stage and number in stage.rounds else {}
        return [(stages.title(label), teams) for label, teams in groups.items()]

    def settled(self, event: Event, number: int) -> list[EventNote]:
        stage = stages.stage_of(event, number)
        return progress.settled(event, stage) if stage else []

    def first_groups(self, event: Event) -> list[tuple[EventNote, list[EntrantId]]]:
        return [(stages.title(label), teams) for label, teams in self.groups(event, 1).items()]

    def remarks(self, event: Event) -> list[EventNote]:
        return remarks(event, allocation(event))

    def programme(self, event: Event) -> list[tuple[stages.GroupStage, range, range]]:
        """Return each stage with its rounds and its play-off's, as far as they are known now."""
        due, paired, found = len(progress.play_off_rounds(event)), len(event.rounds), []
        for stage in stages.stages(event):
            start = stage.rounds.start + due * (stage.rounds.start > paired)
            stop = start + len(stage.rounds)
            found.append((stage, range(start, stop), range(stop, stage.end + due * (stage.end > paired))))
        return found

    def _play_offs(self, event: Event, number: int) -> dict[str, list[EntrantId]]:
        """Return the teams that are due to play a play-off in that round, unless it is paired as a stage's round."""
        if any(one.pairings and not stages.is_play_off(one) for one in event.rounds[number - 1 : number]):
            return {}
        found: dict[str, list[EntrantId]] = {}
        for match in next(iter(progress.play_off_rounds(event.after(number - 1))), ()):
            found.setdefault(match.group, []).extend(match.entrants)
        return found

    def _seated(self, event: Event, number: int, pairing: Pairing) -> Pairing:
        if pairing.second is None:
            return pairing
        boards = self.seat(event, number, pairing.first, pairing.second)
        return with_forfeits(event, number, replace(pairing, boards=boards))


SYSTEM = GroupsSystem()
