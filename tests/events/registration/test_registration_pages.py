import json
import re
from datetime import date
from io import BytesIO

import pytest
from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.database import Base, db
from interclub.events.registration.operations import organising
from interclub.events.registration.operations.registering import TypedEntry, TypedPlayer
from interclub.finance.models import LEAGUE_BOOK, BankLineRow
from interclub.finance.operations import bills, statements
from interclub.finance.queries.bills import reference_of
from interclub.people.models.people import Person
from interclub.rules.events.registration import EventFees
from interclub.site import backups
from interclub.site.privacy.operations import erasing, exporting
from interclub.site.privacy.operations.initials import set_initials
from interclub.site.privacy.queries.subjects import find
from tests.support.bars import add_period, suspension
from tests.support.league import ASTER, player
from tests.support.mails import link_for, mails_to
from tests.support.pages import soup, text_of
from tests.support.registrations import entry_of, open_event, registered, roll


def test_the_form_tells_nothing_of_a_member_that_the_sender_did_not_type(app, browser):
    """One is an adult who is shown by initials; the other is the child that both are said to be."""
    adult, child = player(ASTER, 1), player(ASTER, 2)
    with app.app_context():
        db.session.get(Person, adult).birth_year, db.session.get(Person, child).birth_year = 1961, 2015
        db.session.commit()
        name = db.session.get(Person, adult).last_name
        set_initials(SYSTEM, adult, wanted=True)
        event_id = open_event()
    public, form = browser(), f"/events/{event_id}/register"
    assert not public.page(f"{form}?q={name}").select("#found li")
    seen = [public.get(f"{form}?q={adult}").text]
    for number, reader in ((adult, "one"), (child, "two")):
        public.submit(f"{form}?member={number}", {"email": f"{reader}@example.org", "birth_date": "2015-03-01"})
        page = public.submit(link_for(app, reader))
        assert "has a place Fee: €5.00" in text_of(page)
        assert (page.headers["Cache-Control"], len(mails_to(app, reader))) == ("no-store", 2)
        seen += [page.text, *(mail.subject + mail.body for mail in mails_to(app, reader))]
    seen.append(public.get(f"/events/{event_id}").text)
    assert len(public.page(f"/events/{event_id}").select("#registered tbody tr")) == 2
    assert not [text for text in seen if re.search(rf"{name}|\b1961\b", text)]
    doubts = browser("aster-club").page(f"/organise/{event_id}/registrations").select("#placed .note")
    assert [text_of(one) for one in doubts] == ["By the member list, the reduction “Youth” does not apply."]


def test_one_mailbox_gets_four_mails_an_hour_however_it_is_spelt(app, browser):
    with app.app_context():
        form = f"/events/{open_event()}/register"
    public, typed = browser(), {"first_name": "Jo", "last_name": "Abel"}
    mistyped = public.submit(f"{form}?guest=1", typed | {"email": "jo@example.org", "phone": "none"})
    assert "is not a phone number" in mistyped.text
    spellings = ("jo", "JO", "jo+1", "j.o", "jo+2")
    answers = [public.submit(f"{form}?guest=1", typed | {"email": f"{one}@example.org"}) for one in spellings]
    answers.append(public.submit(f"{form}/link", {"email": "jo@example.org"}))
    assert [one.status_code for one in answers] == [200] * 4 + [429] * 2


def test_a_link_opens_its_own_addresses_registrations_only_and_corrects_them(app, browser):
    with app.app_context():
        event_id = open_event()
        own, other = registered(event_id, "Abel"), registered(event_id, "Baes", "other@example.org")
        link, own, other = f"/events/registration/{own.token}", own.id, other.id
    public = browser()
    assert public.get(f"{link}/{other}/correct").status_code == 404
    page = public.submit(f"{link}/{own}/correct", {"last_name": "Abels", "claims": "Titled"})
    assert "Guest Abels has a place Fee: €2.00 · Titled" in text_of(page)
    assert "Baes" not in page.text


def test_an_organiser_matches_their_own_bank_file_and_keeps_nothing_else_of_it(app, browser):
    with app.app_context():
        event_id = open_event()
        reference = reference_of(registered(event_id, "Abel").bill)
    lines = f"Datum;Bedrag;Naam tegenpartij;Mededeling\n24/09/2026;10,00;Mia;{reference}\n24/09/2026;99,00;Bar;beer"
    book, organiser = f"/payments/event-{event_id}/", browser("aster-club")
    preview = organiser.submit(book, {"file": (BytesIO(lines.encode()), "bank.csv")})
    for _ in range(2):
        assert "Guest Abel paid" in text_of(organiser.submit(book, page=soup(preview)))
    refused = (("birch-club", book), ("treasurer", book), ("aster-club", "/payments/league/"))
    assert {browser(who).get(address).status_code for who, address in refused} == {403}
    with app.app_context():
        assert db.session.scalars(select(BankLineRow.payer)).all() == ["Mia"]


def test_the_treasurer_is_shown_the_refunds_that_were_promised(app, browser):
    with app.app_context():
        statements.set_payee(SYSTEM, "Federation", "BE68539007547034", 30)
        event_id = open_event("swiss", None)
        rows = [registered(event_id, name) for name in ("Abel", "Baes", "Claes")]
        for row, cents in zip(rows, (1000, 1200, 500), strict=True):
            bills.record_payment(SYSTEM, LEAGUE_BOOK, row.bill_id, cents, date(2026, 9, 25))
        organising.refuse(SYSTEM, event_id, rows[0].id, "Too strong")
    assert "€12.00 to refund" in text_of(browser("treasurer").page("/money/").select_one("#refunds"))


def stored_text():
    return str([db.session.execute(select(table)).all() for table in Base.metadata.sorted_tables])


@pytest.mark.parametrize("checked_in", [False, True])
def test_a_guest_is_found_exported_and_erased_with_the_parents_contacts(league, checked_in):
    event_id = open_event()
    child = TypedPlayer(None, "Quaghebeur", "Lotte", birth_date=date(2015, 3, 1))
    row = registered(event_id, TypedEntry(child, phone="0470 99 88 77"), "mia@example.org")
    if checked_in:
        organising.check_in(SYSTEM, event_id, row.id)
    (subject,) = find(SYSTEM, "quaghebeur")
    (exported,) = json.loads(exporting.export(SYSTEM, subject.key))["registrations"]
    assert (exported["phone"], exported["bill"]["amount"], "token" in exported) == ("0470 99 88 77", 500, False)
    erasing.erase(SYSTEM, subject.key)
    assert not re.search(r"Quaghebeur|mia@|99 88 77|2015, 3, 1", stored_text())
    assert row.state == ("placed" if checked_in else "withdrawn")


def test_a_parent_is_erased_by_address_and_the_child_keeps_its_place(league):
    event_id = open_event()
    registered(event_id, entry_of("Abel"), "mia@example.org")
    assert [one.name for one in find(SYSTEM, "mia@example.org")] == ["mia@example.org"]
    assert len(json.loads(exporting.export(SYSTEM, "mia@example.org"))["mail"]) == 2
    erasing.erase(SYSTEM, "mia@example.org")
    assert ("mia@" in stored_text(), roll(event_id).taken) == (False, 1)


def test_a_suspended_member_gets_the_same_answers_and_only_the_organiser_is_warned(app, browser):
    barred, free = player(ASTER, 1), player(ASTER, 2)
    with app.app_context():
        add_period(SYSTEM, "2026-27", barred, suspension("2026-09-01", "2027-01-01"))
        event_id = open_event(fees=EventFees())
        names = [db.session.get(Person, one).name for one in (barred, free)]
    public, answers = browser(), set()
    for number, name, reader in zip((barred, free), names, ("one", "two"), strict=True):
        public.submit(f"/events/{event_id}/register?member={number}", {"email": f"{reader}@example.org"})
        answers.add(text_of(public.submit(link_for(app, reader))).replace(name, ""))
    assert len(answers) == 1
    assert [mail.subject for mail in mails_to(app, "aster-club")][-1].endswith("needs your attention")
    with app.app_context():
        assert organising.check_in_all(SYSTEM, event_id) == names[:1]


def test_a_restore_brings_back_no_registered_guest_or_parent_who_was_erased(league, tmp_path):
    event_id = open_event()
    registered(event_id, "Quaghebeur", "mia@example.org")
    registered(event_id, "Abel", "noor@example.org")
    back_up(path := tmp_path / "old.sqlite")
    erasing.erase(SYSTEM, find(SYSTEM, "quaghebeur")[0].key)
    erasing.erase(SYSTEM, "noor@example.org")
    db.session.remove()
    backups.restore(path, force=True)
    assert not re.search("Quaghebeur|mia@|noor@", stored_text())
    assert roll(event_id).taken == 1
