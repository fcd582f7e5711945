"""No page's query count grows with its rows: every GET route, on the small league and on a larger one."""

import re
from collections import Counter
from datetime import timedelta
from functools import cache, partial
from typing import NamedTuple

import pytest
import time_machine
from sqlalchemy import event

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.draw import annealing
from tests.conftest import FRIDAY
from tests.drills import growth, scenes
from tests.site.routes import ALLOWED, address, all_arguments, reader_of
from tests.support.apps import add_accounts, new_app
from tests.support.league import ASTER, BIRCH, SERIES, brussels, match_of, player
from tests.support.pages import client_of

ONLY_LEADS_ON = "It only redirects."
ONE_ACCOUNT = "It is a form about one account, which lists nothing."
BEFORE_A_SEASON = "It shows the guide's answers, and only until the season that they made is running."
GUIDE = ("index", "league", "starting_point", "teams", "team", "rules", "dates", "fixtures", "invitations")
WITHOUT_ROWS = {
    "standing.decide_dues": "It is a form about one player, from the same queries as `standing.index`.",
    **dict.fromkeys((f"first_run.{step}" for step in GUIDE), BEFORE_A_SEASON),
    **dict.fromkeys(("accounts.start", "entries.start", "languages.choose"), ONLY_LEADS_ON),
    **dict.fromkeys(("public.remember_club", "public.forget_club", "captain.due"), ONLY_LEADS_ON),
    "organise.complaints": ONLY_LEADS_ON,
    **dict.fromkeys(("accounts.accept", "accounts.setup", "security.login", "security.reset_password"), ONE_ACCOUNT),
    **dict.fromkeys(("two_factor.code", "two_factor.switch_off", "login_link.enter"), ONE_ACCOUNT),
}
A_MATCH = {"division": 1, "round": 1, "icclub_home": ASTER, "icclub_visit": BIRCH}
QUERIES = {
    **{endpoint: {"q": "er"} for endpoint in ALLOWED if "search" in endpoint},
    "closing.hutton": {"team": "Aster 1"},
    "closing.order": {"team": "Aster 1"},
    "federation_api.icresultdetails": A_MATCH,
    "federation_api.icresultdetails_archive": A_MATCH | {"season": "2627"},
    "federation_api.icresultsarchive": {"season": "2627"},
    "federation_api.icstandingsarchive": {"season": "2627"},
    "organise.enter_members": {"q": "er"},
    "privacy.index": {"q": "er"},
    "standing.ban": {"club": ASTER},
}


class Page(NamedTuple):
    endpoint: str
    route: str
    scene: str


class Visit(NamedTuple):
    status: int
    statements: Counter


def fill(groups, times, traveller):
    """It plays `times` rounds after the first, and gives the arguments of the routes, and each scene's."""
    season = growth.season_of(groups)
    import_season(SYSTEM, season)
    add_accounts()
    values = all_arguments() | {"player_id": player(ASTER, 1)}
    others = scenes.past_seasons(groups, times) | scenes.events(4 * times)
    others |= {"entering": scenes.entering(season), "drawn": scenes.drawn(season), "cup": scenes.cup(season)}
    others |= scenes.selections(times)
    for day in season.series["1A"].dates[: times + 1]:
        traveller.move_to(brussels(f"{day}T19:00").timestamp())
        growth.play_today()
    # The cards of round 1 are settled by now.
    others["just played"] = {"match_id": match_of("Aster 1", times + 1).id}
    growth.add_office_work(times)
    # The next evening, when the round's tables are published.
    traveller.shift(timedelta(hours=26))
    assert not tick(clock.now()).failing
    return values, others | {"rehearsal": scenes.rehearsal(groups, season.series["1A"].dates)}


def pages_of(app, values, others):
    """Each with its address."""
    for rule in app.url_map.iter_rules():
        own = {name: scene for name, scene in others.items() if rule.arguments & scene.keys()}
        for name, scene in ({"running": {}} | own).items() if "GET" in rule.methods else ():
            yield Page(rule.endpoint, rule.rule, name), address(rule, values | scene)


def shape_of(sql):
    """However long its lists of values are."""
    return re.sub(r"IN \([?%][^ ]*(, [^ ]+)*\)", "IN (…)", " ".join(sql.split()))


def visit_all(app, pages):
    visits, statements, client = {}, [], cache(partial(client_of, app))
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(shape_of(call[2])))
    for page, path in pages:
        reader = client(reader_of(page.endpoint))
        statements.clear()
        with reader.get(path, query_string=QUERIES.get(page.endpoint)) as response:
            assert response.status_code < 500, path
            response.get_data()
        visits[page] = Visit(response.status_code, Counter(statements))
    return visits


def visit_league(folder, groups, times):
    friday = time_machine.travel(brussels(FRIDAY).timestamp(), tick=False)
    with friday as traveller, new_app(folder, quick=True) as app:
        app.extensions["render_queue"].long.timeout = 60
        with app.app_context():
            arguments = fill(groups, times, traveller)
        return visit_all(app, pages_of(app, *arguments))


@pytest.fixture
def leagues(tmp_path, monkeypatch, printed_as_text):
    monkeypatch.setattr(annealing, "STEPS_PER_TEAM", 200)
    return visit_league(tmp_path / "small", SERIES, 1), visit_league(tmp_path / "large", growth.LARGER, 3)


def never_shown(visits):
    shown = {page.route for page, visit in visits.items() if visit.status == 200}
    return {page.endpoint for page in visits if page.route not in shown}


def growth_of(page, few, many):
    if many.total() <= few.total():
        return None
    most = (f"  {count} more{sql[sql.find(' FROM ') :][:130]}" for sql, count in (many - few).most_common(3))
    return "\n".join([f"{page.endpoint} ({page.scene}): from {few.total()} to {many.total()} queries", *most])


def test_no_page_asks_more_of_the_database_when_it_has_more_rows(leagues):
    small, large = leagues
    grown = [report for page in large if (report := growth_of(page, small[page].statements, large[page].statements))]
    assert not grown, "\n".join(grown)
    # A page that is refused asks little, which would hide its growth.
    assert {page: large[page].status for page in large} == {page: small[page].status for page in small}
    assert never_shown(large) == set(WITHOUT_ROWS), "Add a scene in which the route gives a page, or a reason."
