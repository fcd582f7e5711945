from tests.site.routes.who import ANYONE, RTN

TABLE = [
    (RTN | {"ratings"}, "reports.index reports.national reports.fide reports.games reports.filed_players"),
    (ANYONE, "reports.players"),
]


def arguments():
    return {"report_round": 1}
