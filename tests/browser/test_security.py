"""Two-factor login by thumb, and what the content security policy lets a browser do."""

import pyotp
import pytest
from playwright.sync_api import expect
from werkzeug import Response

from interclub.core import clock
from tests.browser.fingers import click
from tests.support.chromium import serving
from tests.support.league import PASSWORD

SERIES = "/seasons/2026-27/series/4A"


@pytest.mark.slow
def test_two_factor_login_is_set_up_and_used_on_a_phone(phone):
    page = phone("arbiter")
    page.locator("a[href='/account/']").first.click()
    click(page, "Switch two-factor login on")
    assert page.get_by_alt_text("QR code of the key").evaluate("picture => picture.naturalWidth")
    authenticator = pyotp.TOTP(page.locator("#key").inner_text().replace(" ", ""))
    recovery = page.locator("#recovery li").first.inner_text()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("Code from").fill(authenticator.at(clock.now()))
    click(page, "Switch two-factor login on")
    expect(page.locator("#two-factor")).to_contain_text("Two-factor login is on")

    other = phone("arbiter")
    other.get_by_label("Code from").fill(authenticator.at(clock.now()))
    other.get_by_label("Code from").press("Enter")
    expect(other.get_by_text("was used already")).to_be_visible()
    expect(other.get_by_label("Code from")).to_be_empty()
    other.get_by_label("Code from").fill(recovery)
    other.get_by_label("Code from").press("Enter")
    other.locator("a[href='/account/']").first.click()
    click(other, "Switch two-factor login off")
    expect(other.get_by_text("9 recovery codes are left")).to_be_visible()


@pytest.mark.slow
def test_another_site_can_frame_the_table_and_no_other_page(phone, site):
    frames = f'<iframe id="table" src="{site}/embed{SERIES}"></iframe><iframe id="page" src="{site}{SERIES}"></iframe>'
    page = phone()
    with serving(Response(frames, mimetype="text/html")) as club_site:
        page.goto(club_site)
    table = page.frame_locator("#table").locator("table")
    expect(table).to_contain_text("Aster 2")
    expect(table).to_have_css("border-collapse", "collapse")
    expect(page.frame_locator("#page").locator("table")).to_have_count(0)
