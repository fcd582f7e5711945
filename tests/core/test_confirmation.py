"""What is confirmed is what was shown."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from interclub.core.confirmation import UnconfirmedError, fingerprint, require_confirmed
from interclub.seasons.models import SeasonRow


@dataclass
class Charge:
    cents: int
    label: str = field(default="", compare=False)


def test_equal_facts_have_one_fingerprint_however_they_were_built():
    noon = datetime(2026, 10, 4, 12, tzinfo=UTC)
    one = {"clubs": {8, 0}, "at": noon, "charges": [Charge(2500, "Fine")]}
    other = {"charges": (Charge(2500, "Boete"),), "at": noon.astimezone(ZoneInfo("Europe/Brussels")), "clubs": {0, 8}}
    assert fingerprint(one) == fingerprint(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [(Charge(2500), Charge(3750)), ([1, 2], [2, 1]), ({"a": 1}, {"a": 2}), (None, ""), (1, "1"), ([[1], 2], [1, [2]])],
)
def test_other_facts_have_another_fingerprint(one, other):
    assert fingerprint(one) != fingerprint(other)


def test_a_database_row_has_no_fingerprint():
    with pytest.raises(TypeError, match="SeasonRow"):
        fingerprint([SeasonRow()])


def test_only_the_facts_that_were_shown_are_confirmed(app):
    require_confirmed(fingerprint(Charge(2500)), Charge(2500))
    with pytest.raises(UnconfirmedError, match="changed after you opened") as refused:
        require_confirmed(fingerprint(Charge(2500)), Charge(3750))
    assert refused.value.facts == Charge(3750)


def test_a_page_that_showed_nothing_confirms_nothing_but_a_command_needs_no_page(app):
    require_confirmed(None, Charge(2500))
    with pytest.raises(UnconfirmedError, match="Nothing is saved yet"):
        require_confirmed("", Charge(2500))
