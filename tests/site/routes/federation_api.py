from tests.site.routes.who import ANYONE

NAMES = "icclubs icclub icteams venue icstandings icseries icresults_top icresults icresultdetails"
NAMES += " icresultsarchive icstandingsarchive icresultdetails_archive"
TABLE = [(ANYONE, f"federation_api.{name}") for name in NAMES.split()]


def arguments():
    return {"series_index": "A"}
