from tests.site.routes.who import RTN

TABLE = [(RTN, "draw.index draw.division draw.publish draw.grid draw.accept_grid")]


def arguments():
    return {"drawn_division": 4}
