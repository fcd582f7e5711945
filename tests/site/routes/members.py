from tests.site.routes.who import ANY_CAPTAIN, OWN_CAPTAIN, OWN_MANAGER, RTN
from tests.support.league import ASTER, player

EDITORS = RTN | {"ratings"}
TABLE = [
    (EDITORS, "members.index members.add_club members.edit_club members.upload members.apply"),
    (EDITORS, "members.upload_clubs members.import_clubs"),
    (EDITORS, "members.add_player members.edit_player members.standing members.transfer"),
    (RTN, "members.merge"),
    (EDITORS | OWN_MANAGER, "members.officer members.player"),
    (EDITORS | OWN_CAPTAIN, "members.club"),
    (EDITORS | ANY_CAPTAIN, "members.search"),
]


def arguments():
    return {"member_id": player(ASTER, 1), "office": "president", "member_source": "national"}
