"""A club's page of things to print."""

from itertools import groupby
from typing import Any

from flask import render_template
from sqlalchemy import select

from interclub import clock
from interclub.rules.league.ruling import SANCTIONS
from interclub.store.lists import published_lists
from interclub.store.matches import MatchRow, matches_where, of_clubs
from interclub.store.review import RulingRow, rulings_of
from interclub.store.seasons import SeasonRow, TeamRow, all_seasons
from interclub.web.access import for_captains, own_club
from interclub.web.paper.blueprint import blueprint


@blueprint.get("/me/clubs/<int:club_id>/print")
@for_captains
def club(club_id: int) -> str:
    row = own_club(club_id)
    live = [season for season in all_seasons() if not season.archived]
    # The latest stays through the summer. An older one's documents are on its matches' and rulings' pages.
    parts = [_part(season, club_id) for season in live if season is live[0] or not season.closed_at]
    return render_template("paper/club.html", club=row, parts=[part for part in parts if part["days"]])


def _part(season: SeasonRow, club_id: int) -> dict[str, Any]:
    now, day_of = clock.now(), season.rulebook.day_of
    matches = matches_where(MatchRow.season_id == season.id, of_clubs([club_id]), ~MatchRow.bye)
    matches.sort(key=lambda match: match.first_date)
    begun = (match.series.common_round(match.round) for match in matches if match.starts_at <= now)
    teams = select(TeamRow.id).where(TeamRow.club_id == club_id)
    return {
        "season": season,
        "days": [(day, list(group)) for day, group in groupby(matches, key=lambda match: match.first_date)],
        "next": next((match.first_date for match in matches if day_of(match.starts_at) >= day_of(now)), None),
        "rounds": range(1, max(begun, default=0) + 1),
        "has_list": bool(published_lists(season.id, [club_id])),
        "any_list": bool(published_lists(season.id)),
        "rulings": rulings_of(season, RulingRow.kind.in_(SANCTIONS), RulingRow.team_id.in_(teams)),
    }
