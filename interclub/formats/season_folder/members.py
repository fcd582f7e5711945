"""Reads the clubs, their players and their strength lists."""

from typing import Any

from interclub.formats.season_folder.layout import CLUBS, FROZEN, LISTS, NONE, PLAYERS, RATINGS
from interclub.formats.season_folder.source import Register, Source, Unique
from interclub.rules.league.lists import in_order
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.season import Club, ClubId, ListEntry, Player, Team


def frozen_by_default(player: Player, club_id: ClubId) -> dict[str, Any]:
    """What an entry on that club's list freezes, unless its row says otherwise."""
    lent_by = None if player.club_id == club_id else player.club_id
    return {name: getattr(player, name) for name in RATINGS} | {"lent_by": lent_by}


class Members:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._lists: dict[ClubId, list[ListEntry]] = {}
        self.clubs: Register[ClubId, Club] = Register(source, CLUBS, "club_id", "club")
        for row in self.clubs.rows():
            # A club or player with a fault in some other cell can still be referred to, and the referring row checked.
            self.clubs.records.setdefault(row["club_id"], Club(**CLUBS.fields_of(row)))
            if row["list_is_empty"]:
                self._lists[row["club_id"]] = []
        self.players: Register[PlayerId, Player] = Register(source, PLAYERS, "player_id", "player")
        for row in self.players.rows():
            self.clubs.find(row, "club_id")
            if row["suspended_from"] and row["suspended_until"] and row["suspended_until"] < row["suspended_from"]:
                row.refuse("suspended_until", "is before suspended_from")
            self.players.records.setdefault(row["player_id"], Player(**PLAYERS.fields_of(row)))

    def read_lists(self, teams: Register[TeamName, Team]) -> dict[ClubId, tuple[ListEntry, ...]]:
        listed = Unique("this player's place on the club's list")
        for row in self._source.rows(LISTS):
            club = self.clubs.find(row, "club_id")
            player = self.players.find(row, "player_id")
            team = teams.find(row, "titular_of")
            if row["lent_by"] != NONE:
                self.clubs.find(row, "lent_by")
            if club and team and team.club_id != club.id:
                row.refuse("titular_of", f"is a team of club {team.club_id}, not of club {club.id}")
            if club and player and listed.claim(row, "player_id", (club.id, player.id)) and row.sound:
                given = {name: row[column] for column, name in FROZEN.items() if row[column] is not None}
                frozen: dict[str, Any] = {name: None if value == NONE else value for name, value in given.items()}
                entry = ListEntry(**LISTS.fields_of(row) | frozen_by_default(player, club.id) | frozen)
                self._lists.setdefault(club.id, []).append(entry)
        return {club_id: in_order(entries) for club_id, entries in sorted(self._lists.items())}
