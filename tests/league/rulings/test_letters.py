"""What a ruling's letter says of force majeure."""

from interclub.rules.league.codes import Code
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import RulingKind
from tests.support.desk import answer, decide
from tests.support.league import enter, titulars


def test_a_letter_says_that_force_majeure_can_be_pleaded_and_then_that_the_plea_waits(
    app, at, browser, printed_as_text
):
    def letter(number=1):
        return browser("aster-club").get(f"/seasons/2026-27/rulings/{number}/letter.pdf").text

    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 2", "111-", home=[*titulars("Aster 2")[:3], None])
        decide(RulingKind.UPHOLD, Code.BOARD_FORFEIT)
    assert "Aster 2 can still plead force majeure before midnight on Mon 5 Oct" in letter()
    with app.app_context():
        answer(Code.BOARD_FORFEIT, PleaKind.FORCE_MAJEURE)
    assert "has yet to decide" in letter()
    at("2026-10-06T09:00")
    with app.app_context():
        decide(RulingKind.UPHOLD, Code.BOARD_FORFEIT)
    assert not any(words in letter(number) for number in (1, 2) for words in ("has yet to decide", "can still plead"))
