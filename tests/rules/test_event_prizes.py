from fractions import Fraction
from random import Random

import pytest

from interclub.rules.events.prize_settings import PrizeRules
from interclub.rules.events.prizes import EventPrize, award, prize_fund
from interclub.rules.events.table import StandingsLine


def cash(ranking, *euros):
    return [EventPrize(ranking, place, round(100 * one)) for place, one in enumerate(euros, 1)]


def goods(ranking, **values):
    return [EventPrize(ranking, place, 0, name, 100 * values[name]) for place, name in enumerate(values, 1)]


def listed(prizes, scores, *, shared=True, ranks=None, lot=(), **categories):
    """Player 1 has the first score."""
    players = range(1, len(scores) + 1)
    lines = [StandingsLine(one, (ranks or players)[one - 1], (Fraction(scores[one - 1]),)) for one in players]
    return award(prizes, lines, {"overall": set(players), **categories}, shared=shared, lot=lot)


def won(*arguments, **options):
    wins = (win for pool in listed(*arguments, **options).pools for win in pool.wins)
    return {win.entrant: win.cash / 100 or " ".join(one.goods for one in win.goods) for win in wins}


def test_hannas_460_euros_of_fees_need_368_in_prizes():
    fees = 40 * 1000 + 10 * 500 + 5 * 200
    fund = prize_fund(PrizeRules(), cash("overall", 200, 100, 67.99), fees)
    assert (fund.fees, fund.required, fund.shortfall) == (46000, 36800, 1)
    assert prize_fund(PrizeRules(), cash("overall", 200, 100, 68), fees).shortfall == 0


def test_a_subsidy_neither_raises_what_is_needed_nor_helps_to_meet_it():
    fund = prize_fund(PrizeRules(), cash("overall", 500), 46000, subsidy=20000)
    assert (fund.required, fund.counted, fund.shortfall) == (36800, 30000, 6800)


@pytest.mark.parametrize(("paid_in", "counted"), [("cash", 5000), ("goods", 2000), ("either", 7000)])
def test_only_prizes_of_the_presets_kind_count(paid_in, counted):
    assert prize_fund(PrizeRules(paid_in=paid_in), [EventPrize("overall", 1, 5000, "Cup", 2000)], 0).counted == counted


def test_the_least_amount_is_rounded_up():
    assert prize_fund(PrizeRules(), [], 1001).required == 801


def test_equal_scores_share_or_go_by_tie_break():
    prizes, scores = cash("overall", 100, 60, 30), [5, 4, 4, 4, 3]
    assert won(prizes, scores) == {1: 100, 2: 30, 3: 30, 4: 30}
    assert won(prizes, scores, shared=False) == {1: 100, 2: 60, 3: 30}


def test_those_whom_no_tie_break_parts_share_all_the_same():
    assert won(cash("overall", 100, 60), [5, 5, 5], shared=False, ranks=[1, 2, 2]) == {1: 100, 2: 30, 3: 30}


def test_odd_cents_go_to_the_best_on_tie_break():
    assert won(cash("overall", 100, 60, 40), [5, 5, 5]) == {1: 66.67, 2: 66.67, 3: 66.66}


def test_a_player_takes_the_most_valuable_prize_and_the_other_moves_down():
    prizes = cash("overall", 100, 30) + cash("young", 50, 20)
    assert won(prizes, [5, 4, 3, 2], young={1, 2, 4}) == {1: 100, 2: 50, 3: 30, 4: 20}


def test_of_two_equal_prizes_the_overall_one_is_taken():
    assert won(cash("overall", 50) + cash("young", 50), [5, 4, 3], young={1, 3}) == {1: 50, 3: 50}


@pytest.mark.parametrize(
    ("category", "wins"),
    [(20, {1: 40, 2: 40, 3: 20}), (40, {1: 45, 2: 45, 3: 30}), (100, {1: 50, 2: 100, 3: 30})],
)
def test_a_tie_pools_a_category_prize_unless_its_winner_has_more_alone(category, wins):
    assert won(cash("overall", 50, 30) + cash("young", category), [5, 5, 4], young={2, 3}) == wins


def test_nobody_shares_in_a_category_that_is_not_theirs():
    prizes = cash("small", 10) + cash("big", 20)
    assert won(prizes, [4, 4, 4, 4], small={1, 3}, big={2}) == {1: 5, 2: 20, 3: 5}
    assert won(cash("overall", 50, 50) + cash("young", 200), [5, 5, 5], young={2, 3}) == {1: 50, 2: 125, 3: 125}


def test_nor_in_two_that_overlap():
    prizes = cash("overall", 37) + cash("women", 75) + cash("young", 75)
    assert won(prizes, [5, 5, 5, 5], women={2, 4}, young={3, 4}) == {1: 37, 2: 50, 3: 50, 4: 50}


def test_goods_go_by_tie_break_where_cash_is_shared():
    prizes = goods("overall", cup=20) + goods("girls", book=10)
    assert won(prizes, [5, 5, 4], girls={1, 3}) == {1: "cup", 3: "book"}
    (pool,) = listed([EventPrize("overall", 1, 10000, "cup"), EventPrize("overall", 2, 5000)], [5, 5]).pools
    assert [(win.cash, len(win.goods)) for win in pool.wins] == [(7500, 1), (7500, 0)]
    assert not pool.by_lot


def test_a_lot_gives_goods_that_nothing_else_decides():
    (pool,) = listed(goods("overall", cup=20), [5, 5], ranks=[1, 1], lot=[2, 1]).pools
    assert (pool.wins[0].entrant, pool.by_lot) == (2, True)


def test_a_prize_that_nobody_can_win_is_left():
    prizes = cash("overall", 50) + cash("women", 30, 10)
    assert listed(prizes, [5, 4], women={1}).left == tuple(prizes[1:])


@pytest.mark.parametrize("shared", [True, False])
def test_every_cent_is_paid_once_and_nobody_gets_more_than_their_best_prize(shared):
    rng = Random(1)
    for _case in range(400):
        scores = sorted((rng.randrange(4) for _one in range(rng.randint(1, 10))), reverse=True)
        players = range(1, len(scores) + 1)
        groups = {name: {one for one in players if rng.random() < 0.4} for name in "abc"}
        amounts = {key: [rng.randint(1, 99) for _one in range(rng.randrange(4))] for key in ("overall", *groups)}
        prizes = [prize for key, euros in amounts.items() for prize in cash(key, *sorted(euros, reverse=True))]
        result = listed(prizes, scores, shared=shared, **groups)
        wins = [win for pool in result.pools for win in pool.wins]
        assert sorted([*result.given, *result.left], key=prizes.index) == prizes
        assert sum(win.cash for win in wins) == sum(prize.cash for prize in result.given)
        assert len({win.entrant for win in wins}) == len(wins)
        assert all(len(pool.prizes) <= len(pool.wins) for pool in result.pools)
        for one in players:
            own = [prize for prize in prizes if one in groups.get(prize.ranking, players)]
            paid = sum(win.cash for win in wins if win.entrant == one)
            assert paid <= max((prize.cash for prize in own), default=0)
            assert paid or not set(own) & set(result.left)
