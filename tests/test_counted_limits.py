"""How many of a thing users can add, at the real values. Files and rates have their tests under `core`."""

from datetime import date

import pytest

from interclub.cases.forums import forum_of
from interclub.cases.operations import filing
from interclub.core.actor import SYSTEM, VISITOR
from interclub.errors import UserError
from interclub.events.operations import entries
from interclub.events.operations.arbiters import add_arbiter
from interclub.events.operations.creating import create_event
from interclub.events.registration.operations.registering import register_another
from interclub.league.press import operations as press
from interclub.rules.common.cases import SanctionKind
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.league.entries.entering import JULY, next_season, send
from tests.support import ended
from tests.support.cases import KIM, event_of
from tests.support.league import ASTER, actor
from tests.support.registrations import entry_of, open_event, registered

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("league")]


def takes(count, add, cause):
    for number in range(count):
        add(number)
    with pytest.raises(UserError, match=cause):
        add(count)


def test_an_event_has_30_arbiters():
    event_id = create_event(SYSTEM, "swiss", "Open", [date(2026, 10, 3)]).id
    takes(30, lambda number: add_arbiter(SYSTEM, event_id, name=f"Arbiter {number}", chief=False), "30 arbiters")


def test_a_party_adds_20_statements():
    about = event_of()
    party = forum_of(about).respondents()[0].id
    case = filing.propose_sanction(actor("rtn"), about, party, SanctionKind.PRIZES, "Left.", email=KIM.email)
    takes(20, lambda number: filing.add_statement(case.token, f"Point {number}."), "20 statements")


def test_one_address_registers_40_times():
    token = registered(open_event(), "Abel").token
    names = [f"Guest{first}{second}" for first in "abcdefg" for second in "abcdef"]
    takes(39, lambda number: register_another(VISITOR, token, entry_of(names[number])), "40 times")


def test_the_press_list_has_200_addresses():
    press.add(SYSTEM, " ".join(f"desk{number}@example.org" for number in range(199)), "en")
    takes(1, lambda number: press.add(SYSTEM, f"late{number}@example.org", "en"), "200 addresses")


def test_a_swiss_has_300_players():
    event_id = stored(new_event(299, system="swiss", rounds=5))
    takes(1, lambda number: entries.enter_members(SYSTEM, event_id, [f"1010{number + 1}"]), "at most 300 players")


def test_a_club_cannot_enter_41_teams(at):
    ended.add_ended(level=frozenset())
    ended.close()
    at(JULY)
    with pytest.raises(UserError, match="40 teams at most"):
        send(next_season(ended.NAME), ASTER, new=[4] * 41)
