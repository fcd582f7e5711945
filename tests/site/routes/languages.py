from tests.site.routes.who import ANYONE

TABLE = [(ANYONE, "languages.choose")]


def arguments():
    return {"language": "en"}
