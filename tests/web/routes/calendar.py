from interclub.rules.common.results import Side
from interclub.services.actor import SYSTEM
from interclub.services.calendar import agreements, arbiters
from tests.league import match_of, user
from tests.web.routes.who import ANYONE, OWN_CAPTAIN, OWN_MANAGER, RTN, TREASURER

ARBITER = {"arbiter"}
TABLE = [
    (ANYONE, "calendar.match_games calendar.round_games"),
    (OWN_CAPTAIN | {"birch-club", "birch-captain"}, "calendar.match"),
    (OWN_CAPTAIN, "calendar.club"),
    (OWN_CAPTAIN | ARBITER, "calendar.upload"),
    (OWN_MANAGER, "calendar.propose calendar.postpone calendar.answer"),
    (RTN | {"birch-club"}, "calendar.withdraw"),
    (RTN, "calendar.index calendar.appoint calendar.centralise calendar.object_to calendar.refuse calendar.grant"),
    (ARBITER, "calendar.mine"),
    (RTN | ARBITER, "calendar.report"),
    (RTN | TREASURER, "calendar.allowances"),
]


def arguments():
    """Birch has made Aster a proposal."""
    match = match_of("Aster 1")
    arbiters.assign(SYSTEM, {match.id: user("arbiter").id})
    match = match_of("Aster 2")
    proposal = agreements.propose(SYSTEM, match.id, Side.AWAY, match.starts_at, "Birch Hall")
    return {"calendar_change": proposal.id, "calendar_round": 1}
