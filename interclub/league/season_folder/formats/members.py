"""Reads the clubs, their players and their strength lists."""

from dataclasses import replace
from typing import Any

from interclub.league.season_folder.formats.bars import bars_in, read_bars
from interclub.league.season_folder.formats.layout import CLUBS, EARLIER_RATINGS, FROZEN, LISTS, NONE, PLAYERS, RATINGS
from interclub.league.season_folder.formats.source import FolderSource, Register, Unique
from interclub.rules.common.ids import shown_club
from interclub.rules.league.lists import in_order
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.season import Club, ClubId, EarlierRatings, ListEntry, Player, Team
from interclub.rules.league.site import Site


def frozen_by_default(player: Player, club_id: ClubId) -> dict[str, Any]:
    """What an entry on that club's list freezes, unless its row says otherwise."""
    lent_by = None if player.club_id == club_id else player.club_id
    return {name: getattr(player, name) for name in RATINGS} | {"lent_by": lent_by}


class Members:
    def __init__(self, source: FolderSource, rulebook: Rulebook) -> None:
        """A league without strength lists needs no players either."""
        self._source, self._optional = source, not rulebook.has(Part.LISTS)
        self._lists: dict[ClubId, list[ListEntry]] = {}
        self.clubs: Register[ClubId, Club] = Register(source, CLUBS, "club_id", "club")
        #: Those that the clubs' own table gives.
        self.sites: list[Site] = []
        for row in self.clubs.rows():
            # A club or player with a problem in another cell can still be referred to, and the referring row checked.
            self.clubs.records.setdefault(row["club_id"], Club(**CLUBS.fields_of(row)))
            if row["venue"]:
                self.sites.append(Site(row["club_id"], row["venue"]))
            if row["list_is_empty"]:
                self._lists[row["club_id"]] = []
        self.players: Register[PlayerId, Player] = Register(
            source, replace(PLAYERS, optional=self._optional), "player_id", "player"
        )
        for row in self.players.rows():
            self.clubs.find(row, "club_id")
            self.players.records.setdefault(row["player_id"], Player(**PLAYERS.fields_of(row), bars=bars_in(row)))
        read_bars(source, self.players)
        self._read_earlier_ratings()

    def _read_earlier_ratings(self) -> None:
        days = Unique("this player's ratings until that day")
        for row in self._source.rows(EARLIER_RATINGS):
            player = self.players.find(row, "player_id")
            if player and row.sound and days.claim(row, "until", (player.id, row["until"])):
                every = sorted(
                    [*player.earlier_ratings, EarlierRatings(**EARLIER_RATINGS.fields_of(row))],
                    key=lambda one: one.until,
                )
                self.players.records[player.id] = replace(player, earlier_ratings=tuple(every))

    def read_lists(self, teams: Register[TeamName, Team]) -> dict[ClubId, tuple[ListEntry, ...]]:
        listed = Unique("this player's place on the club's list")
        for row in self._source.rows(replace(LISTS, optional=self._optional)):
            club = self.clubs.find(row, "club_id")
            player = self.players.find(row, "player_id")
            team = teams.find(row, "titular_of")
            if row["lent_by"] != NONE:
                self.clubs.find(row, "lent_by")
            if club and team and team.club_id != club.id:
                row.refuse(
                    "titular_of", f"is a team of club {shown_club(team.club_id)}, not of club {shown_club(club.id)}"
                )
            if club and player and listed.claim(row, "player_id", (club.id, player.id)) and row.sound:
                given = {name: row[column] for column, name in FROZEN.items() if row[column] is not None}
                frozen: dict[str, Any] = {name: None if value == NONE else value for name, value in given.items()}
                entry = ListEntry(**LISTS.fields_of(row) | frozen_by_default(player, club.id) | frozen)
                self._lists.setdefault(club.id, []).append(entry)
        return {club_id: in_order(entries) for club_id, entries in sorted(self._lists.items())}
