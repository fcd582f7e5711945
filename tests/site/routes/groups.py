from tests.site.routes.who import OWN_ORGANISER

TABLE = [(OWN_ORGANISER, "organise.groups")]


def arguments():
    return {}
