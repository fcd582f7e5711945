"""Importing a sheet of clubs: a preview first, then exactly that, or nothing."""

from dataclasses import dataclass

from interclub.core import uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _
from interclub.core.write import writing
from interclub.league.entries.models import site_rows
from interclub.league.entries.operations.fees import charge_entries
from interclub.league.entries.queries.club import subject
from interclub.league.members.formats import ListedClub, read_clubs
from interclub.league.members.operations import clubs
from interclub.league.members.queries import register
from interclub.league.members.queries.club_sheet import ClubChange, compare_clubs
from interclub.people.queries.search import id_reader
from interclub.rules.league.site import Site
from interclub.seasons.models import SeasonRow
from interclub.seasons.sites import SiteRow

_PURPOSE = "clubs"


@dataclass(frozen=True)
class SheetPreview:
    token: str
    changes: list[ClubChange]
    notes: tuple[str, ...] = ()


def _read(season: SeasonRow, data: bytes, file: str, problems: ValidationProblems) -> list[ListedClub]:
    return read_clubs(data, file, problems, id_reader(season), need_ids=season.rulebook.ids_are_numbers)


def preview(actor: Actor, season_name: str, data: bytes, file: str) -> SheetPreview:
    season, problems = register.season_to_edit(actor, season_name), ValidationProblems()
    changes = compare_clubs(season, _read(season, data, file, problems))
    return SheetPreview(uploads.keep(_PURPOSE, data), changes, problems.notes)


def preview_again(actor: Actor, season_name: str, token: str) -> SheetPreview:
    season, problems = register.season_to_edit(actor, season_name), ValidationProblems()
    changes = compare_clubs(season, _read(season, uploads.content_of(_PURPOSE, token), _("The file"), problems))
    return SheetPreview(token, changes, problems.notes)


def apply(actor: Actor, season_name: str, token: str, seen: str | None = None) -> int:
    """Gives how many clubs it added or changed. `seen` is the fingerprint of those changes."""
    season = register.season_to_edit(actor, season_name)
    listed = _read(season, uploads.content_of(_PURPOSE, token), _("The file"), ValidationProblems())
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        changes = compare_clubs(season, listed)
        require_confirmed(seen, changes)
        uploads.discard(_PURPOSE, token)
        for before, club in ((change.before, change.after) for change in changes):
            if before:
                values = {"name": club.name, "postcode": club.postcode}
                clubs.change_club(write, season, register.club_in(season, club.id), values)
            else:
                clubs.enrol(write, season, club.id, club.name, club.postcode)
            if club.venue != (before.venue if before else ""):
                site = next(iter(site_rows(season, club.id)), None) or SiteRow.of(season.id, Site(club.id, ""))
                site.address = club.venue
                db.session.add(site)
                write.audit(subject(season, club.id), "venue-imported", after={"address": club.venue}, personal=True)
        clubs.set_regions(write, season, {change.after.id: change.after.region for change in changes})
        charge_entries(write, season, [change.after.id for change in changes])
        write.audit(register.imports_subject(season), "members.clubs-imported", after={"clubs": len(changes)})
        return len(changes)
