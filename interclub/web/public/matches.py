"""A match's page. The two clubs and the RTN see more on it, and act from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flask import render_template

from interclub import clock
from interclub.language.findings import players_in
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.finding import Status
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.match import Board
from interclub.services import cards
from interclub.services.actor import Actor
from interclub.services.agenda import Task, tasks_of
from interclub.services.matchday import Fixture, contacts
from interclub.services.public.visibility import published_ratings, shows_names
from interclub.store.accounts import Role
from interclub.store.matches import match_by_id, sent_scores
from interclub.store.people import Member, members
from interclub.store.review import findings_in, rulings_on
from interclub.web.access import anyone, current_actor
from interclub.web.public.blueprint import blueprint


@dataclass(frozen=True)
class Panel:
    """What one side may do."""

    side: Side
    tasks: list[Task]
    #: Why the card is closed to it, if it is.
    refusal: str | None


@blueprint.get("/matches/<int:match_id>")
@anyone
def match(match_id: int) -> str:
    actor, now = current_actor(), clock.now()
    fixture = Fixture.alone(match_by_id(match_id))
    row = fixture.row
    findings = [
        found for found in findings_in([row.id]) if found.status is Status.UPHELD or actor.acts_for(found.team.club_id)
    ]
    boards = cards.prefilled(fixture) if shows_names(row.id) else ()
    shown = card_context(fixture, boards, players_in(found.record for found in findings))
    published = published_ratings([(row.season_id, club_id) for club_id in row.clubs])
    shown["ratings"] = [published.get((row.season_id, team.club_id)) for team in row.teams]
    return render_template(
        "public/match.html",
        fixture=fixture,
        findings=findings,
        rulings=rulings_on(row),
        sent=sent_scores(row.series_id).get(row.id),
        panels=_panels(actor, fixture, now),
        involved=any(map(actor.acts_for, row.clubs)),
        contacts=contacts,
        settled=cards.is_settled(fixture, now),
        **shown,
    )


def card_context(fixture: Fixture, boards: tuple[Board, ...], others: set[str]) -> dict[str, Any]:
    """What the templates need to show these boards, and to name `others`."""
    people = members(fixture.row.season_id, {*others, *(player for board in boards for player in board.players)})
    return card_context_with(fixture, boards, people)


def card_context_with(fixture: Fixture, boards: tuple[Board, ...], people: Mapping[str, Member]) -> dict[str, Any]:
    season, row = fixture.season, fixture.row
    lists = [season.lists.get(team.club_id, ()) for team in row.teams]
    return {
        "match": row,
        "boards": boards,
        "people": people,
        "names": {player: member.last_name for player, member in people.items()},
        "ratings": [{entry.player_id: entry.adjusted_rating for entry in entries} for entries in lists],
        "home_has_white": lambda board: home_has_white(season.rulebook, board),
    }


def _panels(actor: Actor, fixture: Fixture, now: datetime) -> list[Panel]:
    row = fixture.row
    if row.bye or row.season.closed_at or (row.season.archived and not actor.has(Role.RTN)):
        return []
    return [
        Panel(side, list(tasks_of(fixture.season, row, fixture.match, side, now)), cards.refusal(fixture, side, now))
        for side in SIDES
        if actor.acts_for(row.teams[side].club_id)
    ]
