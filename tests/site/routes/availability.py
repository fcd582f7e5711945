from interclub.core.actor import SYSTEM
from interclub.league.availability.operations import make_links
from interclub.people.personal_links import links_of
from interclub.seasons.models import season_named
from tests.site.routes.who import ANYONE, OWN_CAPTAIN
from tests.support.league import ASTER

TABLE = [
    (ANYONE, "personal.own personal.answer"),
    (OWN_CAPTAIN, "availability.club availability.day availability.links availability.share"),
    (OWN_CAPTAIN, "availability.make availability.replace availability.revoke"),
]


def arguments():
    make_links(SYSTEM, season_named("2026-27"), ASTER, "10101")
    return {"link_holder": "10101", "personal_token": links_of(ASTER)["10101"].token}
