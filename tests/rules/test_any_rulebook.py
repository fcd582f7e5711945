"""The assistant and the stakes against the judge, under each rulebook that comes with Interclub."""

from copy import copy
from itertools import permutations, product
from random import Random

import pytest

from interclub.league.labels.findings import sentence
from interclub.league.rulebooks import find_rulebook, installed
from interclub.rules.league.assistant.proposal import propose
from interclub.rules.league.assistant.situation import Wishes, WishReason, survey
from interclub.rules.league.preview import lineup_findings
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.stakes.proof import ends_above
from interclub.rules.league.stakes.situation import RemainingMatch, can_forecast, situation
from tests.rules.builder import SUNDAYS, League, at

OTHERS = [name for name in installed() if not name.startswith("frbe")]


def small(name, boards):
    """With so many boards in its first two divisions."""
    text = find_rulebook(name)
    numbers = {1, 2, *PinnedRulebook(text).rulebook.divisions}
    return text, {"divisions": {str(number): {"boards": boards} for number in numbers if number <= 2}}


def club_in_round_4(name, rng, boards):
    text, overrides = small(name, boards)
    league = League(text, **overrides).series("1A", "Ant 1", ..., size=6).series("2A", "Ant 2", ..., size=6)
    tags = league.pinned.rulebook.tags
    for place, entry in enumerate(league.list_of("Ant"), 1):
        rating = rng.choice([None, *range(1400, 2100, 50)])
        league.edit_list("Ant", place, national_rating=rating)
        league.player(
            entry.player_id,
            national_rating=rating,
            sex=rng.choice("MMF"),
            nationality=rng.choice(["FRA"] * 4 + ["BEL", ""]),
            tags=tuple(tag for tag in tags if rng.random() < 0.25),
        )
    for number, team in product((1, 2, 3), ("Ant 1", "Ant 2")):
        league.play(number, team, players=rng.sample(range(1, 2 * boards + 5), boards))
    return league


@pytest.mark.parametrize("name", OTHERS)
def test_the_assistant_proposes_only_what_the_judge_passes(name):
    proposed = 0
    for seed in range(5):
        rng = Random(seed)
        league = club_in_round_4(name, rng, 8 if name.startswith("ffe") else 4)
        season, now, club = league.season(), at("2016-11-01 12:00"), league.club_ids["Ant"]
        found = survey(season, now, club, SUNDAYS[3])
        available = {entry.player_id for entry in league.list_of("Ant") if rng.random() < 0.9}
        proposal = propose(found, Wishes(dict.fromkeys(found.squads, available)))
        assert not proposal.best
        assert {one.reason for one in proposal.refusals} <= {WishReason.OTHER_RULES}
        if proposal.lineups:
            proposed += 1
            named = [player for players in proposal.lineups.values() for player in players if player]
            assert len(named) == len(available.intersection(named)) > 0
            assert lineup_findings(season, now, club, SUNDAYS[3], proposal.lineups) == []
    assert proposed


@pytest.mark.parametrize("seed", range(6))
def test_the_assistant_fills_a_team_whenever_any_lineup_is_legal_and_never_forfeits_for_a_quota(seed):
    rng = Random(seed)
    rules = {"order": {}, "cap": {"on": "average", "limit": 1700}, "quota": {"sex": "F", "minimum": 1}}
    league = League(find_rulebook("plain"), eligibility=rules, divisions={"1": {"boards": 2}})
    league.series("1A", "Ant 1", "Bee 1")
    available = [f"Ant#{place}" for place in range(1, 5)]
    for player in available:
        league.player(player, national_rating=rng.randrange(1500, 2000), sex=rng.choice("MMF"))
    season, now, club = league.season(), at("2016-09-20 12:00"), league.club_ids["Ant"]
    legal = [
        two for two in permutations(available, 2) if not lineup_findings(season, now, club, SUNDAYS[0], {"Ant 1": two})
    ]
    proposal = propose(survey(season, now, club, SUNDAYS[0]), Wishes({"Ant 1": set(available)}))
    if legal:
        assert proposal.lineups["Ant 1"] in legal
    else:
        assert {one.reason for one in proposal.refusals} == {WishReason.OTHER_RULES}


def test_a_postponed_lineup_is_warned_of_the_later_game_that_it_would_spoil():
    divisions = {"1": {"boards": 2}, "2": {"boards": 2}}
    league = League(find_rulebook("plain"), divisions=divisions, eligibility={"play-up": {"locks_at": 1}})
    league.series("1A", "Ant 1", ..., size=4).series("2A", "Ant 2", ..., size=4)
    season = league.move(1, "Ant 1", "2016-11-20 14:00").play(2, "Ant 2", players=[3, 4]).season()
    draft = {"Ant 1": ("Ant#1", "Ant#3")}
    (found,) = lineup_findings(season, at("2016-11-01 12:00"), league.club_ids["Ant"], SUNDAYS[0], draft)
    assert sentence(found, season.rulebook, {}).startswith("Board 2: Ant#3 has played for Ant 2 in round 2, which")


@pytest.mark.parametrize("name", OTHERS)
def test_what_is_certain_holds_however_the_last_round_ends(name):
    text, overrides = small(name, 2)
    endings, proven = ("11", "1=", "==", "=0", "00", "++", "--", "xx", "1x", "=x", "0x"), 0
    for seed in range(2):
        rng, league = Random(seed), League(text, **overrides).series("1A", "Ant 1", "Bee 1", "Cat 1", "Doe 1")
        for match in [match for match in league.matches if match.round < 3]:
            league.play(match.round, match.teams[0], rng.choice(endings[:5]))
        season, judged = league.season(), league.at().judgement
        if not can_forecast(season.rulebook.divisions[1], judged.tables["1A"]):
            assert name in ("ffe-2025", "dutch-knsb")
            return
        played = (RemainingMatch.of(one.teams, judged.outcomes.get(one.key), ()) for one in season.matches)
        now = situation(season.rulebook, season.series["1A"], judged.tables["1A"], played)
        claims = [
            (row.team, line, sure)
            for line in (1, 2, 3)
            for row, sure in zip(now.rows, ends_above(now, line), strict=True)
            if sure is not None
        ]
        proven += len(claims)
        last = [match for match in league.matches if match.round == 3]
        for results in product(endings, repeat=2):
            ended = copy(league)
            ended.matches = list(league.matches)
            for match, result in zip(last, results, strict=True):
                ended.play(3, match.teams[0], result)
            rows = ended.at().rows
            assert [(team, line, rows[team].rank <= line) for team, line, _sure in claims] == claims, results
    assert proven


def test_a_cap_that_has_no_limit_in_a_division_does_not_bind_the_assistant():
    league = League(find_rulebook("plain"), eligibility={"cap": {"on": "average"}}).series("1A", "Ant 1", "Bee 1")
    found = survey(league.season(), at("2016-09-20 12:00"), league.club_ids["Ant"], SUNDAYS[0])
    assert all(propose(found, Wishes({"Ant 1": set(found.squads["Ant 1"].ratings)})).lineups["Ant 1"])
