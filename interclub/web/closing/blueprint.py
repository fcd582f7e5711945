from flask import Blueprint, flash, redirect, url_for
from werkzeug import Response

from interclub.store.seasons import SeasonRow

blueprint = Blueprint("closing", __name__)


def to_closing(season: SeasonRow, message: str) -> Response:
    flash(message, "success")
    return redirect(url_for("closing.index", season=season.name))
