from tests.site.routes.who import ANY_CAPTAIN, ANYONE

TABLE = [(ANYONE, "offline.page offline.session"), (ANY_CAPTAIN, "captain.due")]


def arguments():
    return {}
