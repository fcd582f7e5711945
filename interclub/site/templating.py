"""What every template may use."""

import re
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

from flask import Flask, request, url_for
from flask_babel import get_locale
from werkzeug import Response

from interclub.core import clock, paths
from interclub.core.confirmation import fingerprint
from interclub.core.language import figures
from interclub.core.links import link
from interclub.core.users import Role
from interclub.core.web import forms, paging
from interclub.core.web.access import current_actor
from interclub.league.labels import findings, rulings
from interclub.league.labels.rulings import public_ruling_text, ruling_text
from interclub.league.labels.state import remarks, state_text, why_out
from interclub.league.state import state_of, states_of
from interclub.league.strength_lists.queries import access_needs
from interclub.people.queries.initials import Initials
from interclub.rules.common.results import SIDES, Result
from interclub.rules.league.fixtures import home_has_white
from interclub.seasons import zones
from interclub.seasons.history import history


def install(app: Flask) -> None:
    app.after_request(_keep_assets)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        euros=figures.euros,
        points=figures.points,
        match_points=figures.quarters,
        score=figures.score,
        result=figures.result,
        time_control=figures.time_control,
        day=figures.day,
        moment=zones.moment,
        deadline=zones.deadline,
        local_day=zones.local_day,
        local_short_day=zones.local_short_day,
        fingerprint=fingerprint,
        finding_title=findings.title,
        why_out=why_out,
        status_word=findings.status_word,
        sentence=findings.sentence,
        unbroken=lambda team: re.sub(r" (?=\d+$)", "\N{NO-BREAK SPACE}", team),
        short_day=figures.short_day,
        deduction_notes=findings.deduction_notes,
        tie_break_help=findings.tie_break_help,
        tie_break_name=findings.tie_break_name,
        ruling_text=ruling_text,
        public_ruling_text=public_ruling_text,
        public_text=lambda text: Initials().text(text),
        describe_ruling=rulings.describe,
        ruling_kind=rulings.kind_name,
        reason_text=rulings.reason_text,
        plea_name=rulings.plea_name,
        remarks=remarks,
        state_text=state_text,
        days=figures.days,
        month=figures.month,
        weekday=figures.weekday,
    )
    app.jinja_env.globals.update(
        Result=Result,
        Role=Role,
        home_has_white=home_has_white,
        SIDES=SIDES,
        access_warnings=access_needs.warnings,
        asset=asset,
        current_actor=current_actor,
        get_locale=get_locale,
        history=history,
        initials=Initials,
        link=link,
        now=clock.now,
        preview_pages=paging.preview_pages,
        state_of=state_of,
        states_of=states_of,
        sent_names=forms.sent_names,
        sent_text=forms.sent_text,
        sent_texts=lambda name: forms.sent_values(name, str),
        url_by_id=url_by_id,
        was_sent=forms.was_sent,
        zip=zip,
    )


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
    return sha256((paths.STATIC / name).read_bytes()).hexdigest()[:8]
