from tests.site.routes.who import ANYONE
from tests.support.league import ASTER, match_of, player

TABLE = [
    (ANYONE, "api_guide api.seasons api.season api.series api.table api.published api.stakes"),
    (ANYONE, "api.matches api.season_cards api.match_days api.match api.findings api.rulings api.fines api.movements"),
    (ANYONE, "api.clubs api.club api.season_teams api.team api.squad api.lists api.club_list"),
    (ANYONE, "api.player api.games api.scorers api.search"),
]


def arguments():
    return {"division": 1, "team_id": match_of("Aster 1").home_id, "player_id": player(ASTER, 1)}
