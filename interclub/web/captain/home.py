"""A club's home page."""

from typing import Any

from flask import render_template
from sqlalchemy import select

from interclub import clock
from interclub.language.findings import players_in
from interclub.rules.league.finding import Status
from interclub.services.agenda import Agenda, agenda
from interclub.services.directory import contacts_of
from interclub.services.lists.access import warnings_of
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.entries import venues_of
from interclub.store.people import ClubRow, last_names
from interclub.store.review import FindingRow, findings_where
from interclub.store.seasons import Stage, TeamRow, all_seasons, every_season
from interclub.web.access import current_actor, for_captains, own_club
from interclub.web.captain.blueprint import blueprint


@blueprint.get("/me/")
@for_captains
def home() -> str:
    """Whoever acts for several clubs picks one first."""
    actor = current_actor()
    query = select(ClubRow).order_by(ClubRow.name)
    clubs = db.session.scalars(query if actor.has(Role.RTN) else query.where(ClubRow.id.in_(actor.clubs()))).all()
    return club(clubs[0].id) if len(clubs) == 1 else render_template("captain/clubs.html", clubs=clubs)


@blueprint.get("/me/clubs/<int:club_id>")
@for_captains
def club(club_id: int) -> str:
    actor, row = current_actor(), own_club(club_id)
    parts = []
    for season in (season for season in all_seasons() if not season.archived and not season.closed_at):
        own = (TeamRow.season_id == season.id, TeamRow.club_id == club_id)
        if teams := db.session.scalars(select(TeamRow).where(*own).order_by(TeamRow.series_id, TeamRow.id)).all():
            found = findings_where(FindingRow.team_id.in_(t.id for t in teams), FindingRow.status == Status.OPEN)
            names = last_names(season.id, players_in(finding.record for finding in found))
            coming = agenda(actor, season, club_id, clock.now())
            parts.append((coming, teams, found, names, _about_matches(coming)))
    preparing = [season for season in every_season() if season.stage is not Stage.RUNNING]
    return render_template("captain/home.html", preparing=preparing, club=row, parts=parts)


def _about_matches(coming: Agenda) -> dict[str, Any]:
    slots = [slot for day in coming.days for slot in day.slots]
    matches = [slot.row for slot in slots]
    return {
        "venues": venues_of(matches),
        "needs": warnings_of(coming.season, matches),
        "contacts": contacts_of([slot.row.teams[slot.side.other] for slot in slots]),
    }
