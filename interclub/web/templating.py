"""What every template may use."""

import re
from datetime import datetime
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from flask import Flask, g, request, url_for
from flask_babel import get_locale
from werkzeug import Response

from interclub import clock
from interclub.language import figures, findings, rulings, tables
from interclub.rules.common.results import SIDES, Result
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.rulebook import Deadline
from interclub.services.links import link
from interclub.services.lists import access
from interclub.store.accounts import Role
from interclub.store.entries import venue_of
from interclub.store.review import RulingRow
from interclub.store.seasons import every_season
from interclub.web.access import current_actor
from interclub.web.history import history
from interclub.web.rendering import TidyTemplate

#: For times that are shown before there is any season, and so any rulebook.
DEFAULT_ZONE = ZoneInfo("Europe/Brussels")


def install(app: Flask) -> None:
    app.after_request(_keep_assets)
    app.jinja_env.template_class = TidyTemplate
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        euros=figures.euros,
        points=figures.points,
        score=figures.score,
        result=figures.result,
        day=figures.day,
        moment=_moment,
        deadline=_deadline,
        local_day=lambda value: figures.day(value.astimezone(league_zone()).date()),
        local_short_day=lambda value: figures.short_day(value.astimezone(league_zone()).date()),
        finding_title=findings.title,
        status_word=findings.status_word,
        sentence=findings.sentence,
        unbroken=lambda team: re.sub(r" (?=\d+$)", "\N{NO-BREAK SPACE}", team),
        short_day=figures.short_day,
        tie_break_name=tables.tie_break_name,
        ruling_text=ruling_text,
        describe_ruling=rulings.describe,
        ruling_kind=rulings.kind_name,
        plea_name=rulings.plea_name,
    )
    app.jinja_env.globals.update(
        Result=Result,
        Role=Role,
        home_has_white=home_has_white,
        SIDES=SIDES,
        access_warnings=access.warnings,
        asset=asset,
        current_actor=current_actor,
        get_locale=get_locale,
        history=history,
        link=link,
        now=clock.now,
        url_by_id=url_by_id,
        venue_of=venue_of,
        zip=zip,
    )


def league_zone() -> ZoneInfo:
    if "zone" not in g:
        season = next(iter(every_season()), None)
        g.zone = season.rulebook.timezone if season else DEFAULT_ZONE
    zone: ZoneInfo = g.zone
    return zone


def ruling_text(row: RulingRow) -> str:
    names = {row.player.id: row.player.name} if row.player_id and row.player else {}
    return rulings.describe(row.record, row.season.rulebook, names)


def url_by_id(endpoint: str, name: str, value: int) -> str:
    """As `url_for`, for the links of which a page has hundreds."""
    build = _url_under if request else _url_under.__wrapped__
    return build(request.script_root if request else "", endpoint, name, value)


@lru_cache(maxsize=8192)
def _url_under(root: str, endpoint: str, name: str, value: int) -> str:
    values: dict[str, Any] = {name: value}
    return url_for(endpoint, **values)


def asset(name: str) -> str:
    return url_for("static", filename=name, v=_digest(name))


def _keep_assets(response: Response) -> Response:
    """The address of an asset changes with its content, so a phone need not ask about it again."""
    name = (request.view_args or {}).get("filename", "")
    plain = request.endpoint == "static" and response.status_code == 200 and "/" not in name
    if plain and request.args.get("v") == _digest(name):
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@cache
def _digest(name: str) -> str:
    return sha256((Path(__file__).parent / "static" / name).read_bytes()).hexdigest()[:8]


def _moment(value: datetime) -> str:
    return figures.moment(value, league_zone())


def _deadline(value: Deadline) -> str:
    return figures.deadline(value, league_zone())
