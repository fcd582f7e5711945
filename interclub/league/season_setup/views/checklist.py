"""What is done and who is late, on the way to a season's first round."""

from flask import Blueprint, Flask, render_template, request

from interclub.core import clock
from interclub.core.web.access import current_actor, for_captains, for_rtn
from interclub.core.web.parts import offered
from interclub.league.checklist import ChecklistState
from interclub.league.closing import queries as closing
from interclub.league.competitions import queries as competitions
from interclub.league.draw import queries as draw_queries
from interclub.league.entries.queries import progress
from interclub.league.fixtures import queries as fixtures
from interclub.league.hall.queries import games
from interclub.league.members.queries import progress as members
from interclub.league.press import queries as press
from interclub.league.rescheduling import queries as rescheduling_queries
from interclub.league.season_setup.queries import setups
from interclub.league.strength_lists.queries import progress as lists
from interclub.seasons.models import any_season_named, club_names, main_seasons

blueprint = Blueprint("checklist", __name__)
#: In the order in which they are done.
PARTS = (
    setups,
    members,
    progress,
    lists,
    draw_queries,
    fixtures,
    rescheduling_queries,
    competitions,
    press,
    games,
    closing,
)


@blueprint.get("/desk/season")
@for_rtn
def index() -> str:
    return _page(None)


@blueprint.get("/me/clubs/<club:club_id>/season")
@for_captains
def club(club_id: int) -> str:
    current_actor().require_club(club_id)
    return _page(club_id)


def _page(club_id: int | None) -> str:
    seasons = [season for season in main_seasons() if not season.archived]
    season = any_season_named(request.args["season"]) if request.args.get("season") else next(iter(seasons), None)
    clubs = club_names(season, club_id) if season else {}
    takes_part = season is not None and (club_id is None or club_id in clubs)
    items = (
        [item for part in PARTS for item in part.items(season, clock.now(), club_id)] if season and takes_part else []
    )
    items = [item for item in items if offered(item.endpoint, **item.values)]
    following = next((item for item in items if item.state in (ChecklistState.TO_DO, ChecklistState.LATE)), None)
    values = {"season": season, "seasons": seasons, "clubs": clubs, "club_id": club_id}
    return render_template("checklist.html", items=items, following=following, **values)


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
