"""Every GET route is opened for each kind of competition, since any of them takes a season's name."""

from datetime import date

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.league.competitions.operations.creating import create_league, create_second_phase
from interclub.league.fixtures.operations import drafting
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.competition import Carry, SecondPhase
from tests.league.competitions.cups import FIRSTS, add_cup, pairs, play, tie
from tests.site.routes import address, all_arguments, reader_of

SPAN = (date(2026, 11, 1), date(2027, 3, 1))


@pytest.mark.parametrize("kind", ["cup", "second-phase", "rapid", "unpublished"])
def test_no_page_of_a_season_fails_for_a_competition(app, browser, at, printed_as_text, kind):
    with app.app_context():
        values = all_arguments() | {"player_id": "10101"}
        add_cup()
        create_second_phase(SYSTEM, "2026-27", "Second phase", SecondPhase(1, ((1, 2), (3, 4)), Carry.ALL, False))
        for title in ("Rapid", "Unpublished"):
            create_league(SYSTEM, "2026-27", title, SPAN, FIRSTS)
        drafting.generate(SYSTEM, "2026-27-rapid")
        drafting.publish(SYSTEM, "2026-27-rapid")
        play(at, "Aster 1", "Dune 1", "11=-", "2026-10-01")
        assert not tick(clock.now()).failing
        name = f"2026-27-{kind}"
        values |= {"season": name, "season_name": name, "day": date(2026, 10, 1)}
        if kind != "unpublished":
            match = tie(*pairs(name)[0][1:], name)
            values |= {"match_id": match.id, "team_id": match.home_id}
    clients = {}
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.endpoint.startswith(("organise", "events", "security")):
            reader = reader_of(rule.endpoint)
            client = clients.get(reader) or clients.setdefault(reader, browser(reader))
            with client.get(address(rule, values), query_string={"season": name}) as response:
                assert response.status_code < 500, rule.endpoint
