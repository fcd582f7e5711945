"""Filing a case without an account, following it by a link, and the officials' pages."""

from flask import Blueprint, Flask

from interclub.cases import labels, queries
from interclub.cases.operations import sanctions
from interclub.core.web.pages import import_pages
from interclub.core.web.parts import needs
from interclub.rules.league.rulebook import Part

blueprint = needs(Part.DISPUTES, Part.NATIONAL_RATING)(Blueprint("cases", __name__))


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
    sanctions.install()
    app.jinja_env.filters.update(
        case_title=labels.case_title,
        case_kind=labels.kind_name,
        case_outcome=labels.case_outcome,
        case_step=labels.step_name,
        who_decides=labels.who_decides,
        sanction_name=labels.sanction_name,
        seat_name=labels.seat_name,
        vote_name=labels.vote_name,
    )
    app.jinja_env.globals.update(cases_waiting=queries.waiting_for, has_cases=queries.has_cases)
