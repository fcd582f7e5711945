"""A real server in a thread, so that it keeps the test's clock, and the system's Chromium as a phone."""

import os
import shutil
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from tests.league import PASSWORD


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def phone(app, chromium):
    """`phone("aster-captain")` is a page on which that user has just logged in; `phone()` is the public's."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    contexts, complaints = [], []

    def open_page(name=None, **options):
        size = {"width": 360, "height": 740}
        contexts.append(chromium.new_context(base_url=f"http://127.0.0.1:{server.port}", viewport=size, **options))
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
    server.shutdown()
    server.server_close()
    assert complaints == []
