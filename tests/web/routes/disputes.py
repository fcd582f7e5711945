from interclub.services.actor import SYSTEM
from interclub.services.disputes import circulars, filing, grounds
from tests.league import match_of
from tests.web.routes.who import ANY_CAPTAIN, OWN_CAPTAIN, RTN

OPPONENT = {"birch-club", "birch-captain"}
TABLE = [
    (RTN, "disputes.index disputes.decide disputes.deposit circulars.index circulars.write"),
    (OWN_CAPTAIN, "disputes.club disputes.complain disputes.withdraw circulars.club"),
    (OWN_CAPTAIN | OPPONENT, "disputes.start disputes.appeal disputes.appeal_decision disputes.case"),
    (RTN | OPPONENT, "disputes.countersign"),
    (ANY_CAPTAIN - {"cedar-captain"}, "circulars.read"),
]


def arguments():
    """A reserve of Aster 1, and a circular to division IV, in which Cedar has no team."""
    reserve = filing.file(SYSTEM, grounds.on_match(match_of("Aster 1"))[0], "The room is cold.")
    return {"dispute_id": reserve.id, "circular_id": circulars.send(SYSTEM, "Clocks", "Bring four.", [4]).id}
