"""Reading a page is never taken for sending its form."""

import pytest
from flask import message_flashed

from tests.site.routes import addresses, reader_of


@pytest.mark.slow
def test_head_does_what_get_does_on_every_page_that_also_takes_a_form(app, browser):
    def outcome(client, method, address):
        said = []
        with message_flashed.connected_to(lambda _app, message, category: said.append(message), app):
            response = client.open(address, method=method)
        return response.status_code, response.location, said

    both = {rule.endpoint for rule in app.url_map.iter_rules() if {"GET", "POST"} <= rule.methods}
    pages = [(endpoint, address) for endpoint, address in addresses(app, "GET") if endpoint in both]
    assert len(pages) > 50
    for endpoint, address in pages:
        client = browser(reader_of(endpoint))
        assert outcome(client, "HEAD", address) == outcome(client, "GET", address), address


def test_a_language_in_the_address_does_not_send_the_form_for_a_new_season(browser):
    assert not browser("rtn").page("/desk/season/new?lang=nl").select("main :is(.problem, [role=alert])")
