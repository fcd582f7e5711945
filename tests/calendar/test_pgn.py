import pytest

from interclub.errors import UserError
from interclub.formats.pgn import MOST_BYTES, read_games, write_games
from tests.calendar.steps import GAME

TAGS = '[White "A"]\n[Black "B"]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_ending_gives_the_same_games(encoding, newline):
    assert read_games(f"\n{GAME}\n\n{GAME}\n".replace("\n", newline).encode(encoding)) == (GAME, GAME)


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4!? $1 1...c5 2.O-O-O+ 0-0 3.exd8=Q# Nbxd7 4.R1a3 Qh4xe1 1/2-1/2",
        '1. d4 {[%clk 1:30:00] 1-0 [White "x"]} ; 0-1\n(1. c4 (1. b3)) d5 *',
        "0-0",
        "1. e2-e4 Ng8-f6 ½-½",
    ],
)
def test_notation_as_programs_write_it_is_kept_as_it_is(moves):
    games = (TAGS + moves,) * 2
    assert read_games(write_games(games)) == games


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no game"),
        (b"PK\x03\x04\x00", "no PGN text"),
        (b"\x89PNG\x81", "no PGN text"),
        (b"Dear RTN", "Line 1: “Dear”"),
        (b"1. e4 *", "begin with tags"),
        (b'[Event "x"] *', "White and Black"),
        (f"{TAGS}1. e4 Cf6 *".encode(), "Line 3: “Cf6”"),
        (f"{TAGS}1.\te4\tCf6 *".encode(), "Line 3: “Cf6”"),
        (TAGS.encode() + b"\t" * 40 + b"Cf6 *", "Line 3: “Cf6”"),
        (f"{TAGS}1. e4 {{open *".encode(), "Line 3"),
        (f"{TAGS}1. e4 (1. d4 *".encode(), "brackets"),
        (f"{TAGS}1. e4".encode(), "last game"),
        (f"{TAGS}1. e4\n{TAGS}*".encode(), "Line 4: the game above"),
        (f"{TAGS}{{{'x' * 20_000}}} *".encode(), "over 20000 characters"),
        (b" " * (MOST_BYTES + 1), "larger than 500 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_pgn_is_refused_with_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_games(data)
