"""Clubs, with their players and venues."""

import re

from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.visibility import Names
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.season import ListEntry
from interclub.rules.league.site import Site
from interclub.seasons.models import club_names
from interclub.site.federation_api.league import FederationLeague, Json
from interclub.site.federation_api.words import idnumber
from interclub.site.public.queries import clubs

EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(r"\+?\(?[0-9](?:[ ./()-]{0,2}[0-9]){7,14}")


def registered(league: FederationLeague) -> list[Json]:
    names = club_names(league.season)
    return [_club(club_id, names[club_id], teams) for club_id, teams in sorted(league.teams_by_club().items())]


def with_players(league: FederationLeague, club_id: int) -> Json:
    name = club_names(league.season).get(club_id)
    if name is None:
        raise NotFoundError(_("There is no such club."))
    club = _club(club_id, name, league.teams_by_club()[club_id])
    return club | {"id": str(club_id), "players": _players(league, club_id)}


def venues(league: FederationLeague, club_id: int) -> Json:
    halls = [_venue(venue) for venue in clubs.club(league.season, club_id).venues]
    return {"id": str(club_id), "idclub": club_id, "venues": halls}


def _club(club_id: int, name: str, teams: list[Json]) -> Json:
    return {"name": name, "idclub": club_id, "teams": teams, "registered": bool(teams)}


def _players(league: FederationLeague, club_id: int) -> list[Json]:
    """Its own published list, and then the players whom it lent to a club with a published list."""
    lines = [(club_id, entry) for entry in league.lists.get(club_id, ())]
    lines += [
        (borrower, entry)
        for borrower, entries in league.lists.items()
        for entry in entries
        if entry.lent_by == club_id != borrower and entry.loan_agreed
    ]
    names = Names([league.season.id], (entry.player_id for _club_id, entry in lines))

    def player(listed_by: int, entry: ListEntry) -> Json:
        person = names.player(league.season.id, entry.player_id, None)
        exported = listed_by != club_id
        return {
            "idnumber": idnumber(entry.player_id),
            "first_name": person.first_name,
            "last_name": person.last_name,
            "assignedrating": shown_rating(league.season.rulebook.lists, entry),
            "fiderating": entry.fide_rating or 0,
            "natrating": entry.national_rating or 0,
            "idcluborig": entry.lent_by or listed_by,
            "idclubvisit": listed_by if entry.lent_by else 0,
            "nature": "exported" if exported else "imported" if entry.lent_by else "assigned",
            "titular": "" if exported else entry.titular_of or "",
        }

    return [player(*line) for line in lines]


def _venue(venue: Site) -> Json:
    """The contact is one free text, so the remarks repeat all of it."""
    email, phone = EMAIL.search(venue.contact), PHONE.search(EMAIL.sub("", venue.contact))
    return {
        "address": venue.address,
        "capacity": venue.capacity or 0,
        "email": email[0] if email else "",
        "parking": "",
        "phone": phone[0] if phone else "",
        "remarks": venue.contact,
        "rounds": [],
        "teams": venue.teams,
        "wheelchair": bool(venue.wheelchair),
    }
