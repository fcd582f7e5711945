"""Other times and places for matches, arbiters, and the games as PGN."""

from flask import Flask

from interclub import clock
from interclub.rules.league.arrangement import request_deadline
from interclub.services.calendar.changes import standing
from interclub.web.calendar import changes, duties, extras, games, rounds, wording
from interclub.web.calendar.blueprint import blueprint

PAGES = (changes, duties, games, rounds)


def install(app: Flask) -> None:
    app.jinja_env.filters.update(
        change_kind=wording.kind_name,
        change_state=wording.state_name,
        change_standing=lambda change: standing(change, clock.now()),
        players_on_duty=extras.players_on_duty,
        venue_for=extras.venue_name,
        allowance=extras.allowance_of,
    )
    app.jinja_env.globals.update(
        calendar_of=extras.calendar_of, proposals_for=extras.proposals_for, request_deadline=request_deadline
    )
    app.register_blueprint(blueprint)
