from tests.site.routes.who import RTN, TREASURER

TABLE = [
    (RTN | TREASURER, "standing.index standing.decide_dues"),
    (RTN, "standing.ban standing.annulment standing.set_aside standing.residence"),
]


def arguments():
    return {}
