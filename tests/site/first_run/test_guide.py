from datetime import date, time

import pytest

from interclub.accounts.operations.accounts import add_user
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.core.users import ClubRow, Role
from interclub.league.amendments.operations.seasons import delete_season
from interclub.league.draw import operations as draw
from interclub.league.fixtures.operations import drafting
from interclub.league.matchday.operations.cards import send_score
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.season_folder.operations.seasons import verify
from interclub.rules.league.rulebook_sections import Weekday
from interclub.seasons.models import every_season, teams_of
from tests.support.league import PASSWORD, user
from tests.support.mails import mails_to
from tests.support.pages import client_of, soup, text_of

TEAMS = """Ashby A, 1, Tuesday, 7.30, Village Hall, ann@example.org
Bexley Kings, 1, Thursday, 19:45, The Crown, bob@example.org
Ashby B, 2, Tuesday, 7.30, School, ann@example.org
Bexley Dragons, 2"""
ADD = "#add"


@pytest.fixture
def app(empty_app, at):
    at("2026-08-10T12:00")
    with empty_app.app_context():
        add_user(SYSTEM, "sec@example.org", Role.ADMIN, password=PASSWORD)
    return empty_app


def at_the_teams(app, rulebook="english-evening"):
    secretary = client_of(app, "sec")
    secretary.submit("/guide/league", {"name": "Vale League", "timezone": "Europe/London"})
    secretary.submit("/guide/starting-point", {"rulebook": rulebook})
    return secretary


def step_of(client):
    return client.get("/guide/").location.removeprefix("/guide/")


@pytest.mark.slow
def test_a_league_from_the_first_login_to_its_next_season(app, at):
    secretary = client_of(app, "sec")
    assert secretary.get("/start").location == "/guide/"
    assert secretary.get("/guide/dates").location == "/guide/league"
    secretary.submit("/guide/league", {"name": "Vale League", "timezone": "Europe/Dublin"})
    secretary.submit("/guide/starting-point", {"rulebook": "english-evening"})
    assert "3 clubs" in text_of(secretary.submit("/guide/teams", {"pasted": TEAMS}, form=ADD))
    assert "2 clubs" in text_of(secretary.submit("/guide/team?name=Bexley Dragons", {"club": "bexley"}))
    assert secretary.submit("/guide/rules", {"tables-win": "0"}).status_code == 400
    typed = {"divisions-2-boards": "3", "eligibility-order-tolerance": "50", "eligibility-cap": ""}
    secretary.submit("/guide/rules", typed)

    at("2026-08-30T12:00")
    secretary = client_of(app, "sec")
    assert step_of(secretary) == "dates"
    assert secretary.page("/guide/rules").select_one("#eligibility-order-tolerance")["value"] == "50"
    assert secretary.submit("/guide/dates", {"last_day": "2026-01-01"}).status_code == 400
    with app.app_context():
        assert (every_season(), db.session.query(ClubRow).count(), len(user("sec").grants)) == ([], 0, 1)
    page = secretary.page("/guide/dates")
    for _twice in range(2):
        secretary.submit("/guide/dates", {"first_day": "2026-09-14", "last_day": "2027-04-30"}, page=page)
    assert secretary.get("/guide/rules").location == "/desk/season/2026-27/rules"
    with app.app_context():
        (season,) = every_season()
        rulebook, teams = season.rulebook, teams_of(season)
        assert (season.first_day, season.last_day) == (date(2026, 9, 14), date(2027, 4, 30))
        assert (rulebook.timezone.key, rulebook.divisions[2].boards) == ("Europe/Dublin", 3)
        assert (rulebook.eligibility["order"].tolerance, "cap" in rulebook.eligibility) == (50, False)
        assert not season.pinned.doubted
        assert {name: (team.club.name, team.venue, team.home_night) for name, team in teams.items()} == {
            "Ashby A": ("Ashby", "Village Hall", Weekday.TUESDAY),
            "Ashby B": ("Ashby", "School", Weekday.TUESDAY),
            "Bexley Kings": ("bexley", "The Crown", Weekday.THURSDAY),
            "Bexley Dragons": ("bexley", "The Crown", None),
        }
        assert db.session.query(Mail).count() == 0
        drafting.generate(SYSTEM, season.name, seed=1)
        drafting.publish(SYSTEM, season.name)
    assert secretary.page("/desk/season").select_one("#guide a")["href"] == "/guide/invitations"
    page = secretary.page("/guide/invitations")
    last = page.select("input[type=email]")[-1]["name"]
    assert secretary.submit("/guide/invitations", {last: "bob"}).status_code == 400
    assert "2 captains are invited" in text_of(secretary.submit("/guide/invitations"))
    assert (len(mails_to(app, "ann")), step_of(secretary)) == (1, "/desk/season")

    at("2027-06-01T12:00")
    secretary = client_of(app, "sec")
    with app.app_context():
        for match in matches_where(MatchRow.season_id == every_season()[0].id):
            points = 2 * match.series.rules.boards
            send_score(SYSTEM, match.id, (points, 0) if match.home.name.startswith("Ashby") else (0, points))
    secretary.submit("/desk/season", form="form[action='/guide/next-season']")
    secretary.submit("/guide/rules")
    assert secretary.page("/guide/dates").select_one("#last_day")["value"] == "2028-04-28"
    secretary.submit("/guide/dates")
    with app.app_context():
        following, earlier = every_season()
        drafting.generate(SYSTEM, following.name, seed=1)
        drafting.publish(SYSTEM, following.name)
    secretary.submit("/guide/invitations")
    with app.app_context():
        following, earlier = every_season()
        teams = teams_of(following)
        assert (following.name, following.rulebook.eligibility["order"].tolerance) == ("2027-28", 50)
        assert {name for name, team in teams.items() if team.series.division == 1} == {"Ashby A", "Ashby B"}
        for name, was in teams_of(earlier).items():
            kept = ("club_id", "venue", "captain_id", "line", "home_night")
            assert [getattr(teams[name], key) for key in kept] == [getattr(was, key) for key in kept]
        assert teams["Ashby A"].home_time == time(19, 30)
        assert verify() == []


@pytest.mark.slow
def test_deleting_the_season_leads_back_to_the_answers_and_another_starting_point(app):
    secretary = at_the_teams(app)
    secretary.submit(
        "/guide/teams", {"pasted": "Crewe\nAshby, Premier\nBexley, Premier\nMinor Division\nDover"}, form=ADD
    )
    page = text_of(secretary.page("/guide/rules"))
    assert "Give these teams a division: Crewe" in page
    assert "Dover has nobody to play" in page
    secretary.submit("/guide/teams", {"pasted": "team;division\ncrewe;minor"}, form=ADD)
    secretary.submit("/guide/teams", form="form[action$=raise]")
    secretary.submit("/guide/rules")
    secretary.submit("/guide/dates")
    with app.app_context():
        delete_season(SYSTEM, "2026-27")
    secretary.submit("/guide/starting-point", {"rulebook": "german-landesliga"})
    assert step_of(secretary) == "rules"
    secretary.submit("/guide/rules")
    secretary.submit("/guide/dates")
    with app.app_context():
        draw.work(draw.start(SYSTEM, "2026-27", seed=1))
        draw.publish(SYSTEM, "2026-27")
        (season,) = every_season()
        assert [(one.rules.name, one.rules.boards, len(one.teams)) for one in season.series] == [
            ("Minor", 8, 2),
            ("Premier", 8, 2),
        ]
    assert step_of(secretary) == "invitations"


@pytest.mark.parametrize(("name", "own_row"), [("Vale League", False), ("Leicestershire and Rutland League", True)])
@pytest.mark.slow
def test_a_long_name_gets_a_row_of_its_own_on_a_phone(app, name, own_row):
    page = soup(client_of(app, "sec").submit("/guide/league", {"name": name, "timezone": "Europe/London"}))
    assert ("own-row" in page.select_one(".brand")["class"]) == own_row


def test_belgium_is_handed_over_to_the_seasons_own_pages(app):
    secretary = client_of(app, "sec")
    page = soup(secretary.submit("/guide/starting-point", {"rulebook": "frbe-2026"}))
    form = secretary.page(page.select_one("main .button.primary")["href"])
    assert form.select_one("#source option[selected]")["value"] == "rulebook:frbe-2026"
    assert secretary.page(page.select("main .card .button")[-1]["href"])
