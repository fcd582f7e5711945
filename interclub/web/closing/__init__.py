"""Play-offs, promotion and relegation, and closing a season."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from flask import Flask

from interclub.language import _, figures, lazy_gettext
from interclub.language import closing as words
from interclub.web import history
from interclub.web.closing import decisions, overview, play_offs
from interclub.web.closing.blueprint import blueprint
from interclub.web.templating import league_zone

__all__ = ["decisions", "install", "overview", "play_offs"]


def _play_off(values: Mapping[str, Any]) -> dict[str, str]:
    start = figures.moment(datetime.fromisoformat(values["starts_at"]), league_zone())
    return {_("Start of %(teams)s", teams=values["teams"]): start, _("Venue"): values["venue"]}


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals["closing_words"] = words
    history.register(
        "closing-decision", lazy_gettext("Decision recorded"), history.labelled(number=lazy_gettext("Number"))
    )
    history.register("play-off-ordered", lazy_gettext("Play-off ordered"), _play_off)
    history.register("play-off-moved", lazy_gettext("Play-off moved"), _play_off)
    history.register("play-off-cancelled", lazy_gettext("Play-off cancelled"), _play_off)
