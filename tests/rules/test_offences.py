import pytest

from interclub.league.labels.findings import title
from interclub.rules.league.codes import FIXED_CODES, Code
from interclub.rules.league.offences import CHECKS, EXCUSABLE, LATE, OFFENCES, ROUTINE
from interclub.rules.league.offences.base import Offence, register


def test_each_code_has_its_class_with_a_title_of_its_own():
    assert {code: offence.code for code, offence in OFFENCES.items()} == {code: code for code in FIXED_CODES}
    assert len({title(code) for code in (*Code, *CHECKS)}) == len(Code) + len(CHECKS)


def test_each_offence_can_say_what_happened():
    assert [
        o
        for o in (*OFFENCES.values(), *CHECKS.values())
        if type(o).wording is Offence.wording and not hasattr(o, "sentence")
    ] == []


def test_a_code_cannot_be_registered_twice():
    with pytest.raises(ValueError, match="Two offences have the code late-score"):
        register(type("Twin", (Offence,), {"code": Code.LATE_SCORE}))


def test_a_rule_with_a_name_of_its_own_has_that_as_its_title():
    assert (title("three-transfers"), title("three-transfers-repeat")) == ("Three transfers", "Three transfers, again")


def test_what_upholds_itself_and_what_can_be_excused():
    assert LATE | {"board-forfeit"} == ROUTINE
    assert ROUTINE | {"team-forfeit"} == EXCUSABLE
