from interclub.core import clock
from interclub.league.rulings.operations import measures
from interclub.rules.common.results import Result
from interclub.rules.league.ruling import Ruling, RulingKind
from tests.site.routes.who import OWN_CAPTAIN, RTN, TREASURER
from tests.support.league import actor, match_of

TABLE = [
    (RTN, "desk.queue desk.keep desk.rulings desk.reverse desk.match desk.rule desk.notice desk.move"),
    (OWN_CAPTAIN, "desk.club"),
    (OWN_CAPTAIN | TREASURER | {"birch-club", "birch-captain"}, "desk.ruling"),
]


def arguments():
    draft = Ruling(0, RulingKind.RESULT, clock.now(), 1, "Aster 1", "A phone rang.", 1, result=Result.AWAY_WINS)
    return {"measure": "fine", "number": measures.take(actor("rtn"), match_of("Aster 1").id, draft)}
