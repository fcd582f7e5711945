"""Strength lists (art. 31)."""

from datetime import date

import pytest

from interclub.rules.league.lists import titulars
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.season import ListEntry
from tests.rules.builder import League, duel


def problems(league):
    return sorted((problem.code, problem.player_id or problem.team) for problem in list_problems(league.season()))


def in_range(rating, overrides=None, **bases):
    league = duel(lists=overrides or {})
    league.list_of("Ant").append(ListEntry("New", rating, **bases))
    return ("list-range", "New") not in problems(league)


def three_teams():
    """Ant 1 has places 1 to 6; Ant 2 and Ant 3 share places 7 to 14."""
    return League().series("3A", "Ant 1", "Bee 1").series("4A", "Ant 2", "Cat 1").series("4B", "Ant 3", "Dog 1")


def unmark(league, places):
    for place in places:
        league.edit_list("Ant", place, titular_of=None)
    return league


def test_a_legal_list_has_no_problems():
    assert problems(three_teams()) == []


@pytest.mark.parametrize(
    ("bases", "lowest", "highest"),
    [
        pytest.param({"national_rating": 1800}, 1750, 1850, id="national"),
        pytest.param({"fide_rating": 1800}, 1750, 1850, id="FIDE"),
        pytest.param({"national_rating": 1500, "fide_rating": 1800}, 1450, 1550, id="both, national chosen"),
        pytest.param({"national_rating": 1500, "fide_rating": 1800}, 1750, 1850, id="both, FIDE chosen"),
        pytest.param({"national_rating": 900}, 1100, 1200, id="under 1150 counts as 1150"),
        pytest.param({"national_rating": 1151}, 1101, 1201, id="just over 1150"),
        pytest.param({"foreign_rating": 1800}, 1750, 1850, id="foreign only"),
        pytest.param({"foreign_rating": 1000}, 1100, 1200, id="foreign under 1150"),
        pytest.param({}, 1000, 1600, id="unrated"),
    ],
)
def test_the_adjusted_rating_lies_within_its_range_ends_included(bases, lowest, highest):
    ratings = (lowest - 1, lowest, highest, highest + 1)
    assert [in_range(rating, **bases) for rating in ratings] == [False, True, True, False]


@pytest.mark.parametrize("other", ["national_rating", "fide_rating"])
def test_a_foreign_rating_is_no_base_beside_another_rating(other):
    assert not in_range(1900, foreign_rating=1900, **{other: 1500})


@pytest.mark.parametrize(("rating", "legal"), [(1750, True), (1800, True), (1801, False)])
def test_a_season_may_raise_the_unrated_maximum(rating, legal):
    assert in_range(rating, {"unrated_maximum": 1800}) is legal


def test_each_player_who_shares_a_rating_is_at_fault():
    league = duel().edit_list("Ant", 7, adjusted_rating=2350)
    assert problems(league) == [("list-duplicate", "Ant#6"), ("list-duplicate", "Ant#7")]


def test_a_shared_rating_at_the_edge_of_a_block_is_no_problem_of_the_titulars_too():
    league = duel().edit_list("Ant", 5, adjusted_rating=2370, titular_of="Ant 1").edit_list("Ant", 4, titular_of=None)
    assert problems(league) == [("list-duplicate", "Ant#4"), ("list-duplicate", "Ant#5")]


def test_a_player_on_two_lists_is_a_problem_of_each_list():
    league = duel()
    league.list_of("Bee").append(ListEntry("Ant#9", 1200))
    found = [(problem.code, problem.club_id, problem.player_id) for problem in list_problems(league.season())]
    assert found == [("list-twice", league.club_ids[club], "Ant#9") for club in ("Ant", "Bee")]


def test_teams_of_one_division_may_share_their_block_in_any_way():
    league = three_teams().edit_list("Ant", 7, titular_of="Ant 3").edit_list("Ant", 14, titular_of="Ant 2")
    assert problems(league) == []


def test_teams_that_share_a_block_take_a_full_team_each():
    league = three_teams().edit_list("Ant", 11, titular_of="Ant 2")
    assert problems(league) == [("list-titulars", "Ant 2"), ("list-titulars", "Ant 3")]


def test_a_block_may_not_skip_a_player_and_a_team_is_at_fault_once():
    league = unmark(three_teams(), [13, 14])
    league.edit_list("Ant", 15, titular_of="Ant 3").edit_list("Ant", 16, titular_of="Ant 3")
    assert problems(league) == [("list-titulars", "Ant 3")]


def test_titulars_may_not_be_swapped_between_divisions():
    league = three_teams().edit_list("Ant", 6, titular_of="Ant 2").edit_list("Ant", 7, titular_of="Ant 1")
    assert problems(league) == [("list-titulars", "Ant 1"), ("list-titulars", "Ant 2")]


def test_a_list_too_short_for_its_teams_is_at_fault():
    league = three_teams()
    del league.list_of("Ant")[13:]
    assert problems(league) == [("list-titulars", "Ant 3")]


def test_a_team_alone_in_its_division_needs_no_marks_but_teams_that_share_one_do():
    league = unmark(three_teams(), range(1, 15))
    assert titulars(league.season(), 1) == {f"Ant#{place}": "Ant 1" for place in range(1, 7)}
    assert problems(league) == [("list-titulars", "Ant 2"), ("list-titulars", "Ant 3")]


def test_a_club_need_only_mark_the_block_that_it_shares_out():
    league = unmark(three_teams(), range(1, 7))
    assert titulars(league.season(), 1) == titulars(three_teams().season(), 1)
    assert problems(league) == []


@pytest.mark.parametrize(
    ("lender", "agreed", "expected"),
    [("Bee", True, []), ("Bee", False, [("list-loan", "Ant#9")]), ("a club with no team", False, [])],
)
def test_a_loan_needs_consent_unless_the_lending_club_has_no_team(lender, agreed, expected):
    league = duel()
    league.edit_list("Ant", 9, lent_by=league.club_ids.get(lender, 999), loan_agreed=agreed)
    assert problems(league) == expected


def with_addition(rating=1100, nationality="BEL", first_affiliated=date(2016, 9, 2), **entry):
    league = duel().player("New", nationality=nationality, first_affiliated=first_affiliated)
    league.list_of("Ant").append(ListEntry("New", rating, **{"added_on": date(2017, 1, 3), **entry}))
    return league


@pytest.mark.parametrize("nationality", ["BEL", "bel"])
def test_an_unrated_belgian_newcomer_may_be_added_on_3_january(nationality):
    assert problems(with_addition(nationality=nationality)) == []


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"added_on": date(2017, 1, 4)}, "late"),
        ({"national_rating": 1150}, "rated"),
        ({"nationality": "NED"}, "nationality"),
        ({"first_affiliated": date(2016, 9, 1)}, "affiliation"),
    ],
)
def test_any_other_addition_is_a_problem(change, reason):
    (problem,) = list_problems(with_addition(**change).season())
    assert (problem.code, problem.evidence["reasons"]) == ("list-addition", [reason])


@pytest.mark.parametrize(("rating", "expected"), [(1199, []), (1201, [("list-addition", "New")])])
def test_an_addition_goes_to_the_end_of_the_list(rating, expected):
    league = with_addition(rating).edit_list("Ant", 12, adjusted_rating=1200, national_rating=1200)
    assert problems(league) == expected


@pytest.mark.parametrize(
    ("published", "day", "expected"),
    [
        (date(2016, 12, 20), "2017-01-01", ["unqualified"]),
        (date(2016, 12, 20), "2017-01-02", []),
        (date(2017, 1, 8), "2017-01-07", ["unqualified"]),
        (date(2017, 1, 8), "2017-01-08", []),
        (None, "2017-01-08", ["unqualified"]),
    ],
)
def test_an_addition_plays_from_2_january_once_published(published, day, expected):
    league = with_addition(added_on=date(2016, 12, 1), published_on=published).move(8, "Ant 1", f"{day} 14:00")
    assert league.play(8, "Ant 1", players=[1, 2, 3, "New"]).at().codes == expected
