from flask import current_app

from tests.web.routes.who import ANYONE, OWN_CAPTAIN

TABLE = [
    (ANYONE, "paper.sheet paper.lists paper.club_list paper.bulletin"),
    (OWN_CAPTAIN, "paper.club paper.sheets paper.letter"),
]


def arguments():
    # With no room in the queue, whoever is let in gets the waiting page. tests/web/test_paper.py reads the PDFs.
    press = current_app.extensions["press"]
    press.short.places = press.long.places = 0
    return {"round_number": 1}
