"""Finding, adding and changing players."""

from dataclasses import fields, replace

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from interclub.core.language import _, figures
from interclub.core.text import MAX_NAME_LENGTH
from interclub.core.users import Role
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import notify, seen, was_sent
from interclub.core.web.paging import page_of
from interclub.league.matchday.operations import merging
from interclub.league.matchday.queries.guests import GUEST, merge_targets
from interclub.league.members.forms import (
    MergeForm,
    NewPlayerForm,
    PeriodForm,
    PlayerForm,
    TransferForm,
    offer_clubs,
    texts_of,
)
from interclub.league.members.operations import periods, players
from interclub.league.members.queries import register
from interclub.league.members.views import (
    blueprint,
    for_editors,
    for_managers,
    for_readers,
    form_page,
    render,
)
from interclub.people.models.people import Member, clubs_in, members
from interclub.people.queries.clearance import rated_games
from interclub.people.queries.search import find_players
from interclub.people.queries.standing import bans, ruled_suspensions, season_standings, standing_in, standings
from interclub.rules.common.bars import Bar
from interclub.rules.common.ids import club_number
from interclub.rules.league.membership import transfer_window
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, any_season_named, every_season
from interclub.seasons.zones import local_today

ADDRESS = "/<season_name>/player/<path:member_id>"


@blueprint.get("/<season_name>/players")
@for_readers
def search(season_name: str) -> str:
    """A club finds only its own."""
    actor, club_id = current_actor(), request.args.get("club", type=club_number)
    clubs = None if actor.has(*register.EDITORS) else actor.clubs()
    season, club, text = any_season_named(season_name), None, request.args.get("q", "")[:MAX_NAME_LENGTH].strip()
    if club_id is not None:
        register.require_own(actor, club_id)
        club, clubs = register.club_in(season, club_id), {club_id}
    ids = find_players(season, text, clubs) if text or clubs else []
    page = page_of(ids)
    values, rows = _standings(season, list(page.items)), members(season.id, page.items)
    page = replace(page, items=[rows[player_id] for player_id in page.items])
    return render("players", season, page=page, text=text, club=club, clubs=clubs_in(season.id), **values)


def _standings(season: SeasonRow, ids: list[str]) -> dict[str, object]:
    """The club and the ratings are the season's. Whether somebody may play is told for today."""
    today = local_today(season)
    return {"standings": season_standings(season, ids), "current": standings(today, ids), "today": today}


@blueprint.get(ADDRESS)
@for_managers
def player(season_name: str, member_id: str) -> str:
    season, member = _load(season_name, member_id)
    club_id = standing_in(season, member_id).club_id
    register.require_own(current_actor(), club_id, Role.CLUB)
    return render(
        "player",
        season,
        member=member,
        club=clubs_in(season.id).get(club_id or 0),
        periods={_key(bar): bar for bar in register.periods_of(member_id)},
        grounds=register.grounds_of(member_id),
        club_bans=[ban.bar for ban in bans()],
        rated_games=rated_games(member_id, local_today(season), season.rulebook.standing.active_years),
        ruled=ruled_suspensions([member_id]),
        is_typed=member_id.startswith(GUEST),
        memberships=register.memberships(member_id),
        subjects=[register.player_subject(one, member_id) for one in every_season()],
        **_standings(season, [member_id]),
    )


@blueprint.route("/<season_name>/players/new", methods=["GET", "POST"])
@for_editors
def add_player(season_name: str) -> ResponseReturnValue:
    season, form = any_season_named(season_name), NewPlayerForm(club=request.args.get("club", type=club_number))
    offer_clubs(form.club, season)
    form.offer_tags(season)

    def save() -> None:
        players.add_player(current_actor(), season_name, form.number.data or "", form.club.data, form.particulars())

    return form_page(
        season, form, save, url_for(".search", season_name=season_name, club=form.club.data), _("Add a player")
    )


@blueprint.route("/<season_name>/edit/<path:member_id>", methods=["GET", "POST"])
@for_editors
def edit_player(season_name: str, member_id: str) -> ResponseReturnValue:
    season, member = _load(season_name, member_id)
    known = register.particulars_of(season, member) | {"tags": ", ".join(member.tags)}
    form = PlayerForm(data=texts_of(known, *(field.name for field in fields(players.Particulars))))
    form.offer_tags(season)

    def save() -> None:
        players.edit_player(current_actor(), season_name, member_id, form.particulars())

    note = _("A strength list keeps the ratings that it was filed with.") if season.rulebook.has(Part.LISTS) else ""
    return form_page(season, form, save, _back(season_name, member_id), _("Edit the player"), member.name, note)


@blueprint.route("/<season_name>/standing/<path:member_id>", methods=["GET", "POST"])
@for_editors
def standing(season_name: str, member_id: str) -> ResponseReturnValue:
    """Adds a period, or corrects or removes the one that the address names."""
    season, member = _load(season_name, member_id)
    old = {_key(bar): bar for bar in register.periods_of(member_id)}.get(key := request.args.get("period", ""))
    if key and old is None:
        notify(_("This period was changed meanwhile."), "warning")
        return redirect(_back(season_name, member_id))
    form = PeriodForm(season, old, register.grounds_of(member_id).get(old, "") if old else "")
    removing = old is not None and was_sent("remove")

    def save() -> None:
        new, grounds = None if removing else form.period(), form.typed_grounds()
        periods.correct_period(current_actor(), season_name, member_id, old, new, grounds=grounds, seen=seen())

    if form.saved_by(save, _("Saved.")):
        return redirect(_back(season_name, member_id))
    seasons = {one.name: one for one in every_season()}
    page = render(
        "period", season, member=member, form=form, old=old, seasons=seasons, back=_back(season_name, member_id)
    )
    return page, 400 if form.errors and not form.unconfirmed else 200


@blueprint.route("/<season_name>/merge/<path:member_id>", methods=["GET", "POST"])
@for_rtn
def merge(season_name: str, member_id: str) -> ResponseReturnValue:
    season, member = _load(season_name, member_id)
    form = MergeForm()
    form.meant.choices = [
        SelectChoice("", ""),
        *(SelectChoice(one.id, one.name) for one in merge_targets(season, member)[1]),
    ]

    def save() -> None:
        merging.merge(current_actor(), season, member_id, form.meant.data, seen())

    if form.saved_by(save, _("Saved.")):
        return redirect(_back(season_name, member_id))
    seasons = {one.name: one for one in every_season()}
    page = render("merge", season, member=member, form=form, seasons=seasons, back=_back(season_name, member_id))
    return page, 400 if form.errors and not form.unconfirmed else 200


def _key(bar: Bar) -> str:
    return f"{bar.kind}_{bar.first_day or ''}_{bar.last_day or ''}" + "".join(
        f"_{one}" for one in (bar.authority, bar.scope, bar.club_id) if one
    )


@blueprint.route("/<season_name>/transfer/<path:member_id>", methods=["GET", "POST"])
@for_editors
def transfer(season_name: str, member_id: str) -> ResponseReturnValue:
    season, member = _load(season_name, member_id)
    form, window = TransferForm(), transfer_window(season.rulebook, season.first_day)
    offer_clubs(form.club, season)

    def save() -> None:
        players.transfer(current_actor(), season_name, member_id, form.club.data, **form.texts("reason"))

    note = _(
        "Transfers for this season are made from %(first)s to %(last)s, and take effect on %(day)s ({art:transfers}).",
        first=figures.day(window.first),
        last=figures.day(window.last),
        day=figures.day(window.takes_effect),
    )
    if not season.rulebook.has(Part.PREPARATION):
        note, form.reason.description = "", ""
    return form_page(season, form, save, _back(season_name, member_id), _("Transfer"), member.name, note)


def _load(season_name: str, member_id: str) -> tuple[SeasonRow, Member]:
    season = any_season_named(season_name)
    return season, register.member_in(season, member_id)


def _back(season_name: str, member_id: str) -> str:
    return url_for(".player", season_name=season_name, member_id=member_id)
