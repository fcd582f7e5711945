import io
import os
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interclub.core.files.writing import escape, unescape, write_csv
from interclub.errors import UserError
from interclub.league.season_folder.formats import read_season, write_season


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+32 9", "'+32 9"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-1+1", "'-1+1"),
        ("a;=1+1", "a;'=1+1"),
        ("\t=1", "'\t'=1'"),
        ("'t Kint", "'t Kint"),
        (-5, "-5"),
        (Decimal("-18.75"), "-18.75"),
        ("-18.75", "-18.75"),
        (0, "0"),
        (None, ""),
    ],
)
def test_formulas_are_defused_and_numbers_left_alone(value, cell):
    stream = io.StringIO()
    write_csv(stream, ["a", "b"], [{"a": value, "other": 1}])
    assert stream.getvalue() == f"a,b\r\n{cell},\r\n"


@given(st.text("'\"=-;5.a \t\r\n\xa0e\u0301", max_size=7))
@settings(derandomize=True, max_examples=1500, deadline=None, database=None)
def test_reading_undoes_the_escape(text):
    assert unescape(escape(text)) == text
    assert not escape(text).startswith(("=", "\t", "\r"))


def test_a_folder_with_files_in_it_is_left_alone(folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(UserError, match="not an empty folder"):
        write_season(read_season(folder), folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("exists", [False, True])
def test_a_disk_that_fills_up_leaves_nothing_behind(folder, tmp_path, monkeypatch, exists):
    season, target = read_season(folder), tmp_path / "out"
    if exists:
        target.mkdir()
    before, room = set(tmp_path.rglob("*")), iter(range(3))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(UserError, match="No space left"):
        write_season(season, target)
    assert set(tmp_path.rglob("*")) == before


def test_the_bytes_do_not_depend_on_the_order_of_a_mapping(folder, tmp_path):
    season = read_season(folder)
    mappings = ("clubs", "players", "teams", "lists")
    write_season(season, tmp_path / "a")
    write_season(replace(season, **{n: dict(reversed(getattr(season, n).items())) for n in mappings}), tmp_path / "b")
    for path in (tmp_path / "a").iterdir():
        assert path.read_bytes() == (tmp_path / "b" / path.name).read_bytes()


def test_an_export_has_the_rulebook_and_only_the_columns_it_needs(folder, tmp_path):
    season = read_season(folder)
    write_season(season, tmp_path / "out")
    assert (tmp_path / "out/frbe-2016.toml").read_text("utf-8") == season.pinned.text
    for name in ("clubs.csv", "teams.csv", "rounds.csv", "players.csv"):
        assert (tmp_path / "out" / name).read_text("utf-8") == (folder / name).read_text("utf-8")
