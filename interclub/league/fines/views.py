"""The fines of each round, which the regulations make public (art. 29, footnote 15)."""

from flask import Blueprint, Flask, render_template, request

from interclub.core.web.access import anyone
from interclub.core.web.parts import needs
from interclub.finance.queries.lines import total
from interclub.league.fines.queries import LISTS, fines_by_round
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import club_names, season_named

blueprint = Blueprint("fines", __name__)
needs(Part.FINES)(blueprint)


@blueprint.get("/seasons/<season>/fines")
@anyone
def index(season: str) -> str:
    row = season_named(season)
    by_round = fines_by_round(row)
    number = request.args.get("round", max(by_round, default=LISTS), type=int)
    lines = by_round.get(number, [])
    return render_template(
        "fines/index.html",
        season=row,
        clubs=club_names(row),
        rounds=sorted(by_round),
        number=number,
        lines=lines,
        total=total(lines),
        season_total=sum(map(total, by_round.values())),
    )


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
