"""The federation's API."""

import csv
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import event

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.matchday.operations.cards import send_score, sign_card, withdraw_score
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.models.lists import ListState
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.rulings.operations import rulings
from interclub.league.season_folder.formats import read_season
from interclub.league.season_folder.operations.seasons import import_season
from interclub.people.models.people import Member, Person
from interclub.rules.common.results import Result, Side
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.season import Series
from interclub.seasons.models import latest_season
from interclub.seasons.sites import SiteRow
from interclub.site.federation_api.words import RESULTS, idnumber
from tests.replays.test_seasons import SHARED
from tests.site.test_api import check
from tests.support.league import (
    ASTER,
    BIRCH,
    DATES,
    actor,
    brussels,
    captain_of,
    enter,
    match_of,
    small_season,
    titulars,
)

API = "/api/v1/interclubs/anon"
MATCH = "season=2627&division=1&index=&round=1&icclub_home=101&icclub_visit=102&pairingnr_home=1&pairingnr_visit=4"
DETAILS = f"icresultdetails?{MATCH}"


def read(app, address):
    response = app.test_client().get(f"{API}/{address}")
    assert response.status_code == 200, response.text
    return response.json


def first_match(app):
    return read(app, "icresults/1")["rounds"][0]["encounters"][0]


def both(answer, name):
    return answer[f"{name}_home"], answer[f"{name}_visit"]


def rule(app, kind, team, round_number=1, **values):
    with app.app_context(), writing(actor("rtn")) as write:
        rulings.append(write, latest_season(), Ruling(0, kind, write.now, round_number, team, "Why", **values))
        reassess(write, latest_season())


def play(app, at, results, **lineups):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 1", results, **lineups)


def next_season(app, change):
    with app.app_context():
        import_season(SYSTEM, change(small_season("2027-28", tuple(day + timedelta(weeks=52) for day in DATES))))


def test_every_answer_fits_its_description_and_is_shared(app, at):
    play(app, at, "1111=00+")
    client = app.test_client()
    spec = client.get("/api/v1/openapi.json").json
    paths = {path: item for path, item in spec["paths"].items() if path.startswith(API)}
    assert len(paths) == 12
    for path, item in paths.items():
        address = path.format(club_id=ASTER, division=1, series_index="A")
        response = client.get(f"{address}?{MATCH}")
        schema = item["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        assert response.json, path
        assert check(response.json, schema, spec["components"]["schemas"]), path
        again = client.get(f"{address}/?{MATCH}", headers={"If-None-Match": response.headers["ETag"]})
        assert (again.status_code, again.headers["Access-Control-Allow-Origin"]) == (304, "*"), path


def test_the_archive_gives_a_past_season_as_it_was_served(app, at):
    play(app, at, "1111=00+")
    routes = {
        "icseries": "icresultsarchive",
        "icstandings": "icstandingsarchive",
        "icresultdetails": "icresultdetails_archive",
    }
    then = {route: read(app, f"{route}?{MATCH}") for route in routes}
    next_season(app, lambda season: season)
    for route, archive in routes.items():
        assert read(app, f"{archive}?{MATCH}") == then[route] != read(app, f"{route}?{MATCH}")
    assert read(app, "icstandingsarchive?season=2026-27") == then["icstandings"]
    assert read(app, "icstandingsarchive?season=2728") == read(app, "icstandings")
    asked = (app.test_client().get(f"{API}/icresultsarchive?season={code}") for code in ("1819", ""))
    assert [answer.status_code for answer in asked] == [404, 400]


def test_points_are_doubled_but_for_the_total_and_a_ruling_stands_beside_the_game(app, at):
    play(app, at, "1111=00+")
    rule(app, RulingKind.RESULT, "Aster 1", board=1, result=Result("0-1"))
    match = first_match(app)
    assert (both(match, "boardpoint2"), both(match, "matchpoint"), match["played"]) == ((9, 7), (2, 0), True)
    games = [(game["result"], game["overruled"]) for game in match["games"]]
    assert (games[0], games[4], games[7]) == (("1-0", "0-1"), ("½-½", "NOR"), ("1-0 FF", "NOR"))
    assert (match["signhome_idnumber"], match["signhome_ts"], match["signvisit_ts"]) == (
        0,
        "2026-09-27T17:00:00+00:00",
        None,
    )
    top = read(app, "icstandings?idclub=0")[0]
    assert (top["index"], top["teams"][0]["boardpoints"]) == ("", 4.5)
    assert top["teams"][0]["games"] == [{"boardpoints2": 9, "matchpoints": 2, "pairingnumber_opp": 4, "round": 1}]
    board = read(app, DETAILS)[0]
    assert (board["fullname_visit"], board["rating_visit"], board["overruled"]) == ("Birch01, Ann", 2180, "0-1")


def test_a_venue_stays_text(app):
    venue = 'The "Rook" \\ café ♞, {0}'
    with app.app_context():
        move_match(actor("rtn"), match_of("Aster 1").id, brussels("2026-09-27T15:00"), venue, "A fair")
    assert app.test_client().get(f"{API}/icseries").text.isascii()
    assert (first_match(app)["venue"], first_match(app)["moved"]) == (venue, True)


def test_a_match_in_progress_has_board_points_only(app, at):
    play(app, at, "1=......")
    match = first_match(app)
    assert (both(match, "boardpoint2"), both(match, "matchpoint"), match["played"]) == ((3, 1), (0, 0), False)
    assert (match["games"][2]["result"], match["games"][2]["overruled"], match["signhome_ts"]) == ("", "NOR", None)


def test_a_correction_is_served_with_only_the_signatures_under_it(app, at):
    def served():
        match = first_match(app)
        return match["games"][0]["result"], match["signhome_ts"], match["signvisit_ts"]

    play(app, at, "1111=00+")
    at("2026-09-27T20:00")
    with app.app_context():
        enter("Birch 1", "0111=00+")
    assert served() == ("0-1", None, "2026-09-27T18:00:00+00:00")
    at("2026-09-27T21:00")
    with app.app_context():
        sign_card(captain_of("Aster 1"), match_of("Aster 1").id, Side.HOME, 2)
    assert served() == ("0-1", "2026-09-27T19:00:00+00:00", "2026-09-27T18:00:00+00:00")


def test_a_wiped_card_gives_way_to_the_lineups(app, at):
    with app.app_context():
        drafts = {"Aster 1": LineupDraft(tuple(titulars("Aster 1")), ())}
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], drafts)
    play(app, at, "1=......")
    with app.app_context():
        send_score(captain_of("Aster 1"), match_of("Aster 1").id, (9, 7))
        withdraw_score(actor("rtn"), match_of("Aster 1").id)
    game = first_match(app)["games"][0]
    assert (both(game, "idnumber"), game["result"]) == ((10101, 0), "")


def test_lineups_show_from_the_start(app, at):
    with app.app_context():
        drafts = {"Aster 1": LineupDraft(tuple(titulars("Aster 1")), ())}
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], drafts)
    at("2026-09-27T13:59:59")
    assert (first_match(app)["games"], read(app, DETAILS)) == ([], [])
    at("2026-09-27T14:00:00")
    assert both(first_match(app)["games"][0], "idnumber") == (10101, 0)
    assert both(read(app, DETAILS)[0], "fullname") == ("Aster01, Ann", "")


def test_one_team_forfeit_overrules_the_games_and_an_exclusion_strikes_every_match(app, at):
    play(app, at, "0=++++++")
    match = first_match(app)
    assert [game["overruled"] for game in match["games"][:3]] == ["1-0 FF", "1-0 FF", "NOR"]
    assert both(match, "boardpoint2") == (16, 0)
    assert not read(app, "icteams/102")[0]["teamforfeit"]
    rule(app, RulingKind.EXCLUDE, "Birch 1")
    rounds = read(app, "icresults/1")["rounds"]
    struck = [match for one in rounds for match in one["encounters"] if BIRCH in both(match, "icclub")]
    assert [[game["overruled"] for game in match["games"]] for match in struck] == [["Team FF"] * 8, [], []]
    assert [match["played"] for match in struck] == [True, False, False]
    assert {both(match, name) for match in struck for name in ("boardpoint2", "matchpoint")} == {(0, 0)}
    last = read(app, "icstandings")[0]["teams"][-1]
    assert (last["name"], last["teamforfeit"], struck[0]["games"][0]["result"]) == ("Birch 1", True, "0-1")
    assert [game["round"] for game in last["games"]] == [1]
    at(f"{DATES[1]}T14:00")
    (second,) = (one for one in read(app, "icresults/1")["rounds"][1]["encounters"] if BIRCH in both(one, "icclub"))
    assert ([game["overruled"] for game in second["games"]], second["played"]) == (["Team FF"] * 8, True)


def test_an_id_that_is_no_number_gets_a_negative_one_of_its_own(app, at):
    with app.app_context():
        guest = {"id": "guest-1", "last_name": "Guest", "first_name": "Gil"}
        db.session.add(Person(**guest))
        db.session.flush()
        db.session.add(Member(season_id=latest_season().id, **guest))
        db.session.commit()
    play(app, at, "11111111", home=["guest-1", *titulars("Aster 1")[1:]])
    board = read(app, DETAILS)[0]
    assert board["idnumber_home"] == first_match(app)["games"][0]["idnumber_home"] < 0
    assert (board["fullname_home"], board["rating_home"]) == ("Guest, Gil", 0)
    assert len({idnumber(one) for one in ("7", "07", "²", "0", "A7", None)}) == 6


def test_every_result_has_a_word():
    assert set(RESULTS) == {None, *Result}


def test_a_series_has_its_own_calendar_legs_and_byes(app):
    days = tuple(DATES[0] + timedelta(weeks=53 + week) for week in range(6))

    def change(season):
        series = season.series | {"4A": Series(4, "A", 4, days, legs=2)}
        teams = {name: team for name, team in season.teams.items() if name != "Birch 3"}
        matches = tuple(match for one in series.values() for match in fixtures(season.rulebook, one, teams.values()))
        lists = season.lists | {BIRCH: season.lists[BIRCH][:12]}
        return replace(season, series=series, teams=teams, matches=matches, lists=lists)

    next_season(app, change)
    top, low = read(app, "icseries?round=4&idclub=")
    assert (top["rounds"], low["index"], low["rounds"][0]["rdate"]) == ([], "A", days[3].isoformat())
    pairings = [(both(one, "pairingnr"), both(one, "icclub")) for one in low["rounds"][0]["encounters"]]
    assert pairings == [((4, 1), (0, ASTER)), ((3, 2), (BIRCH, ASTER))]
    assert [team["idclub"] for team in low["teams"]] == [ASTER, ASTER, BIRCH, 0]
    assert len(read(app, "icstandings")[1]["teams"]) == 3


def test_a_lent_player_is_in_both_clubs_until_the_list_is_withheld(app):
    def change(season):
        lent = replace(season.lists[BIRCH][-1], lent_by=BIRCH, adjusted_rating=1790)
        return replace(
            season, lists=season.lists | {ASTER: (*season.lists[ASTER], lent), BIRCH: season.lists[BIRCH][:-1]}
        )

    def last_of(club):
        player = read(app, f"icclub/{club}")["players"][-1]
        return tuple(player[name] for name in ("idnumber", "nature", "idcluborig", "idclubvisit"))

    next_season(app, change)
    assert (last_of(ASTER), last_of(BIRCH)) == ((10220, "imported", BIRCH, ASTER), (10220, "exported", BIRCH, ASTER))
    assert read(app, "icteams/101")[1]["titular"] == [10109, 10110, 10111, 10112]
    with app.app_context():
        db.session.add(ListState(season_id=latest_season().id, club_id=ASTER, version=1, published=False))
        db.session.commit()
    club = read(app, "icclub/101")
    assert (club["players"], club["teams"][1]["titular"], last_of(BIRCH)) == ([], [], (10219, "assigned", BIRCH, 0))


def test_a_venue_has_a_contact_only_if_the_club_publishes_it(app):
    contact = "Bar: +32 9 123 45 67, hall12345678@example.org"
    with app.app_context():
        site = {"season_id": latest_season().id, "club_id": ASTER, "address": "Hall", "postcode": "9000", "teams": ()}
        site |= {"capacity": 12, "wheelchair": True, "contact": contact}
        db.session.add_all(SiteRow(**site, publish_contact=publish) for publish in (True, False))
        db.session.commit()
    shown = [(one["email"], one["phone"], one["remarks"], one["capacity"]) for one in read(app, "venue/101")["venues"]]
    assert shown == [("", "", "", 0), ("hall12345678@example.org", "+32 9 123 45 67", contact, 12), ("", "", "", 12)]


def test_arguments_may_be_empty_and_a_wrong_one_is_named(app):
    assert read(app, "icseries?round=&idclub=") == read(app, "icseries?idclub=0") == read(app, "icseries")
    assert [one["division"] for one in read(app, "icseries?idclub=103")] == [1]
    assert read(app, "icteams/999") == read(app, "icteams/0") == read(app, "icstandings?idclub=999") == []
    get = app.test_client().get
    assert {get(f"{API}/{one}").status_code for one in ("icclub/9", "venue/9", "icresults/4", "icresults/4/Z")} == {404}
    for address, name in (("icseries?round=x", "round"), ("icresultdetails?division=1&round=1", "icclub_home")):
        response = get(f"{API}/{address}")
        assert (response.status_code, name in response.json["message"]) == (400, True)


def test_all_series_take_no_more_queries_than_one(app):
    def queries(address):
        seen = []
        listener = (engine, "before_cursor_execute", lambda *_: seen.append(1))
        event.listen(*listener)
        read(app, address)
        event.remove(*listener)
        return len(seen)

    with app.app_context():
        engine = db.engine
    for route in ("icseries", "icstandings"):
        assert queries(route) <= queries(f"{route}?idclub=103")


@pytest.mark.skipif(not SHARED.is_dir(), reason="the season folders are not in ../shared")
@pytest.mark.slow
def test_a_real_season_comes_out_as_its_published_table(empty_app):
    folder = SHARED / "data/belgium-2018-19"
    assert empty_app.test_client().get(f"{API}/icstandings").status_code == 404
    with empty_app.app_context():
        import_season(SYSTEM, read_season(folder))
    with (folder / "published/standings.csv").open(encoding="utf-8", newline="") as file:
        published = {
            (int(row["division"]), row["series"], row["team"], int(row["match_points"]), float(row["board_points"]))
            for row in csv.DictReader(file)
        }
    rows = [(table, team) for table in read(empty_app, "icstandings") for team in table["teams"]]
    got = {(one["division"], one["index"] or "A", t["name"], t["matchpoints"], t["boardpoints"]) for one, t in rows}
    assert got == published
    for _table, team in rows:
        sums = [sum(game[name] for game in team["games"]) for name in ("matchpoints", "boardpoints2")]
        assert sums == [team["matchpoints"], 2 * team["boardpoints"]]
