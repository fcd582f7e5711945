from datetime import time

import pytest

from interclub.core.files.problems import ValidationProblems
from interclub.core.files.writing import write_workbook
from interclub.errors import UserError
from interclub.rules.league.rulebook_sections import Weekday
from interclub.site.first_run.formats import GuideTeam, club_of, read_pasted, read_teams

ASHBY = GuideTeam(
    "Ashby A", "Ashby", "1", Weekday.TUESDAY, time(19, 30), "Village Hall, 2 Mill Road", "ann@example.org"
)


def pasted(text):
    return read_pasted(text, ValidationProblems())


@pytest.mark.parametrize("mark", ["A", "2", "II", "'B'", "(c)", "1st Team", "B team", "Knights", "Juniors", "- 3"])
def test_the_club_is_the_name_without_what_tells_its_teams_apart(mark):
    assert club_of(f"St Albans {mark}") == "St Albans"


@pytest.mark.parametrize("name", ["West Ham", "Sutton Coldfield", "SK 1920", "Kings", "A"])
def test_a_name_without_a_mark_is_the_clubs(name):
    assert club_of(name) == name


@pytest.mark.parametrize(
    "text",
    [
        "Ashby A, 1, Tuesday, 19:30, Village Hall, 2 Mill Road, ann@example.org",
        "Ashby\tAshby A\tDiv. 1\tTues\t7.30\tVillage Hall, 2 Mill Road\tAnn <ANN@example.org>\r\n",
        "Division One:\n\n1. Ashby  A; ann@example.org; Tuesdays at 7.30pm; Village Hall, 2 Mill Road",
        "Division 1\nAshby A - Tuesday 7.30-10.30pm - Village Hall, 2 Mill Road, 07700 900123, ann@example.org",
        "Ashby A (Tues), Div 1, 7.30pm start, Village Hall, 2 Mill Road, ann@example.org, tel. +44 (0)7700 900123",
        "Division 1\tAshby A Tue 19:30\tVillage Hall, 2 Mill Road\tann@example.org",
        "Our teams\nCaptain's email\tTeam\tNight\tStart\tDivision\tVenue\n"
        "ann@example.org\tAshby A\tdinsdag\t19u30\t1st Division\tVillage Hall, 2 Mill Road",
    ],
)
def test_a_list_is_read_as_people_write_it(text):
    assert pasted(text) == [ASHBY]


def test_a_division_may_have_its_teams_on_its_line():
    teams = pasted("Premier: Ashby A, Sheffield Wednesday\nDivision 2: Ashby B, Thursday\nThe Sun Inn")
    assert [(team.name, team.division) for team in teams] == [
        ("Ashby A", "Premier"),
        ("Sheffield Wednesday", "Premier"),
        ("Ashby B", "2"),
        ("The Sun Inn", "2"),
    ]


@pytest.mark.parametrize(("text", "cause"), [("1\tAshby A\t10\t8", "is a number"), ("Ashby, Mon/Wed", "one day")])
def test_what_is_in_doubt_is_not_taken_for_a_venue(text, cause):
    with pytest.raises(UserError, match=cause):
        pasted(text)


@pytest.mark.parametrize("text", ["Ashby A, Bexley B", "Ashby, Bexley, Crewe", "Ashby 1; Ashby 2; Bexley Kings"])
def test_several_teams_on_a_line_are_refused(text):
    with pytest.raises(UserError, match="a line of its own"):
        pasted(text)


@pytest.mark.parametrize(
    ("rest", "venue", "left_out"),
    [
        ("Ann Smith, ann@example.org", "", "Ann Smith"),
        ("Ann Smith, Village Hall", "Village Hall", "Ann Smith"),
        ("The Crown, Jan de Vries", "The Crown", "Jan de Vries"),
        ("Oddfellows, 2 Mill Road, Ashby, LE65 1AA", "Oddfellows, 2 Mill Road, Ashby, LE65 1AA", None),
        ("Room 2", "Room 2", None),
    ],
)
def test_a_captains_name_is_no_venue(rest, venue, left_out):
    (team,) = read_pasted(f"Bexley A, Tue, {rest}", problems := ValidationProblems())
    assert team.venue == venue
    assert [left_out in note for note in problems.notes] == ([True] if left_out else [])


def test_a_workbook_gives_the_same():
    rows = [
        ["Team", "Div", "Home night", "Time", "Venue", "E-mail"],
        ["Ashby A", 1, "Tue", 7.3, ASHBY.venue, ASHBY.email],
    ]
    assert read_teams(write_workbook({"Teams": rows}), "teams.xlsx", ValidationProblems()) == [ASHBY]


def test_a_total_is_no_team_and_a_placeholder_no_value():
    assert pasted("team,division,night,email\nAshby,#N/A,TBC,-\nTotal,1,,") == [GuideTeam("Ashby", "Ashby")]


def test_a_club_has_one_spelling_and_a_morning_stays_a_morning():
    teams = pasted("Teams\nAshby A, Sun, 10:00\nASHBY B, Sun, 8am")
    assert [(team.club, team.start) for team in teams] == [("Ashby", time(10)), ("Ashby", time(8))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ashby A\nBexley\nashby a", "line 3, column team.*on line 1 too"),
        ("Ashby A, ann@@example.org", "line 1, column email.*must be one email address"),
        ("team,night\nAshby A,Tue or Wed", "line 2, column home_night.*one day of the week"),
        ("Ashby A, Tue, Wed", "line 1, column home_night.*one day of the week"),
        ("Ashby A, Tue, 25:00", "line 1, column time"),
        ("Division 1", "has no team"),
        ("club,venue\nAshby,Hall", "the header lacks team"),
        ("\n".join(f"Team{number}x" for number in range(501)), "The maximum is 500"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, cause):
    with pytest.raises(UserError, match=cause):
        pasted(text)


@pytest.mark.parametrize("name", ["N2", "Top 16", "Landesliga", "Eerste klasse"])
def test_a_division_may_be_named_as_in_a_starting_point(name):
    assert pasted(f"Lyon 1, {name}, The Crown") == [GuideTeam("Lyon 1", "Lyon", name, venue="The Crown")]
