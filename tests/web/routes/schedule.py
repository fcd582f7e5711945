from tests.web.routes.who import ADMIN, ANYONE, RTN

TABLE = [(RTN | ADMIN, "schedule.index"), (ANYONE, "schedule.published")]


def arguments():
    return {}
