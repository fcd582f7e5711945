from tests.site.routes.who import ANYONE, OWN_CAPTAIN, OWN_MANAGER, RTN

TABLE = [
    (RTN, "lists.upload lists.apply"),
    (ANYONE, "lists.published lists.published_club"),
    (OWN_CAPTAIN, "lists.club lists.loans"),
    (OWN_MANAGER, "lists.save lists.lend lists.additions"),
    (RTN, "lists.index lists.publish lists.waive"),
]


def arguments():
    return {}
