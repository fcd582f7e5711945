"""Loading a rulebook, and a season's overrides of it."""

from datetime import date, datetime

import pytest

from interclub.errors import UserError
from interclub.league.rulebooks import find_rulebook
from interclub.rules.league.codes import Code
from interclub.rules.league.membership import TransferWindow, transfer_window
from interclub.rules.league.rulebook import PinnedRulebook
from tests.rules.builder import FRBE, SUNDAYS, at


def load(**overrides):
    return PinnedRulebook(FRBE, overrides).rulebook


def test_the_default_has_the_federations_divisions_with_amounts_in_cents():
    assert [(d.name, d.boards, d.series_size, d.entry_fee, d.prizes) for d in load().divisions.values()] == [
        ("I", 8, 12, 305_00, (1100_00, 700_00, 400_00, 200_00)),
        ("II", 8, 12, 80_00, (300_00, 175_00, 100_00, 60_00)),
        ("III", 6, 12, 55_00, (150_00, 100_00, 60_00, 40_00)),
        ("IV", 4, 12, 30_00, (90_00, 60_00, 40_00, 25_00)),
        ("V", 4, 12, 30_00, (75_00, 40_00, 25_00, 15_00)),
    ]
    assert (load().lists.late_fine, load().lists.correction_fine, load().results.wrong_data_fine) == (1000, 250, 250)


def test_every_code_cites_an_article():
    """The rules of 2016 have no cap on reserves, and Belgium's lists have no size and are the clubs'."""
    unused = [Code.LIST_SIZE, Code.LIST_TEAM]
    assert [code for code in Code if not load().article(code)] == [*unused, Code.RESERVE_CAP]
    latest = PinnedRulebook(find_rulebook("frbe-2026")).rulebook
    assert [code for code in Code if not latest.article(code)] == unused


def test_an_override_changes_one_setting_for_one_season():
    changed = load(divisions={"4": {"announced": 19.99}})
    assert (changed.divisions[4].announced, changed.divisions[4].unannounced) == ((1999,), (1875,))
    assert load().divisions[4].announced == (1250,)


def test_a_fine_may_be_zero():
    assert load(results={"late_fine": 0}).results.late_fine == 0


def test_an_override_may_turn_before_into_by():
    rulebook = load(results={"boards": {"by": "08:00"}})
    deadline = rulebook.deadline(rulebook.results.boards, SUNDAYS[0])
    assert (deadline.at, deadline.inclusive) == (at("2016-09-26 08:00"), True)


@pytest.mark.parametrize(("time", "met"), [("2016-07-31T21:30:00Z", True), ("2016-07-31T22:01:00Z", False)])
def test_a_last_day_ends_at_midnight_in_belgium_whatever_the_servers_clock(time, met):
    assert (datetime.fromisoformat(time) < load().end_of(date(2016, 7, 31))) is met


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("lists.unrated_maximun", 1800),
        ("lists.adjustment", -1),
        ("lists.adjustment", "fifty"),
        ("lists.adjustment", True),
        ("lists.unrated_minimum", 1601),
        ("lists.additions.affiliated_after", "02-30"),
        ("lists", 5),
        ("results.late_fine", 7.505),
        ("results.late_fine", -1),
        ("results.late_fine", "7,50"),
        ("results.late_fine", float("nan")),
        ("results.signature.by", "25:00"),
        ("results.signature.by", 12),
        ("results.signature.by", "12:00+01:00"),
        ("results.signature.day", True),
        ("matches.start", 14),
        ("forfeits.compensation", "3/2"),
        ("forfeits.compensation", "1/0"),
        ("forfeits.compensation", [1, 2]),
        ("forfeits.compensation", float("inf")),
        ("tables.tie_breaks", ["coin"]),
        ("divisions.1.announced", [1, 2]),
        ("divisions.4.boards", 0),
        ("timezone", "Europe/Atlantis"),
        ("timezone", "Europe"),
        ("timezone", ""),
    ],
)
def test_a_faulty_setting_is_refused_by_name(key, value):
    *sections, name = key.split(".")
    overrides = {name: value}
    for section in reversed(sections):
        overrides = {section: overrides}
    with pytest.raises(UserError, match=name):
        load(**overrides)


def test_every_problem_is_named_at_once():
    with pytest.raises(UserError, match=r"tables\.win.*review\.plea_days"):
        load(tables={"win": -1}, review={"plea_days": -1})


def test_a_deadline_is_either_by_or_before():
    with pytest.raises(UserError, match=r"results\.boards.*either"):
        load(results={"boards": {"by": "08:00", "before": "09:00"}})


@pytest.mark.parametrize(("text", "cause"), [("name = ", "not valid TOML"), ('name = "empty"', "divisions")])
def test_a_text_that_is_no_rulebook_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        _ = PinnedRulebook(text).rulebook


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"preparation": {"transfers_from": "02-30"}}, "must be a month and a day"),
        ({"matches": {"start": "2pm"}}, "must be a time of day"),
    ],
)
def test_an_impossible_day_or_time_is_refused_in_words_that_can_be_translated(overrides, cause):
    with pytest.raises(UserError, match=cause):
        load(**overrides)


def test_a_transfer_window_may_run_into_the_new_year():
    rulebook = load(preparation={"transfers_from": "12-01", "transfers_until": "01-15"})
    assert transfer_window(rulebook, date(2017, 2, 5)) == TransferWindow(date(2016, 12, 1), date(2017, 1, 15))
