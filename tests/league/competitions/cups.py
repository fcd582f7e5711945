"""A seeded cup of the small league's four first teams: Aster 1 – Dune 1 and Birch 1 – Cedar 1, on four boards."""

from datetime import date

from interclub.league.competitions.operations.creating import CupSetup, create_cup
from interclub.league.competitions.queries import Cup
from interclub.league.fixtures.operations.editing import redate
from interclub.league.matchday.operations.cards import save_card
from interclub.league.models.matches import MatchRow, matches_where
from interclub.rules.league.competition import CupDraw
from interclub.seasons.models import season_named
from tests.support.league import actor, entries, titulars

CUP = "2026-27-cup"
FIRSTS = ("Aster 1", "Birch 1", "Cedar 1", "Dune 1")
PLAY_BY = (date(2026, 10, 20), date(2026, 11, 20))


def add_cup(**changes):
    setup = {"title": "Cup", "play_by": PLAY_BY, "teams": FIRSTS, "boards": 4, "pairing": CupDraw.SEEDED} | changes
    return create_cup(actor("rtn"), "2026-27", CupSetup(**setup), secret="known")


def cup():
    return Cup(season_named(CUP))


def pairs(name=CUP):
    rows = matches_where(MatchRow.season_id == season_named(name).id)
    return sorted((row.round, row.home.name, row.away.name) for row in rows)


def tie(home, away, name=CUP):
    rows = matches_where(MatchRow.season_id == season_named(name).id)
    return next(row for row in rows if (row.home.name, row.away.name) == (home, away))


def correct(home, away, results, name=CUP):
    """The director saves the card."""
    match = tie(home, away, name)
    card = entries(match, results, *(titulars(team)[: len(results)] for team in (home, away)))
    save_card(actor("rtn"), match.id, None, card, len(match.cards))


def play(at, home, away, results, day):
    redate(actor("rtn"), tie(home, away).id, date.fromisoformat(day))
    at(f"{day}T20:00")
    correct(home, away, results)
