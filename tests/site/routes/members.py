from datetime import date

from interclub.core import clock
from interclub.core.database import db
from interclub.people.models.fide import FideListRow
from tests.site.routes.who import ANY_CAPTAIN, OWN_CAPTAIN, OWN_MANAGER, RTN
from tests.support.league import ASTER, player

EDITORS = RTN | {"ratings"}
TABLE = [
    (EDITORS, "members.index members.add_club members.edit_club members.upload members.apply"),
    (EDITORS, "members.upload_clubs members.import_clubs members.fide_lists members.remove_fide_list"),
    (EDITORS, "members.add_player members.edit_player members.standing members.transfer"),
    (RTN, "members.merge"),
    (EDITORS | OWN_MANAGER, "members.officer members.player"),
    (EDITORS | OWN_CAPTAIN, "members.club"),
    (EDITORS | ANY_CAPTAIN, "members.search"),
]


def arguments():
    db.session.add(FideListRow(day=date(2026, 9, 1), imported_at=clock.now()))
    db.session.commit()
    return {"member_id": player(ASTER, 1), "office": "president", "member_source": "national", "fide_month": "2026-09"}
