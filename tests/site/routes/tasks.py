from tests.site.routes.who import ADMIN, ANYONE, RTN

TABLE = [(RTN | ADMIN, "tasks.index"), (ANYONE, "tasks.published")]


def arguments():
    return {}
