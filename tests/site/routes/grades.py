from datetime import date

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.grades.models import OutsideKind
from interclub.grades.operations import OutsideWork, enter_outside
from interclub.grades.queries import own_file
from tests.site.routes.who import RTN
from tests.support.league import user

TABLE = [
    (RTN, "grades.index grades.grade grades.step grades.undo"),
    (RTN | {"arbiter"}, "grades.file grades.dossier grades.apply grades.address grades.outside"),
]


def arguments():
    """The arbiter gets a name, without which no event can appoint the account."""
    user("arbiter").name = user("arbiter").name or "Ann Aerts"
    db.session.commit()
    own, day = user("arbiter").id, date(2025, 8, 1)
    enter_outside(SYSTEM, own, OutsideWork(OutsideKind.LOCAL, "Coast Open", day, day, 60))
    return {"arbiter_id": own, "outside_kind": "event", "outside_id": own_file(SYSTEM, own).outside[0].id}
