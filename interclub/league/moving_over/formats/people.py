"""Reads the clubs, their venues, their players and their strength lists."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from interclub.league.moving_over.formats.answers import NOBODY, ClubAnswer, PlayerAnswer
from interclub.league.moving_over.formats.download import Download
from interclub.league.season_folder.formats.entries import MAX_BOARDS, MAX_CONTACT_LENGTH
from interclub.rules.league.lists import in_order
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.season import Club, ClubId, ListEntry, Player, Team
from interclub.rules.league.site import Site, postcode_in

#: The name of whoever played a game for which the source has no number.
UNKNOWN = "N.N."


def player_id(number: int) -> PlayerId:
    return str(number) if number > 0 else f"guest{number}"


def stand_in_name(person_id: PlayerId) -> str:
    """For a player whom the source gives by number alone."""
    return f"#{person_id}"


def is_unnamed(player: Player) -> bool:
    return player.last_name == stand_in_name(player.id)


class SourcePeople:
    def __init__(self, found: Download, teams: Mapping[TeamName, Team]) -> None:
        self._found, self._teams = found, teams
        self._titulars = {
            (team.idclub, number): team.name
            for _route, series in found.series
            for team in series.teams
            for number in team.titular
        }
        self.clubs: dict[ClubId, Club] = {}
        self.players: dict[PlayerId, Player] = {}
        self.lists: dict[ClubId, tuple[ListEntry, ...]] = {}
        #: The teams that a list names, and that its club does not have.
        self.unknown_teams: set[str] = set()
        for team in teams.values():
            self._add_club(team.club_id, re.sub(r"\s*\d+$", "", team.name))
        for club in found.clubs.values():
            self._read_list(club)
        self._read_named()
        self.sites = tuple(site for club_id in found.venues for site in self._sites(club_id))

    def fielded(self, number: int) -> PlayerId | None:
        """Somebody who is on no list becomes a player without a club."""
        if number == NOBODY:
            return None
        key = player_id(number)
        return self.players.setdefault(key, Player(key, stand_in_name(key), "", None)).id

    def unknown(self, team: Team, board: int) -> PlayerId:
        """A played game needs both its players."""
        key = f"unknown-{team.series}-{team.pairing_number}-{board}"
        return self.players.setdefault(key, Player(key, UNKNOWN, "", None)).id

    def _add_club(self, club_id: ClubId, fallback: str = "") -> None:
        self.clubs.setdefault(club_id, Club(club_id, self._found.club_names.get(club_id) or fallback or str(club_id)))

    def _read_list(self, club: ClubAnswer) -> None:
        entries: dict[PlayerId, ListEntry] = {}
        for line in (line for line in club.players if line.idnumber != NOBODY):
            key, own_club = player_id(line.idnumber), line.idcluborig or club.idclub
            self._add_club(own_club)
            ratings = (line.natrating or None, line.fiderating or None)
            player = Player(key, line.last_name or stand_in_name(key), line.first_name, own_club, *ratings)
            if line.is_listed or key not in self.players:
                self.players[key] = player
            if line.is_listed:
                lender = None if own_club == club.idclub else own_club
                entry = ListEntry(key, line.assignedrating, self._team_of(club.idclub, line), *ratings, lent_by=lender)
                entries.setdefault(key, entry)
        if entries:
            self.lists[club.idclub] = in_order(entries.values())

    def _team_of(self, club_id: ClubId, line: PlayerAnswer) -> TeamName | None:
        """The player's line or the team may say it."""
        if line.titular in self._teams and self._teams[line.titular].club_id == club_id:
            return line.titular
        if line.titular:
            self.unknown_teams.add(line.titular)
        return self._titulars.get((club_id, line.idnumber))

    def _read_named(self) -> None:
        """The archive has no lists, so there they are made of the ratings that the matches show."""
        for (club_id, number), named in sorted(self._found.named.items()):
            if number == NOBODY:
                continue
            key, (last, _comma, first) = player_id(number), named.name.partition(",")
            player = Player(key, last.strip() or stand_in_name(key), first.strip(), None)
            if self._found.is_past and named.rating and club_id in self.clubs:
                entry = ListEntry(key, named.rating, self._titulars.get((club_id, number)))
                self.lists[club_id] = in_order([*self.lists.get(club_id, ()), entry])
                self.players[key] = replace(player, club_id=club_id)
            self.players.setdefault(key, player)

    def _sites(self, club_id: ClubId) -> Iterator[Site]:
        """Whom to call stays private until the club chooses otherwise here."""
        homeless = [team.name for team in self._teams.values() if team.club_id == club_id]
        for venue in self._found.venues[club_id]:
            lines = (" ".join(line.split()).strip(",") for line in venue.address.replace("\0", "").splitlines())
            if address := ", ".join(filter(None, lines)):
                teams = tuple(name for name in homeless if name in venue.teams)
                homeless = [name for name in homeless if name not in teams]
                capacity = min(venue.capacity, MAX_BOARDS) or None
                contact = ", ".join(filter(None, (venue.email, venue.phone)))[:MAX_CONTACT_LENGTH]
                yield Site(club_id, address, postcode_in(address), capacity, venue.wheelchair, teams, contact=contact)
