"""The RTN's review of findings, the rulings, and the clubs' answers."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from flask import Blueprint, Flask, render_template, request

from interclub.core.language import _, lazy_gettext
from interclub.core.web.history import register
from interclub.core.web.pages import import_pages
from interclub.errors import NotFoundError
from interclub.league.labels.findings import players_in
from interclub.league.labels.rulings import kind_name, ruling_text
from interclub.league.models.review import FindingRow, pleaded_since_ruled, pleas_on
from interclub.league.rulings.queries.rulings import deadline_of, ruling_of
from interclub.people.models.people import last_names
from interclub.rules.league.offences import ROUTINE
from interclub.rules.league.review import lapses_at
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow, all_seasons, official, season_named
from interclub.seasons.zones import local_today

blueprint = Blueprint("desk", __name__)


def chosen_season() -> SeasonRow:
    """The one that the address names, else the latest that has begun. A rehearsal gives way to one played here."""
    if name := request.args.get("season"):
        return season_named(name)
    seasons = all_seasons()
    if not seasons:
        raise NotFoundError(_("Findings and rulings start once the fixtures are published."))
    begun = [one for one in seasons if one.first_day <= local_today(one)]
    running = [one for one in official(begun)[:1] if one.is_open]
    return next(iter([*running, *begun, *seasons]))


def unstarted(title: str, club_id: int | None = None) -> str:
    """What a tab of the desk, or of a club, shows before the league's first fixtures."""
    return render_template("rulings/unstarted.html", title=title, club_id=club_id)


def findings_context(season: SeasonRow, rows: Sequence[FindingRow]) -> dict[str, Any]:
    """What `desk/parts.html` needs to show these findings."""
    return {
        "season": season,
        "findings": rows,
        "names": last_names(season.id, players_in(row.record for row in rows)),
        "pleas": pleas_on(rows),
        "routine": ROUTINE,
        "plea_deadline": deadline_of,
        "pleaded_since": pleaded_since_ruled(rows),
        "lapses_at": lapses_at(season.rulebook, season.last_day),
    }


# How the desk's changes read in a history.


def _ruling(values: Mapping[str, Any]) -> dict[str, str]:
    row = ruling_of(values["season"], values["number"])
    return {_("Ruling %(number)s", number=row.number): ruling_text(row)}


def _place(values: Mapping[str, Any]) -> dict[str, str | datetime]:
    start = datetime.fromisoformat(values["starts_at"])
    return {_("Start"): start, _("Venue"): values["venue"], _("Reason"): values.get("reason", "")}


def _proposal(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["team"]: kind_name(RulingKind(values["kind"]))}


register("ruling-made", lazy_gettext("Ruling made"), _ruling)
register("rulings-kept", lazy_gettext("Rulings kept after a change of the card"))
register("match-moved", lazy_gettext("Match moved"), _place)
register("view-invited", lazy_gettext("Club asked for its view"), _proposal)


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
