from tests.site.routes.who import OWN_ORGANISER

TABLE = [
    (OWN_ORGANISER, "organise.notice"),
    ({"rtn", "organiser"}, "organise.championship"),
]


def arguments():
    return {}
