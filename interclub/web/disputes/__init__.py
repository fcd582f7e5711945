"""Reserves, complaints and appeals, and the RTN's circulars."""

from flask import Flask

from interclub.language import disputes as words
from interclub.rules.league.dispute import commission_deadline
from interclub.web.disputes import cases, changes, circulars, filing, lists
from interclub.web.disputes.blueprint import blueprint

PAGES = (cases, changes, filing, lists)


def install(app: Flask) -> None:
    app.jinja_env.filters.update(
        dispute_kind=words.kind_name,
        dispute_outcome=words.outcome_name,
        dispute_event=words.event_name,
        deposit_name=words.deposit_name,
    )
    app.jinja_env.globals["decision_deadline"] = lambda row: commission_deadline(row.season.rulebook, row.ended_at)
    app.register_blueprint(blueprint)
    app.register_blueprint(circulars.blueprint)
