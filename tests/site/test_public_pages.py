from tests.support.league import ASTER, BIRCH, enter, match_of
from tests.support.pages import text_of

DAY = "/seasons/2026-27/days/2026-09-27"


def test_a_visitor_clicks_from_a_table_to_a_player_and_gets_no_session(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 1", "1=0+-111")
    visitor, address = browser(), "/"
    for label in ("Aster 1", "Ann Aster02", "Aster", "Clubs", "Season 2026-27", "Top scorers", "Match day"):
        response = visitor.get(address)
        assert "Set-Cookie" not in response.headers
        assert "csrf" not in response.text
        address = next(link["href"] for link in visitor.page(address).select("a") if text_of(link) == label)
    assert "5½–2½" in text_of(visitor.page(address))
    assert "2026-27 Aster 2160 ½/1 2160" in text_of(visitor.page("/players/10102"))


def test_my_club_comes_first_until_it_is_forgotten(browser):
    visitor = browser()
    visitor.page(f"/clubs/{BIRCH}/remember")
    assert "Birch 3" in text_of(visitor.page("/").select_one("#mine"))
    assert len(visitor.page(f"{DAY}/scores").select("#mine .fixture")) == 3
    assert not visitor.page("/clubs/forget").select("#mine")
    visitor.set_cookie("club", "9" * 30)
    assert not visitor.page("/").select("#mine")


def test_the_match_day_refreshes_without_a_script_unless_stopped_or_over(browser, at):
    visitor = browser()
    assert visitor.page(DAY).select("noscript meta[http-equiv=refresh]")
    assert visitor.page(DAY).select("script[src*='live.js']")
    stopped = visitor.page(f"{DAY}?refresh=off&division=4")
    assert (len(stopped.select(".fixture")), stopped.select("meta[http-equiv]")) == (2, [])
    at("2026-10-05T12:00")
    assert not visitor.page(DAY).select("meta[http-equiv], script[src*='live.js']")


def test_what_does_not_exist_or_is_not_public_is_not_found(browser):
    scorers = "/seasons/2026-27/scorers"
    addresses = ("/players/10121", "/teams/999", "/clubs/9", "/clubs/9/remember", "/seasons/2026-27/days/9999-12-31")
    for address in (*addresses, f"{scorers}?division=2", f"{scorers}?board=9", f"{DAY}?division=x"):
        assert browser().get(address).status_code == 404, address


def test_a_coming_match_leads_to_the_usual_lineups(app, browser):
    with app.app_context():
        match = match_of("Aster 1")
        address, usual = f"/matches/{match.id}", f"a[href='/teams/{match.away_id}#usual']"
    assert browser().page(address).select(usual)
    assert browser("aster-captain").page("/me/").select(usual)


def test_a_search_shows_what_was_typed_as_text(browser):
    page = browser().page('/search?q="><b>x')
    assert (page.select_one("#q")["value"], page.select("main b")) == ('"><b>x', [])
    assert browser().page("/search?q=ÁSTER").select(f"a[href$='/clubs/{ASTER}']")


def test_the_match_day_refreshes_in_the_language_that_its_address_names(browser):
    source = browser().page("/seasons/2026-27/days/2026-09-27?lang=fr").select_one("#scores")["data-source"]
    assert "Ronde 1" in browser().get(source).text
