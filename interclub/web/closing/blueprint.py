from flask import Blueprint, flash, redirect, url_for
from werkzeug import Response

from interclub.store.accounts import Role
from interclub.store.seasons import SeasonRow
from interclub.web.access import roles

blueprint = Blueprint("closing", __name__)
for_rtn = roles(Role.RTN)


def to_closing(season: SeasonRow, message: str, tone: str = "success") -> Response:
    flash(message, tone)
    return redirect(url_for("closing.index", season=season.name))
