"""The inter-school championship: a team Swiss in a fixed board order, with a play-off for the title."""

from collections.abc import Sequence

from interclub.errors import translatable
from interclub.events.systems.base import EventSetting, ProposedRound
from interclub.events.systems.team_swiss import TeamSwiss
from interclub.rules.events.event import Entrant, Event, EventNote, Round
from interclub.rules.events.schools import standings
from interclub.rules.events.table import EventOutcome
from interclub.rules.events.teams import ranking
from interclub.rules.events.teams.plan import regular_rounds

NO_CONTENDER = translatable("%(first)s is not level at the top, so this match does not count.")
NO_CERTIFICATE = translatable("%(first)s has not shown the head teacher's certificate of its pupils.")
CERTIFICATES = EventSetting("schools.certificates", translatable("Ask for head teachers' certificates"), locks=False)
TITLES = EventSetting(
    "schools.titles",
    translatable("Titles"),
    choices={
        "secondary": translatable("National, secondary schools"),
        "primary": translatable("National, primary schools"),
        "plain": translatable("Not national"),
    },
    locks=False,
)


class Schools(TeamSwiss):
    tie_breaks = tuple(column for column in ranking.COLUMNS.values() if column != ranking.LOT)
    weighs_colours = True
    has_teams = True
    shows_board_colours = True
    for_children = True

    def settings(self) -> Sequence[EventSetting]:
        return (TITLES, CERTIFICATES)

    def rated_rounds(self, event: Event) -> Sequence[Round]:
        """The play-off is blitz, whatever the pace of the rounds."""
        return super().rated_rounds(event)[: regular_rounds(event)]

    def counted(self, event: Event) -> Event:
        return standings.as_counted(event)

    def round_count(self, event: Event) -> int:
        return max(regular_rounds(event) + standings.length(event), len(event.rounds))

    def owes_play_off(self, event: Event) -> bool:
        return regular_rounds(event) <= len(event.rounds) < self.round_count(event)

    def expected(self, event: Event, number: int) -> list[Entrant]:
        if number <= regular_rounds(event):
            return event.present(number)
        return [event.by_id[team] for match in standings.matches(event, number) for team in match if team]

    def pair(self, event: Event, number: int, way: str = "") -> ProposedRound:
        if number <= regular_rounds(event):
            return super().pair(event, number, way)
        return self.proposal(event, number, standings.matches(event, number), standings.NOTE)

    def warnings(self, event: Event, number: int) -> list[EventNote]:
        one = event.rounds[number - 1]
        if number <= regular_rounds(event):
            found = super().warnings(event, number)
        else:
            level = standings.contenders(event)
            found = [EventNote(NO_CONTENDER, (team,)) for p in one.pairings for team in p.entrants if team not in level]
        if number == 1 and event.preset.schools.certificates:
            found += [EventNote(NO_CERTIFICATE, (team.id,)) for team in event.present(1) if not team.certified]
        return [*found, *standings.notes_on(event, one)]

    def lineup_notes(self, event: Event, number: int) -> list[EventNote]:
        """For the round's pages, which show the games as they were played."""
        return list(standings.notes_on(event, event.rounds[number - 1]))

    def outcome(self, event: Event) -> EventOutcome:
        return standings.outcome(event)


SYSTEM = Schools()
