"""Sending in the games, and downloading them."""

from collections.abc import Sequence

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _
from interclub.core.users import CLUB_ROLES, Role
from interclub.core.web.access import anyone, current_actor, roles, uploads
from interclub.core.web.forms import notify
from interclub.core.web.responses import attachment, flash_notes
from interclub.errors import NotFoundError
from interclub.league.models.matches import MatchRow, in_common_round, match_by_id
from interclub.league.models.rescheduling import GamesRow, games_where
from interclub.league.rescheduling import formats, queries
from interclub.league.rescheduling.forms import GamesForm
from interclub.league.rescheduling.operations import games
from interclub.league.rescheduling.views import blueprint, form_page
from interclub.league.visibility import public_games
from interclub.seasons.models import season_named


# Over the limit of a PGN file, so that the form itself can say what is wrong with a larger one.
@blueprint.route("/matches/<int:match_id>/games", methods=["GET", "POST"])
@roles(*CLUB_ROLES, Role.RTN, Role.ARBITER)
@uploads(4 * formats.MAX_BYTES)
def upload(match_id: int) -> ResponseReturnValue:
    actor = current_actor()
    match, form = queries.match_for_games(actor, match_id), GamesForm()

    def save() -> None:
        file, problems = form.file.data, ValidationProblems()
        count = games.upload(actor, match_id, file.read(formats.MAX_BYTES + 1), file.filename, problems)
        notify(_("Games published: %(count)s.", count=count))
        flash_notes(problems.notes)

    if form.saved_by(save):
        return redirect(url_for("public.match", match_id=match_id))
    return form_page("upload", form, match=match, kilobytes=formats.MAX_BYTES // 1000)


@blueprint.get("/matches/<int:match_id>/games.pgn")
@anyone
def match_games(match_id: int) -> ResponseReturnValue:
    match = match_by_id(match_id)
    return _download(
        games_where(MatchRow.id == match_id), f"{match.season.name}-{match.round}-{match.home.name}-{match.away.name}"
    )


@blueprint.get("/games/<season>/round-<int:calendar_round>.pgn")
@anyone
def round_games(season: str, calendar_round: int) -> ResponseReturnValue:
    rows = games_where(in_common_round(season_named(season), calendar_round))
    return _download(rows, f"{season}-{calendar_round}")


def _download(rows: Sequence[GamesRow], name: str) -> ResponseReturnValue:
    found = public_games(rows)
    if not found:
        raise NotFoundError(_("No games have been sent in yet."))
    return attachment(formats.write_games(found), "application/x-chess-pgn", f"{name}.pgn")
