"""A season's clubs, and their officers."""

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor
from interclub.league.members.forms import ClubForm, NewClubForm, OfficerForm
from interclub.league.members.labels import OFFICES
from interclub.league.members.operations import clubs
from interclub.league.members.queries import register
from interclub.league.members.queries.progress import managed_clubs
from interclub.league.members.views import (
    blueprint,
    for_editors,
    for_managers,
    for_readers,
    form_page,
    render,
)
from interclub.people.models.people import Office, clubs_in, members, officers_of, transfers_in
from interclub.people.queries.fide import fide_list_days
from interclub.people.queries.standing import bans, club_members, member_counts
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, any_season_named, main_seasons
from interclub.seasons.zones import local_today

ADDRESS = "/<season_name>/clubs/<club:club_id>"


@blueprint.get("/")
@for_editors
def index() -> str:
    seasons = main_seasons()
    season = any_season_named(request.args["season"]) if request.args.get("season") else next(iter(seasons), None)
    if season is None:
        return render("index", None)
    values: dict[str, object] = {
        "counts": member_counts(season),
        "managed": managed_clubs(),
        "provisional": register.provisional_name,
    }
    subject = register.imports_subject(season)
    values |= {"regions": register.regions_in(season), "has_fide_lists": bool(fide_list_days())}
    return render("index", season, seasons=seasons, subject=subject, **values, **_transfers(season))


@blueprint.get(ADDRESS)
@for_readers
def club(season_name: str, club_id: int) -> str:
    register.require_own(current_actor(), club_id)
    season = any_season_named(season_name)
    return render(
        "club",
        season,
        club=register.club_in(season, club_id),
        count=len(club_members(season, [club_id])),
        offices=OFFICES,
        bans=[ban for ban in bans([club_id]) if not ban.last_day or ban.last_day >= local_today()],
        officers=officers_of(club_id),
        subject=register.club_subject(club_id),
        **_transfers(season, club_id),
    )


@blueprint.route("/<season_name>/clubs/new", methods=["GET", "POST"])
@for_editors
def add_club(season_name: str) -> ResponseReturnValue:
    form = NewClubForm(any_season_named(season_name))

    def save() -> None:
        clubs.add_club(current_actor(), season_name, form.number.data, **form.details())

    return form_page(any_season_named(season_name), form, save, url_for(".index", season=season_name), _("Add a club"))


@blueprint.route(f"{ADDRESS}/edit", methods=["GET", "POST"])
@for_editors
def edit_club(season_name: str, club_id: int) -> ResponseReturnValue:
    season = any_season_named(season_name)
    row = register.club_in(season, club_id)
    form = ClubForm(season, row)

    def save() -> None:
        clubs.edit_club(current_actor(), season_name, club_id, **form.details())

    back = url_for(".club", season_name=season_name, club_id=club_id)
    return form_page(
        season,
        form,
        save,
        back,
        _("Edit the club"),
        row.name,
        _("Teams that exist keep their names."),
    )


@blueprint.route(f"{ADDRESS}/officers/<office>", methods=["GET", "POST"])
@for_managers
def officer(season_name: str, club_id: int, office: str) -> ResponseReturnValue:
    register.require_own(current_actor(), club_id, Role.CLUB)
    season, held = any_season_named(season_name), Office(office) if office in OFFICES else abort(404)
    row = register.club_in(season, club_id)
    form = OfficerForm(obj=officers_of(club_id).get(held))
    if not season.rulebook.has(Part.STANDING):
        del form.person_id

    def save() -> None:
        names = (name for name in ("name", "email", "phone", "person_id") if name in form)
        clubs.set_officer(current_actor(), season_name, club_id, held, **form.texts(*names))

    back = url_for(".club", season_name=season_name, club_id=club_id)
    return form_page(
        season, form, save, back, OFFICES[held], row.name, _("Empty every field if nobody holds the office.")
    )


def _transfers(season: SeasonRow, club_id: int | None = None) -> dict[str, object]:
    transfers = transfers_in(season.id, club_id)
    people = members(season.id, (transfer.person_id for transfer in transfers))
    return {"transfers": transfers, "people": people, "clubs": clubs_in(season.id)}
