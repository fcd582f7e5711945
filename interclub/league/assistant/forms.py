"""The captain's instructions. They travel in the address, so a reload proposes again from the same ones."""

from collections.abc import Mapping
from dataclasses import dataclass

from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.assistant.queries import Assistant, Instructions
from interclub.league.matchday.queries.lineups import ClubDay
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.match import PlayerId, TeamName

BENCH = "bench"
PLAYER = "p"


@dataclass(frozen=True)
class InstructionLine:
    """A player of the list, on the page."""

    id: PlayerId
    name: str
    rating: int
    #: None without an answer. With matches on several days, one day on which the player can is enough.
    can_play: bool | None
    #: The teams that the player may be pinned to.
    teams: list[TeamName]

    @property
    def field(self) -> str:
        return PLAYER + self.id


def lines(screen: ClubDay, assistant: Assistant) -> dict[PlayerId, InstructionLine]:
    squads, erased, found = assistant.situation.squads, assistant.erased, {}
    for entry in screen.season.list_of(screen.club_id):
        player = screen.season.players[entry.player_id]
        teams = [team for team, squad in squads.items() if player.id in squad.ratings]
        rating = squads[teams[0]].ratings[player.id] if teams else shown_rating(screen.season.rulebook.lists, entry)
        said = {assistant.answers.get(team, {}).get(player.id) for team in teams}
        can_play = True if True in said else False if said == {False} or player.id in erased else None
        found[player.id] = InstructionLine(
            player.id, f"{player.last_name} {player.first_name}", rating, can_play, teams
        )
    return found


def instructions(screen: ClubDay, sent: Mapping[str, str]) -> Instructions:
    listed = [entry.player_id for entry in screen.season.list_of(screen.club_id)]
    chosen = {player: choice for player in listed if (choice := sent.get(PLAYER + player))}
    pins = {player: choice for player, choice in chosen.items() if choice != BENCH}
    priority = sent.get("priority") or None
    own = {team.name for team in screen.season.teams_of(screen.club_id)}
    for team in (*pins.values(), priority):
        if team and team not in own:
            raise UserError(_("The club has no team called %(team)s.", team=team))
    return Instructions(sent.get("silent") != "out", chosen.keys() - pins.keys(), pins, priority, "keep" in sent)
