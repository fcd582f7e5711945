"""Each kind of eligibility rule, with each sanction."""

from datetime import date, timedelta

import pytest

from interclub.league.labels.findings import sentence, title
from interclub.league.rulebooks import find_rulebook, problems
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.preview import lineup_findings
from interclub.rules.league.rulebook import Part, PinnedRulebook
from interclub.rules.league.season import EarlierRatings
from tests.rules.builder import SUNDAYS, League, at

PLAIN = find_rulebook("plain")
BELOW = {"sanction": "game-and-below"}
TUESDAYS = [day + timedelta(days=2) for day in SUNDAYS]


def club(boards=4, teams=1, lists=None, dates=SUNDAYS, **rules):
    """Ant 1, Ant 2 and so on, each in the division of its number. The rules are tested on this club only."""
    divisions = {str(number): {"boards": boards} for number in (1, 2, 3)}
    eligibility = {name.replace("_", "-"): rule for name, rule in rules.items()}
    league = League(PLAIN, divisions=divisions, eligibility=eligibility, lists=lists)
    for number in range(1, teams + 1):
        league.series(f"{number}A", f"Ant {number}", ..., dates=SUNDAYS if number == 1 else dates)
    return league


def win(league, round_, team, players):
    """It wins on every board where it has a player."""
    return league.play(round_, team, "".join("1" if one else "-" for one in players), players)


def rated(league, *ratings, team="Ant 1"):
    for place, rating in enumerate(ratings, 1):
        league.player(f"Ant#{place}", national_rating=rating)
    return win(league, 1, team, list(range(1, len(ratings) + 1)))


def own(league):
    return [finding for finding in league.upheld().judgement.findings if finding.team.startswith("Ant")]


def lost(league, round_=1, team="Ant 1"):
    outcome = league.upheld().outcome(round_, team)
    side = outcome.teams.index(team)
    return [board for board, result in enumerate(outcome.results, 1) if not result.halves[side]]


def said(league):
    return [sentence(finding, league.pinned.rulebook, {}) for finding in own(league)]


@pytest.mark.parametrize(
    ("ratings", "blame", "boards"),
    [
        ((1900, 2000), "too-low", []),
        ((1900, 2001), "too-low", [2]),
        ((1900, 1950, 2000), "too-low", []),
        ((1900, 1960, 2020), "too-low", [3]),
        ((1900, 1960, 2020), "too-high", [1]),
        ((1900, None, 2001), "too-low", [3]),
    ],
)
def test_the_order_has_a_tolerance_over_every_pair(ratings, blame, boards):
    assert lost(rated(club(len(ratings), order={"tolerance": 100, "blame": blame}), *ratings)) == boards


@pytest.mark.parametrize(
    ("players", "places", "boards"), [([1, 3, 4, 9], 0, []), ([1, 4, 3, 9], 0, [3]), ([1, 4, 3, 9], 1, [])]
)
def test_the_order_may_be_the_filed_one(players, places, boards):
    league = win(club(lists={"order": "filed"}, order={"by": "list", "tolerance": places}), 1, "Ant 1", players)
    assert lost(league) == boards
    expected = "Board 3: Ant#3 (number 3 on the list) sits below Ant#4 (number 4 on the list): game lost"
    assert said(league) == [expected] * len(boards)


@pytest.mark.parametrize(("rating", "rounds"), [("latest", [2]), ("frozen", [])])
def test_the_latest_rating_is_that_of_the_day_of_play(rating, rounds):
    league = rated(club(2, order={"rating": rating}), 1900, 1800)
    league.player("Ant#2", national_rating=2000, earlier_ratings=(EarlierRatings(SUNDAYS[0], 1800),))
    assert [finding.round for finding in own(win(league, 2, "Ant 1", [1, 2]))] == rounds


def playing_up(rule, boards, appearances, team, board):
    """Ant#1 plays on these boards of these teams, and then for `team`."""
    league = club(boards, 3, play_up=rule)
    for round_, (number, seat) in enumerate([*appearances, (team, board)], 1):
        win(league, round_, f"Ant {number}", [1 if one == seat else f"{number}-{one}" for one in range(1, boards + 1)])
    return lost(league, len(appearances) + 1, f"Ant {team}")


@pytest.mark.parametrize(
    ("rule", "appearances", "team", "boards"),
    [
        ({"locks_at": 3, **BELOW}, [(1, 1)] * 2, 2, []),
        ({"locks_at": 3, **BELOW}, [(1, 1)] * 3, 2, [5, 6, 7, 8]),
        ({"locks_at": 3}, [(2, 1)] * 3, 1, []),
        ({"locks_at": 4}, [(1, 1), (1, 1), (2, 1)], 3, []),
        ({"locks_at": 4}, [(1, 1), (1, 1), (2, 1), (2, 1)], 3, [5]),
        ({"locks_at": 3, "ignored_boards": 1}, [(1, 7)] * 2 + [(1, 8)] * 5, 2, []),
        ({"locks_at": 3, "ignored_boards": 1}, [(1, 7)] * 3, 2, [5]),
        ({"locks_at": 3, "divisions": [2]}, [(1, 1)] * 3, 2, [5]),
    ],
)
def test_playing_up_locks_a_player_out_of_lower_teams(rule, appearances, team, boards):
    assert playing_up(rule, 8, appearances, team, 5) == boards


@pytest.mark.parametrize(
    ("rule", "ratings", "boards"),
    [
        ({"limit": 2400}, (2400, 1500), []),
        ({"limit": 2400}, (2401, 1500), [1]),
        ({"limit": 2400, "higher_teams": 2}, (2401, 1500), []),
        ({"limit": 1700, "on": "average"}, (1800, 1700, 1700, 1600), []),
        ({"limit": 1700, "on": "average"}, (1801, 1700, 1700, 1600), [1, 2, 3, 4]),
        ({"limit": 1700, "on": "average"}, (1800, None), [1, 2]),
        ({"limit": 1700, "on": "average", "unrated": 1200}, (1800, None), []),
        ({"limit": 3400, "on": "total"}, (1800, 1600), []),
        ({"limit": 3400, "on": "total"}, (1801, 1600), [1, 2]),
    ],
)
def test_a_cap_allows_its_limit(rule, ratings, boards):
    league = rated(club(len(ratings), cap=rule), *ratings)
    assert (lost(league), len(said(league))) == (boards, bool(boards))


@pytest.mark.parametrize(("substitute", "rating", "boards"), [(9, 2040, []), (5, 2100, []), (9, 2041, [4])])
def test_a_cap_may_follow_the_best_nominee(substitute, rating, boards):
    rule = {"limit": "best-nominee", "margin": 40, "exempt": "nominees", "rating": "frozen"}
    league = club(teams=2, lists={"free_titulars": True}, cap=rule)
    for place, value in {1: 2000, 2: 1900, 3: 1900, 4: 1900, substitute: rating}.items():
        league.edit_list("Ant", place, national_rating=value)
    assert lost(win(league, 1, "Ant 1", [1, 2, 3, substitute])) == boards


@pytest.mark.parametrize(("transferred", "boards"), [((1, 2, 4), []), ((1, 2, 4, 6), [6, 7, 8])])
def test_a_maximum_quota_blames_the_first_too_many(transferred, boards):
    league = club(8, quota={"tag": "transferred", "maximum": 3, **BELOW})
    for place in transferred:
        league.player(f"Ant#{place}", tags=("transferred",))
    assert lost(win(league, 1, "Ant 1", range(1, 9))) == boards
    expected = "Board 6: With Ant#6 there are too many players marked “transferred”: the maximum is 3: "
    assert said(league) == [expected + "this game and those below it lost"] * bool(boards)


@pytest.mark.parametrize(
    ("players", "boards"), [([9, 10, 11, 12, 1, 2, 3, 4], []), ([9, 10, 11, 12, 1, 2, 13, 4], [7, 8])]
)
def test_half_of_a_team_must_have_played_for_it_before(players, boards):
    league = club(8, quota={"returning": True, "minimum": "1/2", "from_round": 2, **BELOW})
    win(win(league, 1, "Ant 1", range(1, 9)), 2, "Ant 1", players)
    assert (lost(league, 1), lost(league, 2)) == ([], boards)


@pytest.mark.parametrize(
    ("sex", "nationality", "score"),
    [("F", "FRA", (8, 0)), ("F", "BEL", (6, 1)), ("M", "FRA", (6, 1)), ("F", "", (8, 0))],
)
def test_without_a_frenchwoman_the_last_board_scores_minus_one(sex, nationality, score):
    league = club(8, quota={"sex": "F", "nationality": "FRA", "minimum": 1, "board_points": 1})
    for place in range(1, 9):
        league.player(f"Ant#{place}", sex="M", nationality="FRA")
    verdict = win(league.player("Ant#3", sex=sex, nationality=nationality), 1, "Ant 1", range(1, 9)).upheld()
    assert (verdict.score(1, "Ant 1"), len(said(league))) == (score, score != (8, 0))


@pytest.mark.parametrize(("earlier", "score"), [(4, (4, 0)), (5, (2, 1))])
def test_round_five_is_a_players_fifth_match_at_most(earlier, score):
    league = club(teams=2, dates=TUESDAYS, appearances={"maximum": "round", "board_points": 1})
    for round_ in range(1, 5):
        win(league, round_, "Ant 1", [1, 2, 3, 4])
    if earlier == 5:
        win(league, 4, "Ant 2", [1, 6, 7, 8])
    assert win(league, 5, "Ant 1", [1, 2, 3, 4]).upheld().score(5, "Ant 1") == score


def test_a_non_member_plays_three_games():
    league = club(appearances={"maximum": 3, "tag": "non-member"}).player("Ant#2", tags=("non-member",))
    for round_ in range(1, 5):
        win(league, round_, "Ant 1", [1, 2, 3, 4])
    assert (lost(league, 3), lost(league, 4)) == ([], [2])
    assert said(league) == ["Board 2: This is match 4 for Ant#2, and the maximum is 3: game lost"]


@pytest.mark.parametrize(("series", "one", "boards"), [("2A", "team", []), ("1B", "team", [1]), ("1B", "club", [])])
def test_one_team_per_division(series, one, boards):
    league = club(one_team={"per": "division", "one": one}).series(series, "Ant 2", ...)
    win(win(league, 1, "Ant 1", [1, 2, 3, 4]), 2, "Ant 2", [1, 6, 7, 8])
    assert (lost(league), lost(league, 2, "Ant 2")) == ([], boards)


@pytest.mark.parametrize(
    ("rule", "second", "boards"),
    [
        ({"per": "round"}, 4, []),
        ({"per": "round"}, 3, [1]),
        ({"per": "round", "divisions": [2]}, 3, [1]),
        ({"per": "date"}, 3, []),
    ],
)
def test_one_team_per_round_whatever_the_dates(rule, second, boards):
    league = club(teams=2, dates=TUESDAYS, one_team=rule).move(3, "Ant 2", "2016-12-01 19:30")
    win(win(league, 3, "Ant 1", [1, 2, 3, 4]), second, "Ant 2", [1, 6, 7, 8])
    assert (lost(league, second, "Ant 2"), len(said(league))) == (boards, len(boards))


@pytest.mark.parametrize(("empty", "boards"), [(8, [8]), (6, [6, 7, 8])])
def test_no_empty_board_above_a_filled_one(empty, boards):
    league = win(club(8, gap={}), 1, "Ant 1", [None if board == empty else board for board in range(1, 9)])
    assert (lost(league), len(said(league))) == (boards, empty == 6)


def test_an_unnamed_winner_by_forfeit_leaves_no_gap():
    assert own(club(gap={}).play(1, "Ant 1", "1+11", [1, None, 3, 4])) == []


@pytest.mark.parametrize(("equal", "boards"), [(False, []), (True, [1])])
def test_a_nominee_may_be_barred_from_an_equal_team(equal, boards):
    league = club(lists={"free_titulars": True}, nominee={"equal_teams": equal}).series("1B", "Ant 2", ...)
    win(win(league, 1, "Ant 1", [5, 2, 3, 4]), 2, "Ant 2", [1, 6, 7, 8])
    assert (lost(league), lost(league, 2, "Ant 2")) == (boards, [1])


def test_without_lists_anybody_is_registered_by_playing_until_the_squad_is_full():
    league = club(2, registered={"most_players": 3})
    for round_, players in enumerate((["A", "B"], ["A", "C"], ["D", "B"]), 1):
        win(league, round_, "Ant 1", players)
    assert [(finding.round, finding.player_id) for finding in own(league)] == [(3, "D")]


def test_an_addition_waits_its_days():
    league = club(lists={"additions": {"any_time": True, "waiting_days": 14}}, registered={})
    league.edit_list("Ant", 9, added_on=SUNDAYS[0], published_on=SUNDAYS[0])
    win(win(league, 1, "Ant 1", [1, 2, 3, 9]), 2, "Ant 1", [1, 2, 3, 9])
    assert (lost(league, 1), lost(league, 2), list_problems(league.season())) == ([4], [], [])


@pytest.mark.parametrize(
    ("lists", "codes"),
    [
        ({"size": 11}, {"list-size"}),
        ({"squad": "team"}, {"list-team"}),
        ({"nominees": 3}, {"list-titulars"}),
        ({}, set()),
    ],
)
def test_what_a_list_must_be(lists, codes):
    assert {problem.code for problem in list_problems(club(lists=lists).season())} == codes


@pytest.mark.parametrize(
    ("sanction", "score", "line"),
    [
        ({"sanction": "note"}, (4, 0), (1, 2, 4)),
        ({"sanction": "game"}, (3, 1), (1, 2, 3)),
        ({"sanction": "game-and-below"}, (1, 3), (1, 0, 1)),
        ({"sanction": "match"}, (0, 4), (1, 0, 0)),
        ({"sanction": "forfeit"}, (0, 4), (1, 0, 0)),
        ({"sanction": "note", "match_points": 0.5}, (4, 0), (1, 1.5, 4)),
        ({"board_points": 9}, (0, 1), (1, 0, 0)),
    ],
)
def test_each_sanction(sanction, score, line):
    league = rated(club(cap={"limit": 2000, "fine": 5, **sanction}), 1900, 2100, 1900, 1900)
    verdict = league.upheld()
    assert (verdict.score(1, "Ant 1"), verdict.line("Ant 1"), [fine[3] for fine in verdict.fines]) == (score, line, [5])
    assert (league.at().score(1, "Ant 1"), league.at().fines) == ((4, 0), [])


def test_a_board_takes_only_its_heaviest_sanction():
    light, heavy = (
        {"kind": "cap", "limit": 2000, "board_points": 1, "fine": 5},
        {"kind": "cap", "limit": 2050, "board_points": 2, "fine": 9},
    )
    league = rated(club(light=light, heavy=heavy), 1900, 2100, 1900, 1900)
    verdict = league.rule("uphold", 1, "Ant 1", board=2).upheld()
    assert (verdict.codes, verdict.score(1, "Ant 1"), verdict.fines) == (
        ["heavy", "light"],
        (1, 1),
        [("Ant 1", 2, "irregular-board", 9)],
    )


def test_two_offenders_both_score_nothing():
    league = club(2, cap={"limit": 2000})
    league.player(league.opponent(1, "Ant 1").replace(" 1", "#1"), national_rating=2100)
    assert rated(league, 2100, 1900).upheld().score(1, "Ant 1") == (1, 0)


def test_a_repeat_is_harsher_unless_the_first_was_dismissed():
    league = rated(club(2, cap={"limit": 2000, "article": "7", "repeat": {"sanction": "match"}}), 2100, 1900)
    win(league, 2, "Ant 1", [1, 2])
    assert (lost(league, 1), lost(league, 2), title("cap-repeat")) == ([1], [1, 2], "Rated too high, again")
    assert (
        said(league)[1] == "Board 1: Ant#1 (2100) is rated above the cap of 2000, as in round 1, art. 7: all games lost"
    )
    assert lost(league.rule("dismiss", 1, "Ant 1"), 2) == [1]


def test_the_live_check_follows_the_rulebook():
    league = (
        club(2, order={"tolerance": 100}).player("Ant#1", national_rating=1800).player("Ant#2", national_rating=1950)
    )
    drafts = {"Ant 1": ("Ant#1", "Ant#2")}
    found = lineup_findings(league.season(), at("2016-09-20 12:00"), league.club_ids["Ant"], date(2016, 9, 25), drafts)
    assert [(finding.code, finding.board) for finding in found] == [("order", 2)]


def test_a_division_overrides_or_drops_a_setting():
    own_settings = {"boards": 4, "tables": {"win": 3}, "eligibility": {"gap": False, "cap": {"limit": 1500}}}
    rules = {"gap": {}, "cap": {"limit": 2000, "fine": 5}}
    rulebook = PinnedRulebook(PLAIN, {"eligibility": rules, "divisions": {"2": own_settings}}).rulebook
    assert [(one.tables.win, one.tables.draw) for one in rulebook.divisions.values()] == [(2, 1), (3, 1)]
    assert [(code, rule.limit, rule.fine) for code, rule in rulebook.rules_in(2).items()] == [("cap", 1500, 500)]


def test_in_plain_everything_is_off():
    rulebook = PinnedRulebook(PLAIN).rulebook
    assert [part for part in Part if rulebook.has(part)] == []
    assert not PinnedRulebook(find_rulebook("frbe-2016"), {"disputes": False}).rulebook.has("disputes")


@pytest.mark.parametrize(
    ("overrides", "problem"),
    [
        ({"eligibility": {"ours": {"limit": 3}}}, "eligibility.ours.kind: is missing"),
        ({"eligibility": {"ours": {"kind": "cup"}}}, "eligibility.ours.kind: must be one of"),
        ({"eligibility": {"cap": {"limt": 3}}}, "eligibility.cap.limt: is not a setting; did you mean `limit`?"),
        ({"eligibility": {"cap": {"limit": "high"}}}, "eligibility.cap.limit: must be a rating"),
        ({"eligibility": {"cap": {"repeat": {"fine": -1}}}}, "eligibility.cap.repeat.fine: must be zero or more"),
        ({"eligibility": {"quota": {"tag": "a"}}}, "eligibility.quota: needs a `minimum` or a `maximum`"),
        ({"eligibility": {"team-forfeit": {"kind": "gap"}}}, "eligibility.team-forfeit: must be a name of its own"),
        ({"eligibility": {"nominee": {}}}, "eligibility.nominee: needs `lists`"),
        ({"eligibility": {"gap": 3}}, "eligibility.gap: must be a table"),
        ({"eligibility": [{"kind": "gap"}]}, "eligibility: must be a table"),
        ({"tables": {"draw": 0.3}}, "tables.draw: must be a whole or half number"),
        ({"divisions": {"1": {"tables": {"win": -1}}}}, "divisions.1.tables.win: must be zero or more"),
        ({"divisions": {"1": {"review": {}}}}, "divisions.1.review: is not a setting"),
    ],
)
def test_an_error_names_its_key_once(overrides, problem):
    (found,) = problems(PinnedRulebook(PLAIN, overrides))
    assert found.startswith(problem)
