from tests.site.routes.who import OWN_CAPTAIN

TABLE = [(OWN_CAPTAIN, "assistant.proposal")]


def arguments():
    return {}
