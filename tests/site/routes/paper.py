from tests.site.routes.who import ANYONE, OWN_CAPTAIN

TABLE = [
    (ANYONE, "paper.sheet paper.lists paper.club_list paper.bulletin"),
    (OWN_CAPTAIN, "paper.club paper.sheets paper.letter"),
]


def arguments():
    return {"round_number": 1}
