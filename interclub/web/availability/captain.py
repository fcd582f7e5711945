"""Who answered what, and filling it in for a player."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub import clock
from interclub.language import _
from interclub.services.availability.answers import Mark, OvertakenError, fill_in
from interclub.services.availability.dates import live_seasons, play_date, play_dates, roster
from interclub.store.availability import answers_where, links_of
from interclub.store.people import Member
from interclub.store.seasons import SeasonRow, season_named
from interclub.web.access import current_actor, for_captains, own_club
from interclub.web.availability.blueprint import answer_from, blueprint


@blueprint.get("/me/clubs/<int:club_id>/availability")
@blueprint.get("/me/clubs/<int:club_id>/availability/<season>")
@for_captains
def club(club_id: int, season: str | None = None) -> str:
    """By default the first season in which the club still has to play."""
    row, now, live = own_club(club_id), clock.now(), live_seasons()
    seasons = [one for one in live if one.last_day >= one.rulebook.day_of(now)]
    for shown in [season_named(season)] if season else reversed(live):
        if dates := [one for one in play_dates(shown, club_id) if one.is_open(now)]:
            players = roster(shown, club_id)
            values = {"season": shown, "dates": dates, "players": players, "links": links_of(club_id)}
            values |= _answers(shown, club_id, players)
            return render_template("availability/club.html", club=row, seasons=seasons, **values)
    return render_template("availability/club.html", club=row, seasons=seasons, season=next(iter(live), None))


@blueprint.route("/me/clubs/<int:club_id>/availability/<season>/<date:day>", methods=["GET", "POST"])
@for_captains
def day(club_id: int, season: str, day: date) -> ResponseReturnValue:
    row, shown = own_club(club_id), season_named(season)
    when, players = play_date(shown, club_id, day), roster(shown, club_id)
    marks, conflict = _changed(players), None
    if request.method == "POST":
        try:
            fill_in(current_actor(), shown, club_id, day, marks)
        except OvertakenError as error:
            conflict = error
        else:
            flash(_("The answers are saved."), "success")
            return redirect(url_for(".club", club_id=club_id, season=season))
    values = {"club": row, "season": shown, "when": when, "players": players, "marks": marks, "conflict": conflict}
    values |= _answers(shown, club_id, players, day=day)
    return render_template("availability/day.html", **values), 409 if conflict else 200


def _answers(season: SeasonRow, club_id: int, players: Sequence[Member], **which: date) -> dict[str, object]:
    """Somebody who has left the list no longer counts."""
    ids = {player.id for player in players}
    given = {key: row for key, row in answers_where(season.id, club_id, **which).items() if row.person_id in ids}
    return {"given": given, "counts": Counter((row.day, row.available) for row in given.values())}


def _changed(players: Sequence[Member]) -> dict[str, Mark]:
    """A row that the captain left alone says nothing, so that it cannot undo an answer that came in meanwhile."""
    form = request.form
    return {
        player.id: Mark(answer_from(form[f"answer-{player.id}"]), form.get(f"seen-{player.id}", 0, type=int))
        for player in players
        if f"answer-{player.id}" in form and form[f"answer-{player.id}"] != form.get(f"shown-{player.id}", "")
    }
