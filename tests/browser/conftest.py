"""Chromium as a phone."""

import pytest

from tests.support.chromium import launched, serving
from tests.support.league import PASSWORD


@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture
def site(app):
    with serving(app) as address:
        yield address


@pytest.fixture
def phone(site, chromium):
    """`phone("aster-captain")` is a page on which that user has just logged in; `phone()` is the public's."""
    contexts, complaints = [], []

    def open_page(name=None, **options):
        size = {"width": 360, "height": 740}
        contexts.append(chromium.new_context(base_url=site, viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        page.set_default_timeout(20_000)
        page.goto("/")
        if name:
            page.get_by_role("link", name="Log in").click()
            page.get_by_label("Email address").fill(f"{name}@example.org")
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Log in").click()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
