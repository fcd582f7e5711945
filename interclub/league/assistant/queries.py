"""The lineup assistant. It only reads: a proposal is saved as any other lineups are."""

from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field

from interclub.league.assessment import upheld_exclusions
from interclub.league.availability.models import answers
from interclub.league.matchday.queries.lineups import ClubDay
from interclub.people.models.people import ERASED
from interclub.rules.league.assistant.proposal import Proposal, propose
from interclub.rules.league.assistant.situation import ClubSituation, Wishes, survey
from interclub.rules.league.match import PlayerId, TeamName


@dataclass(frozen=True)
class Instructions:
    #: Whether players who did not answer count as available.
    count_silent: bool = True
    benched: AbstractSet[PlayerId] = frozenset()
    pins: Mapping[PlayerId, TeamName] = field(default_factory=dict)
    priority: TeamName | None = None
    keep_teams: bool = False


@dataclass(frozen=True)
class Assistant:
    situation: ClubSituation
    #: As `answers_by_team` gives them.
    answers: Mapping[TeamName, Mapping[PlayerId, bool]]

    @property
    def erased(self) -> set[PlayerId]:
        """They stay on the list, but nobody can ask them to play."""
        return {player.id for player in self.situation.season.players.values() if player.last_name == ERASED}

    def propose(self, asked: Instructions) -> Proposal:
        out = self.erased.union(asked.benched)
        available = {
            team: {p for p in squad.ratings if self.answers.get(team, {}).get(p, asked.count_silent)} - out
            for team, squad in self.situation.squads.items()
        }
        return propose(self.situation, Wishes(available, asked.pins, asked.priority, asked.keep_teams))


def assistant_for(screen: ClubDay) -> Assistant:
    situation = survey(screen.season, screen.now, screen.club_id, screen.day, upheld_exclusions(screen.row))
    return Assistant(situation, answers_by_team(screen))


def answers_by_team(screen: ClubDay) -> dict[TeamName, dict[PlayerId, bool]]:
    """Who can play on the day on which each team plays, which for a moved match is not the date of the round."""
    days = {slot.team.name: screen.season.rulebook.day_of(slot.match.starts_at) for slot in screen.slots}
    said = {day: answers(screen.row.id, screen.club_id, day) for day in set(days.values())}
    return {team: said[day] for team, day in days.items()}
