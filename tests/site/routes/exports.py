from tests.site.routes.who import ANYONE

TABLE = [
    (ANYONE, "exports.team_feed exports.club_feed exports.embedded exports.snippet"),
    (ANYONE, "exports.tables exports.table exports.club_list exports.fixtures"),
    (ANYONE, "exports.lists exports.lists_csv"),
]


def arguments():
    return {"file_type": "csv"}
