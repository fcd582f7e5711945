"""TRF as pairing programs and the federation write it."""

from datetime import date
from pathlib import Path

import pytest

from interclub.core.files.problems import ValidationProblems
from interclub.errors import UserError
from interclub.events.formats.trf import Trf, TrfPlayer, TrfResult, read_trf, write_trf
from interclub.events.formats.trf.swiss import read_swiss

FILES = Path(__file__).parents[1] / "core" / "files" / "samples"
PLAYERS = "".join(line for line in (FILES / "trf-month-name-date.trf").open() if line.startswith("001"))
MARCH = tuple(date(2026, 3, day) for day in (14, 15, 21))


def read(*lines, players=PLAYERS, problems=None):
    return read_trf("\n".join([*lines, players]).encode(), "open.trf", problems)


def swiss(*lines, players=PLAYERS, problems=None):
    return read_swiss("\n".join([*lines, players]).encode(), "open.trf", 300, problems)


def team(name, *numbers, width=5):
    return f"013 {name:32}" + "".join(f"{number:4}".ljust(width) for number in numbers)


@pytest.mark.parametrize(
    "text",
    [
        *("2026/03/14", "2026-3-14", "14.03.2026", "14. 03. 2026", "2026.03.14.", "20260314", "03/14/2026"),
        *("Mar 14, 2026", "March 14th, 2026", "14-Mar-26", "samedi 14 mars 2026", "14 mrt. 2026", "14. März 2026"),
        *("2026-03-14T19:30:00Z", "Mar 14, 2026, 7:30 PM", "26/03/14", "Sat Mar 14 10:00:00 CET 2026"),
    ],
)
def test_the_first_day_is_read_however_it_is_written(text):
    assert read(f"042 {text}").start == MARCH[0]


@pytest.mark.parametrize("text", ["", "0000/00/00", "????/??/??", "    /  /  "])
def test_an_unknown_day_is_none(text):
    assert read(f"052 {text}").end is None


@pytest.mark.parametrize(
    "line",
    [
        *("132".ljust(column - 1) + "26/03/14  26/03/15  26/03/21" for column in (5, 90, 92, 93)),
        "132".ljust(91) + "14/03/26  15/03/26  21/03/26",
        "132".ljust(91) + "26.03.14  26.03.15  26.03.21",
        "132".ljust(89) + "2026/03/142026/03/152026/03/21",
        "132 14.03.2026 15.03.2026 21.03.2026",
    ],
)
def test_round_dates_are_read_in_any_column_and_in_the_order_that_fits(line):
    assert read("042 2026/03/14", line).round_dates == MARCH


def test_a_round_without_a_date_keeps_its_place():
    assert read("132".ljust(92) + "26/03/14            26/03/21").round_dates == (MARCH[0], None, MARCH[2])
    assert read("132".ljust(102) + "26/03/15  26/03/21").round_dates == (None, *MARCH[1:])


@pytest.mark.parametrize(("start", "end"), [("25/09/28", "26/04/26"), ("28.09.25", "26.04.26")])
def test_two_digit_years_are_read_so_that_the_event_ends_after_it_starts(start, end):
    trf = read(f"042 {start}", f"052 {end}")
    assert (trf.start, trf.end) == (date(2025, 9, 28), date(2026, 4, 26))


def test_a_lone_date_that_reads_both_ways_is_never_taken_in_silence():
    read("042 26/03/14", problems=(problems := ValidationProblems()))
    assert "line 1: was read as" in problems.notes[0]
    assert read("042 14.03.26", problems=(problems := ValidationProblems())).start == MARCH[0]
    assert "line 1: was read as Sat 14 Mar 2026" in problems.notes[0]


@pytest.mark.parametrize("text", ["2026", "2026/03", "03/2026", "2026.??.??", "2026/03/00", "March 2026"])
def test_a_date_without_its_day_is_noted_and_refuses_nothing(text):
    assert read(f"042 {text}", problems=(problems := ValidationProblems())).start is None
    assert "line 1: names no single day" in problems.notes[0]


def test_a_second_arbiter_is_a_deputy_and_a_dash_is_no_rating():
    trf = read("102 Claes", "102 Maes", players=f"{PLAYERS[:48]}   -{PLAYERS[52:]}")
    assert (trf.arbiter, trf.deputies, trf.players[0].rating) == ("Claes", ("Maes",), None)


@pytest.mark.parametrize("name", ["Aster 2", " Aster 2", "Αστέρας Ηρακλείου"])
@pytest.mark.parametrize("width", [5, 6])
def test_a_teams_players_may_take_five_or_six_columns(name, width):
    in_bytes = team(name, 1, 2, 3, 4, width=width).replace(" " * (len(name.encode()) - len(name)) + "   1", "   1")
    for line in (team(name, 1, 2, 3, 4, width=width), in_bytes):
        assert [(one.name, one.players) for one in read(line).teams] == [(name.strip(), (1, 2, 3, 4))]


def test_club_lines_do_not_make_a_team_event():
    assert swiss("092 Individual: Swiss-System", team("Aster", 1, 2), team("Birch", 3, 4)).paired == 3
    assert swiss(team("Aster", 1, 3), team("Birch", 2, 4)).paired == 3


@pytest.mark.parametrize(("kind", "cause"), [("092 Team Swiss System", "is a team"), ("", "add the line 092")])
def test_a_team_event_is_no_swiss_of_single_players(kind, cause):
    first_round = "\n".join(line[:99] for line in PLAYERS.splitlines())
    with pytest.raises(UserError, match=cause):
        swiss(kind, team("Aster", 1, 2), team("Birch", 3, 4), players=first_round)


@pytest.mark.parametrize("entry", ["0000   -", "0000 - Z", "0000 - 0", "       -"])
def test_an_absence_past_the_last_round_is_dropped(entry):
    assert swiss("XXR 3", players=f"{PLAYERS.rstrip()}  {entry}").trf.rounds == 3


def test_points_past_the_last_round_are_refused():
    with pytest.raises(UserError, match="entries for round 4"):
        swiss("XXR 3", players=f"{PLAYERS.rstrip()}  0000 - H")


def test_a_game_that_lichess_marks_as_under_way_has_no_result():
    trf = read(players=PLAYERS.replace("4 w 1\n", "4 w Z\n").replace("1 b 0\n", "1 b Z\n"))
    assert trf.players[0].rounds[2] == (4, "w", TrfResult.NONE)


def test_points_that_are_left_blank_follow_from_the_results():
    assert read(players=PLAYERS.replace("2.5", "   ")).players[0].points == 2.5


def test_another_scoring_is_refused_and_another_system_is_noted():
    with pytest.raises(UserError, match="other points"):
        swiss("BBW  3.0")
    swiss("BBW  1.0", "192 FIDE_DUBOV", problems=(problems := ValidationProblems()))
    assert "names the system FIDE_DUBOV" in problems.notes[0]


@pytest.mark.parametrize(("stored", "code"), [("Autriche", "AUT"), ("Atlantis", ""), ("AUS", "AUS")])
def test_a_nationality_that_was_stored_as_a_word_is_written_as_its_code(stored, code):
    data = write_trf(Trf(players=(TrfPlayer(1, "Ek, Jo", federation=stored),)))
    assert read_trf(data, "open.trf").players[0].federation == code
