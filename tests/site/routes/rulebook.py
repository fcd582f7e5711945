from tests.site.routes.who import ANYONE

TABLE = [(ANYONE, "rulebook.rules rulebook.download api.rules")]


def arguments():
    return {}
