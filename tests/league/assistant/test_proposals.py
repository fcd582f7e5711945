from dataclasses import replace

import pytest

from interclub.rules.league.assistant import search
from interclub.rules.league.assistant.proposal import propose
from interclub.rules.league.assistant.situation import Wishes, WishReason, survey
from interclub.rules.league.codes import Code
from tests.rules.builder import SUNDAYS, League, at, duel

FRIDAY = "2016-09-23 12:00"


def two_teams(high="3A", low="4A"):
    return League().series(high, "Ant 1", "Bee 1", "Cat 1", "Dog 1").series(low, "Ant 2", "Bee 2", "Cat 2", "Dog 2")


def ask(league, places, now=FRIDAY, round_=1, pins=None, **wishes):
    situation = survey(league.season(), at(now), 1, SUNDAYS[round_ - 1])
    available = dict.fromkeys(league.teams, frozenset(f"Ant#{place}" for place in places))
    return propose(situation, Wishes(available, {f"Ant#{n}": team for n, team in (pins or {}).items()}, **wishes))


def places(proposal, team="Ant 1"):
    return [player and int(player[4:]) for player in proposal.lineups[team]]


def test_with_everybody_there_the_titulars_play_in_their_own_teams():
    proposal = ask(two_teams(), range(1, 19))
    assert (places(proposal), places(proposal, "Ant 2")) == ([1, 2, 3, 4, 5, 6], [7, 8, 9, 10])
    assert (proposal.cost, proposal.best) == (0, True)


@pytest.mark.parametrize(("now", "cents"), [(FRIDAY, 1250), ("2016-09-25 10:01", 1875)])
def test_the_cheapest_board_stays_empty_at_the_tariff_that_can_still_be_had(now, cents):
    proposal = ask(two_teams(), range(2, 11), now)
    assert (places(proposal, "Ant 2"), proposal.cost) == ([8, 9, 10, None], cents)


def test_a_team_is_given_up_if_that_is_cheaper_unless_the_club_wants_to_keep_it():
    cheapest, kept = (ask(two_teams("1A"), range(5, 13), keep_teams=keep) for keep in (False, True))
    assert (cheapest.shapes["Ant 2"].is_team_forfeit, cheapest.cost) == (True, 5000)
    assert (kept.shapes["Ant 2"].is_team_forfeit, kept.cost) == (False, 12500)


def test_the_team_that_matters_most_gets_the_spare_player():
    league = two_teams("4A", "4B")
    assert places(ask(league, [1, 2, 3, 5, 6, 7, 9]), "Ant 2") == [5, 6, 7, None]
    assert places(ask(league, [1, 2, 3, 5, 6, 7, 9], priority="Ant 2"), "Ant 2") == [5, 6, 7, 9]


def test_a_board_that_the_opponent_forfeits_is_left_empty_for_free():
    proposal = ask(duel().announce(1, "Bee 1", FRIDAY, board=2), [1, 2, 3])
    assert (places(proposal), proposal.cost) == ([1, None, 2, 3], 0)


def test_a_team_that_has_played_keeps_its_players_and_caps_the_average_below():
    league = two_teams().move(1, "Ant 1", "2016-09-18 14:00").play(1, "Ant 1", players=[7, 8, 9, 12, 13, 14])
    proposal = ask(league, range(1, 19))
    assert proposal.lineups.keys() == {"Ant 2"}
    assert places(proposal, "Ant 2") == [10, 11, 15, 16]
    assert places(ask(league.play(1, "Ant 1", players=range(13, 19)), range(1, 19)), "Ant 2") == [None] * 4
    assert ask(league, [], pins={13: "Ant 2"}).refusals[0].reason is WishReason.PLAYER_BOOKED


def test_an_offence_in_a_match_that_has_started_does_not_block_the_other_teams():
    league = two_teams().move(1, "Ant 2", "2016-09-18 14:00").play(1, "Ant 2", players=[6, 12, 13, 14])
    assert places(ask(league, range(1, 19))) == [1, 2, 3, 4, 5, 7]


def test_excluded_teams_and_matches_called_off_need_no_players():
    assert ask(two_teams().rule("exclude", 1, "Ant 2", when=FRIDAY), range(1, 19)).lineups.keys() == {"Ant 1"}
    assert ask(two_teams().announce(1, "Dog 1", FRIDAY), range(1, 19)).lineups.keys() == {"Ant 2"}


def test_an_addition_does_not_play_before_its_day():
    league = duel().edit_list("Ant", 5, added_on=SUNDAYS[0], published_on=SUNDAYS[0])
    assert places(ask(league, [1, 2, 3, 5, 6])) == [1, 2, 3, 6]


def test_a_play_off_takes_only_those_who_played_enough_matches():
    league = duel().play_the_rest().play_off(12, "Ant 1", "Bee 1")
    assert places(ask(league, range(2, 9), "2017-02-20 12:00", 12)) == [2, 3, 4, None]


@pytest.mark.parametrize(
    ("pins", "available", "reason"),
    [
        ({1: "Ant 2"}, range(1, 19), WishReason.PLAYER_BARRED),
        ({1: "Bee 1"}, range(1, 19), WishReason.TEAM_CLOSED),
        (dict.fromkeys(range(7, 12), "Ant 2"), range(1, 19), WishReason.TOO_MANY_PINS),
        ({7: "Ant 2"}, range(1, 7), WishReason.TOO_FEW_PLAYERS),
        ({7: "Ant 2", 8: "Ant 2", 18: "Ant 1"}, [16, 17], WishReason.AVERAGES),
    ],
)
def test_impossible_pins_are_refused_with_their_reason(pins, available, reason):
    proposal = ask(two_teams(), available, pins=pins)
    assert ([refusal.reason for refusal in proposal.refusals], proposal.lineups) == ([reason], {})


def test_the_rules_core_has_the_last_word():
    league = two_teams()
    careless = replace(survey(league.season(), at(FRIDAY), 1, SUNDAYS[0]), ceilings=[])
    available = {"Ant 1": {f"Ant#{n}" for n in range(13, 19)}, "Ant 2": {f"Ant#{n}" for n in range(7, 11)}}
    proposal = propose(careless, Wishes(available))
    assert ([refusal.finding.code for refusal in proposal.refusals], proposal.lineups) == ([Code.AVERAGE_RATING], {})


def test_a_large_club_that_is_short_is_told_that_only_the_price_is_proven(monkeypatch):
    monkeypatch.setattr(search, "SMALL", 0)
    proposal = ask(two_teams(), range(2, 11))
    assert (proposal.cost, proposal.cheapest, proposal.best) == (1250, True, False)


def test_a_postponed_match_does_not_take_a_reserve_who_has_since_played_for_another_team_of_the_series():
    league = League().series("4A", "Ant 1", "Bee 1", "Cat 1", "Ant 2").move(2, "Ant 1", "2016-11-06 14:00")
    league.play(3, "Ant 2", players=[5, 6, 7, 9]).play(3, "Ant 1", players=[1, 2, 3, 10])
    later = {"now": "2016-11-04 12:00", "round_": 2}
    assert places(ask(league, [1, 2, 3, 9, 10, 11], **later)) == [1, 2, 3, 10]
    (refusal,) = ask(league, [1, 2, 3], pins={9: "Ant 1"}, **later).refusals
    assert (refusal.finding.code, refusal.finding.evidence["team"]) == (Code.RESERVE, "Ant 2")


def test_lineups_that_pay_more_to_keep_a_team_are_not_called_the_cheapest():
    proposal = ask(two_teams("1A"), range(5, 13), keep_teams=True)
    assert (proposal.cost, proposal.cheapest, proposal.best) == (12500, False, True)
