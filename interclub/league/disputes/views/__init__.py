"""Reserves, complaints and appeals, and the RTN's circulars."""

from flask import Flask

from interclub.cases.labels import outcome_name
from interclub.core.web.pages import import_pages
from interclub.league.disputes import labels
from interclub.league.disputes.views import circulars, disputes
from interclub.rules.league.dispute import commission_deadline


def install(app: Flask) -> None:
    import_pages(__name__)
    app.jinja_env.filters.update(
        dispute_kind=labels.kind_name,
        dispute_outcome=outcome_name,
        dispute_event=labels.event_name,
        deposit_name=labels.deposit_name,
    )
    app.jinja_env.globals["decision_deadline"] = lambda row: commission_deadline(row.season.rulebook, row.ended_at)
    app.jinja_env.globals["appeal_deadline"] = commission_deadline
    app.register_blueprint(disputes.blueprint)
    app.register_blueprint(circulars.blueprint)
