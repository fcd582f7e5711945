import pytest

from interclub.core.files.problems import ValidationProblems
from interclub.errors import UserError
from interclub.league.rescheduling.formats import MAX_BYTES, read_games, write_games
from tests.league.rescheduling.steps import GAME

TAGS = '[White "A"]\n[Black "B"]\n'


def texts(data):
    return tuple(game.text for game in read_games(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_ending_gives_the_same_games(encoding, newline):
    assert texts(f"\n{GAME}\n\n{GAME}\n".replace("\n", newline).encode(encoding)) == (GAME, GAME)


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4!? $1 1...c5 2.O-O-O+ 0-0 3.exd8=Q# Nbxd7 4.R1a3 Qh4xe1 1/2-1/2",
        '1. d4 {[%clk 1:30:00] 1-0 [White "x"]} ; 0-1\n(1. c4 (1. b3)) d5 *',
        "0-0",
        "1. e4 += e5 +- 2. Qh5++ +/- 2… Nc6 N ± (2. f4 1-0) 3. exd6 ep 1-0",
        "1. e2-e4 Ng8-f6 ½-½",
    ],
)
def test_notation_as_programs_write_it_is_kept_as_it_is(moves):
    games = (TAGS + moves,) * 2
    assert texts(write_games(games)) == games


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no game"),
        (b"PK\x03\x04\x00", "no PGN text"),
        ('[White "Zoë"]\n*\n'.encode() + b'[White "Zo\xeb"]\n*', "line 1.*mixes two encodings"),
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
        (b" " * (MAX_BYTES + 1), "larger than 500 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_pgn_is_refused_with_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_games(data)


@pytest.mark.parametrize(
    ("result", "spellings"),
    [
        ("1-0F", ["+/-", "+-", "+ - -", "+:-", "+--", "1-0 FF", "1-0F", "1F-0F", "1-0 (forfait)"]),
        ("0-1F", ["-/+", "-+", "--+", "-:+", "0-1 ff"]),
        ("0-0F", ["-/-", "-:-", "0F-0F"]),
        ("1/2-1/2", ["½-½", "1/2", "0.5-0.5", "=-="]),
        ("1-0", ["1:0", "1–0", "1 - 0"]),
    ],
)
def test_results_outside_the_standard_end_a_game(result, spellings):
    data = "".join(f'{TAGS}[Result "{one}"]\n\n{one} {{no show}}\n\n' for one in spellings).encode()
    assert [game.result for game in read_games(data)] == [result] * len(spellings)


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n{forfeit}\n\n", "\n\x1a\ufeff"])
@pytest.mark.parametrize("first", ["Event", "Round"])
def test_games_of_tags_alone_stay_apart_and_get_their_result(between, first):
    game = f'[{first} "1"]\n{TAGS}[Result "0-1"]'
    assert texts(between.join([game] * 3).encode()) == (f"{game}\n\n0-1",) * 3


@pytest.mark.parametrize(("end", "note"), [("", "do not end with a result"), ("0-1", "its Result tag says 1-0")])
def test_a_result_that_is_missing_or_disagrees_is_noted(end, note):
    problems = ValidationProblems()
    games = read_games(f'{TAGS}[Result "1-0"]\n1. e4 {end}\n{GAME}'.encode(), "a.pgn", problems)
    assert (len(games), games[0].result) == (2, "1-0")
    assert [one.startswith("a.pgn, line 4") and note in one for one in problems.notes] == [True]


def test_a_judgement_of_the_last_position_is_no_forfeit():
    assert read_games(f'{TAGS}[Result "1-0"]\n1. e4 f6 +-'.encode())[0].result == "1-0"


@pytest.mark.parametrize("moves", ["1. e4 1-0 1-0", "1. ♘f3 e1(Q) 2. a8/N 1-0", "1. e4 1-0\n\n----------", "1-0\f"])
def test_what_programs_write_beside_the_standard_loses_no_game(moves):
    data = f'{TAGS}[Result "1-0"]\n\n{moves}\n\n{TAGS}[Result "0-1"]\n\n1. d4 0-1'.encode()
    assert [game.result for game in read_games(data)] == ["1-0", "0-1"]
