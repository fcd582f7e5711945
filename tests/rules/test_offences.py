import pytest

from interclub.league.labels.findings import players_in, title
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding
from interclub.rules.league.offences import DISPENSABLE, EXCLUDING, EXCUSABLE, LATE, OFFENCES, ROUTINE
from interclub.rules.league.offences.base import Offence, register


def test_each_code_has_its_class_with_a_title_of_its_own():
    assert {code: offence.code for code, offence in OFFENCES.items()} == {code: code for code in Code}
    assert len({title(code) for code in Code}) == len(Code)


def test_each_offence_can_say_what_happened():
    assert [o for o in OFFENCES.values() if type(o).wording is Offence.wording and not hasattr(o, "sentence")] == []


def test_a_code_cannot_be_registered_twice():
    with pytest.raises(ValueError, match="Two offences have the code titular"):
        register(type("Twin", (Offence,), {"code": Code.TITULAR}))


def test_an_unknown_code_has_no_cost_and_no_sentence_but_is_an_error():
    finding = Finding("no-such-offence", 1, "Alpha 1", 1, "7")
    for ask in (
        lambda: finding.effect,
        lambda: finding.excludes,
        lambda: title(finding.code),
        lambda: players_in([finding]),
    ):
        with pytest.raises(KeyError, match="no-such-offence"):
            ask()


def test_what_excludes_what_upholds_itself_and_what_can_be_excused_or_dispensed():
    assert {"team-forfeit", "unqualified-repeat", "average-rating-repeat"} == EXCLUDING
    assert LATE | {"board-forfeit"} == ROUTINE
    assert ROUTINE | {"team-forfeit"} == EXCUSABLE
    assert {"unqualified", "board-order", "titular", "reserve", "double-booking", "average-rating"} <= DISPENSABLE
    assert not DISPENSABLE & (EXCLUDING | EXCUSABLE | {"hidden-rating"})
