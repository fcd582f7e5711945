"""A save and the live check leave out a club's earlier matches where none bears on the date, and lose nothing by it."""

from datetime import date, timedelta
from random import Random

import pytest
from sqlalchemy import event

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.loading import load_for_checking, load_for_judging
from interclub.league.matchday.operations import cards
from interclub.league.matchday.queries.lineups import club_day
from interclub.league.models.matches import LineupRow, MatchRow, matches_where
from interclub.league.season_folder.operations import seasons
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.rules.league.memory import remembers
from interclub.rules.league.offences import CHECKS
from interclub.rules.league.offences.eligibility import Gap
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.rulebook_eligibility import Rule
from tests.support.league import ASTER, BIRCH, actor, captain_of, entries, player, small_season, titulars

DAYS = tuple(date(2027, 9, 26) + timedelta(weeks=2 * number) for number in range(3))
#: No club has two teams in one series.
APART = {"1A": ("Aster 1", "Cedar 1", "Dune 1", "Birch 1"), "4A": ("Aster 2", "Cedar 2", "Dune 2", "Birch 2")}


@pytest.fixture
def start(league, at):
    def start(when, **options):
        season = seasons.import_season(SYSTEM, small_season("2027-28", DAYS, **{"groups": APART} | options))
        at(when)
        tick(clock.now())
        return season

    return start


def match_in(season, team, number):
    rows = matches_where(MatchRow.season_id == season.id, MatchRow.round == number)
    return next(row for row in rows if team in (row.home.name, row.away.name))


def play(season, team, number, players=None, result="1"):
    match = match_in(season, team, number)
    lineups = (players if one.name == team else None for one in match.teams)
    boards = entries(match, result * match.series.rules.boards, *lineups)
    cards.save_card(actor("rtn"), match.id, Side.HOME, boards, len(match.cards))


def rounds_in(loaded):
    return {match.round for match in loaded.season.matches}


def aster(*places):
    return tuple(player(ASTER, place) for place in places)


@pytest.mark.parametrize(
    ("players", "result", "rounds"),
    [(None, "1", {2}), (aster(10, 9, 11, 12), "1", {2}), (aster(9, 10, 11, 17), "1", {1, 2}), (None, "-", {1, 2})],
    ids=["legal", "out of order", "unqualified", "team forfeit"],
)
def test_earlier_matches_are_loaded_only_after_an_offence_that_can_be_repeated(start, players, result, rounds):
    season = start("2027-10-10T20:00")
    play(season, "Aster 2", 1, players, result)
    assert rounds_in(load_for_judging(season, [ASTER], DAYS[1])) == rounds
    play(season, "Aster 2", 2, players, result)
    assert seasons.verify() == []


@pytest.mark.parametrize(
    ("rule", "clubs", "rounds"),
    [
        ({"kind": "one-team", "per": "series"}, [ASTER], {2}),
        ({"kind": "one-team", "per": "series"}, [ASTER, BIRCH], {1, 2}),
        ({"kind": "one-team", "per": "season"}, [ASTER], {1, 2}),
        ({"kind": "play-up", "locks_at": 1}, [ASTER], {1, 2}),
    ],
)
def test_earlier_matches_are_loaded_where_they_may_bind_a_player(start, rule, clubs, rounds):
    season = start("2027-09-25T20:00", overrides={"eligibility": {"bound": rule}})
    assert rounds_in(load_for_judging(season, clubs, DAYS[1])) == rounds


def test_a_new_kind_of_rule_is_given_every_earlier_match_and_every_player(monkeypatch):
    season = small_season("2027-28", DAYS, groups=APART)
    assert not remembers(season, season.teams_of(ASTER), ())
    assert not season.rulebook.reads_every_player
    monkeypatch.setitem(CHECKS, "new", Gap())
    monkeypatch.setattr(Rulebook, "rules", [("new", Rule.model_construct(kind="new"))])
    assert remembers(season, season.teams_of(ASTER), ())
    assert season.rulebook.reads_every_player


def test_the_live_check_counts_an_earlier_lineup_until_its_match_has_a_card(start):
    season, unqualified = start("2027-09-26T20:00"), aster(9, 10, 11, 17)
    play(season, "Aster 1", 1)
    first = match_in(season, "Aster 2", 1)
    db.session.add(LineupRow(match_id=first.id, side=Side.HOME, revision=1, players=unqualified, at=clock.now()))
    db.session.commit()

    def checked(**options):
        screen = club_day(actor("rtn"), season, ASTER, DAYS[1], clock.now(), **options)
        return [finding.code for finding in screen.findings({"Aster 2": unqualified})]

    assert checked(to_check=True) == checked() == ["unqualified", "unqualified-repeat"]
    boards = entries(first, "1111")
    cards.save_card(captain_of("Aster 2"), first.id, Side.HOME, boards, 0)
    assert checked(to_check=True) == checked() == ["unqualified"]
    assert rounds_in(load_for_checking(season, [ASTER], DAYS[1])) == {2}


OTHER_RULES = [
    None,
    {"kind": "one-team", "per": "season"},
    {"kind": "order", "rating": "latest", "repeat": {"fine": 100}},
    {"kind": "appearances", "maximum": 2},
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(OTHER_RULES)))
def test_cards_in_any_order_leave_what_a_full_recomputation_gives(start, seed):
    rng, rule = Random(seed), OTHER_RULES[seed]
    season = start("2027-10-24T20:00", overrides=rule and {"eligibility": {"other": rule}})
    for step in range(20):
        team = rng.choice([*APART["1A"], *APART["4A"]])
        players = titulars(team)
        if rng.random() < 0.6:
            players[rng.randrange(len(players))] = player(int(players[0]) // 100, rng.randint(1, 17))
        if len(set(players)) == len(players):
            play(season, team, rng.randint(1, 3), players)
            assert seasons.verify() == [], step


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(OTHER_RULES)))
def test_the_live_check_finds_what_the_whole_season_would(start, seed):
    rng, rule = Random(seed), OTHER_RULES[seed]
    season = start("2027-10-10T20:00", overrides=rule and {"eligibility": {"other": rule}})

    def lineup(team):
        players = titulars(team)
        players[-1] = rng.choice([players[-1], player(ASTER, rng.randint(13, 17))])
        return tuple(players)

    for number in (1, 2, 1, 2):
        for team in ("Aster 1", "Aster 2"):
            play(season, team, number, lineup(team))
        asked = (actor("rtn"), season, ASTER, DAYS[2], clock.now())
        short, whole = club_day(*asked, to_check=True), club_day(*asked)
        for _ in range(10):
            drafts = {team: lineup(team) for team in ("Aster 1", "Aster 2")}
            assert short.findings(drafts) == whole.findings(drafts)


def test_a_save_makes_a_bounded_number_of_queries(start):
    season, seen = start("2027-10-10T18:00"), []
    match = match_in(season, "Aster 2", 2)
    asked = (captain_of(match.home.name), match.id, Side.HOME, entries(match, "1=01"), 0)
    listener = (db.engine, "before_cursor_execute", lambda *call: seen.append(call[2]))
    event.listen(*listener)
    try:
        cards.save_card(*asked)
    finally:
        event.remove(*listener)
    assert len(seen) <= 52
    assert not [query for query in seen if "FROM dated_value" in query]
