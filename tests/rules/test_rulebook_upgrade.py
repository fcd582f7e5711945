"""The rulebooks and the override keys of release 0.1.0."""

from pathlib import Path

import pytest

from interclub.league.rulebooks import find_rulebook, problems
from interclub.rules.league.rulebook import Part, PinnedRulebook
from interclub.rules.league.rulebook_keys import has_belgian_rules, own_values, value_at
from tests.rules.builder import FRBE, duel

RELEASED = {
    year: (Path(__file__).parent / f"rulebooks-0.1.0/frbe-{year}.toml").read_text("utf-8") for year in (2016, 2026)
}
SINCE = ("clock", "hall", "press", "games", "grades")
#: Today a season is asked for these.
RATES = "day_allowance = 25\nkilometre_allowance = 0.30"


def test_the_released_rulebook_converts_to_todays():
    def settings(text):
        rulebook = PinnedRulebook(text).rulebook
        values = own_values(rulebook).items()
        kept = {
            key: value for key, value in values if not key.startswith(("articles", *SINCE)) and "article" not in key
        }
        return kept, {code: rulebook.article(code) for code in rulebook.codes}

    assert settings(RELEASED[2016]) == settings(FRBE.replace("\n[arbiters]\n", f"\n[arbiters]\n{RATES}\n"))


@pytest.mark.parametrize("year", RELEASED)
def test_a_released_rulebook_is_in_order_and_has_every_part_that_it_had(year):
    pinned = PinnedRulebook(RELEASED[year])
    assert (problems(pinned), has_belgian_rules(pinned.rulebook)) == ([], True)
    assert {part for part in Part if not pinned.rulebook.has(part)} == set(SINCE)


def test_a_divisions_cap_and_tolerance_become_its_rules():
    rulebook = PinnedRulebook(RELEASED[2026]).rulebook
    rules = rulebook.rules_in(3)
    assert (rules["reserve-cap"].limit, rules["board-order"].boards_off) == (2050, 3)
    assert "divisions.3.eligibility.board-order.boards_off" in rulebook.unconfirmed


@pytest.mark.parametrize("text", [*RELEASED.values(), FRBE, find_rulebook("frbe-2026")], ids=range(4))
@pytest.mark.parametrize(
    ("overrides", "key", "value"),
    [
        ({"matches": {"home_has_white": "even"}}, "divisions.2.matches.colours", "BW"),
        ({"lineups": {"averages_not_compared": []}}, "divisions.2.eligibility.average-rating.not_compared", ()),
        ({"divisions": {"2": {"reserve_cap": 1999}}}, "divisions.2.eligibility.reserve-cap.limit", 1999),
        ({"divisions": {"2": {"reserve_cap": None}}}, "divisions.2.eligibility.reserve-cap.limit", None),
        ({"divisions": {"2": {"order_tolerance": 1}}}, "divisions.2.eligibility.board-order.boards_off", 1),
        ({"articles": {"titular": "9"}}, "articles.titular", "9"),
    ],
)
def test_a_released_key_overrides_a_rulebook_of_either_form(text, overrides, key, value):
    assert value_at(PinnedRulebook(text, overrides).rulebook, key) == value


@pytest.mark.parametrize(
    ("year", "overrides", "by_date"),
    [
        (2016, {}, False),
        (2016, {"calendar": {"double_up_to": 4}}, True),
        (2016, {"divisions": {"5": {"skips": [3]}}}, True),
        (2026, {}, True),
        (2026, {"calendar": {"double_up_to": 0}, "divisions": {"6": {"skips": []}}}, False),
    ],
)
def test_a_whole_rounds_rulings_keep_their_meaning(year, overrides, by_date):
    assert PinnedRulebook(RELEASED[year], overrides).rulebook.calendar.rounds_by_date is by_date


def test_the_built_in_sanctions_are_written_out():
    league = (
        duel(text=RELEASED[2016])
        .play(1, "Ant 1", "1111", [2, 1, 3, "Stranger"])
        .play(2, "Ant 1", "1111", [1, 2, 3, "Stranger"])
    )
    verdict = league.upheld()
    assert verdict.codes == ["board-order", "unqualified", "unqualified", "unqualified-repeat"]
    assert (verdict.score(1, "Ant 1"), verdict.score(2, "Ant 1"), verdict.excluded) == ((2, 2), (0, 4), {"Ant 1": 2})
    assert sorted(amount for *_, amount in verdict.fines) == [12.5, 12.5, 100]
