"""A club's venues, and which team plays at which (art. 38.a)."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.entries.models import site_rows
from interclub.league.entries.queries.club import (
    homes_of,
    managed_club,
    placeholder_in,
    proposed,
    require_before_draw,
    subject,
    team_labels,
    venue_of,
)
from interclub.league.season_folder.formats.entries import (
    MAX_ADDRESS_LENGTH,
    MAX_BOARDS,
    MAX_CONTACT_LENGTH,
    MAX_POSTCODE_LENGTH,
    postcode,
)
from interclub.rules.league.rulebook import Part
from interclub.rules.league.site import Site, postcode_in
from interclub.seasons.models import SeasonRow
from interclub.seasons.sites import SiteRow


def save_venue(actor: Actor, season: SeasonRow, site: Site, site_id: int | None = None) -> None:
    """Adds a venue, or changes its details. It does not read `site.teams`.

    The first that a club gives takes the place of one of which only the address was known.
    """
    with writing(actor) as write:
        club = managed_club(actor, season, site.club_id)
        if not season.is_open and not actor.has(Role.RTN):
            raise UserError(_("Season %(name)s is over.", name=season.name))
        site, rows = _checked(site, season), site_rows(season, club.id)
        row = placeholder_in(rows) if site_id is None else venue_of(season, club.id, site_id)
        if any(other is row and _particulars(other.record) == _particulars(site) for other in rows):
            return
        if twin := next((one for one in rows if one is not row and _place(one.record) == _place(site)), None):
            if row is None and _particulars(twin.record) == _particulars(site):
                return
            raise ConflictError(_("The club has a venue at this address already."))
        if row is None and rows:
            require_before_draw(season)
        _store(write, season, site, row)


def remove_venue(actor: Actor, season: SeasonRow, club_id: int, site_id: int) -> None:
    """Its teams go to the club's first venue."""
    with writing(actor) as write:
        managed_club(actor, season, club_id)
        require_before_draw(season)
        if row := next((row for row in site_rows(season, club_id) if row.id == site_id), None):
            write.audit(subject(season, club_id), "venue-removed", _particulars(row.record), personal=True)
            db.session.delete(row)


def take_proposed(actor: Actor, season: SeasonRow, club_id: int, seen: str | None = None) -> None:
    with writing(actor) as write:
        managed_club(actor, season, club_id)
        require_before_draw(season)
        if sites := proposed(season, club_id):
            require_confirmed(seen, sites)
        placeholder = placeholder_in(site_rows(season, club_id))
        for place, site in enumerate(sites):
            _store(write, season, site, None if place else placeholder).teams = site.teams


def set_homes(actor: Actor, season: SeasonRow, club_id: int, homes: Mapping[str, int]) -> None:
    """`homes` has the id of a venue for each team's key. A team that it leaves out plays at the first."""
    with writing(actor) as write:
        managed_club(actor, season, club_id)
        require_before_draw(season)
        rows, labels, before = site_rows(season, club_id), team_labels(season, club_id), _homes(season, club_id)
        if not (homes.keys() <= labels.keys() and set(homes.values()) <= {row.id for row in rows}):
            raise ConflictError(_("The club's teams or venues have changed meanwhile. Choose again."))
        for row in rows:
            row.teams = tuple(key for key in labels if homes.get(key) == row.id)
        if (after := _homes(season, club_id)) != before:
            write.audit(subject(season, club_id), "homes-set", before, after, personal=True)


def _checked(site: Site, season: SeasonRow) -> Site:
    address, code = text.line(site.address, MAX_ADDRESS_LENGTH), text.line(site.postcode, MAX_POSTCODE_LENGTH)
    by_postcode = season.rulebook.has(Part.BELGIUM)
    if not (address or by_postcode):
        raise UserError(_("Give the venue's address."))
    if by_postcode and not (address and code):
        raise UserError(_("Give the venue's address and its postcode."))
    if by_postcode and (named := postcode_in(address)) and named not in postcode(code):
        values = {"named": named, "given": code}
        raise UserError(
            _("The address has postcode %(named)s, and the postcode field %(given)s. Give only one.", **values)
        )
    if not 1 <= (site.capacity or 0) <= MAX_BOARDS:
        raise UserError(_("A venue holds 1 to %(most)d boards.", most=MAX_BOARDS))
    if (site.latitude is None) != (site.longitude is None):
        raise UserError(_("Give both the latitude and the longitude, or neither."))
    if not (abs(site.latitude or 0) <= 90 and abs(site.longitude or 0) <= 180):
        raise UserError(_("A latitude is -90 to 90 degrees, and a longitude -180 to 180."))
    contact = text.line(site.contact, MAX_CONTACT_LENGTH)
    if site.publish_contact and not contact:
        raise UserError(_("Give the contact that is to be published."))
    return replace(site, address=address, postcode=postcode(code), contact=contact, teams=())


def _store(write: Write, season: SeasonRow, site: Site, row: SiteRow | None) -> SiteRow:
    before = _particulars(row.record) if row else None
    write.audit(subject(season, site.club_id), "venue-saved", before, _particulars(site), personal=True)
    if row is None:
        row = SiteRow.of(season.id, site)
        db.session.add(row)
    for name, value in _particulars(site).items():
        setattr(row, name, value)
    return row


def _place(site: Site) -> tuple[str, str]:
    return site.address.casefold(), site.postcode.casefold()


def _particulars(site: Site) -> dict[str, Any]:
    return {name: value for name, value in asdict(site).items() if name not in ("club_id", "teams")}


def _homes(season: SeasonRow, club_id: int) -> dict[str, str]:
    labels = team_labels(season, club_id)
    return {labels[key]: row.address for key, row in homes_of(season, club_id).items()}
