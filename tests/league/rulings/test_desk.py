"""The RTN's pages and the club's answers, without JavaScript."""

import pytest

from interclub.accounts.operations.accounts import add_user
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import Role
from interclub.league.rulings.forms import MEASURES
from interclub.league.rulings.operations.rulings import decide
from interclub.rules.league.codes import Code
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import Stage, all_seasons, latest_season
from tests.support.desk import answer, confirmed, finding
from tests.support.league import PASSWORD, actor, enter
from tests.support.pages import form_values, soup, text_of

pytestmark = pytest.mark.slow

FINDINGS = "/me/clubs/101/findings"


@pytest.fixture
def match(app, at):
    """The desk's address of a match with a wrong board order and an absence, both Aster 2's."""
    at("2026-09-27T19:00")
    with app.app_context():
        return f"/desk/matches/{enter('Aster 2', '111-', home=['10110', '10109', '10111', None]).id}"


@pytest.fixture
def rtn(browser, match):
    return browser("rtn")


def test_the_queue_shows_evidence_answer_and_preview(browser, rtn):
    browser("aster-captain").submit(
        FINDINGS, {"kind": "contest", "text": "<b>They</b> sat right."}, form=".finding form"
    )
    first = text_of(rtn.page("/desk/").select_one(".finding"))
    assert "Board 2: Aster09 (2020) sits below Aster10 (2000), art. 33.c: game lost, €12.50" in first
    assert "The club contests" in first
    assert "<b>They</b> sat right." in first
    assert "Match 3–1 → 2–2" in first
    assert "Aster 2: place 1 → 1, match points 2 → 1" in first
    assert "Aster: €365.00 → €377.50" in first


def test_findings_are_decided_in_bulk_and_the_filter_is_kept(rtn):
    page = rtn.page("/desk/?club=101")
    ticked = [box["value"] for box in page.select("[form=bulk]")]
    shown = rtn.submit("/desk/?club=101", {"finding": ticked, "decision": "uphold", "reason": "Clear."}, form="#bulk")
    assert "Aster owes €31.25 more Birch owes €9.37 less" in text_of(shown)
    done = rtn.submit("/desk/?club=101", {"finding": ticked}, form="#confirm", page=soup(shown))
    assert "2 findings are upheld" in text_of(done)
    assert soup(done).select_one("#filter-club [selected]").text == "Aster"
    assert "2 findings" in text_of(rtn.page("/desk/?status=upheld"))


def test_a_refused_amendment_keeps_what_was_typed(rtn):
    typed = {"reason": "Second time this year.", "amount": "250"}
    refused = rtn.submit("/desk/", typed | {"decision": "uphold"}, form=".finding form")
    assert (refused.status_code, "€200.00 at most" in text_of(refused)) == (400, True)
    assert typed.items() <= form_values(soup(refused).select_one(".finding form")).items()


@pytest.mark.parametrize("query", ["round=99999999999999999999", "status=x&code=y&club=-1", "from=1000", "division=é"])
def test_a_filter_that_makes_no_sense_is_ignored(rtn, query):
    assert "Aster 2" in text_of(rtn.page(f"/desk/?{query}").select_one(".finding"))


def test_an_answer_that_comes_too_late_is_shown_back(browser, match, at):
    captain = browser("aster-captain")
    page = captain.page(FINDINGS)
    at("2026-10-06T00:00")
    values = {"kind": "force-majeure", "text": "A long story."}
    refused = captain.submit(FINDINGS, values, page=page, form=".finding:nth-of-type(2) form")
    assert refused.status_code == 400
    assert "A long story." in text_of(refused)


def test_every_measure_can_be_taken_read_and_reversed(rtn, browser, match):
    values = {"reason": "So ruled.", "amount": "12,50", "heard": "y", "until": "2026-09-30T12:00", "player_id": "10110"}
    values |= {"first_day": "2026-10-01", "last_day": "2026-10-31", "match_points": "0,5"}
    links = [link["href"] for link in rtn.page(match).select("a[href*='/rule/']")]
    assert len(links) == len(MEASURES) - 1, "Belgium has no lots for its tables"
    for link in links:
        made = confirmed(rtn, rtn.submit(link, values))
        if link.endswith("hidden-rating"):
            assert "whom the club listed as unrated" in text_of(made)
            continue
        assert "The ruling is made" in text_of(made), link
        assert "So ruled." in text_of(browser("aster-captain").page(made.request.path))
        assert "is reversed" in text_of(
            confirmed(rtn, rtn.submit(made.request.path, {"reason": "No."}, form="#reversal"))
        )
    assert text_of(rtn.page("/desk/rulings")).count(" reversed Ruling") == 2 * (len(links) - 1)


def test_the_club_can_be_asked_for_its_view_before_a_sanction(rtn, match):
    asked = rtn.submit(f"{match}/rule/fine", {"reason": "No heating.", "amount": "50", "invite": "1"})
    assert "Club asked for its view" in text_of(asked)
    assert "There are no rulings on this match" in text_of(asked)


def test_a_notice_by_phone_and_a_new_start_are_read_in_the_leagues_time(rtn, match):
    notice = {"side": "0", "board": "4"}
    assert "costs €18.75" in text_of(rtn.submit(f"{match}/notice", notice | {"at": "2026-09-27T10:01"}))
    assert "costs €12.50" in text_of(confirmed(rtn, rtn.submit(f"{match}/notice", notice | {"at": "2026-09-27T10:00"})))
    twice = rtn.submit(f"{match}/move", {"starts_at": "2026-10-25T02:30", "reason": "Storm.", "replay": "y"})
    assert "exactly once" in text_of(twice)
    moved = rtn.submit(f"{match}/move", {"starts_at": "2026-10-18T15:00", "reason": "Storm.", "replay": "y"})
    assert "Start: Sun 27 Sept, 14:00 → Sun 18 Oct, 15:00" in text_of(confirmed(rtn, moved))


def test_the_desk_opens_on_a_league_without_a_season(empty_app):
    with empty_app.app_context():
        add_user(SYSTEM, "rtn@example.org", Role.RTN, password=PASSWORD)
    rtn = empty_app.test_client()
    landing = soup(rtn.log_in("rtn"))
    assert "No season yet" in text_of(landing)
    for tab in landing.select(".tabs a"):
        assert rtn.page(tab["href"]).select_one(".tabs [aria-current]").text == tab.text


@pytest.mark.parametrize(("name", "start"), [("rtn", "/desk/"), ("aster-club", "/me/"), ("admin", "/users/")])
def test_every_tab_opens_under_the_masthead_even_before_the_first_fixtures(app, browser, name, start):
    with app.app_context():
        for season in all_seasons():
            season.stage = Stage.ENTRIES
        db.session.commit()
    client = browser(name)
    tabs = client.page(start).select(".masthead + .tabs a")
    assert len(tabs) > 4
    for tab in tabs:
        assert client.page(tab["href"]).select_one(".masthead + .tabs [aria-current]").text == tab.text


def test_the_pages_of_the_queue_keep_its_filter(rtn, monkeypatch):
    monkeypatch.setattr("interclub.league.rulings.views.review.PER_PAGE", 1)
    links = [link["href"] for link in rtn.page("/desk/?club=101&status=").select("nav[aria-label=Pages] a")]
    assert links == ["/desk/?page=1&status=&club=101", "/desk/?page=2&status=&club=101"]
    first, second = (text_of(rtn.page(link).select_one(".finding")) for link in links)
    assert first != second


def test_a_finding_that_is_upheld_as_it_stood_is_counted_as_upheld(league, match):
    def uphold(code, amount=None):
        return decide(actor("rtn"), latest_season(), [finding(code).record.key], RulingKind.UPHOLD, "Clear.", amount)

    assert uphold(Code.BOARD_FORFEIT, 500) == uphold(Code.BOARD_FORFEIT) == (1, 0, 0)
    answer(Code.BOARD_FORFEIT, PleaKind.FORCE_MAJEURE)
    assert uphold(Code.BOARD_FORFEIT) == (1, 0, 0)
    assert finding(Code.BOARD_FORFEIT).fine == 500
