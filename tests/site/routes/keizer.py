from tests.site.routes.who import ANYONE, OWN_ORGANISER

TABLE = [
    (ANYONE, "personal.report_absence"),
    (OWN_ORGANISER, "organise.ladder_no_shows organise.ladder_cup organise.ladder_cancel_cup organise.ladder_hide"),
    (OWN_ORGANISER, "organise.ladder_links organise.ladder_link"),
]


def arguments():
    return {}
