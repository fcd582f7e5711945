from tests.site.routes.who import ANYONE, RTN

TABLE = [
    (RTN, "competitions.index competitions.new_cup competitions.new_league competitions.new_phase"),
    (RTN, "competitions.desk competitions.draw competitions.tie competitions.closing"),
    (ANYONE, "api.bracket"),
]


def arguments():
    return {"place": 1}
