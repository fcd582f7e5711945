"""After an erasure no page, PDF or download has the name, whoever opens it."""

import pytest

from interclub.core.actor import SYSTEM
from interclub.league.members.operations.players import Particulars, edit_player
from interclub.league.models.review import latest_ruling
from interclub.seasons.models import season_named
from interclub.site.privacy.operations import erasing
from tests.site.privacy.test_initials import ZOE, named_everywhere
from tests.site.privacy.test_privacy import named_in_every_reason, traces
from tests.site.routes import address, reader_of
from tests.support import ended
from tests.support.public_site import text_in


@pytest.mark.slow
def test_no_route_has_the_name(app, browser, at, printed_as_text):
    with app.app_context():
        edit_player(SYSTEM, "2026-27", ZOE, Particulars("Quirijnen", "Zoë", 2140, fide_id=20991234))
        (values, *_), _keys = named_everywhere(at)
        named_in_every_reason("Zoë Quirijnen")
        values |= {"number": latest_ruling(season_named("2026-27")).number}
    rules = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and rule.endpoint != "security.logout"]
    routes = {
        (rule.endpoint, address(rule, one)) for rule in rules for one in (values, values | {"season": ended.NAME})
    }
    clients = {who: browser(who) for who in {reader_of(rule.endpoint) for rule in rules}}

    def naming():
        texts = ((endpoint, text_in(clients[reader_of(endpoint)].get(path).data)) for endpoint, path in sorted(routes))
        return {endpoint for endpoint, text in texts if "quirijnen" in text.lower()}

    assert naming() >= {"desk.ruling", "paper.letter", "closing.movements", "money.workbook", "events.trf"}
    with app.app_context():
        erasing.erase(SYSTEM, ZOE)
        assert [table for table, trace in traces() if trace in ("zoe", "quirijnen")] == []
    assert naming() == set()
