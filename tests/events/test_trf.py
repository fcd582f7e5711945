from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interclub.core.files.problems import InvalidFilesError
from interclub.errors import UserError
from interclub.events.formats.trf import (
    UNPAIRED,
    Colour,
    Trf,
    TrfPairing,
    TrfPlayer,
    TrfResult,
    TrfTeam,
    read_trf,
    write_trf,
)

SWISS = Path(__file__).resolve().parents[3] / "shared" / "data" / "swiss"


def rounds(colour, opponent, games, byes):
    met = (TrfPairing(opponent, Colour(colour), TrfResult(code)) for code in games)
    return (*met, UNPAIRED, *(TrfPairing(outcome=TrfResult(code)) for code in byes))


EVENT = Trf(
    "Open",
    "Gent",
    "BEL",
    date(2026, 9, 27),
    date(2026, 10, 4),
    deputies=("One", "Two"),
    round_dates=(date(2026, 9, 27), None, date(2026, 10, 4)),
    players=(
        TrfPlayer(1, "Muller, Zoe", "w", "WFM", 2100, "BEL", 123, "1990", Decimal(6), 1, rounds("w", 2, "1=WD+", "FH")),
        TrfPlayer(2, "Nowak, Jan", points=Decimal("2.5"), rounds=rounds("b", 1, "0=LD-", "UZ")),
    ),
    teams=(TrfTeam("Old", (1,)), TrfTeam("New", (2,), 7, "N", 1800, Decimal(4), Decimal("2.5"), 1)),
    others=("XXR 9", "### Né à Liège"),
)
DATA = write_trf(EVENT)


def problems(data):
    with pytest.raises(InvalidFilesError) as refused:
        read_trf(data, "open.trf")
    return [(problem.line, problem.column, problem.value) for problem in refused.value.problems]


def test_every_record_and_result_code_comes_back():
    assert read_trf(DATA, "open.trf") == EVENT


def test_each_game_is_given_once_with_its_day_and_whether_it_is_rated():
    games = [(game.round, game.day, game.white.number, game.is_rated) for game in EVENT.games()]
    assert games[:3] == [(1, date(2026, 9, 27), 1, True), (2, None, 1, True), (3, date(2026, 10, 4), 1, False)]
    assert len(games) == 5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r", "  \r\n\r\n"])
def test_encodings_and_line_ends_do_not_matter(encoding, ending):
    text = DATA.decode().replace("Muller, Zoe", "Müller, Zoë").replace("\r\n", ending)
    assert read_trf(text.encode(encoding), "x").players[0] == replace(EVENT.players[0], name="Müller, Zoë")


@pytest.mark.parametrize(("old", "new"), [("Muller, Zoe  ", "Müller, Zoë"), ("Muller, Zoe", "Mu\u0308ller, Zoe\u0308")])
def test_columns_counted_in_bytes_or_with_split_accents_are_read(old, new):
    player = read_trf(DATA.replace(old.encode(), new.encode()), "x").players[0]
    assert player == replace(EVENT.players[0], name="Müller, Zoë")


def test_every_problem_is_listed_with_its_line_and_column():
    data = DATA.replace(b"2100", b"21x0").replace(b"1 b 0", b"1 b 7").replace(b" 26/10/04", b" 26/13/04")
    assert problems(data) == [(11, "112", "26/13/04"), (14, "49", "21x0"), (15, "99", "7")]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (b"1 b 0", b"1 b 1", (14, "99", "1")),
        (b"1 b 0", b"1 w 0", (14, "97", "w")),
        (b"1 b 0", b"9 b 0", (15, "92", "9")),
        (b"1 b 0", b"1 b H", (15, "99", "H")),
        (b"001    2", b"001    1", (15, "5", "1")),
        (b"001    2", b" 001    2", (15, "1", "001")),
        (b"001    2", b"001\t2", (15, "4", "")),
        (b"Nowak, Jan", b"Nowak, Jan ", (15, "85", "5")),
    ],
)
def test_lines_that_slip_or_disagree_are_refused(old, new, problem):
    assert problem in problems(DATA.replace(old, new))


def test_a_file_without_players_is_refused():
    assert problems(b"name,rating\n") == [(None, "", None)]


def test_a_number_that_does_not_fit_is_not_cut():
    with pytest.raises(UserError, match="10000 does not fit in columns 5 to 8"):
        write_trf(Trf(players=(TrfPlayer(10_000, "Nowak"),)))


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.integers(0, len(DATA)), st.integers(0, 3), st.binary(max_size=3) | st.sampled_from([b"9", b" ", b"\n"]))
def test_a_damaged_file_is_refused_with_problems_or_read_whole(at, cut, noise):
    try:
        found = list(read_trf(DATA[:at] + noise + DATA[at + cut :], "x").games())
    except InvalidFilesError as error:
        found = error.problems
    assert found


@pytest.mark.skipif(not SWISS.is_dir(), reason="the Swiss events are not in ../shared")
def test_other_programs_files_keep_their_player_lines():
    for path in SWISS.glob("*.trf"):
        trf = read_trf(path.read_bytes(), path.name)
        assert {line for line in path.read_text().splitlines() if line[:3] != "310"} <= set(
            write_trf(trf).decode().splitlines()
        )
        assert read_trf(write_trf(trf), "again") == trf
