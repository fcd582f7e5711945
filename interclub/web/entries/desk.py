"""The RTN's pages: who has entered, the divisions that follow, and closing the entries."""

from collections import Counter

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from interclub import clock
from interclub.language import _
from interclub.services.entries import closing, progress
from interclub.services.entries.access import subject
from interclub.services.entries.outlook import Outlook
from interclub.services.money.statements import debts
from interclub.store.entries import entries_of
from interclub.store.seasons import Stage, any_season_named, club_names, teams_of
from interclub.web.access import current_actor, for_rtn
from interclub.web.entries.blueprint import blueprint
from interclub.web.forms import tried

ADDRESS = "/desk/entries/<coming>"


@blueprint.get(ADDRESS)
@for_rtn
def index(coming: str) -> str:
    season = any_season_named(coming)
    entries, is_open = entries_of(season), season.stage is Stage.ENTRIES
    counts = Counter(team.club_id for team in teams_of(season).values())
    return render_template(
        "entries/index.html",
        season=season,
        clubs=club_names(season),
        entries=entries,
        counts={club_id: len(entry.requests) for club_id, entry in entries.items()} if is_open else counts,
        silent=progress.silent_clubs(season) if is_open else (),
        homeless=progress.homeless_clubs(season),
        debts=debts(season.rulebook.day_of(clock.now())),
        subject=subject(season),
    )


@blueprint.get(f"{ADDRESS}/divisions")
@for_rtn
def divisions(coming: str) -> str:
    season = any_season_named(coming)
    if season.stage is not Stage.ENTRIES:
        return render_template("entries/settled.html", season=season, teams=teams_of(season), subject=subject(season))
    outlook = Outlook.load(season, clock.now())
    values = {"room": outlook.room, "silent": progress.silent_clubs(season), "subject": subject(season)}
    return render_template("entries/divisions.html", season=season, outlook=outlook, **values)


@blueprint.post(f"{ADDRESS}/lot")
@for_rtn
def lot(coming: str) -> ResponseReturnValue:
    season, given = any_season_named(coming), (request.form.get(name, "") for name in ("winner", "reason"))
    if tried(lambda: closing.record_lot(current_actor(), season, *given), _("The lot is recorded.")):
        return redirect(url_for(".divisions", coming=coming))
    return divisions(coming), 400


@blueprint.post(f"{ADDRESS}/close")
@for_rtn
def close(coming: str) -> Response:
    season, seen = any_season_named(coming), request.form.get("seen", "")
    if tried(lambda: closing.close_entries(current_actor(), season, seen), _("The entries are closed.")):
        return redirect(url_for("checklist.index", season=coming))
    return redirect(url_for(".divisions", coming=coming))
