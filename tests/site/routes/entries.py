from interclub.core.actor import SYSTEM
from interclub.league.entries.models import site_rows, wish_rows
from interclub.league.entries.operations.venues import save_venue
from interclub.league.entries.operations.wishes import add_wish
from interclub.rules.league.site import Site, Wish, WishKind
from interclub.seasons.models import Stage, every_season
from tests.site.routes.who import OWN_CAPTAIN, OWN_MANAGER, RTN
from tests.support.league import ASTER

TABLE = [
    (RTN, "entries.index entries.divisions entries.lot entries.close"),
    (OWN_CAPTAIN, "entries.club entries.start"),
    (OWN_MANAGER, "entries.enter entries.add_venue entries.venue entries.remove_venue entries.same_venues"),
    (OWN_MANAGER, "entries.homes entries.add_wish entries.remove_wish"),
]


def arguments():
    season = next(season for season in every_season() if season.stage is Stage.DRAW)
    save_venue(SYSTEM, season, Site(ASTER, "Aster Hall", "1000", 16, True))
    add_wish(SYSTEM, season, ASTER, Wish(WishKind.IN_TURN, ("Aster 2", "Aster 3")))
    return {"site_id": site_rows(season, ASTER)[0].id, "wish_id": wish_rows(season, ASTER)[0].id}
