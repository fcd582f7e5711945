"""The strength lists (art. 31)."""

from collections.abc import Iterator, Mapping
from itertools import starmap

from sqlalchemy import select
from werkzeug import Response

from interclub.errors import NotFoundError
from interclub.formats.rating_reports import listed_name
from interclub.language import _, figures
from interclub.rules.league.season import ListEntry
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.lists import published_lists
from interclub.store.people import ClubRow, SeasonClub, members
from interclub.store.seasons import SeasonRow, season_named
from interclub.web.access import anyone, current_actor
from interclub.web.paper.blueprint import blueprint, member_number
from interclub.web.paper.responses import pdf_response

#: Lines of text, because as table cells a league's players take several times the time and the memory.
LINE = "{:>3}  {:<6} {:<32} {:>4}  {:>4}  {:>4}  {}"


@blueprint.get("/seasons/<season>/lists.pdf")
@anyone
def lists(season: str) -> Response:
    row = season_named(season)
    return _respond(row, published_lists(row.id), f"strength-lists-{season}.pdf")


@blueprint.get("/seasons/<season>/clubs/<int:club_id>/list.pdf")
@anyone
def club_list(season: str, club_id: int) -> Response:
    row = season_named(season)
    return _respond(row, published_lists(row.id, [club_id]), f"strength-list-{season}-club-{club_id}.pdf")


def _respond(season: SeasonRow, filed: dict[int, tuple[ListEntry, ...]], filename: str) -> Response:
    if not filed:
        raise NotFoundError(_("No such strength list has been published for season %(name)s.", name=season.name))
    names = {club.id: club.name for club in db.session.scalars(select(ClubRow))}
    names |= {club.id: club.name for club in db.session.scalars(select(SeasonClub).filter_by(season_id=season.id))}
    people = members(season.id, (entry.player_id for entries in filed.values() for entry in entries))
    # These marks are about health, so they are for those who must prepare the venue.
    with_marks = current_actor().has(Role.CAPTAIN, Role.CLUB, Role.RTN)

    def line(place: int, entry: ListEntry) -> str:
        person = people[entry.player_id]
        ratings = (entry.adjusted_rating, entry.national_rating or "", entry.fide_rating or "")
        notes = "; ".join(_notes(entry, names, with_marks=with_marks))
        return LINE.format(place, member_number(person), listed_name(person), *ratings, notes).rstrip()

    return pdf_response(
        "paper/lists.html",
        filename,
        season=season,
        heads=LINE.format("#", _("No."), _("Name"), _("Adj."), _("Nat."), "FIDE", _("Titular of; notes")),
        lists=[(club, list(starmap(line, enumerate(filed[club], 1)))) for club in sorted(filed)],
        clubs=names,
        with_marks=with_marks,
    )


def _notes(entry: ListEntry, clubs: Mapping[int, str], *, with_marks: bool) -> Iterator[str]:
    if entry.titular_of:
        yield entry.titular_of
    if entry.lent_by:
        yield _("lent by %(club)s", club=clubs.get(entry.lent_by, entry.lent_by))
    if entry.added_on:
        yield _("added on %(day)s", day=figures.short_day(entry.added_on))
    if with_marks and entry.wheelchair:
        yield _("wheelchair user")
    if with_marks and entry.visually_impaired:
        yield _("visually impaired")
