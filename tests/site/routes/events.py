from tests.site.routes.who import ANYONE

TABLE = [
    (ANYONE, "events.index events.event events.entrants events.entrant events.round events.latest_round"),
    (ANYONE, "events.standings events.cross_table events.hall"),
    (ANYONE, "events.pairings_pdf events.names_pdf events.slips_pdf events.standings_pdf"),
    (ANYONE, "api.events api.event api.event_round api.event_standings"),
]


def arguments():
    return {}
