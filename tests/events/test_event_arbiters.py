from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import ForbiddenError, UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations.arbiters import add_arbiter, remove_arbiter
from interclub.events.operations.creating import create_event
from interclub.events.operations.finishing import delete_event
from interclub.site.privacy.operations.erasing import erase
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of_four
from tests.support.league import actor, mail_to, user
from tests.support.pages import text_of


def named_arbiter():
    user("arbiter").name = "Ann Aerts"
    db.session.commit()
    return user("arbiter").id


def names(event_id):
    event = load_event(event_by_id(event_id))
    return event.arbiter, event.deputies


def test_an_event_has_one_chief_and_nobody_twice(league):
    event_id, ann = create_event(SYSTEM, "swiss", "Open", [date(2026, 10, 3)]).id, named_arbiter()
    add_arbiter(SYSTEM, event_id, name="ann  aerts", chief=True)
    add_arbiter(SYSTEM, event_id, name="Bram Bos", chief=True)
    for _tap in range(2):
        add_arbiter(SYSTEM, event_id, user_id=ann, chief=False)
    assert (names(event_id), len(mail_to("arbiter"))) == (("Bram Bos", ("Ann Aerts",)), 1)
    remove_arbiter(SYSTEM, event_id, event_by_id(event_id).arbiters[0].id)
    assert names(event_id) == ("", ("Ann Aerts",))
    for wrong in ({}, {"user_id": ann, "name": "Bram"}, {"user_id": user("treasurer").id}):
        with pytest.raises(UserError, match="account"):
            add_arbiter(SYSTEM, event_id, chief=False, **wrong)
    with pytest.raises(ForbiddenError):
        add_arbiter(actor("birch-club"), event_id, name="Cas", chief=False)
    add_arbiter(SYSTEM, event_id, name="Ann Aerts (trainee)", chief=True)
    erase(SYSTEM, "arbiter@example.org")
    assert "Aerts" not in repr(names(event_id))
    delete_event(SYSTEM, event_id)


def test_the_organiser_appoints_and_the_public_page_and_the_trf_name_them(app, browser):
    with app.app_context():
        event_id, ann = stored(swiss_of_four()), named_arbiter()
    rtn, url = browser("rtn"), f"/organise/{event_id}/arbiters"
    rtn.submit(url, {"account": ann}, form="#add")
    rtn.submit(url, {"name": "Bram Bos"}, form="#add")
    rtn.submit(url, form="#arbiters li:last-child form")
    assert {"102 Bram Bos", "112 Ann Aerts"} <= set(browser().get(f"/events/{event_id}/report.trf").text.splitlines())
    assert "Chief arbiter Bram Bos Other arbiters Ann Aerts" in text_of(browser().page(f"/events/{event_id}"))
