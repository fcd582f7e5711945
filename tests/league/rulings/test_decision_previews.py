"""A button does what its page showed, and the report afterwards is true."""

import pytest

from interclub.core import clock
from interclub.league.disputes.operations import outcomes
from interclub.league.matchday.operations import cards, notices
from interclub.league.models.review import rulings_of
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.dispute import DisputeOutcome
from interclub.rules.league.finding import Status
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.support.desk import answer, confirmed, decide
from tests.support.disputes import absence, file, on_ruling, rule_on_absence
from tests.support.league import ASTER, BIRCH, actor, brussels, enter, entries, match_of, player
from tests.support.pages import soup, text_of

ALLOWED = {"outcome": "allowed", "reason": "The club is right."}
UPHOLD = {"decision": "uphold", "reason": "As the card shows."}


def effects(response):
    return text_of(soup(response).select_one("#effects"))


def ruling_count(app):
    with app.app_context():
        return len(rulings_of(latest_season()))


class TestForfeits:
    @pytest.fixture
    def address(self, app):
        with app.app_context():
            return f"/matches/{match_of('Aster 2').id}/home/forfeits"

    def test_a_fine_that_rose_after_the_page_was_opened_is_asked_again(self, browser, at, address):
        at("2026-09-27T09:57")
        captain = browser("aster-captain")
        page = captain.page(address)
        assert "Announce: €12.50" in text_of(page.select_one("#board4"))
        at("2026-09-27T10:01")
        asked = captain.submit(address, page=page, form="#board4 form")
        assert "Nothing is announced" in text_of(asked)
        assert "Announce: €18.75" in text_of(soup(asked).select_one("#board4"))
        assert "announced, at €18.75" in text_of(captain.submit(address, page=soup(asked), form="#board4 form"))

    def test_the_rtn_is_told_if_the_opponent_has_come_to_rely_on_a_notice(self, browser, at, address):
        captain, rtn = browser("aster-captain"), browser("rtn")
        captain.submit(address, form="#board4 form")
        page = rtn.page(address)
        at("2026-09-27T10:01")
        assert not captain.page(address).select("#board4 form")
        asked = rtn.submit(address, page=page, form="#board4 form")
        assert "Birch 3 was told that it need not come" in text_of(asked)
        assert "The forfeit is withdrawn" in text_of(rtn.submit(address, page=soup(asked), form="#board4 form"))


class TestQueue:
    @pytest.fixture
    def rtn(self, app, browser, at):
        at("2026-09-27T19:00")
        with app.app_context():
            enter("Aster 1", "=======-")
        return browser("rtn")

    def test_one_finding_is_decided_with_one_tap(self, rtn):
        assert "1 finding is upheld." in text_of(rtn.submit("/desk/", UPHOLD, form=".finding form"))

    def test_a_plea_that_came_meanwhile_is_shown_first(self, app, rtn):
        page = rtn.page("/desk/")
        with app.app_context():
            answer(Code.BOARD_FORFEIT, PleaKind.FORCE_MAJEURE)
        asked = rtn.submit("/desk/", UPHOLD, page=page, form=".finding form")
        assert ("The car broke down." in effects(asked), ruling_count(app)) == (True, 0)
        assert "1 finding is upheld." in text_of(confirmed(rtn, asked))

    def test_a_fine_that_changed_meanwhile_is_shown_first(self, app, rtn):
        page = rtn.page("/desk/")
        with app.app_context():
            notices.record_notice(actor("rtn"), match_of("Aster 1").id, Side.HOME, 8, brussels("2026-09-26T12:00"))
        assert "Aster owes €50.00 more" in effects(rtn.submit("/desk/", UPHOLD, page=page, form=".finding form"))

    def test_what_the_commission_dismissed_is_not_upheld_or_reversed_without_a_warning(self, app, rtn):
        with app.app_context():
            decide(RulingKind.UPHOLD, Code.BOARD_FORFEIT)
            outcomes.decide(actor("rtn"), file(on_ruling(1)).id, DisputeOutcome.ALLOWED, "The club is right.")
        address, warning = "/desk/?status=dismissed", "goes against the decision of the disputes commission in case 1"
        assert "commission decided this finding in case 1" in text_of(rtn.page(address))
        assert warning in effects(rtn.submit(address, UPHOLD, form=".finding form"))
        assert warning in effects(rtn.submit("/seasons/2026-27/rulings/3", {"reason": "No."}, form="#reversal"))
        assert ruling_count(app) == 3


def test_a_bulk_dismissal_shows_and_reports_that_a_repeat_becomes_a_first_offence(app, browser, at):
    weak = [player(ASTER, place) for place in range(13, 21)]
    for number, day in ((1, "2026-09-27"), (2, "2026-10-11")):
        at(f"{day}T19:00")
        with app.app_context():
            first, second = match_of("Aster 1", number), match_of("Aster 2", number)
            lineup = {"home" if first.home.name == "Aster 1" else "away": weak}
            cards.save_card(actor("rtn"), first.id, None, entries(first, "=" * 8, **lineup), 0)
            cards.save_card(actor("rtn"), second.id, None, entries(second, "=" * 4), 0)
    rtn = browser("rtn")
    boxes = (box["value"] for box in rtn.page("/desk/").select("[form=bulk]"))
    ticked = {"finding": [value for value in boxes if value.startswith("average-rating") and "Aster 2" in value]}
    shown = rtn.submit("/desk/", ticked | {"decision": "dismiss", "reason": "Illness."}, form="#bulk")
    assert [text_of(word) for word in soup(shown).select("#effects li p strong")] == [
        "dismissed",
        "no longer a finding",
        "new, under review",
    ]
    assert ruling_count(app) == 0
    done = rtn.submit("/desk/", ticked, page=soup(shown), form="#confirm")
    assert "1 finding is dismissed. 1 other has fallen away. 1 new finding is open as a result." in text_of(done)


class TestOutcomes:
    def test_the_opponents_appeal_shows_that_it_raises_the_fine(self, app, browser, at):
        at("2026-09-27T19:00")
        with app.app_context():
            enter("Aster 1", "=======-")
            decide(RulingKind.UPHOLD, Code.BOARD_FORFEIT, 1000)
            case = f"/disputes/{file(on_ruling(1, BIRCH)).id}"
        rtn = browser("rtn")
        shown = rtn.submit(case, ALLOWED, form="#decide")
        assert "upheld, €10.00 → upheld, €75.00" in effects(shown)
        assert "Aster owes €65.00 more" in effects(shown)
        assert "recorded and applied" in text_of(confirmed(rtn, shown))

    def test_one_that_changes_nothing_says_so_before_and_after(self, app, browser, at):
        with app.app_context():
            case = f"/disputes/{file(on_ruling(rule_on_absence(at, RulingKind.DISMISS), BIRCH)).id}"
            enter("Aster 1", "========")
        rtn = browser("rtn")
        shown = rtn.submit(case, ALLOWED, form="#decide")
        assert "No finding, result or amount changes." in effects(shown)
        assert "It changes no finding, result or amount." in text_of(confirmed(rtn, shown))

    def test_another_fine_than_was_previewed_is_previewed_again(self, app, browser, at):
        with app.app_context():
            case = f"/disputes/{file(on_ruling(rule_on_absence(at))).id}"
        rtn = browser("rtn")
        shown = rtn.submit(case, ALLOWED | {"fine": "50"}, form="#decide")
        assert "Aster owes €55.00 less" in effects(rtn.submit(case, {"fine": "20"}, form="#decide", page=soup(shown)))
        assert ruling_count(app) == 1

    def test_a_fine_that_upheld_itself_is_appealed_from_the_clubs_findings(self, app, browser, at):
        at("2026-09-27T19:00")
        with app.app_context():
            enter("Aster 1", "=======-")
            at("2026-10-06T09:00")
            tick(clock.now())
        aster, rtn = browser("aster-captain"), browser("rtn")
        address = aster.page(f"/me/clubs/{ASTER}/findings").select_one("a[href*='board-forfeit']")["href"]
        assert aster.page(f"/me/clubs/{ASTER}/disputes").select(f"a[href='{address}']")
        case = aster.submit(address, {"text": "He was in hospital."}).request.path
        assert "recorded and applied" in text_of(confirmed(rtn, rtn.submit(case, ALLOWED, form="#decide")))
        assert "Aster 1 · Round 1" in text_of(aster.page(case))
        with app.app_context():
            assert absence().status is Status.DISMISSED
