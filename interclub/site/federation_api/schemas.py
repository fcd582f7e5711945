"""The federation's shapes and arguments, for the OpenAPI description."""

from collections.abc import Iterable, Mapping
from typing import Any

from marshmallow import Schema, fields, pre_load, validate

from interclub.core.web.guards import MAX_ID
from interclub.rules.common.results import CARD_RESULTS
from interclub.rules.league.state import Phase
from interclub.site.api.fields import day, flag, halves, integer, many, moment, number, text
from interclub.site.federation_api.words import NOT_OVERRULED, NOT_PLAYED, RESULTS, STRUCK

IDNUMBER = "The member number; 0 for nobody, and negative for a player whose id is no number."
CLUB = "The club's number; 0 for a bye."
DOUBLED = "Board points, doubled, after the rulings."
SIGNER = "Always 0: who signed is not public."


def _one_of(words: Iterable[str], description: str) -> fields.String:
    choices = validate.OneOf(list(dict.fromkeys(words)))
    return fields.String(required=True, validate=choices, metadata={"description": description})


class IcHeading(Schema):
    division = integer()
    index = text("The series' letter; empty for division 1.")


class IcIdentity(Schema):
    idclub = integer(CLUB)
    name = text()
    pairingnumber = integer()
    teamforfeit = flag("The team is excluded from the season.")


class IcTeam(IcHeading, IcIdentity):
    titular = many(integer(), "The titulars' numbers; empty until the list is published.")


class IcPlayer(Schema):
    idnumber = integer(IDNUMBER)
    first_name = text()
    last_name = text()
    assignedrating = integer("The adjusted rating.")
    fiderating = integer("0 if unrated.")
    natrating = integer("0 if unrated.")
    idcluborig = integer("The player's own club.")
    idclubvisit = integer("The borrowing club, or 0.")
    nature = _one_of(("assigned", "imported", "exported"), "The club's own, borrowed, or lent out.")
    titular = text("A team's name, or empty.")


class IcClubItem(Schema):
    name = text()
    idclub = integer()
    teams = many(IcTeam)
    registered = flag("It has a team.")


class IcClub(IcClubItem):
    id = text()
    players = many(IcPlayer, "From published lists only.")


class IcVenue(Schema):
    address = text()
    capacity = integer("In boards; 0 if unknown.")
    email = text("Empty unless the club publishes it.")
    parking = text("Always empty.")
    phone = text("Empty unless the club publishes it.")
    remarks = text("The venue's contact in full, if the club publishes it.")
    rounds = many(text(), "Always empty.")
    teams = many(text(), "The names of those that play here.")
    wheelchair = flag("False too if the club has not said.")


class IcVenues(Schema):
    id = text()
    idclub = integer()
    venues = many(IcVenue)


class IcGame(Schema):
    idnumber_home = integer(IDNUMBER)
    idnumber_visit = integer(IDNUMBER)
    result = _one_of((NOT_PLAYED, *(RESULTS[one] for one in CARD_RESULTS)), "As on the card; empty if not in yet.")
    overruled = _one_of(
        (NOT_OVERRULED, *filter(None, RESULTS.values()), STRUCK),
        "What counts instead. NOR: the result stands. Team FF: the match counts for nobody.",
    )


class IcGameDetails(IcGame):
    fullname_home = text("Last, First.")
    fullname_visit = text("Last, First.")
    rating_home = integer("On the published list, or 0.")
    rating_visit = integer("On the published list, or 0.")


class IcEncounter(Schema):
    icclub_home = integer(CLUB)
    icclub_visit = integer(CLUB)
    pairingnr_home = integer()
    pairingnr_visit = integer()
    matchpoint_home = halves()
    matchpoint_visit = halves()
    boardpoint2_home = integer(DOUBLED)
    boardpoint2_visit = integer(DOUBLED)
    games = many(IcGame, "By board. No player is named before the match starts.")
    played = flag("Every board has a result, or the match is struck.")
    starts_at = moment("Not in the federation's own API, nor are the next three. Null for a vacant place.", null=True)
    venue = text()
    state = _one_of((phase.value for phase in Phase), "How it stands.")
    moved = flag("It has another day, time or venue than the calendar gave it.")
    signhome_idnumber = integer(SIGNER)
    signhome_ts = moment(null=True)
    signvisit_idnumber = integer(SIGNER)
    signvisit_ts = moment(null=True)


class IcRound(Schema):
    round = integer()
    rdate = day("In the series' own calendar.")
    encounters = many(IcEncounter)


class IcSeries(IcHeading):
    teams = many(IcTeam, "By pairing number, byes included.")
    rounds = many(IcRound)


class IcTeamGame(Schema):
    boardpoints2 = integer(DOUBLED)
    matchpoints = halves()
    pairingnumber_opp = integer()
    round = integer()


class IcStanding(IcIdentity):
    matchpoints = halves()
    boardpoints = number("Not doubled.")
    games = many(IcTeamGame)


class IcStandings(IcHeading):
    teams = many(IcStanding, "The leader first.")


def _argument(description: str, *, required: bool = False, least: int = 0) -> fields.Integer:
    absent: dict[str, Any] = {"required": True} if required else {"load_default": 0}
    return fields.Integer(validate=validate.Range(least, MAX_ID), metadata={"description": description}, **absent)


class Query(Schema):
    @pre_load
    def _without_empty(self, arguments: Mapping[str, str], **_options: Any) -> dict[str, str]:
        return {name: value for name, value in arguments.items() if value != ""}


class ClubQuery(Query):
    idclub = _argument("Only the series in which this club plays; 0 or empty for all.")


class SeriesQuery(ClubQuery):
    round = _argument("Only this round, by each series' own numbers; 0 or empty for all.")


class DetailsQuery(Query):
    division = _argument("The division, as a number.", required=True, least=1)
    index = fields.String(load_default="", metadata={"description": "The series' letter; empty for division 1."})
    round = _argument("The round.", required=True, least=1)
    icclub_home = _argument("The home club.", required=True)
    icclub_visit = _argument("The visiting club.", required=True)
    pairingnr_home = _argument("Needed only if these clubs meet twice in the series and the round.")
    pairingnr_visit = _argument("The same, for the visitors.")
