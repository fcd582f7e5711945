"""Other times and places for matches, and the games as PGN."""

from flask import Flask

from interclub.core import clock
from interclub.league.rescheduling import labels
from interclub.league.rescheduling.queries import standing
from interclub.league.rescheduling.views import changes, extras, games, history, rounds
from interclub.league.rescheduling.views.blueprint import blueprint
from interclub.rules.league.arrangement import request_deadline

PAGES = (changes, games, history, rounds)


def install(app: Flask) -> None:
    app.jinja_env.filters.update(
        change_kind=labels.kind_name,
        change_state=labels.state_name,
        change_standing=lambda change: standing(change, clock.now()),
        players_on_duty=extras.players_on_duty,
        venue_for=extras.venue_name,
    )
    app.jinja_env.globals.update(
        calendar_of=extras.calendar_of, proposals_for=extras.proposals_for, request_deadline=request_deadline
    )
    app.register_blueprint(blueprint)
