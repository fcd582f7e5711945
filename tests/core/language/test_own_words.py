"""What the program or a library words by itself is in the reader's language too."""

import pytest
from flask_babel import force_locale

from interclub.accounts.operations import profiles
from interclub.core import clock
from interclub.core.language import _
from interclub.league.labels import findings
from interclub.league.labels.rulings import reason_text
from interclub.league.models.review import rulings_of
from interclub.rules.common.results import Result
from interclub.rules.league.codes import Code
from interclub.rules.league.decision import Decision, DecisionKind
from interclub.rules.league.finding import Finding
from interclub.rules.league.ruling import ReasonCode, RulingKind
from interclub.seasons.models import latest_season
from tests.support.desk import decide, measure
from tests.support.league import actor, enter
from tests.support.mails import mails_to


@pytest.mark.parametrize(("language", "mark"), [("en", "."), ("fr", ","), ("nl", ","), ("de", ",")])
def test_an_average_rating_has_the_local_decimal_mark_and_no_grouping(league, language, mark):
    evidence = {"average": "4531/2", "team": "Aster 1", "team_average": "2100"}
    with force_locale(language):
        text = findings.sentence(
            Finding(Code.AVERAGE_RATING, 1, "Aster 2", evidence=evidence), latest_season().rulebook, {}
        )
    assert (f"(2265{mark}50)" in text, "(2100)" in text) == (True, True)


def test_a_reason_that_the_program_gives_is_read_in_each_readers_language_whatever_the_rtns(app, at, browser):
    at("2026-09-27T19:00")
    with app.app_context():
        profiles.choose_language(actor("aster-club"), "nl")
        enter("Aster 2", "111-")
        with force_locale("fr"):
            decide(RulingKind.DISMISS, Code.BOARD_FORFEIT)
            measure(RulingKind.RESULT, board=4, result=Result.DRAW)
        with force_locale("nl"):
            dutch = _("The earlier dismissal stands.")
        last = rulings_of(latest_season())[0]
        assert (last.reason, last.reason_code) == ("", ReasonCode.DISMISSAL_STANDS)
        assert dutch != "The earlier dismissal stands."
        assert dutch in mails_to(app, "aster-club")[-1].body
        with app.test_request_context():
            address = app.url_for("desk.ruling", season="2026-27", number=last.number)
    assert dutch in browser("aster-club").get(address).text


def test_a_stored_reason_keeps_its_season_and_a_users_reason_stays_as_written(league):
    made, english = (1, DecisionKind.WITHDRAW, clock.now()), "Not entered for season 2027-28."
    with force_locale("fr"):
        own = reason_text(Decision(*made, reason_code=ReasonCode.NOT_ENTERED, next_season="2027-28"))
        assert own == _("Not entered for season %(name)s.", name="2027-28") != english
        texts = ["Round", "100% sure", "", english]
        assert [reason_text(Decision(*made, reason=text)) for text in texts] == texts


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("seasons/2026-27/matches?per_page=501", "per_page must be a whole number from 1 to 500."),
        ("seasons/2026-27/matches?day=x", "day must be a date, such as 2026-09-27."),
        ("search", "q must be given, in 200 characters at most."),
    ],
)
def test_a_faulty_argument_is_refused_in_our_own_words(browser, address, message):
    assert browser().get(f"/api/v1/{address}").json == {"code": 400, "message": message}


def test_an_address_that_only_takes_a_form_says_so_in_our_own_words(browser):
    response = browser().get("/logout")
    assert (response.status_code, "This address cannot be opened by that method." in response.text) == (405, True)
