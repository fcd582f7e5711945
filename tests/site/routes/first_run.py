from tests.site.routes.who import ADMIN, RTN

TABLE = [
    (RTN | ADMIN, "first_run.index first_run.league first_run.starting_point first_run.rules first_run.dates"),
    (RTN | ADMIN, "first_run.teams first_run.team first_run.remove_teams first_run.raise_division first_run.abandon"),
    (RTN, "first_run.fixtures first_run.invitations first_run.next_season"),
]


def arguments():
    return {}
