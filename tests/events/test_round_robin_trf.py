"""A round robin's report file."""

from dataclasses import replace
from datetime import date

import pytest
from py4swiss.trf import TrfParser

from interclub.core.actor import VISITOR
from interclub.events.formats.trf import read_trf
from interclub.events.models import EventRow
from interclub.events.queries.trf_export import export_trf
from tests.events.builder import paired
from tests.events.test_round_robin import new, run, withdrawn


def championship(size, legs=1):
    event = new(size, legs, play={"time_control": "90 min + 30 s"})
    entrants = (replace(one, players=(replace(one.players[0], fide_id=200_000 + one.id),)) for one in event.entrants)
    days = tuple(date(2026, 7, day) for day in range(1, 11))
    return replace(event, entrants=tuple(entrants), dates=days, arbiter="Zoë Claes")


@pytest.mark.parametrize(("size", "legs"), [(4, 1), (5, 1), (3, 2)])
def test_another_library_reads_every_game_and_a_free_round_scores_nothing(tmp_path, size, legs):
    lines = export_trf(EventRow(), run(championship(size, legs)), VISITOR).splitlines(keepends=True)
    # It expects the round dates one column closer together than the format has them.
    (file := tmp_path / "closed.trf").write_bytes(b"".join(line for line in lines if not line.startswith(b"132")))
    parsed = TrfParser.parse(file)
    points = {one.fide_number - 200_000: one.points_times_ten for one in parsed.player_sections}
    assert points == {one: 10 * legs * (size - one) for one in range(1, size + 1)}
    assert {sum(bool(game.id) for game in one.results) for one in parsed.player_sections} == {legs * (size - 1)}


def test_it_has_the_dates_the_arbiter_and_the_time_control_and_names_no_swiss_system():
    data = export_trf(EventRow(), run(championship(4)), VISITOR)
    report = read_trf(data, "closed.trf")
    assert (report.kind, report.arbiter) == ("Individual: Round Robin", "Zoe Claes")
    assert report.time_control == "90 min + 30 s/move from move 1"
    assert [day.day for day in (report.start, *report.round_dates, report.end)] == [1, 1, 2, 3, 3]
    assert b"132".ljust(91) + b"26/07/01  26/07/02  26/07/03" in data
    assert b"DUTCH" not in data


def test_the_games_of_a_player_who_is_struck_stay_and_one_who_never_began_is_left_out():
    event = paired(withdrawn(run(withdrawn(championship(7), 7), until=1), 1))
    report = read_trf(export_trf(EventRow(), event, VISITOR), "closed.trf")
    assert (len(report.players), sum(game.is_rated for game in report.games())) == (6, 3)


def test_a_draft_does_not_give_the_lot_away():
    event = paired(championship(6))
    draft = replace(event, rounds=(replace(event.rounds[0], published=False),))
    assert export_trf(EventRow(), draft, VISITOR) == export_trf(EventRow(), championship(6), VISITOR)
