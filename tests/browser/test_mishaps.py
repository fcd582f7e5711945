"""A captain's bad day, on a phone: a lineup that goes bad, and a hall without a signal."""

import pytest
from playwright.sync_api import expect

from interclub.core import clock
from interclub.league.tasks.operations.tick import tick
from tests.browser.fingers import click, tap
from tests.support.league import PASSWORD, enter, match_of
from tests.support.mails import mails_to

pytestmark = pytest.mark.slow
WAITING = "Not sent yet. It goes when the signal returns"
#: Waits until the service worker runs and the card's copy is there.
KEPT = """async () => {
    const worker = async () => (await navigator.serviceWorker.getRegistration())?.active;
    const state = async () => [await worker(), await caches.match(location, { ignoreVary: true })];
    for (let turn = 0; turn < 200 && !(await state()).every(Boolean); turn++) {
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return (await state()).map(Boolean);
}"""


def test_a_lineup_that_goes_bad_is_noticed_and_mended(app, phone):
    page = phone("aster-captain")
    click(page, "Set the lineups")
    click(page, "Save the lineups")
    expect(page.get_by_text("The lineups are saved")).to_be_visible()
    click(page, "Who can play")
    click(page, "Fill in")
    page.get_by_role("group", name="Ann Aster12").get_by_label("No", exact=True).check()
    click(page, "Save the answers")
    click(page, "My club")
    expect(page.locator("#due")).to_contain_text("Board 4: Aster12 has answered that they cannot play.")
    with app.app_context():
        tick(clock.now())
    assert "Check the lineup: Aster 2" in [mail.subject for mail in mails_to(app, "aster-captain")]

    click(page, "Fix the lineup")
    team = page.locator("section", has=page.get_by_role("heading", name="Aster 2"))
    pick = team.locator(".pick").last
    expect(pick).to_have_text("Aster12 Ann (1960) · cannot play · team 2")
    assert pick.evaluate("one => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight")
    page.get_by_label("Aster 2, board 4").select_option("10117")
    expect(team.get_by_text("changes not saved")).to_be_visible()
    team.get_by_role("link", name="Announce or withdraw a forfeit").click()
    click(page, "To the lineups")
    expect(page.get_by_label("Aster 2, board 4")).to_have_value("10117")
    expect(team.get_by_text("changes not saved")).to_be_visible()
    expect(team.get_by_text("No offence")).to_be_visible()
    click(page, "Save the lineups")
    expect(page.get_by_text("The lineups are saved")).to_be_visible()
    expect(page.get_by_text("This is what you filled in earlier")).to_be_hidden()
    click(page, "My club")
    expect(page.get_by_text("lineup saved")).to_have_count(3)


class Signal:
    """Cuts every connection at the server's end, which a service worker cannot get around."""

    def __init__(self, application):
        self.application, self.is_on = application, True

    def __call__(self, environ, start_response):
        if not self.is_on:
            environ["werkzeug.socket"].shutdown(2)
            raise ConnectionError
        return self.application(environ, start_response)

    def come_back(self, page):
        self.is_on = True
        page.evaluate("dispatchEvent(new Event('online'))")


@pytest.fixture
def signal(app, monkeypatch):
    monkeypatch.setattr(app, "wsgi_app", Signal(app.wsgi_app))
    return app.wsgi_app


@pytest.fixture
def page(app, phone, at, signal):
    """Aster 2's card was opened in time, and is filled in after the signal has gone."""
    at("2026-09-27T23:30")
    with app.app_context():
        enter("Aster 2", "....")
    page = phone("aster-captain")
    click(page, "Enter the card", within="Birch 3")
    assert page.evaluate(KEPT) == [True, True]
    signal.is_on = False
    for board, result in enumerate(("1–0", "1–0", "½–½", "1–0"), 1):
        tap(page, board, result)
    click(page, "Save and confirm")
    expect(page.get_by_text(WAITING)).to_be_visible()
    return page


def revisions(app):
    """Since the one that named the players."""
    with app.app_context():
        return len(match_of("Aster 2").cards) - 1


def log_in(page, name):
    page.get_by_label("Email address").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def test_a_card_is_sent_when_the_signal_returns_and_counts_from_then(app, page, signal, at):
    click(page, "My club")
    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    page.locator("#open-cards a").click()
    expect(page.get_by_text(WAITING)).to_be_visible()
    tap(page, 4, "0–1")
    expect(page.get_by_text("you have changed it since")).to_be_visible()
    page.reload()
    page.locator("#home1").select_option("")
    click(page, "Save and confirm")
    assert page.locator("#home1").evaluate("one => one.validationMessage").endswith("needs both players.")
    page.locator("#home1").select_option("10109")
    expect(page.get_by_role("status", name="Score")).to_have_text("2½–1½")
    click(page, "Save and confirm")
    expect(page.get_by_text(WAITING)).to_be_visible()
    assert revisions(app) == 0

    at("2026-09-28T00:10")
    signal.come_back(page)
    expect(page.get_by_text("00:10. The server's clock decides. It was due")).to_be_visible()
    expect(page.locator(".scoreboard")).to_contain_text("2½–1½")
    assert revisions(app) == 1
    assert page.evaluate("async () => (await (await caches.open('card-pages')).keys()).length") == 0


def test_a_waiting_card_outlives_the_login_and_goes_under_no_other_name(app, page, signal):
    page.context.clear_cookies()
    signal.come_back(page)
    click(page, "Log in to send it")
    log_in(page, "aster-club")
    page.evaluate("sendNow()")
    expect(page.locator("#outbox")).to_be_hidden()
    expect(page.get_by_role("status", name="Score")).to_have_text("0–0")
    assert revisions(app) == 0

    page.context.clear_cookies()
    page.goto("/login")
    log_in(page, "aster-captain")
    expect(page.get_by_text("The card is saved and signed.")).to_be_visible()
    assert revisions(app) == 1


def test_a_waiting_card_does_not_replace_a_newer_one_unasked(app, page, signal):
    with app.app_context():
        enter("Aster 2", "0000")
    signal.come_back(page)
    expect(page.get_by_role("heading", name="The card as it stands now")).to_be_visible()
    expect(page.get_by_role("status", name="Score")).to_have_text("3½–½")
    assert revisions(app) == 1
    click(page, "Save and confirm")
    expect(page.locator(".scoreboard")).to_contain_text("3½–½")


def test_logging_out_warns_of_an_unsent_card_and_leaves_nothing_on_the_phone(page, signal):
    tap(page, 4, "0–1")
    expect(page.get_by_text("you have changed it since")).to_be_visible()
    signal.come_back(page)
    click(page, "Account")
    expect(page.get_by_text("you have changed it since")).to_be_visible()
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    click(page, "Log out")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    assert "has not been sent" in asked[0]
    assert page.evaluate("async () => [localStorage.length, await allCards()]") == [0, []]
    assert page.evaluate("async () => (await (await cardPages()).keys()).length") == 0
