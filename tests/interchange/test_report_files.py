"""Each kind of TRF that we write, read whole by the package `trf`, which the product does not use."""

from collections import Counter
from dataclasses import replace

import pytest
import trf

from interclub.core.actor import SYSTEM, VISITOR
from interclub.events.models import EventRow
from interclub.events.operations.finishing import finish
from interclub.events.queries.trf_export import export_trf
from interclub.rating.operations import returns
from interclub.rating.queries.return_reports import return_report
from interclub.rating.queries.returns import own_return
from interclub.rules.common.results import Result
from interclub.rules.common.text import listed_name
from tests.events.builder import paired, played
from tests.events.stored import stored
from tests.events.test_round_robin import run
from tests.events.test_round_robin_trf import championship
from tests.events.test_swiss_trf import eventful
from tests.rating.test_event_returns import closed, register
from tests.rating.test_rating_reports import HEADING, mixed, report
from tests.support.rating import registered, tournament
from tests.support.results import RESULTS

POINTS = {"1": 1, "+": 1, "W": 1, "F": 1, "U": 1, "=": 0.5, "D": 0.5, "H": 0.5}


def read(data, rounds=None):
    """The file must agree with itself: its counts, each total, and both sides of each game.

    A bye that is asked for after so many `rounds` is not yet in the total.
    """
    found = trf.loads(data.decode("latin-1").replace("\r\n", "\n"))
    players = {one.startrank: one for one in found.players}
    assert (found.numplayers, found.numteams) == (len(players), len(found.teams))
    for one in found.players:
        assert one.points == sum(POINTS.get(game.result, 0) for game in one.games[:rounds])
        for game in (game for game in one.games if game.startrank):
            back = players[game.startrank].games[game.round - 1]
            assert (back.startrank, {game.color, back.color}) == (one.startrank, {"w", "b"})
    return found


def games_in(found):
    """The round, White, Black and the result of each game that was played."""
    names = {one.startrank: one.name for one in found.players}
    return Counter(
        (game.round, one.name, names[game.startrank], game.result)
        for one in found.players
        for game in one.games
        if game.color == "w" and game.result in "1=0"
    )


def games_of(event):
    signs = {Result(RESULTS[sign]): sign for sign in "1=0"}
    return Counter(
        (round_.number, *(listed_name(event.players[one]) for one in board.players), signs[board.result])
        for round_ in event.rounds
        for pairing in round_.pairings
        for board in pairing.boards
        if board.result in signs
    )


def any_result(pairing):
    return "1=0"[(pairing.first * pairing.second + pairing.first) % 3]


@pytest.mark.slow
def test_a_swiss_with_byes_a_late_entry_and_a_withdrawal():
    event = eventful()
    found = read(export_trf(EventRow(), event, SYSTEM), len(event.rounds))
    assert games_in(found) == games_of(event) != {}
    assert (found.federation, found.chiefarbiter, found.numrounds) == ("NED", "Zoe Claes", 6)
    (known,) = (one for one in found.players if one.id)
    assert (known.id, known.sex, known.fed, known.birthdate) == (201, "w", "BEL", "2011/03/14")
    assert {"H", "Z", "F"} <= {game.result for one in found.players for game in one.games}


@pytest.mark.parametrize(("size", "legs"), [(4, 1), (5, 1), (3, 2)])
def test_a_round_robin(size, legs):
    event = run(championship(size, legs), any_result)
    found = read(export_trf(EventRow(), event, VISITOR))
    assert games_in(found) == games_of(event)
    assert games_in(found).total() == legs * size * (size - 1) // 2
    assert found.rounddates == [f"26/07/{number:02}" for number in range(1, len(event.rounds) + 1)]


def test_a_round_that_is_being_played():
    event = paired(played(paired(championship(4)), any_result))
    assert games_in(read(export_trf(EventRow(), event, VISITOR))) == games_of(event)


@pytest.mark.parametrize(
    ("kind", "round_", "by_player"),
    [("national", 1, False), ("fide", 1, False), ("fide", None, False), ("fide", None, True), ("games", None, False)],
)
def test_a_report_of_the_league(kind, round_, by_player):
    made = report(mixed(), kind, round_, by_player=by_player)
    found = read(made.write(HEADING))
    played_games = (game for game in made.selection.games if not any(game.absent))
    expected = Counter((*map(made.name, game.players), "0=1"[game.halves[0]]) for game in played_games)
    assert Counter(game[1:] for game in games_in(found).elements()) == expected != {}
    members = sorted(number for team in found.teams for number in team.startranks)
    assert members == ([one.startrank for one in found.players] if kind == "fide" and not by_player else [])


@pytest.mark.parametrize("fide", [False, True])
def test_the_return_of_an_event_that_was_run_here(league, fide):
    event = closed()
    known = (replace(one, players=(replace(one.players[0], fide_id=200_000 + one.id),)) for one in event.entrants)
    event = run(replace(event, entrants=tuple(known)), any_result)
    return_id = register(event_id := stored(event))
    finish(SYSTEM, event_id)
    found = read(return_report(own_return(SYSTEM, return_id), fide=fide))
    assert games_in(found) == games_of(event)
    assert [one.id for one in found.players] == [(200_000 if fide else 10_100) + place for place in (1, 2, 3, 4)]


def test_the_return_of_a_tournament_that_was_run_elsewhere(league):
    returns.send_file(SYSTEM, return_id := registered(), tournament())
    found = read(return_report(own_return(SYSTEM, return_id), fide=False))
    assert list(games_in(found)) == [(1, f"Aster0{place}, Ann", f"Aster0{place + 1}, Ann", "1") for place in (1, 3, 5)]
    assert (found.name, found.chiefarbiter, found.startdate) == ("Summer Open", "Zoe Claes", "2026/08/15")
