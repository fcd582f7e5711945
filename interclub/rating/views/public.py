"""The published lists, and each player's calculation."""

from datetime import date

from flask import render_template, request
from flask.typing import ResponseReturnValue

from interclub.core.users import Role
from interclub.core.web.access import anyone, current_actor
from interclub.core.web.paging import page_of
from interclub.core.web.responses import csv_attachment
from interclub.people.models.ratings import rating_list, rating_lists
from interclub.rating.queries import public as ratings
from interclub.rating.views import blueprint


@blueprint.get("/")
@anyone
def latest() -> str:
    lists = rating_lists()
    return published(lists[0].day) if lists else render_template("rating/list.html", published=None)


@blueprint.get("/<date:list_day>")
@anyone
def published(list_day: date) -> str:
    shown, text = rating_list(list_day), request.args.get("q", "")
    page = page_of(ratings.ranking(list_day, text))
    return render_template("rating/list.html", published=shown, lists=rating_lists(), page=page, text=text)


@blueprint.get("/<date:list_day>.csv")
@anyone
def download(list_day: date) -> ResponseReturnValue:
    # An officer may import the file as a member list, which would store the initials as names.
    public = not current_actor().has(Role.RATINGS, Role.RTN)
    return csv_attachment(ratings.table(rating_list(list_day), public=public), f"ratings-{list_day}.csv")


@blueprint.get("/<date:list_day>/players/<player_id>")
@anyone
def player(list_day: date, player_id: str) -> str:
    return render_template("rating/player.html", calculation=ratings.calculation(rating_list(list_day), player_id))
