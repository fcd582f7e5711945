"""What the server does for the installed app, and for a card that has waited on a phone."""

from urllib.parse import parse_qs, urljoin, urlsplit

import pytest

from tests.support.league import enter, match_of
from tests.support.pages import form_values, text_of

JSON = {"Accept": "application/json"}


def test_all_that_the_manifest_and_the_worker_name_is_served_to_anybody(browser):
    page, public = browser("aster-captain").page("/me/"), browser()
    manifest = public.get(address := page.select_one("[rel=manifest]")["href"])
    assert (manifest.mimetype, urljoin(address, manifest.json["start_url"])) == ("application/manifest+json", "/")
    worker = page.select_one("#outbox")["data-worker"]
    assert public.get(worker).headers["Service-Worker-Allowed"] == "/"
    named = [one for name, values in parse_qs(urlsplit(worker).query).items() if name != "v" for one in values]
    named += [urljoin(address, icon["src"]) for icon in manifest.json["icons"]]
    assert {public.get(one).status_code for one in named} == {200}


def test_the_worker_keeps_all_that_a_card_loads(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        card = f"/matches/{match_of('Aster 2').id}/home/card"
    page = browser("aster-captain").page(card)
    kept = parse_qs(urlsplit(page.select_one("#outbox")["data-worker"]).query)
    loaded = {one.get("src") or one["href"] for one in page.select("[src], [rel=stylesheet]")}
    assert loaded <= {*kept["asset"], *kept["outbox"]}


def test_the_public_is_given_no_session(browser):
    answer = browser().get("/session")
    assert (answer.json, answer.headers.get("Set-Cookie")) == ({}, None)


@pytest.mark.parametrize(
    ("time", "category", "said"),
    [
        ("2026-09-27T23:58", "info", "23:58. The server's clock decides."),
        ("2026-09-28T00:20", "warning", "00:20. The server's clock decides. It was due before midnight"),
    ],
)
def test_a_card_that_waited_counts_from_its_first_arrival_and_is_stored_once(app, browser, at, time, category, said):
    at("2026-09-27T19:00")
    with app.app_context():
        card = f"/matches/{enter('Aster 2', '....').id}/home/card"
    captain = browser("aster-captain")
    typed = form_values(captain.page(card).select_one("main form")) | {f"result{n}": "1-0" for n in range(1, 5)}
    typed |= {"home4-typed": "Guest, Gil", "waited": "1"}
    for moment in (time, "2026-09-28T09:00"):
        at(moment)
        reply = captain.post(card, data=typed | captain.get("/session").json, headers=JSON).json
        assert (reply["messages"][-1][0], reply["unfinished"]) == (category, False)
        assert said in reply["messages"][-1][1]
    assert "The card is saved" not in text_of(captain.page(reply["next"]).select_one("main"))
    with app.app_context():
        assert (len(match_of("Aster 2").cards), len(match_of("Aster 2").steps)) == (2, 1)
