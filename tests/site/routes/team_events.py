from tests.site.routes.who import OWN_ORGANISER

TABLE = [(OWN_ORGANISER, "organise.draw_duos organise.substitute")]


def arguments():
    return {}
