from tests.site.routes.who import OWN_CAPTAIN, RTN

TABLE = [
    (RTN, "season_setup.create season_setup.dates season_setup.rules season_setup.section"),
    (RTN, "season_setup.unconfirmed season_setup.eligibility_rule"),
    (OWN_CAPTAIN, "season_setup.overview"),
]


def arguments():
    return {"rule_section": "divisions.1", "rule_key": "order"}
