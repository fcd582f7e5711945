from interclub.core.actor import SYSTEM
from interclub.league.disputes import queries as disputes_queries
from interclub.league.disputes.operations import circulars, filing
from tests.site.routes.who import ANY_CAPTAIN, OWN_CAPTAIN, RTN
from tests.support.league import match_of

OPPONENT = {"birch-club", "birch-captain"}
TABLE = [
    (RTN, "disputes.index disputes.decide disputes.deposit disputes.reopen circulars.index circulars.write"),
    (OWN_CAPTAIN, "disputes.club disputes.complain disputes.appeal_fine disputes.withdraw circulars.club"),
    (OWN_CAPTAIN | OPPONENT, "disputes.start disputes.appeal disputes.appeal_decision disputes.case"),
    (RTN | OPPONENT, "disputes.countersign"),
    (ANY_CAPTAIN - {"cedar-captain"}, "circulars.read"),
]


def arguments():
    """A reserve of Aster 1, and a circular to division IV, in which Cedar has no team."""
    reserve = filing.file(SYSTEM, disputes_queries.on_match(match_of("Aster 1"))[0], "The room is cold.")
    circular = circulars.send(SYSTEM, "Clocks", "Bring four.", [4])
    return {"dispute_id": reserve.id, "circular_id": circular.id, "offence": "board-forfeit", "board": 1}
