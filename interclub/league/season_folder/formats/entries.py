"""The clubs' venues, the teams that play at each, and their wishes for the draw."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.layout import (
    CLUB,
    TEAM,
    FolderTable,
    may_be_empty,
    name_text,
    needed,
    optional,
    prose,
    small,
)
from interclub.league.season_folder.formats.rows import Rows, Writers
from interclub.league.season_folder.formats.source import FolderSource, Register, Unique
from interclub.rules.common.ids import shown_club
from interclub.rules.league.season import Season
from interclub.rules.league.site import Site, Wish, WishKind, postcode_in

MAX_ADDRESS_LENGTH, MAX_POSTCODE_LENGTH, MAX_CONTACT_LENGTH, MAX_BOARDS = 300, 12, 200, 999


def degrees(most: int) -> Callable[[str], float]:
    def read(cell: str) -> float:
        plain = cell.replace(",", ".")
        if not re.fullmatch(r"[+-]?[0-9]{1,3}(\.[0-9]+)?", plain) or abs(float(plain)) > most:
            raise ValueError(f"must be decimal degrees from -{most} to {most}, such as 50.85")
        return float(plain)

    return read


postcode = cells.postcode(MAX_POSTCODE_LENGTH)
_NUMBER = needed("number", small)
SITES = FolderTable(
    "venues",
    (
        _NUMBER,
        CLUB,
        needed("address", prose),
        may_be_empty("postcode", postcode, ""),
        may_be_empty("capacity", cells.whole(1, MAX_BOARDS)),
        may_be_empty("wheelchair", cells.yes_or_no),
    ),
    (
        optional("latitude", degrees(90)),
        optional("longitude", degrees(180)),
        optional("contact", cells.text(MAX_CONTACT_LENGTH), ""),
        optional("publish_contact", cells.yes_or_no, False),
    ),
    renamed={"number": None},
)
HOMES = FolderTable("venue_teams", (_NUMBER, TEAM))
WISHES = FolderTable("wishes", (TEAM, needed("other_team", name_text), needed("wish", cells.choice(WishKind))))


def _plain(value: float | None) -> str | None:
    """Never with an exponent."""
    return None if value is None else f"{Decimal(repr(value)):f}"


def _numbered(season: Season) -> Iterator[tuple[int, Site]]:
    """Without a club's only venue if just its address is known: the clubs' table holds that."""
    counts = Counter(site.club_id for site in season.sites)
    own = (site for site in season.sites if counts[site.club_id] > 1 or site != Site(site.club_id, site.address))
    return enumerate(own, 1)


def _sites(season: Season) -> Rows:
    for number, site in _numbered(season):
        position = {"latitude": _plain(site.latitude), "longitude": _plain(site.longitude)}
        yield SITES.cells_of(site) | position | {"number": number}


def _homes(season: Season) -> Rows:
    return ({"number": number, "team": team} for number, site in _numbered(season) for team in site.teams)


def _wishes(season: Season) -> Rows:
    return ({"team": wish.teams[0], "other_team": wish.teams[1], "wish": wish.kind} for wish in season.wishes)


TABLES: Writers = ((SITES, _sites), (HOMES, _homes), (WISHES, _wishes))


def read(source: FolderSource, season: Season) -> Season:
    sites: Register[int, Site] = Register(source, SITES, "number", "venue")
    for row in sites.rows():
        if row.sound and _is_site(row, season):
            sites.records[row["number"]] = Site(**SITES.fields_of(row))
    housed = Unique("this team")
    for row in source.rows(HOMES):
        site = sites.find(row, "number")
        if site and row.sound and _is_own(row, "team", season, site.club_id) and housed.claim(row, "team", row["team"]):
            sites.records[row["number"]] = replace(site, teams=(*site.teams, row["team"]))
    named, in_order = {site.club_id: site for site in season.sites}, []
    for _number, site in sorted(sites.records.items()):
        first = named.pop(site.club_id, None)
        in_order.append(_merged(site, first.address) if first else site)
    return replace(season, sites=(*in_order, *named.values()), wishes=tuple(_read_wishes(source, season)))


def _merged(site: Site, venue: str) -> Site:
    """A club's first venue may be in both tables. Nothing of either is lost, and it has one postcode."""
    address = site.address
    if venue not in site.label:
        address = venue if address in venue else f"{venue}, {address}"
    if postcode_in(shorter := address.removesuffix(f", {site.postcode}")):
        address = shorter
    named = postcode_in(address)
    return replace(
        site, address=address, postcode=named if site.postcode and named not in site.postcode else site.postcode
    )


def _is_site(row: Row, season: Season) -> bool:
    if row["club_id"] not in season.clubs:
        row.refuse("club_id", "is no club of this season")
    if (row["latitude"] is None) != (row["longitude"] is None):
        row.refuse("latitude" if row["longitude"] is None else "longitude", "needs the other coordinate too")
    return row.sound


def _is_own(row: Row, column: str, season: Season, club_id: int | None = None) -> bool:
    team = season.teams.get(row[column])
    if team is None:
        row.refuse(column, "is no team of this season")
    elif club_id not in (None, team.club_id):
        row.refuse(column, f"is no team of club {shown_club(club_id)}")
    return row.sound


def _read_wishes(source: FolderSource, season: Season) -> Iterator[Wish]:
    pairs = Unique("a wish for these teams")
    for row in source.rows(WISHES):
        if not (row.sound and _is_own(row, "team", season)):
            continue
        teams = (row["team"], row["other_team"])
        if teams[0] == teams[1]:
            row.refuse("other_team", "must be another team")
        elif _is_own(row, "other_team", season, season.teams[teams[0]].club_id):
            pairs.claim(row, "other_team", frozenset(teams))
            yield Wish(row["wish"], teams)
