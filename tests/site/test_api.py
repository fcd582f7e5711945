"""The JSON API."""

from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.rulings.operations import rulings
from interclub.rating.operations import starting
from interclub.rules.common.results import Result
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import latest_season
from tests.league.competitions.cups import CUP, add_cup
from tests.site.routes import organise
from tests.support.league import ASTER, DATES, actor, enter, match_of, titulars

SEASON = "/api/v1/seasons/2026-27"
TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list, "object": dict}


def check(value, schema, schemas):
    """The answer has the fields that its schema requires and none that it does not name, each of its type."""
    if "anyOf" in schema:
        return value is None or check(value, schema["anyOf"][0], schemas)
    if "$ref" in schema:
        return check(value, schemas[schema["$ref"].rpartition("/")[2]], schemas)
    kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    allowed = (int, float) if kinds[0] == "number" else (TYPES[kinds[0]],)
    assert "null" in kinds if value is None else type(value) in allowed, (value, schema)
    assert value in schema.get("enum", [value])
    if isinstance(value, dict):
        assert set(schema["required"]) <= value.keys() <= schema["properties"].keys()
        return all(check(item, schema["properties"][name], schemas) for name, item in value.items())
    return not isinstance(value, list) or all(check(item, schema["items"], schemas) for item in value)


@pytest.fixture
def played(app, at):
    """Birch 1 was absent on board 8, and the RTN has set board 1."""
    at("2026-09-27T19:00")
    with app.app_context():
        match = enter("Aster 1", "1111=00+")
        with writing(actor("rtn")) as write:
            ruling = Ruling(0, RulingKind.RESULT, write.now, 1, "Aster 1", "A private reason", 1, result=Result("0-1"))
            rulings.append(write, match.season, ruling)
            reassess(write, match.season)
        return {"match_id": match.id, "team_id": match.home_id}


#: The rules may speak of impaired players, but no answer has a list's field.
PRIVATE = ("birth", "@example", "private reason", "visually_impaired")


def test_every_answer_fits_its_description_and_holds_nothing_private(app, browser, played):
    client = browser("rtn")
    spec = client.get("/api/v1/openapi.json").json
    values = {"season": "2026-27", "code": "1A", "club_id": ASTER, "division": 1, "player_id": "10101", **played}
    values["list_day"] = date(2026, 7, 1)
    with app.app_context():
        starting.start(SYSTEM, values["list_day"])
        values |= organise.arguments()
        add_cup()
    own = {path: item for path, item in spec["paths"].items() if not path.startswith("/api/v1/interclubs/")}
    assert len(own) == sum(rule.endpoint.startswith("api.") for rule in app.url_map.iter_rules())
    for path, item in own.items():
        season = {"season": CUP} if path.endswith("bracket") else {}
        response = client.get(path.format_map(values | season), query_string={"q": "aster"})
        assert response.status_code == (404 if path.endswith("movements") else 200), path
        schema = item["get"]["responses"][str(response.status_code)]["content"]["application/json"]["schema"]
        assert check(response.json, schema, spec["components"]["schemas"]), path
        assert not [word for word in PRIVATE if word in response.text]
        assert "Set-Cookie" not in response.headers
    assert len(client.page("/developers").select("main [lang=en] section li")) == len(spec["paths"])


def test_the_description_explains_each_argument_of_a_query_and_the_guide_links_to_none_that_lacks_one(browser):
    client = browser()
    paths = client.get("/api/v1/openapi.json").json["paths"]
    queries = {path: item["get"].get("parameters") for path, item in paths.items() if "400" in item["get"]["responses"]}
    assert [one["name"] for one in queries["/api/v1/search"]] == ["q"]
    assert all(queries.values())
    assert [(path, one["name"]) for path in queries for one in queries[path] if not one.get("description")] == []
    links = client.page("/developers").select("main a[href^='/api/']")
    assert {client.get(link["href"]).status_code for link in links} == {200, 404}


def test_a_match_shows_the_card_beside_what_counts_and_no_open_finding(browser, played):
    match = browser("birch-club").get(f"/api/v1/matches/{played['match_id']}").json
    assert (match["home"]["board_points"], match["away"]["board_points"]) == (4.5, 3.5)
    assert (match["boards"][0]["result"], match["boards"][0]["counted"]) == ("1-0", "0-1")
    assert ([ruling["kind"] for ruling in match["rulings"]], match["findings"]) == (["result"], [])
    (game,) = browser().get("/api/v1/players/10101/games").json["games"]
    assert (game["points"], game["counted_points"], game["opponent"]["last_name"]) == (1, 0, "Birch01")


def test_the_tag_holds_until_the_match_starts_and_shows_its_lineups(app, at, browser):
    with app.app_context():
        drafts = {"Aster 1": LineupDraft(tuple(titulars("Aster 1")), ())}
        save_lineups(actor("aster-captain"), latest_season(), ASTER, DATES[0], drafts)
        address = f"/api/v1/matches/{match_of('Aster 1').id}"
    at("2026-09-27T13:59:59")
    before = browser("aster-captain").get(address)
    known = {"If-None-Match": before.headers["ETag"]}
    assert (before.json["boards"], browser().get(address, headers=known).status_code) == ([], 304)
    at("2026-09-27T14:00:00")
    assert browser().get(address, headers=known).json["boards"][0]["home"]["last_name"] == "Aster01"


@pytest.mark.parametrize("encoding", ["gzip", "br"])
def test_a_compressed_answer_is_revalidated_too(browser, encoding):
    first = browser().get(f"{SEASON}/matches", headers={"Accept-Encoding": encoding})
    headers = {"Accept-Encoding": encoding, "If-None-Match": first.headers["ETag"]}
    again = browser().get(f"{SEASON}/matches", headers=headers)
    assert (first.content_encoding, again.status_code, again.data) == (encoding, 304, b"")
    assert again.headers["Access-Control-Allow-Origin"] == "*"


def test_the_links_walk_every_item_once_and_keep_the_filter(browser):
    client, address, seen = browser(), f"{SEASON}/matches?division=4&per_page=4", []
    while address:
        response = client.get(address)
        seen += [(match["id"], match["home"]["team"]["series"]) for match in response.json["matches"]]
        address = response.json["paging"]["next"]
        assert address is None or f'<{address}>; rel="next"' in response.headers["Link"]
    assert (len(seen), len(set(seen)), {series for _, series in seen}) == (6, 6, {"4A"})
    assert client.get(f"{SEASON}/matches?page=9").json["matches"] == []
    assert client.get(f"{SEASON}/matches?day=2026-10-25").json["paging"]["total"] == 4


def test_an_error_is_json_that_another_site_can_read(browser):
    problems = ("per_page=501", "page=0", "round=x", "club_id=99999999999999999999", "day=tomorrow")
    answers = [(browser().get(f"{SEASON}/matches?{problem}"), 400, problem.partition("=")[0]) for problem in problems]
    answers += [(browser().get("/api/v1/nowhere"), 404, "address"), (browser().post(SEASON), 405, "method")]
    answers += [(browser().get("/api/v1/search?q=%00"), 400, "NUL")]
    for response, status, cause in answers:
        assert (response.status_code, response.json["code"], cause in response.json["message"]) == (
            status,
            status,
            True,
        )
        assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_only_shared_addresses_are_open_to_other_sites(browser):
    asked = {"Origin": "https://club.example", "Access-Control-Request-Headers": "if-none-match"}
    preflight = browser().options(SEASON, headers=asked)
    assert (preflight.status_code, "If-None-Match" in preflight.headers["Access-Control-Allow-Headers"]) == (204, True)
    assert browser().get(SEASON).headers["Access-Control-Expose-Headers"] == "ETag, Link"
    assert "Access-Control-Allow-Origin" not in browser().get("/healthz", headers=asked).headers
