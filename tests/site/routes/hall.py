from interclub.core.actor import SYSTEM
from interclub.league.press import operations, queries
from tests.site.routes.who import ANYONE, OWN_CAPTAIN, RTN

TABLE = [
    (ANYONE, "boards.screen boards.paper boards.live boards.latest_live"),
    (OWN_CAPTAIN | {"birch-club", "birch-captain", "arbiter"}, "hall.note"),
    (RTN, "hall.games press.index press.remove"),
]


def arguments():
    operations.add(SYSTEM, "newspaper@example.org", "en")
    return {"contact_id": queries.contacts()[0].id}
