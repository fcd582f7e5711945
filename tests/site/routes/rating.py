from datetime import date

from interclub.core.actor import SYSTEM
from interclub.rating.operations import starting, uploads
from tests.site.routes.who import ANYONE, RTN
from tests.support.rating import tournament

OFFICERS = RTN | {"ratings"}
TABLE = [
    (ANYONE, "rating.latest rating.published rating.download rating.player"),
    (ANYONE, "api.published_ratings api.ranking api.rating_calculation"),
    (OFFICERS, "rating.index rating.start rating.take_back rating.bases"),
    (OFFICERS, "rating.preview rating.compute rating.publish"),
    (OFFICERS, "rating.tournaments rating.tournament rating.withdraw rating.event rating.refuse rating.event_trf"),
]


def arguments():
    starting.start(SYSTEM, date(2026, 7, 1))
    return {"list_day": date(2026, 7, 1), "rating_upload": uploads.add(SYSTEM, tournament(), 120)[0]}
