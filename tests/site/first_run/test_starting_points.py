from datetime import date

import pytest

from interclub.league.rulebooks import choose_rulebook
from interclub.rules.league.starting_point import division_names
from interclub.site.first_run.formats import GuideTeam
from interclub.site.first_run.models import Answers, Timing
from interclub.site.first_run.queries import Guide


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ([""], ["Top 16"]),
        (["n2", "N1"], ["Top 16", "N1", "N2"]),
        (["2", "1"], ["1", "2"]),
        (["2", "Premier", "1"], ["Premier", "1", "2"]),
    ],
)
def test_the_divisions_follow_from_the_teams(labels, names):
    assert division_names(labels, choose_rulebook("ffe-2025").rulebook) == names


@pytest.mark.parametrize("rulebook", ["plain", "english-evening", "dutch-knsb", "german-landesliga", "ffe-2025"])
def test_every_starting_point_fits_any_number_of_divisions(league, rulebook):
    for count, size, legs in ((1, 14, 1), (3, 5, 2), (6, 2, 1)):
        teams = tuple(GuideTeam(f"{d} {n}", f"{n}", str(d)) for d in range(1, count + 1) for n in range(size))
        guide = Guide(Answers(rulebook, teams=teams), [])
        setup = guide.setup(Timing(date(2028, 9, 1), date(2029, 4, 30), False, legs))
        divisions = setup.pinned.rulebook.divisions
        assert (len(divisions), divisions[count].relegated) == (count, 0)
        for number, teams_in_it in guide.sizes.items():
            places = teams_in_it + teams_in_it % 2
            days = setup.plan.series_dates(number, places, legs)
            assert (len(days), days[-1] <= date(2029, 4, 30)) == ((places - 1) * legs, True)


def test_a_league_that_has_a_season_is_not_shown_the_guide(browser):
    director, admin = browser("rtn"), browser("admin")
    assert not director.page("/desk/season").select("[href^='/guide'], [action^='/guide']")
    for step in ("", "starting-point", "teams", "rules", "dates", "fixtures", "invitations"):
        assert director.get(f"/guide/{step}", follow_redirects=True).request.path == "/desk/season"
    assert admin.get("/start").location == "/users/"
