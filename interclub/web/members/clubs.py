"""A season's clubs, and their officers."""

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from interclub.language import _
from interclub.services.members import clubs, register
from interclub.services.members.progress import managed_clubs
from interclub.store.accounts import Role
from interclub.store.members import Office, clubs_in, member_counts, officers_of, transfers_in
from interclub.store.people import members
from interclub.store.seasons import SeasonRow, any_season_named, every_season
from interclub.web.access import current_actor
from interclub.web.members.blueprint import (
    OFFICES,
    blueprint,
    for_editors,
    for_managers,
    for_readers,
    form_page,
    render,
)
from interclub.web.members.forms import ClubForm, NewClubForm, OfficerForm

ADDRESS = "/<coming>/clubs/<int:club_id>"


@blueprint.get("/")
@for_editors
def index() -> str:
    seasons = every_season()
    season = any_season_named(request.args["season"]) if request.args.get("season") else next(iter(seasons), None)
    if season is None:
        return render("index", None)
    values = {"counts": member_counts(season.id), "managed": managed_clubs(), "provisional": clubs.provisional_name}
    subject = register.imports_subject(season)
    return render("index", season, seasons=seasons, subject=subject, **values, **_transfers(season))


@blueprint.get(ADDRESS)
@for_readers
def club(coming: str, club_id: int) -> str:
    register.require_own(current_actor(), club_id)
    season = any_season_named(coming)
    return render(
        "club",
        season,
        club=register.club_in(season, club_id),
        count=member_counts(season.id).get(club_id, 0),
        offices=OFFICES,
        officers=officers_of(club_id),
        subject=register.club_subject(club_id),
        **_transfers(season, club_id),
    )


@blueprint.route("/<coming>/clubs/new", methods=["GET", "POST"])
@for_editors
def add_club(coming: str) -> ResponseReturnValue:
    form = NewClubForm()

    def save() -> None:
        clubs.add_club(current_actor(), coming, form.number.value, **form.texts("name", "postcode"))

    return form_page(any_season_named(coming), form, save, url_for(".index", season=coming), _("Add a club"))


@blueprint.route(f"{ADDRESS}/edit", methods=["GET", "POST"])
@for_editors
def edit_club(coming: str, club_id: int) -> ResponseReturnValue:
    season = any_season_named(coming)
    row = register.club_in(season, club_id)
    form = ClubForm(obj=row)

    def save() -> None:
        clubs.edit_club(current_actor(), coming, club_id, **form.texts("name", "postcode"))

    back = url_for(".club", coming=coming, club_id=club_id)
    return form_page(
        season, form, save, back, _("Name and postcode"), row.name, _("Teams that exist keep their names.")
    )


@blueprint.route(f"{ADDRESS}/officers/<office>", methods=["GET", "POST"])
@for_managers
def officer(coming: str, club_id: int, office: str) -> ResponseReturnValue:
    register.require_own(current_actor(), club_id, Role.CLUB)
    season, held = any_season_named(coming), Office(office) if office in OFFICES else abort(404)
    row = register.club_in(season, club_id)
    form = OfficerForm(obj=officers_of(club_id).get(held))

    def save() -> None:
        clubs.set_officer(current_actor(), coming, club_id, held, **form.texts("name", "email", "phone"))

    back = url_for(".club", coming=coming, club_id=club_id)
    return form_page(
        season, form, save, back, OFFICES[held], row.name, _("Empty every field if nobody holds the office.")
    )


def _transfers(season: SeasonRow, club_id: int | None = None) -> dict[str, object]:
    transfers = transfers_in(season.id, club_id)
    people = members(season.id, (transfer.person_id for transfer in transfers))
    return {"transfers": transfers, "people": people, "clubs": clubs_in(season.id)}
