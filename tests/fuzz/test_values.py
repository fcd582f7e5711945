"""Every reader of a typed value takes it, or refuses it with a message."""

from zoneinfo import ZoneInfo

import pytest
from click import BadParameter
from hypothesis import given

from interclub.cli.context import parse_time
from interclub.core.files import cells
from interclub.core.text import address, line, phone, prose
from interclub.errors import UserError
from interclub.events.formats import entry_list
from interclub.finance.formats import banking
from interclub.league.rulings.forms import read_token
from interclub.league.season_setup.queries import kinds
from interclub.people.formats import member_list
from interclub.rules.league.codes import Code
from tests.fuzz.mutations import fuzzing, mutations, read_or_refused, texts

ZONE = ZoneInfo("Europe/Brussels")
#: Each with a valid sample. Their callers turn a ValueError into a problem of the cell or the field.
CELLS = [
    (cells.whole(), "1 200,00"),
    (cells.choice(Code), "Late result"),
    (cells.yes_or_no, "oui"),
    (cells.player_id, "010101"),
    (cells.cents, "€ 18,75"),
    (cells.half_points, "4½"),
    (cells.result, "1F-0"),
    (cells.day, "25/09/2016 00:00"),
    (lambda text: cells.in_utc(cells.moment(text), ZONE), "2016-09-25T19:30:00+02:00"),
    (banking.signed_cents, "-1.200,50"),
    (banking.iban, "BE68 5390 0754 7034"),
    (banking.number_in, "+++202/6000/00192+++"),
    (member_list.birth_cell, "1990-00-00"),
    (entry_list.name, "Lefèvre, Zoé"),
    (kinds.SHARE.read, "1/2"),
    (kinds.CLOCK.read, "14:00"),
    (kinds.TARIFF.read, "100; 12,50"),
    (kinds.DIVISIONS.read, "1, 2"),
    (kinds.WINDOWS.read, "11-01 11-15 11-01; 01-03 01-02"),
]
FIELDS = [
    (address, "ann@example.org"),
    (line, "Ann Claes"),
    (phone, "+32 470 12 34 56"),
    (prose, "Two\nlines"),
    (read_token, "late-result:1:2:Aster 1"),
]


def typed(sample):
    return texts | mutations(sample.encode()).map(lambda data: data.decode(errors="replace"))


@pytest.mark.parametrize(
    ("read", "sample", "refusal"),
    [
        *((*one, ValueError) for one in CELLS),
        *((*one, UserError) for one in FIELDS),
        (lambda text: parse_time(text, ZONE), "2016-10-16T21:00", BadParameter),
    ],
)
def test_a_mistyped_value_is_read_or_refused(read, sample, refusal):
    assert read(sample)

    @fuzzing(8)
    @given(typed(sample).filter(str.strip))
    def check(text):
        with read_or_refused(refusal):
            read(text)

    check()


@pytest.mark.parametrize("endpoint", ["public.search", "api.search", "members.search", "users.index", "privacy.index"])
def test_any_search_text_gets_an_answer(app, browser, endpoint):
    client = browser("rtn" if endpoint == "members.search" else "admin")
    rule = next(app.url_map.iter_rules(endpoint))
    address = rule.build(dict.fromkeys(rule.arguments, "2026-27"))[1]
    assert client.get(address, query_string={"q": "Aster"}).status_code == 200

    @fuzzing(3)
    @given(typed("Ann Aster03") | typed("10103"))
    def check(text):
        assert client.get(address, query_string={"q": text}).status_code in (200, 302, 400, 422)

    check()
