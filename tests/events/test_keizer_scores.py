"""Art. 8 to 10, worked by hand. In `fixed` ladders every value is 60."""

import csv
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from pydantic import ValidationError

from interclub.events.queries.presets import load_preset
from interclub.events.systems.keizer import SYSTEM
from interclub.rules.events.keizer.evenings import unreliable
from interclub.rules.events.keizer.ladder import Ladder
from interclub.rules.events.keizer.settings import Keizer
from tests.events.ladders import ladder, with_entrant
from tests.support.results import RESULTS

DATA = Path(__file__).parents[3] / "shared/data/keizer"
WIN, DRAW, LOSS = "1-2:1", "1-2:=", "1-2:0"


def fixed(*history, **settings):
    return ladder(4, *history, top_value=60, value_step=0, **settings)


def points(event, entrant=1):
    state = Ladder(event)
    scores = [item.score for item in state.items(entrant)]
    assert sum(scores) + state.counted[entrant] == state.scores[entrant]
    return scores


@pytest.mark.skipif(not DATA.exists(), reason="the published examples are not at hand")
@pytest.mark.parametrize(
    ("name", "size", "settings"),
    [("example", 10, {"top_value": 50}), ("haren_2016", 16, {"top_value": 80, "passes": 2})],
)
def test_a_published_example_comes_out(name, size, settings):
    games, lines = (
        list(csv.DictReader((DATA / f"keizer_{name}_{part}.csv").read_text().splitlines()))
        for part in ("games", "standings")
    )
    signs = {text: sign for sign, text in RESULTS.items()}

    def seed(player):
        """Haren's start order is 2, 1, 4, 3 and so on."""
        return int(player) if name == "example" else int(player) + (1 if int(player) % 2 else -1)

    history = []
    for number in sorted({game["round"] for game in games}):
        own = [game for game in games if game["round"] == number]
        history.append(" ".join(f"{seed(g['white'])}-{seed(g['black'])}:{signs[g['result']]}" for g in own))
        table = SYSTEM.outcome(ladder(size, *history, players_per_value=1, **settings)).tables[0]
        assert [(line.rank, line.entrant, *line.values[:2]) for line in table.lines] == [
            (int(line["rank"]), seed(line["player"]), Fraction(line["score"]), int(line["new_value"]))
            for line in lines
            if line["after_round"] == number
        ]


def test_the_preset_and_the_settings_page_have_every_setting():
    preset = load_preset("keizer").keizer
    # Other systems read the default, and skip no holiday.
    assert preset.model_dump() | {"holidays": ()} == Keizer().model_dump()
    assert {one.key for one in SYSTEM.settings()} == {f"keizer.{name}" for name in preset.model_fields_set}
    assert preset.model_fields_set == Keizer.model_fields.keys()


@pytest.mark.parametrize(
    "bad", [{"floor": "4/3"}, {"floor": "1/0"}, {"period_end_month": 2, "period_end_day": 30}, {"unpaid_least": 70}]
)
def test_impossible_settings_are_refused(bad):
    with pytest.raises(ValidationError):
        Keizer(**bad)


def test_5_3_values_fall_by_one_for_every_two_places():
    assert list(Ladder(ladder(5)).values.values()) == [110, 110, 109, 109, 108]


def test_8_1_to_8_3_and_8_16_a_game_pays_the_opponents_value_on_top_of_the_own():
    scores = Ladder(ladder(6, "1-5:1 3-2:=")).scores
    assert [scores[one] for one in (1, 5, 3, 2)] == [110 + 108, 108, 109 + 55, 110 + Fraction(109, 2)]


@pytest.mark.parametrize(
    ("games", "duty", "bye", "notified"),
    [([DRAW], 30, 39, 21), ([WIN], 60, 60, 51), ([LOSS], 20, 20, 20), (["1u"], 20, 20, 20), ([DRAW, LOSS], 20, 24, 20)],
)
def test_8_4_to_8_8_the_own_percentage_pays_between_a_third_and_the_whole(games, duty, bye, notified):
    assert points(fixed(*games, "1c", "1b", "1n"))[-3:] == [duty, bye, notified]


def test_todays_percentage_prices_earlier_absences_and_leaves_forfeits_out():
    assert points(fixed("1c", DRAW, WIN, "1-2:+", "1-2:-")) == [45, 30, 60, 60, 0]


def test_8_9_an_absence_over_a_fifth_of_the_rounds_is_repaid_later():
    history = ["1n", "1n", WIN, WIN, WIN]
    assert points(fixed(*history))[:2] == [51, 0]
    assert Ladder(fixed(*history)).items(1)[1].repayable
    assert points(fixed(*history, WIN))[:2] == [51, 51]


def test_8_9_the_sixth_absence_is_never_paid():
    event = fixed(*["1n"] * 6, *[WIN] * 25)
    assert points(event)[:6] == [51] * 5 + [0]
    assert not Ladder(event).items(1)[5].repayable


def test_8_10_force_majeure_is_paid_and_uses_none_of_the_cap():
    assert points(fixed(WIN, "1f", "1f", "1n", "1n")) == [60, 51, 51, 51, 0]


def test_8_11_and_4_6_no_notice_pays_nothing_and_a_second_time_is_flagged():
    assert unreliable(fixed("1u")) == {}
    event = fixed("1u", "1-2:-")
    assert (points(event), unreliable(event)) == ([0, 0], {1: 2})


def test_8_13_an_outsider_has_the_value_of_the_table():
    assert points(fixed("1@1540:=", "1c")) == [Fraction(95, 2), 30]
    ratings = (2400, 2001, 2000, 1901, 1900, 1501, 1500, 1101, 1100, 0)
    assert [Keizer().outsider_value(one) for one in ratings] == [110, 110, 107, 107, 104, 95, 92, 83, 80, 80]


def test_8_14_earlier_wins_follow_the_opponents_new_value():
    assert points(ladder(6, "2-1:1"), 2) == [110]
    assert points(ladder(6, "2-1:1", "2u"), 2) == [108, 0]


def test_8_15_the_last_round_gets_an_extra_pass_and_then_a_champion():
    assert SYSTEM.outcome(ladder(6, "2-1:1")).awards == ()
    for outcome in (SYSTEM.outcome(ladder(6, "2-1:1", rounds=1)), SYSTEM.final_outcome(ladder(6, "2-1:1"))):
        assert (outcome.tables[0].lines[0].values[0], outcome.awards[0].entrants) == (110 + 108, (2,))


@pytest.mark.parametrize(("game", "valued"), [(WIN, 36), (DRAW, 30), (LOSS, 24), ("1u", 24)])
def test_9_4_an_unpaid_absence_is_valued_between_40_and_60_percent(game, valued):
    state = Ladder(fixed(game, "1n", "1n"))
    assert state.valuations[1] - state.scores[1] == valued


def test_9_1_values_follow_the_valuation_list_and_standings_the_score_list():
    state = Ladder(ladder(2, "1c 2n", "1u 2n", players_per_value=1))
    assert (state.standings, state.order, state.values[2]) == ([1, 2], [2, 1], 110)


def test_10_1_a_withdrawn_player_is_paid_as_notified_and_can_be_hidden():
    event = with_entrant(fixed(WIN, "", ""), 1, withdrawn_from=2)
    assert points(event) == [60, 51, 0]
    shown, hidden = (SYSTEM.outcome(one).tables[0].lines for one in (event, with_entrant(event, 1, hidden=True)))
    assert list(hidden) == [replace(line, rank=line.rank - 1) for line in shown[1:]]


def test_a_late_entry_changes_no_earlier_value_and_is_paid_like_a_withdrawal():
    event = with_entrant(ladder(5, "2-5:1 3-4:=", "3-2:0"), 1, first_round=3)
    without = Ladder(replace(event, entrants=event.entrants[1:])).scores
    assert Ladder(event).scores == without | {1: 110 + Fraction(110, 3)}
    assert points(with_entrant(fixed("", pays_before_entry=False), 1, first_round=2)) == [0]
