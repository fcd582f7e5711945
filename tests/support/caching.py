"""A second node that caches, whose answers are compared with those of the application that does not."""

import re
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

from flask import appcontext_pushed, request_started
from sqlalchemy import select
from werkzeug.test import Client

from interclub.core.database import db
from interclub.core.users import User
from interclub.events.models import EventRow
from interclub.factory import create_app
from interclub.league.models.matches import MatchRow
from interclub.seasons.models import TeamRow
from interclub.site.cache import is_cached
from tests.support.league import ASTER, CLUBS, DATES, player

TOKEN = re.compile(rb'(name="csrf_token" value=")[^"]*')
#: An account, and the cookie of "my club".
READERS = ((None, ""), (None, ASTER), ("aster-captain", ""), ("dune-club", ASTER), ("rtn", ""), ("admin", ""))


class Asked(NamedTuple):
    address: str
    account: str | None = None
    club: int | str = ""


class Node:
    def __init__(self, app):
        self.source = app
        self.app = create_app(app.config["SETTINGS"].model_copy(update={"page_cache_mb": 20}))
        #: How often a view ran, how often a view or fragments did, and how many answers from the cache were compared.
        self.rendered = self.worked = self.compared = 0

    def note(self, _sender):
        self.rendered += 1

    def note_work(self, _sender):
        self.worked += 1

    def cookies(self, account, club=""):
        cookies = f"club={club}"
        with self.source.app_context():
            user = db.session.scalar(select(User).where(User.email == f"{account}@example.org"))
            session = {"_user_id": user.fs_uniquifier, "csrf_token": account} if user else None
        serializer = self.source.session_interface.get_signing_serializer(self.source)
        return f"{cookies}; session={serializer.dumps(session)}" if session else cookies

    def get(self, address, account=None, club="", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return Client(self.app, use_cookies=False).get(
            address, headers={"Cookie": self.cookies(account, club)} | headers
        )

    def is_kept(self, *asked, **headers):
        before = self.worked
        self.get(*asked, **headers)
        return self.worked == before

    def agrees(self, asked, *, always=False):
        """A page that Flask has just rendered needs no comparing, unless it was put together from fragments."""
        before, worked, cached = self.rendered, self.worked, self.get(*asked)
        if always or asked.account or (self.rendered, self.worked) != (before + 1, worked + 1):
            headers = {"Cookie": self.cookies(*asked[1:])}
            fresh = Client(self.source, use_cookies=False).get(asked.address, headers=headers)
            assert (cached.status, TOKEN.sub(b"", cached.data)) == (fresh.status, TOKEN.sub(b"", fresh.data)), asked
            assert fresh.headers.get("ETag") in (None, cached.headers.get("ETag")), asked
            self.compared += self.rendered == before


@contextmanager
def caching_node(app, node=None):
    node = node or Node(app)
    with request_started.connected_to(node.note, node.app), appcontext_pushed.connected_to(node.note_work, node.app):
        yield node
    with node.app.app_context():
        db.engine.dispose()


def cached_addresses(app):
    """By endpoint: every route that is cached, for each of the small league's matches, teams, clubs and series."""
    with app.app_context():
        ids = {model: db.session.scalars(select(model.id)).all() for model in (MatchRow, TeamRow, EventRow)}
    values = {
        "season": ["2026-27"],
        "season_name": ["2026-27"],
        "code": ["1A", "4A"],
        "division": [1, 4],
        "series_index": ["A"],
        "day": DATES,
        "club_id": CLUBS,
        "opponent_id": [ASTER],
        "player_id": [player(club, place) for club in CLUBS for place in (1, 9, 17)],
        "match_id": ids[MatchRow],
        "team_id": ids[TeamRow],
        "event_id": ids[EventRow],
        "event_round": [1],
    }
    found = {}
    for rule in app.url_map.iter_rules():
        if is_cached(rule.endpoint) and rule.arguments <= values.keys() and not rule.endpoint.endswith("remember_club"):
            names = sorted(rule.arguments)
            own = [rule.build(dict(zip(names, one, strict=True)))[1] for one in product(*map(values.get, names))]
            found.setdefault(rule.endpoint, []).extend(own)
    return {endpoint: own for endpoint, own in found.items() if own}
