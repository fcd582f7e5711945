from tests.site.routes.who import OWN_CAPTAIN, RTN

TABLE = [
    (RTN, "fixtures.index fixtures.generate fixtures.upload fixtures.publish fixtures.change fixtures.remove"),
    (RTN, "captain.withdraw_score"),
    (OWN_CAPTAIN, "fixtures.home_nights"),
]


def arguments():
    return {}
