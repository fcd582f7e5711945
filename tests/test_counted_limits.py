"""How many of a thing users can add, at the real values. Files and rates have their tests under `core`."""

from dataclasses import asdict
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from interclub.cases.forums import forum_of
from interclub.cases.operations import deciding, filing
from interclub.core import text
from interclub.core.actor import SYSTEM, VISITOR
from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.models import EntrantRow
from interclub.events.operations import entries
from interclub.events.operations.arbiters import add_arbiter
from interclub.events.operations.creating import create_event
from interclub.events.registration.operations.registering import TypedEntry, TypedPlayer, add_to_team, register_another
from interclub.finance.operations import statements
from interclub.grades.models import OutsideKind, OutsideRow
from interclub.grades.operations import OutsideWork, enter_outside
from interclub.league.fixtures.operations import drafting
from interclub.league.press import operations as press
from interclub.league.rescheduling.operations.moving import require_in_season
from interclub.rules.common.cases import DisputeOutcome, SanctionKind
from interclub.rules.events.event import EventPlayer
from interclub.rules.events.registration import EventFees
from interclub.rules.league.home_nights import Terms
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.finance.books import IBAN, pay
from tests.league.entries.entering import JULY, next_season, send
from tests.support import ended
from tests.support.cases import KIM, event_of
from tests.support.league import ASTER, actor, match_of, user
from tests.support.registrations import entry_of, open_event, registered
from tests.support.selections import call_with

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("league")]
NAMES = [f"Guest{first}{second}" for first in "abcdefg" for second in "abcdef"]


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
    takes(39, lambda number: register_another(VISITOR, token, entry_of(NAMES[number])), "40 times")


def test_the_press_list_has_200_addresses():
    press.add(SYSTEM, " ".join(f"desk{number}@example.org" for number in range(199)), "en")
    takes(1, lambda number: press.add(SYSTEM, f"late{number}@example.org", "en"), "200 addresses")


@pytest.mark.parametrize(("system", "most"), [("swiss", 300), ("keizer", 150), ("round-robin", 30)])
def test_a_system_has_its_number_of_players(system, most):
    event_id = stored(new_event(most - 1, system=system, rounds=None if system == "round-robin" else 5))
    takes(1, lambda number: entries.enter_members(SYSTEM, event_id, [f"1010{number + 1}"]), f"at most {most} players")


@pytest.mark.parametrize(("preset", "most"), [("schools", 120), ("youth-interclubs-u16", 16)])
def test_a_system_has_its_number_of_teams(preset, most):
    event_id = create_event(SYSTEM, preset, "Open", [date(2026, 10, 3)]).id
    db.session.add_all(EntrantRow(event_id=event_id, team_name=f"Early {n}", first_round=1) for n in range(most - 1))
    db.session.commit()
    takes(1, lambda number: entries.enter_team(SYSTEM, event_id, f"Late {number}"), f"at most {most} teams")


def test_a_team_lists_30_players():
    event_id = create_event(SYSTEM, "schools", "Open", [date(2026, 10, 3)]).id
    guests = [EventPlayer(0, name, "Jo", birth_date=date(2014, 1, 1)) for name in NAMES]
    team = entries.enter_team(SYSTEM, event_id, "De Wingerd", guests[:29])
    takes(1, lambda number: entries.enter_guest(SYSTEM, event_id, guests[29 + number], team), "at most 30 players")


def test_a_team_registers_30_players():
    team = registered(open_event("schools"), TypedEntry(team_name="De Wingerd"))
    takes(30, lambda n: add_to_team(VISITOR, team.token, team.id, TypedPlayer(None, NAMES[n], "Jo")), "at most 30")


def test_a_decision_has_3_appeals():
    about = event_of()
    party = forum_of(about).respondents()[0].id
    case = filing.propose_sanction(actor("rtn"), about, party, SanctionKind.PRIZES, "Left.", hearing=False)
    deciding.decide(actor("rtn"), case.id, "Proved.", DisputeOutcome.ALLOWED)
    takes(3, lambda number: filing.withdraw(filing.appeal(case.token, f"Point {number}.").token), "appealed against")


def test_an_arbiter_has_500_entries_from_outside():
    own, day = user("arbiter").id, date(2025, 5, 1)
    works = [OutsideWork(OutsideKind.LOCAL, f"Open {number}", day, day, 60) for number in range(501)]
    db.session.add_all(OutsideRow(user_id=own, **asdict(one)) for one in works[2:])
    db.session.commit()
    takes(1, lambda number: enter_outside(SYSTEM, own, works[number]), "500 entries")


def move_by(days):
    match = match_of("Aster 1")
    require_in_season(match, match.starts_at + timedelta(days))


def generate_over(days):
    first = date(2027, 9, 1)
    teams = [SimpleNamespace(series="1A")] * 2
    drafting._require_terms(Terms(first, first + timedelta(days)), teams)


def generate_pairs(count):
    teams = [SimpleNamespace(series=number // 2) for number in range(2 * count)]
    drafting._require_terms(Terms(date(2027, 9, 1), date(2028, 5, 1)), teams)


@pytest.mark.parametrize(
    ("most", "give", "cause"),
    [
        (300, move_by, "outside the season"),
        (300, lambda days: move_by(-days), "outside the season"),
        (550, generate_over, "at most 550 days"),
        (5000, generate_pairs, "The maximum is 5000"),
        (365, lambda days: statements.set_payee(SYSTEM, "League", IBAN, days), "1 to 365 days"),
        (999_999_999, lambda cents: pay(ASTER, cents), "less than ten million"),
        (10_000, lambda places: open_event(places=places), "1 to 10000 places"),
        (10_000_000, lambda cents: open_event("swiss", fees=EventFees(cents)), "100,000.00 at most"),
        (500, lambda places: call_with("experts", name=f"For {places}", places=places), "500"),
        (60, lambda n: create_event(SYSTEM, "swiss", "Open", [date(2026, 10, 3)], rounds=n), "60"),
        (5000, lambda length: text.prose("x" * length), "5,?000"),
    ],
)
def test_the_last_value_passes_and_the_next_is_refused(most, give, cause):
    takes(1, lambda more: give(most + more), cause)


def test_a_club_enters_40_teams(at):
    ended.add_ended(level=frozenset())
    ended.close()
    at(JULY)
    season = next_season(ended.NAME)
    takes(1, lambda more: send(season, ASTER, new=[5] * (40 + more)), "40 teams at most")
