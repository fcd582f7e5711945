"""A season that has just ended, beside the running one of tests/support/league.py: its play-off for the title is due.

Aster 1 and Cedar 1 are level at the top of 1A. In 2A, Aster 2 leads Aster 3, Birch 2 and Birch 3.
"""

from dataclasses import replace
from datetime import date, time

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.closing.operations import play_offs, seasons
from interclub.league.closing.queries import Closing, play_offs_of
from interclub.league.matchday.operations.cards import save_card
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.common.results import Result
from interclub.rules.league.match import Board, Card
from interclub.seasons.models import season_named
from tests.support.league import SERIES, brussels, entries, small_season, titulars

NAME = "2025-26"
DATES = (date(2025, 9, 28), date(2026, 9, 6), date(2026, 9, 13))
SMALL = {"boards": 4, "announced": 25, "unannounced": 30, "relegated": 0}
HALL = play_offs.PlayOffAppointment(date(2026, 9, 26), time(14), "Town hall")


def played(season, match, level):
    numbers = [season.teams[team].pairing_number for team in match.teams]
    first = "1/2-1/2" if level.issuperset(match.teams) else "1-0" if numbers[0] < numbers[1] else "0-1"
    seats = enumerate(zip(*map(titulars, match.teams), strict=True))
    boards = tuple(Board(players, Result("1/2-1/2" if index else first)) for index, players in seats)
    return replace(match, cards=(Card(boards, match.starts_at),))


def ended_season(name=NAME, dates=DATES, level=frozenset({"Aster 1", "Cedar 1"}), groups=SERIES, top=()):
    in_two_divisions = {code.replace("4", "2"): teams for code, teams in groups.items()}
    season = small_season(
        name, dates, {"divisions": {"2": SMALL} | ({"1": top} if top else {})}, groups=in_two_divisions
    )
    return replace(season, matches=tuple(played(season, match, level) for match in season.matches))


def add_ended(**changes):
    row = import_season(SYSTEM, ended_season(**changes))
    with writing(SYSTEM) as write:
        row.archived = False
        reassess(write, row)
        write.housekeeping()
    return row


def state(name=NAME):
    return Closing.load(season_named(name), brussels("2026-09-25T20:00"))


def order_title_match():
    play_offs.order(SYSTEM, season_named(NAME), [play_offs.PlayOffPairing("Cedar 1", "Aster 1", HALL)])
    return play_offs_of(season_named(NAME))[-1]


def play(match, results, **lineups):
    save_card(SYSTEM, match.id, None, entries(match, results, **lineups), len(match.cards))


def close(name=NAME):
    seasons.close(SYSTEM, season_named(name))
