from interclub.core.actor import SYSTEM
from interclub.rating.operations import returns
from tests.site.routes.who import ANY_ORGANISER, ANYONE, OWN_ORGANISER, RTN
from tests.support.rating import ASTERS, registered, tournament

RATINGS = {"ratings"}
TABLE = [
    (ANYONE, "rating.receipts"),
    (ANY_ORGANISER | RATINGS, "rating.returns"),
    (ANY_ORGANISER, "rating.register_tournament"),
    (OWN_ORGANISER, "rating.register_event"),
    (OWN_ORGANISER | RATINGS, "rating.tournament_return rating.edit_return rating.return_players"),
    (OWN_ORGANISER | RATINGS, "rating.cancel_return rating.restore_return rating.national_return rating.fide_return"),
    (RTN | RATINGS, "rating.acknowledge_return rating.accept_upload"),
]


def arguments():
    # The tests of erasure look for every trace of a Zoë.
    return_id = registered("Aster Masters", arbiter="Ines Claes")
    returns.send_file(SYSTEM, return_id, tournament(ASTERS[::-1]))
    return {"return_id": return_id}
