from datetime import date

import pytest
from babel.dates import format_date
from babel.numbers import format_currency

from interclub.core.language import locale_of


@pytest.mark.parametrize(
    ("language", "day", "amount"),
    [
        ("en", "Sun 1 Mar", "€1,234.50"),
        ("fr", "dim. 1 mars", "1\N{NARROW NO-BREAK SPACE}234,50\N{NO-BREAK SPACE}€"),
        ("nl", "zo 1 mrt", "€\N{NO-BREAK SPACE}1.234,50"),
        ("de", "So. 1 März", "1.234,50\N{NO-BREAK SPACE}€"),
    ],
)
def test_a_locale_writes_dates_and_amounts_in_its_own_way(language, day, amount):
    name = locale_of(language)
    assert format_date(date(2026, 3, 1), "EEE d MMM", locale=name) == day
    assert format_currency(1234.5, "EUR", locale=name) == amount
