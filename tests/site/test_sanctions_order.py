"""Sanctions come in the order of the tables."""

from bs4 import BeautifulSoup

from interclub.league.tasks.operations.tick import tick
from tests.support.league import brussels, enter, titulars


def test_a_bulletin_lists_its_sanctions_by_series_and_team(app, at, browser, printed_as_text):
    at("2026-09-27T19:00")
    with app.app_context():
        for team, boards in (("Aster 2", 4), ("Cedar 1", 8), ("Aster 1", 8)):
            enter(team, "1" * (boards - 1) + "-", home=[*titulars(team)[:-1], None])
        at("2026-10-07T09:00")
        tick(brussels("2026-10-07T09:00"))
    page = BeautifulSoup(browser().get("/seasons/2026-27/rounds/1/bulletin.pdf").text, "html.parser")
    rows = [tuple(" ".join(cell.text.split()) for cell in row("td")[:2]) for row in page.select("table.ruled tr")]
    assert list(dict.fromkeys(rows))[:5] == [
        ("1A", "Aster 1"),
        ("1A", "Birch 1"),
        ("1A", "Cedar 1"),
        ("1A", "Dune 1"),
        ("4A", "Aster 2"),
    ]
