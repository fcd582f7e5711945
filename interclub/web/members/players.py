"""Finding, adding and changing players."""

from dataclasses import fields

from flask import request, url_for
from flask.typing import ResponseReturnValue
from flask_sqlalchemy.pagination import Pagination

from interclub import clock
from interclub.language import _, figures
from interclub.rules.league.membership import transfer_window
from interclub.services.details import LONGEST_NAME
from interclub.services.members import players, register
from interclub.services.members.search import find_players
from interclub.store.accounts import Role
from interclub.store.members import clubs_in
from interclub.store.people import Member, members
from interclub.store.seasons import SeasonRow, any_season_named
from interclub.web.access import current_actor
from interclub.web.members.blueprint import blueprint, for_editors, for_managers, for_readers, form_page, render
from interclub.web.members.forms import NewPlayerForm, PlayerForm, StandingForm, TransferForm, offer_clubs, texts_of
from interclub.web.paging import PER_PAGE

ADDRESS = "/<coming>/player/<path:member_id>"
STANDING = ("affiliated_until", "suspended_from", "suspended_until")


class Found(Pagination):
    """A page of the players with these ids."""

    def _query_items(self) -> list[Member]:
        ids = self._query_args["ids"][self._query_offset :][: self.per_page]
        rows = members(self._query_args["season_id"], ids)
        return [rows[player_id] for player_id in ids]

    def _query_count(self) -> int:
        return len(self._query_args["ids"])


@blueprint.get("/<coming>/players")
@for_readers
def search(coming: str) -> str:
    """A club finds only its own."""
    actor, club_id = current_actor(), request.args.get("club", type=int)
    clubs = None if actor.has(*register.EDITORS) else actor.clubs()
    season, club, text = any_season_named(coming), None, request.args.get("q", "")[:LONGEST_NAME].strip()
    if club_id is not None:
        register.require_own(actor, club_id)
        club, clubs = register.club_in(season, club_id), {club_id}
    ids = find_players(season, text, clubs) if text or clubs else []
    page = Found(page=request.args.get("page", 1, type=int), per_page=PER_PAGE, ids=ids, season_id=season.id)
    today = season.rulebook.day_of(clock.now())
    return render("players", season, page=page, text=text, club=club, clubs=clubs_in(season.id), today=today)


@blueprint.get(ADDRESS)
@for_managers
def player(coming: str, member_id: str) -> str:
    season, member = _load(coming, member_id)
    register.require_own(current_actor(), member.club_id, Role.CLUB)
    club = clubs_in(season.id).get(member.club_id or 0)
    values = {"subject": register.player_subject(season, member_id), "today": season.rulebook.day_of(clock.now())}
    return render("player", season, member=member, club=club, **values)


@blueprint.route("/<coming>/players/new", methods=["GET", "POST"])
@for_editors
def add_player(coming: str) -> ResponseReturnValue:
    season, form = any_season_named(coming), NewPlayerForm(club=request.args.get("club", type=int))
    offer_clubs(form.club, season)

    def save() -> None:
        players.add_player(current_actor(), coming, form.number.value, form.club.data, form.particulars())

    return form_page(season, form, save, url_for(".search", coming=coming, club=form.club.data), _("Add a player"))


@blueprint.route("/<coming>/edit/<path:member_id>", methods=["GET", "POST"])
@for_editors
def edit_player(coming: str, member_id: str) -> ResponseReturnValue:
    season, member = _load(coming, member_id)
    form = PlayerForm(data=texts_of(member, *(field.name for field in fields(players.Particulars))))

    def save() -> None:
        players.edit_player(current_actor(), coming, member_id, form.particulars())

    note = _("A strength list keeps the ratings that it was filed with.")
    return form_page(season, form, save, _back(coming, member_id), _("Edit the player"), member.name, note)


@blueprint.route("/<coming>/standing/<path:member_id>", methods=["GET", "POST"])
@for_editors
def standing(coming: str, member_id: str) -> ResponseReturnValue:
    season, member = _load(coming, member_id)
    form = StandingForm(data=texts_of(member, *STANDING))

    def save() -> None:
        players.set_standing(current_actor(), coming, member_id, **{name: form[name].value for name in STANDING})

    note = _(
        "Leave a last day empty if there is no end. Games already played are judged again by these dates, "
        "so give a second suspension as a ruling, on the desk."
    )
    return form_page(season, form, save, _back(coming, member_id), _("Affiliation and suspension"), member.name, note)


@blueprint.route("/<coming>/transfer/<path:member_id>", methods=["GET", "POST"])
@for_editors
def transfer(coming: str, member_id: str) -> ResponseReturnValue:
    season, member = _load(coming, member_id)
    form, window = TransferForm(), transfer_window(season.rulebook, season.first_day)
    offer_clubs(form.club, season)

    def save() -> None:
        players.transfer(current_actor(), coming, member_id, form.club.data, **form.texts("reason"))

    note = _(
        "Transfers for this season are made from %(first)s to %(last)s, and take effect on %(day)s (art. 7).",
        first=figures.day(window.first),
        last=figures.day(window.last),
        day=figures.day(window.takes_effect),
    )
    return form_page(season, form, save, _back(coming, member_id), _("Transfer"), member.name, note)


def _load(coming: str, member_id: str) -> tuple[SeasonRow, Member]:
    season = any_season_named(coming)
    return season, register.member_in(season, member_id)


def _back(coming: str, member_id: str) -> str:
    return url_for(".player", coming=coming, member_id=member_id)
