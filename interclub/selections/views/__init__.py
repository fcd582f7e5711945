"""The pages of selections: the public's, the candidates' and the officer's."""

from flask import Flask

from interclub.core.web import history
from interclub.selections import labels
from interclub.selections.queries import calls
from interclub.selections.views import officer, public


def install(app: Flask) -> None:
    for action, title in labels.ACTIONS.items():
        history.register(action, title, labels.describe)
    app.jinja_env.filters.update(
        call_title=labels.title,
        criterion_title=labels.criterion_title,
        ground_text=labels.ground_text,
        invitation_state=labels.STATES.__getitem__,
        board_decision=labels.DECISIONS.__getitem__,
        ranking_name=labels.RANKING.__getitem__,
    )
    app.jinja_env.globals.update(
        has_calls=calls.has_calls, runs_calls=calls.runs_calls, makes_selections=calls.makes_selections
    )
    for blueprint in (public.blueprint, public.personal, officer.blueprint):
        app.register_blueprint(blueprint)
