"""Match day for a club: what is due, lineups, forfeits and the card."""

from flask import Flask

from interclub.league.matchday.views import cards, forfeits, history, home, lineups
from interclub.league.matchday.views.blueprint import SideConverter, blueprint

PAGES = (cards, history, forfeits, home, lineups)


def install(app: Flask) -> None:
    app.url_map.converters.update(side=SideConverter)
    app.register_blueprint(blueprint)
