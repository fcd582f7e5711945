from interclub import clock
from interclub.rules.common.results import Result
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.services import measures
from tests.league import actor, match_of
from tests.web.routes.who import OWN_CAPTAIN, RTN, TREASURER

TABLE = [
    (RTN, "desk.queue desk.keep desk.rulings desk.reverse desk.match desk.rule desk.notice desk.move"),
    (OWN_CAPTAIN, "desk.club"),
    (OWN_CAPTAIN | TREASURER | {"birch-club", "birch-captain"}, "desk.ruling"),
]


def arguments():
    draft = Ruling(0, RulingKind.RESULT, clock.now(), 1, "Aster 1", "A phone rang.", 1, result=Result.AWAY_WINS)
    return {"measure": "fine", "number": measures.take(actor("rtn"), match_of("Aster 1").id, draft)}
