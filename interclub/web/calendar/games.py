"""Sending in the games, and downloading them."""

from collections.abc import Sequence

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue

from interclub.errors import NotFoundError
from interclub.formats import pgn
from interclub.formats.files import MAX_FILE_BYTES
from interclub.language import _
from interclub.services.calendar import games
from interclub.store.accounts import CLUB_ROLES, Role
from interclub.store.calendar import games_of, games_where
from interclub.store.matches import match_by_id
from interclub.store.rounds import in_common_round
from interclub.store.seasons import season_named
from interclub.web.access import anyone, current_actor, roles, uploads
from interclub.web.calendar.blueprint import blueprint, form_page
from interclub.web.calendar.forms import GamesForm
from interclub.web.files import attachment


# Well over the limit of a PGN file, so that the form itself can say what is wrong with a larger one.
@blueprint.route("/matches/<int:match_id>/games", methods=["GET", "POST"])
@roles(*CLUB_ROLES, Role.RTN, Role.ARBITER)
@uploads(MAX_FILE_BYTES)
def upload(match_id: int) -> ResponseReturnValue:
    actor = current_actor()
    match, form = games.own_match(actor, match_id), GamesForm()

    def save() -> None:
        count = games.upload(actor, match_id, form.file.data.read(pgn.MOST_BYTES + 1))
        flash(_("Games published: %(count)s.", count=count), "success")

    if form.saved_by(save):
        return redirect(url_for("public.match", match_id=match_id))
    return form_page("upload", form, match=match, kilobytes=pgn.MOST_BYTES // 1000)


@blueprint.get("/matches/<int:match_id>/games.pgn")
@anyone
def match_games(match_id: int) -> ResponseReturnValue:
    match = match_by_id(match_id)
    return _download(games_of(match), f"{match.season.name}-{match.round}-{match.home.name}-{match.away.name}")


@blueprint.get("/games/<season>/round-<int:calendar_round>.pgn")
@anyone
def round_games(season: str, calendar_round: int) -> ResponseReturnValue:
    rows = games_where(in_common_round(season_named(season), calendar_round))
    return _download([game for row in rows for game in row.games], f"{season}-{calendar_round}")


def _download(found: Sequence[str], name: str) -> ResponseReturnValue:
    if not found:
        raise NotFoundError(_("No games have been sent in yet."))
    return attachment(pgn.write_games(found), "application/x-chess-pgn", f"{name}.pgn")
