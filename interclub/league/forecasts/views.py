"""Gives a series' page what it shows of what is at stake."""

from flask import Flask

from interclub.league.forecasts.chart import chart
from interclub.league.forecasts.labels import chance_text, columns
from interclub.league.forecasts.queries import current


def install(app: Flask) -> None:
    """There is no route: the public pages use these."""
    app.jinja_env.filters.update(chance=chance_text)
    app.jinja_env.globals.update(current_stakes=current, positions_chart=chart, stakes_columns=columns)
