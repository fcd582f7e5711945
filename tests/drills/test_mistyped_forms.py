"""Every field of every form takes a mistyped value, or refuses it: none gives a server error."""

import re
from collections import defaultdict
from random import Random

from tests.fuzz.mutations import EXAMPLES, WORDS, edited
from tests.site.routes import addresses, reader_of
from tests.support.apps import change_settings
from tests.support.pages import form_values, soup

#: For each field. A request costs as much as a hundred parsed files.
TRIES = EXAMPLES // 100 or 1
#: By the type of an empty field, so that the other fields get past the form and reach the service.
FILLERS = {"number": "1", "date": "2026-10-04", "time": "14:00", "datetime-local": "2026-10-04T14:00"}
FILLERS |= {"email": "ann@example.org", "tel": "+32 470 12 34 56", "text": "1"}
FILES = re.compile(r"[./](pdf|xlsx|csv|ics|pgn|json|trf|txt|zip)$|^/(api|language)/|^/logout")


def filled(form):
    values = form_values(form)
    for field in form.select("input[name][required], textarea[name][required]"):
        values[field["name"]] = values.get(field["name"]) or FILLERS.get(field.get("type", "text"), "")
    return values


def kinds_of_field(form):
    """One of each: board 2 is read as board 1 is."""
    names = (field["name"] for field in form.select(":is(input, select, textarea, button)[name]"))
    return sorted({re.sub(r"\d+", "", name): name for name in names if name != "csrf_token"}.values())


def mistyped(value, random):
    return edited(value.encode(), random).decode(errors="replace") if random.random() < 0.3 else random.choice(WORDS)


def forms_of(app, browser):
    """Each kind once, with somebody who may send it. All are read before the first is sent, and changes the pages."""
    found = {}
    for endpoint, address in addresses(app, "GET"):
        if not FILES.search(address):
            client = browser(reader_of(endpoint))
            with client.get(address) as response:
                forms = soup(response).select("main form") if response.mimetype == "text/html" else []
            for form in forms:
                action = form.get("action") or address
                found.setdefault(re.sub(r"\d+", "", f"{action} {kinds_of_field(form)}"), (client, action, form))
    return found.values()


def test_no_field_of_any_form_gives_a_server_error(app, browser):
    change_settings(app, writes_per_minute=0)
    random, crashes, sent = Random(None if EXAMPLES else 0), defaultdict(list), 0
    for client, action, form in forms_of(app, browser):
        method, values = form.get("method", "get").upper(), filled(form)
        for name in kinds_of_field(form) * TRIES:
            typed = values | {name: mistyped(values.get(name, ""), random)}
            try:
                with client.open(action, method=method, **{"data" if method == "POST" else "query_string": typed}) as r:
                    assert r.status_code < 500
            except Exception as error:
                crashes[action, name].append(f"{typed[name][:40]!r}: {error!r:.200}")
            sent += 1
    print(f"{sent} requests")
    assert sent > 200
    assert not crashes, "\n".join(f"{place}: {problems}" for place, problems in crashes.items())
