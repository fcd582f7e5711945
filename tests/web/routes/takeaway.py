from tests.web.routes.who import ANYONE

TABLE = [
    (ANYONE, "takeaway.team_feed takeaway.club_feed takeaway.embedded takeaway.snippet"),
    (ANYONE, "takeaway.tables takeaway.table takeaway.club_list takeaway.fixtures"),
    (ANYONE, "takeaway.lists takeaway.lists_csv"),
]


def arguments():
    return {"file_type": "csv"}
