from tests.web.routes.who import OWN_CAPTAIN, RTN

TABLE = [
    (RTN, "planning.create planning.dates planning.rules planning.section"),
    (OWN_CAPTAIN, "planning.overview"),
]


def arguments():
    return {"rule_section": "divisions.1"}
