"""What is asked of the source, and how its answers are read. No database is needed."""

import time
from contextlib import nullcontext
from datetime import date, timedelta
from types import SimpleNamespace

import httpx
import pytest
from pydantic import TypeAdapter
from werkzeug import Response

from interclub.core import clock
from interclub.errors import UserError
from interclub.league.moving_over.formats import client
from interclub.league.moving_over.formats.download import download
from interclub.league.moving_over.formats.reading import read_season
from interclub.league.moving_over.formats.sheets import signed_cents
from interclub.league.rulebooks import choose_rulebook
from interclub.rules.league.judge import judge
from tests.support.league import ASTER, BIRCH, DATES, brussels, titulars
from tests.support.source import PREFIX, Source, served

NUMBER = client.SourceRequest("/icclub", TypeAdapter(int), absent=[404])
SUNDAYS = [date(2026, 9, 27) + timedelta(weeks=2 * number) for number in range(11)]


def read(source, rulebook="frbe-2016", year=None):
    found = download(source.address, year, clock.now().date(), lambda percent: None)
    return read_season(found, "2026-27", choose_rulebook(rulebook), None, clock.now())


def assert_same_points(pulled):
    ours = judge(pulled.season, clock.now()).tables
    points = [
        {(row.team, row.match_points, row.halves) for table in one.values() for row in table}
        for one in (ours, pulled.state.tables)
    ]
    assert points[0] == points[1]


def match_of(season, team, number=1):
    return next(match for match in season.matches if match.round == number and team in match.teams)


def test_lists_titulars_loans_venues_and_signatures_are_read(source):
    source.players[ASTER].append(source.player(BIRCH, 21, nature="imported", idclubvisit=ASTER, assignedrating=1200))
    source.players[BIRCH].append(source.player(BIRCH, 21, nature="exported", idclubvisit=ASTER))
    source.match("Aster 2", 1)[0].update(signhome_ts="2026-09-27T17:00:00.123000", signvisit_ts="2026-09-27T18:00:00Z")
    season = read(source).season
    assert (season.lists[ASTER][0].titular_of, season.lists[ASTER][-1].lent_by) == ("Aster 1", BIRCH)
    assert "10221" not in [entry.player_id for entry in season.lists[BIRCH]]
    assert [site.label for site in season.sites] == ["Hall Street 1, 9000 Gent"]
    signed = match_of(season, "Aster 2")
    assert [step.at for step in signed.steps] == [brussels("2026-09-27T19:00"), brussels("2026-09-27T20:00")]
    assert (signed.timed, match_of(season, "Aster 1").timed) == (True, False)
    assert source.most_at_once <= client.MAX_PARALLEL


def test_a_planned_lineup_or_a_row_of_zeros_is_no_card(source):
    source.play("Aster 2", "....", 2, away=["0"] * 4)
    source.play("Aster 1", "........", 2, home=["0"] * 8, away=["0"] * 8)
    season = read(source).season
    planned = match_of(season, "Aster 2", 2)
    assert (planned.cards, planned.lineups[1], planned.lineups[0].players) == (
        (),
        None,
        tuple(titulars(planned.teams[0])),
    )
    assert match_of(season, "Aster 1", 2).lineups == (None, None)


def test_every_match_counts_as_at_the_source(source):
    source.play("Aster 1", "11==1010")[0]["overruled"] = "0-1 FF"
    source.play("Cedar 1", "1111000=")[7]["overruled"] = "½-0"
    # Too few players: here the whole match would be lost, but the source counts the game.
    source.play("Aster 2", "1---", home=["10109", "0", "0", "0"])
    pulled = read(source)
    assert_same_points(pulled)
    assert [(one.team, one.board, one.reason_code) for one in pulled.season.rulings] == [
        ("Aster 1", 1, "pulled"),
        ("Birch 3", 1, "pulled"),
        ("Dune 1", 8, "pulled"),
    ]


def test_a_match_that_nobody_came_to_is_a_draw_as_at_the_source(source):
    source.play("Aster 2", "xxxx", home=["0"] * 4, away=["0"] * 4)
    pulled = read(source)
    assert_same_points(pulled)
    assert [row.drawn for row in judge(pulled.season, clock.now()).tables["4A"] if row.team == "Aster 2"] == [1]


def test_an_overrule_costs_its_board_and_leaves_the_rest_of_the_penalty_to_the_rtn(source, at):
    at("2026-10-12T09:00")
    for number in (1, 2):
        source.play("Aster 2", "1111", number, home=["10109", "10110", "10111", "777"])[3]["overruled"] = "0-1 FF"
    pulled = read(source)
    assert_same_points(pulled)
    found = judge(pulled.season, clock.now()).findings
    assert [one.status for one in found if one.code == "unqualified-repeat"] == ["open"]


def test_a_player_who_is_removed_or_has_no_rating_yet_is_on_no_list(source):
    source.players[ASTER][18] |= {"nature": "removed"}
    source.players[ASTER][19] |= {"nature": "unassigned", "assignedrating": None}
    assert len(read(source).season.lists[ASTER]) == 18
    source.players[ASTER][19] |= {"nature": "assigned"}
    with pytest.raises(UserError, match=r"/icclub/101: .* players\.19"):
        read(source)


@pytest.mark.parametrize("status", [404, 500])
def test_a_route_for_names_that_is_down_stops_the_pull_but_a_hiccup_loses_no_name(source, status):
    past = source.archive["2526"] = Source(dates=[day.replace(year=2025) for day in DATES])
    past.play("Aster 2", "10=1")
    source.play("Aster 2", "11=0", home=["10109", "777", "10111", "10112"])
    for route, year in (("/icresultdetails", None), ("/icresultdetails_archive", 2025)):
        source.faults = {route: [Response("", status)] * 9}
        with pytest.raises(UserError, match=rf"{route}\?.*status {status}"):
            read(source, year=year)
    source.faults = {"/icresultdetails_archive": [Response("", status)]}
    assert read(source, year=2025).state.unnamed == ()


@pytest.mark.parametrize(
    ("rounds", "excluded_in"), [(("----",), 1), (("1111", "++++"), 2), (("1111", "1111", "++++"), 2)]
)
def test_a_team_forfeit_excludes_the_team_after_its_last_match(source, at, rounds, excluded_in):
    at("2026-10-26T09:00")
    for number, results in enumerate(rounds, 1):
        at_home = source.match("Aster 2", number)[1][0] == "Aster 2"
        source.play("Aster 2", results.replace("+", "-") if at_home else results.replace("-", "+"), number)
    source.forfeited.add("Aster 2")
    pulled = read(source)
    assert judge(pulled.season, clock.now()).exclusions == {"Aster 2": excluded_in}
    assert_same_points(pulled)


def test_players_on_no_list_and_games_without_players_are_kept_and_found(source):
    source.play("Aster 2", "11=0", home=["10109", "777", "0", "10109"])
    pulled = read(source)
    found = judge(pulled.season, clock.now()).findings
    assert [(one.board, one.player_id) for one in found if one.code == "unqualified"] == [
        (2, "777"),
        (3, "unknown-4A-1-3"),
        (4, "unknown-4A-1-4"),
    ]
    assert pulled.state.unnamed == ("777",)
    assert_same_points(pulled)


def test_missing_rounds_follow_from_the_pairing_numbers_with_byes_and_own_calendars(at):
    at("2026-11-23T09:00")
    groups = {
        "5A": ["Aster 1", "Birch 1", *[None] * 9, "Cedar 1"],
        "6A": ["Aster 2", None, "Birch 2", *[None] * 6, "Cedar 2"],
        "6B": ["Aster 3", "Birch 3", "Cedar 3", "Dune 1"],
    }
    with served(Source(groups, SUNDAYS, start=2)) as source:
        source.open_rounds, source.legs["6B"] = 5, 2
        source.own_dates = {"6A": SUNDAYS[:4] + SUNDAYS[6:], "6B": SUNDAYS[::2]}
        pulled = read(source, "frbe-2026")
    series = pulled.season.series
    assert pulled.season.berger_start == 2
    assert [(one.size, one.legs) for one in series.values()] == [(12, 1), (10, 1), (4, 2)]
    assert [list(one.dates) for one in series.values()] == [SUNDAYS, *source.own_dates.values()]
    assert len(pulled.season.matches) == 3 + 3 + 12
    assert [number for code, number in pulled.state.estimated if code == "6A"] == [5, 6, 7, 8, 9]


def test_an_earlier_season_comes_from_the_archive_with_lists_of_those_who_played(source):
    past = source.archive["2526"] = Source(dates=[day.replace(year=2025) for day in DATES])
    past.play("Aster 2", "10=1", 3)
    pulled = read(source, year=2025)
    assert (pulled.season.first_day, pulled.season.players["10109"].name) == (date(2025, 9, 27), "Ann Aster09")
    assert [entry.adjusted_rating for entry in pulled.season.lists[ASTER]] == [2020, 2000, 1980, 1960]
    assert "unqualified" not in [finding.code for finding in judge(pulled.season, clock.now()).findings]
    assert_same_points(pulled)
    with pytest.raises(UserError, match=r"icresultsarchive\?season=2425&round=1: the answer has status 404"):
        read(source, year=2024)


def test_a_passing_failure_is_tried_again_and_a_redirect_within_the_address_is_followed(source):
    source.faults = {
        "/icstandings": [Response("", 503), Response("", 429)],
        "/icresults/1": [Response("", 307, {"Location": f"{PREFIX}/icresults/1/"})],
    }
    assert len(read(source).season.teams) == 8
    assert source.asked.count("/icstandings") == 3


def test_no_other_address_is_asked(source):
    with served(Source()) as other:
        source.faults = {"/icclub": [Response("", 302, {"Location": f"{other.address}{PREFIX}/icclub"})]}
        with pytest.raises(UserError, match=r"/icclub: the answer leads on to .* which is not followed"):
            read(source)
        assert other.asked == []


def changed(**values):
    def answer(source):
        series = source.series("4A")
        series["rounds"][0]["encounters"][0].update(values)
        return [series]

    return answer


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (lambda source: [Response("", 500)] * 3, "the answer has status 500"),
        (lambda source: [Response("<html>")], "not JSON"),
        (lambda source: [[]], "not as expected at /"),
        (lambda source: [Response(b" " * 10_000_001)], "larger than 10 MB"),
        (lambda source: [source.series("1A")], "about series 1A"),
        (changed(games=[{"result": "2-0"}]), "at rounds.0.encounters.0.games.0.result"),
        (changed(games=[{"result": "1-0"}] * 5), "more than the rulebook's 4 boards"),
        (changed(icclub_home=104), "other clubs"),
        (changed(pairingnr_home=2), "of round 1 has a team that plays twice in that round"),
    ],
)
def test_a_failed_or_odd_answer_names_its_route(source, answers, cause):
    source.faults = {"/icresults/4/A": answers(source)}
    with pytest.raises(UserError, match=f"{PREFIX}/icresults/4/A: .*{cause}"):
        read(source)


def test_a_pull_takes_100_mb_in_all(source):
    source.faults = {"/icclub": [Response(b"1".ljust(10_000_000))] * 10 + [Response(b"1")]}
    with client.connected(source.address, lambda percent: None) as pull:
        assert [pull.get(NUMBER) for _ in range(10)] == [1] * 10
        with pytest.raises(UserError, match="larger than 100 MB in all"):
            pull.get(NUMBER)


def test_a_pull_ends_after_15_minutes_even_if_no_answer_has_a_body(source, monkeypatch):
    seconds, source.faults = 0, {"/icclub": [Response("", 404)] * 2}
    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: seconds))
    with client.connected(source.address, lambda percent: None) as pull:
        seconds = 900
        assert pull.get(NUMBER) is None
        seconds = 901
        with pytest.raises(UserError, match="no answer came in time"):
            pull.get(NUMBER)
    assert source.asked == ["/icclub"]


@pytest.mark.parametrize(("seconds", "outcome"), [(60, nullcontext()), (61, pytest.raises(UserError, match="in time"))])
def test_an_answer_may_take_a_minute(source, monkeypatch, seconds, outcome):
    def slowly(response, read=httpx.Response.iter_raw):
        time_now[0] += seconds
        yield from read(response)

    time_now, source.faults = [0], {"/icclub": [Response("7")] * 3}
    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: time_now[0]))
    monkeypatch.setattr(httpx.Response, "iter_raw", slowly)
    with client.connected(source.address, lambda percent: None) as pull, outcome:
        assert pull.get(NUMBER) == 7


def test_three_redirects_are_followed_and_no_fourth(source):
    again = Response("", 307, {"Location": f"{PREFIX}/icclub"})
    source.faults = {"/icclub": [*[again] * 3, Response("7"), *[again] * 4]}
    with client.connected(source.address, lambda percent: None) as pull:
        assert pull.get(NUMBER) == 7
        with pytest.raises(UserError, match="which is not followed"):
            pull.get(NUMBER)


def test_a_silent_source_is_given_up(source, monkeypatch):
    monkeypatch.setattr(client, "STEP_TIMEOUT", 0.02)
    source.faults = {"/icclub": [lambda: time.sleep(0.3)] * 3}
    with pytest.raises(UserError, match="/icclub: no answer came in time"):
        read(source)


def test_an_address_is_taken_as_people_paste_it():
    typed = (" example.org/ ", "https://example.org/api/v1/interclubs/anon/icclub?x=1#top")
    assert set(map(client.site_address, typed)) == {"https://example.org"}
    for wrong in ("", "ftp://example.org", "https://me:secret@example.org", "https://example.org:99999", "a b"):
        with pytest.raises(UserError, match="Give the site's address"):
            client.site_address(wrong)


def test_a_balance_has_a_sign_and_may_set_its_thousands_apart():
    typed = ("12,5", "-€ 30", "€ -30.00", "1.234,50", "−1,234.50", "1 234,50 EUR", "(30)", "30,00-")
    assert list(map(signed_cents, typed)) == [1250, -3000, -3000, 123450, -123450, 123450, -3000, -3000]
    with pytest.raises(ValueError, match="must be an amount"):
        signed_cents("1.234")


@pytest.mark.parametrize(("count", "cause"), [(500, "/icresults/"), (501, "more than 500 items")])
def test_a_pull_asks_for_500_series_at_most(source, count, cause):
    tables = [{"division": 1 + n // 26, "index": chr(ord("A") + n % 26), "teams": []} for n in range(count)]
    source.faults = {"/icstandings": [tables], "/icresults/1/A": [[]]}
    with pytest.raises(UserError, match=cause):
        read(source)
