"""Limits on rate and on uploads, at their real values. Logins and saves have their tests beside their features."""

import pytest
from flask_security.recoverable import generate_reset_password_token
from werkzeug.exceptions import TooManyRequests

from interclub.core.web import senders
from tests.core.web.test_guards import MULTIPART, announce
from tests.support.league import user


def passed(count, attempt):
    for number in range(count):
        try:
            attempt(number)
        except TooManyRequests:
            return number
    return count


@pytest.mark.slow
@pytest.mark.parametrize(
    ("attempt", "hourly", "daily"),
    [
        (lambda _number: senders.limit_writes("form"), 60, 300),
        (lambda number: senders.limit_mail("form", f"box{number}@example.org"), 20, 60),
        (lambda _number: senders.limit_mail("form", "box@example.org"), 4, 8),
    ],
)
def test_a_visitor_has_an_allowance_by_the_hour_and_by_the_day(app, at, attempt, hourly, daily):
    found = []
    with app.test_request_context():
        for hour in range(daily // hourly + 1):
            at(f"2026-09-26T{hour:02}:00")
            found.append(passed(hourly + 1, attempt))
    assert found == [hourly] * (daily // hourly) + [0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("who", "address", "most"),
    [(None, "/reset", 20), (None, "a reset link", 20), ("rtn", "/account/password", 10)],
)
def test_attempts_on_a_password_are_limited(app, browser, who, address, most):
    app.config["WTF_CSRF_ENABLED"] = False
    client = browser(who)
    if address == "a reset link":
        address = reset_link(app)
    answers = [client.post(address, data={"email": f"no{n}@example.org", "password": "x"}) for n in range(most + 1)]
    assert [one.status_code for one in answers] == [200] * most + [429]


def reset_link(app):
    with app.app_context():
        return f"/reset/{generate_reset_password_token(user('rtn'))}"


@pytest.mark.parametrize(
    ("who", "address", "megabytes"),
    [
        ("treasurer", "/money/bank", 5),
        ("rtn", "/members/2026-27/import/clubs", 5),
        ("rtn", "/desk/lists/2026-27/import", 21),
        ("rtn", "/members/2026-27/import/national", 20.1),
        ("rtn", "/members/2026-27/import/fide", 500.1),
        ("rtn", "/matches/1/games", 2),
    ],
)
def test_an_upload_beyond_its_pages_limit_is_refused_unread(browser, who, address, megabytes):
    response = announce(browser(who), address, round(megabytes * 10**6) + 1, MULTIPART)
    assert (response.status_code, f"the {int(megabytes)} MB" in response.text) == (413, True)
