from tests.site.routes.who import OWN_ORGANISER

TABLE = [
    (OWN_ORGANISER, "organise.rounds organise.pair organise.publish organise.undo"),
    (OWN_ORGANISER, "organise.round organise.save_results organise.adjust"),
]


def arguments():
    return {}
