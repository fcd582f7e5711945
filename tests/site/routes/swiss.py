from tests.site.routes.who import ANY_ORGANISER, ANYONE, OWN_ORGANISER

TABLE = [
    (ANYONE, "events.trf"),
    (ANY_ORGANISER, "organise.from_trf"),
    (OWN_ORGANISER, "organise.trf organise.to_round_robin"),
]


def arguments():
    return {}
