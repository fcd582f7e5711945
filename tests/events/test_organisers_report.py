from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import select

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.errors import UserError
from interclub.events.models import event_by_id
from interclub.events.operations.finishing import finish
from interclub.events.operations.notices import set_championship
from interclub.events.reports.operations import send_report
from interclub.events.reports.queries import report_of
from interclub.league.models.tasks import Job
from interclub.rules.events.championships import Championship
from interclub.site.other_tasks import other_tasks
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of_four
from tests.support.league import ASTER
from tests.support.pages import text_of


def jos_event(club_id=None):
    """It was planned until 18 July, and ended on the 11th."""
    event = replace(swiss_of_four().after(1), dates=(date(2027, 7, 11), date(2027, 7, 18)))
    finish(SYSTEM, event_id := stored(event, club_id), early=True)
    return event_id


def mailed():
    before = set(db.session.scalars(select(Mail.id)))
    for task in other_tasks(clock.now()):
        if task.job is Job.EVENT_REPORT:
            task.run()
    mails = db.session.scalars(select(Mail).where(Mail.id.not_in(before)))
    return sorted((mail.recipient.partition("@")[0], mail.subject) for mail in mails)


def test_jos_event_ends_on_11_july_so_the_report_is_due_by_the_26th(league, at):
    row = event_by_id(jos_event())
    assert report_of(row, clock.now()).due_on == date(2027, 7, 26)
    for moment, state in (("2027-07-26T23:59", "due"), ("2027-07-27T00:00", "overdue")):
        at(moment)
        assert report_of(row, clock.now()).state == state


def test_the_organiser_is_reminded_once_and_the_director_hears_of_an_overdue_report(league, at):
    set_championship(SYSTEM, jos_event(ASTER), Championship.BLITZ)
    jos_event(ASTER)
    overdue = "Organiser's report overdue: Open"
    for moment, mails in (
        ("2027-07-20T12:00", []),
        ("2027-07-21T12:00", [("aster-club", "Organiser's report due: Open")]),
        ("2027-07-22T12:00", []),
        ("2027-07-27T12:00", [("aster-club", overdue), ("rtn", overdue)]),
        ("2027-07-28T12:00", []),
    ):
        at(moment)
        assert mailed() == mails


def test_a_report_is_sent_late_corrected_and_leaves_the_directors_list(app, browser, at):
    at("2027-07-27T12:00")
    with app.app_context():
        event_id = jos_event()
    url = f"/organise/{event_id}/report"
    assert "Open Overdue" in text_of(browser("rtn").page("/organise/reports").select_one("#missing-reports"))
    assert "Write the report first." in text_of(browser("organiser").submit(url, {"text": " "}, form="#send"))
    browser("organiser").submit(url, {"text": "All went well."}, form="#send")
    at("2027-08-01T12:00")
    page = text_of(browser("organiser").submit(url, {"text": "One clock broke."}, form="#send"))
    assert "Sent late Tue 27 Jul 2027 One clock broke." in page
    assert not browser("rtn").page("/organise/reports").select("#missing-reports")
    with app.app_context():
        assert mailed() == []
        mail = db.session.scalars(select(Mail).order_by(Mail.id.desc())).first()
        assert (mail.recipient, mail.subject) == ("rtn@example.org", "Organiser's report, corrected: Open")


def test_the_director_waives_a_report_and_asks_for_it_again(app, browser, at):
    at("2027-07-27T12:00")
    with app.app_context():
        url = f"/organise/{jos_event()}/report"
    assert "asks for none" in text_of(browser("rtn").submit(url, form="form[action$=waive]"))
    with app.app_context():
        assert mailed() == []
    assert "Overdue" in text_of(browser("rtn").submit(url, form="form[action$=waive]"))


def test_no_report_is_taken_on_a_clubs_own_event_or_before_the_end(league, at):
    with pytest.raises(UserError, match="No report is asked"):
        send_report(SYSTEM, jos_event(ASTER), "Fine")
    at("2026-09-09T12:00")
    with pytest.raises(UserError, match="once the event has ended"):
        send_report(SYSTEM, stored(swiss_of_four(), None), "Fine")
