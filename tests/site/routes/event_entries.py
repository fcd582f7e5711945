from sqlalchemy import select

from interclub.core.database import db
from interclub.events.models import PlayerRow
from tests.site.routes.who import OWN_ORGANISER

TABLE = [
    (OWN_ORGANISER, "organise.entries organise.enter_members organise.enter_guest organise.absences"),
    (OWN_ORGANISER, "organise.entry_file organise.enter_file organise.entrant organise.event_player"),
    (OWN_ORGANISER, "organise.change_entrant organise.change_player organise.reorder_team organise.set_school"),
]


def arguments():
    """The event is stored after this, so its first player gets the next id."""
    last = max(db.session.scalars(select(PlayerRow.id)), default=0)
    return {"event_player_id": last + 1, "entrant_step": "return", "player_step": "confirm"}
