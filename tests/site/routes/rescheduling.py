from interclub.core.actor import SYSTEM
from interclub.league.arbiters.operations import assign
from interclub.league.rescheduling.operations import agreements
from interclub.rules.common.results import Side
from tests.site.routes.who import ANYONE, OWN_CAPTAIN, OWN_MANAGER, RTN, TREASURER
from tests.support.league import match_of, user

ARBITER = {"arbiter"}
TABLE = [
    (ANYONE, "rescheduling.match_games rescheduling.round_games"),
    (OWN_CAPTAIN | {"birch-club", "birch-captain"}, "rescheduling.match"),
    (OWN_CAPTAIN, "rescheduling.club"),
    (OWN_CAPTAIN | ARBITER, "rescheduling.upload"),
    (OWN_MANAGER, "rescheduling.propose rescheduling.postpone rescheduling.answer"),
    (RTN | {"birch-club"}, "rescheduling.withdraw"),
    (RTN, "rescheduling.index arbiters.appoint rescheduling.centralise"),
    (
        RTN,
        "rescheduling.object_to rescheduling.refuse rescheduling.grant",
    ),
    (ANYONE, "arbiters.published"),
    (RTN, "arbiters.appoint_one arbiters.withdraw_report"),
    (ARBITER, "arbiters.mine"),
    (RTN | ARBITER, "arbiters.report"),
    (RTN | TREASURER, "arbiters.allowances"),
]


def arguments():
    """Birch has made Aster a proposal."""
    match = match_of("Aster 1")
    assign(SYSTEM, {match.id: user("arbiter").id})
    match = match_of("Aster 2")
    proposal = agreements.propose(SYSTEM, match.id, Side.AWAY, match.starts_at, "Birch Hall")
    return {"calendar_change": proposal.id, "calendar_round": 1}
