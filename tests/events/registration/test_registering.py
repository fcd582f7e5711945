from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import func, select

from interclub.core import clock
from interclub.core.actor import SYSTEM, VISITOR
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.events.operations import configuring, entrants, entries, finishing, rounds
from interclub.events.queries.books import book_key
from interclub.events.registration.models import RegisteredPlayer
from interclub.events.registration.operations import organising, registering
from interclub.events.registration.operations.registering import TypedEntry, TypedPlayer
from interclub.events.registration.operations.terms import set_terms
from interclub.events.registration.queries.terms import fees_taken
from interclub.finance.models import LEAGUE_BOOK, BillRow
from interclub.finance.operations import bills, statements
from interclub.people.models.people import ERASED
from interclub.rules.events.registration import EventFees
from interclub.site.other_tasks import upkeep_tasks
from tests.support.league import ASTER, actor, mail_to, player
from tests.support.registrations import FEES, entry_of, open_event, registered, roll

pytestmark = pytest.mark.usefixtures("league")
TODAY = date(2026, 9, 25)


def run_jobs():
    return sum(task.run() for task in upkeep_tasks(clock.now()))


def federations(preset="swiss", **terms):
    statements.set_payee(SYSTEM, "Federation", "BE68539007547034", 30)
    return open_event(preset, None, **terms)


def test_the_waiting_list_moves_up_and_only_unused_reserves_and_the_refused_are_refunded(at):
    event_id = federations(places=2)
    rows = [registered(event_id, name) for name in ("Abel", "Baes", "Claes", "Dirix", "Engels")]
    for row in rows:
        bills.record_payment(SYSTEM, LEAGUE_BOOK, row.bill_id, 1000, TODAY)
    assert [row.state for row in rows] == ["placed"] * 2 + ["waiting"] * 3
    assert fees_taken(roll(event_id).row).net == 2000
    registering.withdraw(VISITOR, rows[0].token, rows[0].id)
    organising.refuse(SYSTEM, event_id, rows[1].id, "Not welcome")
    with pytest.raises(UserError, match="refunds only"):
        organising.set_fee(SYSTEM, event_id, rows[2].id, 0)
    assert organising.check_in_all(SYSTEM, event_id) == []
    at("2026-11-14T10:00")
    rounds.publish(SYSTEM, event_id, rounds.pair(SYSTEM, event_id), confirmed=True)
    assert run_jobs() == 0
    at("2026-11-15T00:01")
    assert (run_jobs(), run_jobs()) == (1, 0)
    assert [(row.state, row.bill.refundable) for row in rows] == [
        ("withdrawn", 0), ("refused", 1000), ("placed", 0), ("placed", 0), ("unused", 1000),
    ]  # fmt: skip
    assert fees_taken(roll(event_id).row).net == 3000


def test_a_place_that_the_organiser_frees_elsewhere_goes_to_the_waiting_list():
    event_id = open_event(places=1)
    entries.enter_members(SYSTEM, event_id, [player(ASTER, 1)])
    reserve = registered(event_id, "Abel")
    entrants.remove(SYSTEM, event_id, roll(event_id).event.entrants[0].id)
    latecomer = registered(event_id, "Baes")
    assert (reserve.state, latecomer.state) == ("placed", "waiting")


def test_approval_keeps_the_turn_and_tells_the_organiser_once():
    event_id = open_event(needs_approval=True, places=1)
    first, second = (registered(event_id, name) for name in ("Abel", "Baes"))
    assert db.session.scalar(select(func.count()).where(Mail.subject.contains("needs your attention"))) == 1
    with pytest.raises(ForbiddenError):
        organising.approve(actor("birch-club"), event_id, first.id)
    for row in (first, second):
        organising.approve(actor("aster-club"), event_id, row.id)
    assert (first.state, second.state) == ("placed", "waiting")


def test_what_is_not_confirmed_holds_no_place_and_is_forgotten_with_its_mail(at):
    event_id = open_event(places=1)
    row = registering.register(VISITOR, event_id, entry_of("Abel"), "stranger@example.org", "en")
    token, number = row.token, row.id
    assert "Abel" not in mail_to("stranger")[0].body
    assert registered(event_id, "Baes").state == "placed"
    at("2026-09-28T09:00")
    with pytest.raises(NotFoundError):
        registering.confirm(VISITOR, token, number)
    assert run_jobs() == 1
    assert (db.session.scalars(select(RegisteredPlayer.last_name)).all(), list(mail_to("stranger"))) == (["Baes"], [])


def test_the_closing_day_counts_in_full_and_a_later_surcharge_reaches_nobody_who_has_registered(at):
    event_id = open_event(closes_on=date(2026, 11, 10), fees=EventFees(1000))
    at("2026-11-10T23:59")
    row = registering.register(VISITOR, event_id, entry_of("Abel"), "parent@example.org", "en")
    set_terms(SYSTEM, event_id, {"fees": FEES})
    late = registered(event_id, "Baes")
    at("2026-11-11T00:00")
    registering.confirm(VISITOR, row.token, row.id)
    assert (row.bill.amount, roll(event_id).due_on_site(row), late.bill.amount) == (1000, 1000, 1200)
    with pytest.raises(UserError, match="closed on"):
        registered(event_id, "Claes")
    assert registering.register(SYSTEM, event_id, entry_of("Claes"), "", "en").state == "placed"


def test_the_cap_binds_the_federations_rapid_and_not_a_clubs():
    assert roll(open_event(fees=EventFees(1500))).terms.paid_to_organiser
    assert roll(federations("blitz")).terms.paid_to_organiser
    with pytest.raises(UserError, match=r"10\.00 at most"):
        federations("rapid", fees=EventFees(1001))


def test_check_in_and_a_payment_on_site_are_undone_and_a_second_tap_does_nothing():
    event_id = open_event()
    row = registered(event_id, entry_of("Abel", initials=True))
    for step in (organising.check_in, organising.take_payment) * 2:
        step(SYSTEM, event_id, row.id)
    assert ([one.name for one in roll(event_id).event.entrants], row.bill.paid) == (["Guest Abel"], 1200)
    for step in (organising.undo_check_in, organising.undo_payment) * 2:
        step(SYSTEM, event_id, row.id)
    assert (roll(event_id).event.entrants, row.state, row.bill.left) == ((), "placed", 1000)


def test_a_member_whom_the_organiser_entered_takes_one_place_and_the_pool_takes_players():
    event_id, night = open_event(), open_event("bughouse")
    row = registered(event_id, player(ASTER, 1))
    entries.enter_members(SYSTEM, event_id, [player(ASTER, 1)])
    organising.check_in(SYSTEM, event_id, row.id)
    assert (roll(event_id).taken, roll(event_id).expected) == (1, [])
    with pytest.raises(UserError, match="registered already"):
        registered(event_id, player(ASTER, 1), "other@example.org")
    row = registered(night, "Abel")
    organising.check_in(SYSTEM, night, row.id)
    assert len(roll(night).event.pool) == 1
    registering.withdraw(VISITOR, row.token, row.id)
    assert roll(night).event.pool == ()


def test_a_team_registers_by_name_and_lists_its_players_later():
    event_id = open_event("schools")
    team = registered(event_id, TypedEntry(team_name="De Wingerd"))
    with pytest.raises(UserError, match="team called"):
        registered(event_id, TypedEntry(team_name="de wingerd"), "other@example.org")
    with pytest.raises(UserError, match="no players"):
        organising.check_in(SYSTEM, event_id, team.id)
    for name in ("Abel", "Baes", "Claes"):
        registering.add_to_team(VISITOR, team.token, team.id, TypedPlayer(None, name, "Jo"))
    abel, _baes, claes = (one.id for one in team.players)
    registering.rearrange_team(VISITOR, team.token, team.id, claes, 1)
    registering.rearrange_team(VISITOR, team.token, team.id, abel, None)
    organising.check_in(SYSTEM, event_id, team.id)
    (entrant,) = roll(event_id).event.entrants
    assert (entrant.name, [one.last_name for one in entrant.players]) == ("De Wingerd", ["Claes", "Baes"])
    with pytest.raises(UserError, match="no longer"):
        registering.add_to_team(VISITOR, team.token, team.id, TypedPlayer(None, "Dirix"))


def test_the_youth_form_asks_all_and_the_director_gets_the_field_once_without_contacts(at):
    with pytest.raises(UserError, match="14 Oct"):
        federations("youth", closes_on=date(2026, 10, 15))
    event_id = federations("youth", director_email="youth@example.org")
    child = entry_of(player(ASTER, 1), birth_date=date(2013, 5, 17), sex="F", nationality="BEL", category="U16")
    contact = {"phone": "0470 12 34 56", "address": "Kerkstraat 1", "club_email": "club@example.org"}
    for wrong, words in (
        (child, "Give an address"),
        (replace(child, **contact, player=replace(child.player, category="U10")), "not a lower"),
    ):
        with pytest.raises(UserError, match=words):
            registered(event_id, wrong)
    registered(event_id, replace(child, **contact))
    at("2026-10-30T23:00")
    assert run_jobs() == 0
    at("2026-10-31T00:01")
    assert (run_jobs(), run_jobs()) == (1, 0)
    (mail,) = mail_to("youth")
    assert f"{player(ASTER, 1)}, Aster, U16" in mail.body
    assert not [text for text in (*contact.values(), "parent@") if text in mail.body]


def test_an_event_is_deleted_only_once_its_people_are_told_and_refunded():
    event_id = open_event()
    row = registered(event_id, "Abel")
    organising.take_payment(SYSTEM, event_id, row.id)
    with pytest.raises(UserError, match="Call the registrations off first"):
        finishing.delete_event(SYSTEM, event_id)
    organising.call_off(SYSTEM, event_id, "The hall is flooded")
    with pytest.raises(UserError, match="record the refunds"):
        finishing.delete_event(SYSTEM, event_id)
    bills.record_refund(actor("aster-club"), book_key(event_id), row.bill_id, 1200, TODAY)
    finishing.delete_event(SYSTEM, event_id)
    assert "12.00 will be refunded" in mail_to("parent")[-1].body


def test_the_surcharge_comes_and_goes_with_a_payment_on_site_that_is_recorded_in_the_book():
    bill = registered(federations(), "Abel").bill
    bills.record_payment(actor("treasurer"), LEAGUE_BOOK, bill.id, 1200, TODAY, on_site=True)
    assert (bill.left, bill.refundable) == (0, 0)
    bills.cancel_receipt(actor("treasurer"), LEAGUE_BOOK, bill.id, bill.receipts[0].id)
    assert bill.left == 1000


@pytest.mark.parametrize(("closing", "moved_to", "closes"), [(14, 28, 28), (10, 28, 10), (10, 7, 7)])
def test_a_moved_event_tells_its_people_and_takes_its_closing_date_along(closing, moved_to, closes):
    event_id = open_event(places=1, closes_on=date(2026, 11, closing))
    rows = [registered(event_id, name, f"{name}@example.org") for name in ("abel", "baes", "claes")]
    organising.withdraw(SYSTEM, event_id, rows[2].id)
    configuring.configure(SYSTEM, event_id, name="Open", place="", dates=[date(2026, 11, moved_to)], settings={})
    assert roll(event_id).terms.closes_on == rows[0].bill.due_on == date(2026, 11, closes)
    told = [f"now starts on Sat {moved_to} Nov" in mail_to(name)[-1].body for name in ("abel", "baes", "claes")]
    assert told == [True, True, False]


def test_a_new_bill_does_not_take_over_the_history_of_a_deleted_events():
    event_id = open_event()
    old = registered(event_id, "Abel").bill.audit_subject
    organising.call_off(SYSTEM, event_id, "The hall is flooded")
    finishing.delete_event(SYSTEM, event_id)
    db.session.expunge_all()
    assert registered(open_event(), "Baes").bill.audit_subject != old


def test_a_deleted_event_leaves_the_treasurer_only_the_bills_that_were_paid():
    event_id = federations()
    paid, _unpaid = (registered(event_id, name) for name in ("Abel", "Baes"))
    bills.record_payment(SYSTEM, LEAGUE_BOOK, paid.bill_id, 1000, TODAY)
    organising.call_off(SYSTEM, event_id, "The hall is flooded")
    with pytest.raises(UserError, match="has yet to refund"):
        finishing.delete_event(SYSTEM, event_id)
    bills.record_refund(SYSTEM, LEAGUE_BOOK, paid.bill_id, 1000, TODAY)
    finishing.delete_event(SYSTEM, event_id)
    assert [(one.debtor, len(one.receipts)) for one in db.session.scalars(select(BillRow))] == [(ERASED, 2)]


def test_ivo_is_billed_ten_and_two_on_28_june_for_3_july(at):
    at("2027-06-28T12:00")
    assert registered(federations("rapid", day=date(2027, 7, 3)), "Ivo").bill.left == 1200
