"""The RTN's list of disputes, and a club's, with what the club can still start."""

from dataclasses import dataclass
from datetime import datetime

from flask import render_template

from interclub import clock
from interclub.services.disputes import grounds
from interclub.services.disputes.grounds import Ground
from interclub.store.disputes import DisputeRow, concerning, disputes_query, disputes_where
from interclub.store.matches import MatchRow, matches_where, of_clubs
from interclub.store.seasons import SeasonRow
from interclub.web.access import for_captains, for_rtn, own_club
from interclub.web.disputes.blueprint import blueprint
from interclub.web.paging import page_of


@dataclass(frozen=True)
class Openings:
    """What a club can file in one season, at this moment."""

    #: By match.
    matches: dict[MatchRow, list[Ground]]
    appeals: list[Ground]
    complaint: Ground


@blueprint.get("/desk/disputes")
@for_rtn
def index() -> str:
    ended = disputes_query(DisputeRow.outcome.is_not(None)).order_by(DisputeRow.ended_at.desc(), DisputeRow.id)
    pending = sorted(disputes_where(DisputeRow.outcome.is_(None)), key=lambda row: row.at)
    return render_template("disputes/index.html", pending=pending, page=page_of(ended))


@blueprint.get("/me/clubs/<int:club_id>/disputes")
@for_captains
def club(club_id: int) -> str:
    row, now = own_club(club_id), clock.now()
    openings = [
        Openings(
            _matches(one, club_id, now), grounds.open_appeals(one, club_id, now), grounds.on_competition(one, club_id)
        )
        for one in grounds.seasons_to_dispute(club_id, now)
    ]
    current = [one for one in openings if one is openings[0] or one.appeals or not one.complaint.obstacle(now)]
    query = disputes_query(concerning(club_id)).order_by(DisputeRow.outcome.is_not(None), -DisputeRow.id)
    return render_template("disputes/club.html", club=row, page=page_of(query), openings=current)


def _matches(season: SeasonRow, club_id: int, now: datetime) -> dict[MatchRow, list[Ground]]:
    """Those just played, and the next day's; a later one is reached from its own page."""
    matches = matches_where(MatchRow.season_id == season.id, of_clubs([club_id]), ~MatchRow.bye)
    next_day = next((season.rulebook.day_of(match.starts_at) for match in matches if match.starts_at > now), None)
    near = [match for match in matches if next_day is None or season.rulebook.day_of(match.starts_at) <= next_day]
    return {match: found for match in near if (found := _open(grounds.on_match(match), club_id, now))}


def _open(found: list[Ground], club_id: int, now: datetime) -> list[Ground]:
    return [ground for ground in found if ground.club_id == club_id and not ground.obstacle(now)]
