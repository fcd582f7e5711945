"""A club's reply for the European Club Cup, which its manager gives or the RTN records."""

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _
from interclub.core.users import CLUB_ROLES, Role
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import Form, seen, sent_text
from interclub.league.closing.operations.club_cup import reply
from interclub.league.closing.queries import club_cup_of, has_club_cup
from interclub.league.closing.views.seasons import blueprint
from interclub.seasons.models import club_names, season_named

WISHES = {"yes": True, "no": False, "none": None}


@blueprint.route("/me/clubs/<club:club_id>/club-cup/<season>", methods=["GET", "POST"])
@roles(Role.RTN, *CLUB_ROLES)
def club_cup(club_id: int, season: str) -> ResponseReturnValue:
    current_actor().require_club(club_id)
    row, form, wish = season_named(season), Form(), sent_text("reply")
    clubs = club_names(row)
    if club_id not in clubs or not has_club_cup(row):
        abort(404)
    if wish in WISHES and form.saved_by(
        lambda: reply(current_actor(), row, club_id, WISHES[wish], seen()), _("The reply is recorded.")
    ):
        return redirect(url_for(".club_cup", club_id=club_id, season=season))
    values = {"season": row, "club_id": club_id, "club": clubs[club_id], "form": form, "cup": club_cup_of(row)}
    return render_template("closing/club_cup.html", **values), 400 if form.errors else 200
