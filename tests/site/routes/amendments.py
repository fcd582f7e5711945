from tests.site.routes.who import RTN

TABLE = [(RTN, "season_deletion.delete")]


def arguments():
    return {}
