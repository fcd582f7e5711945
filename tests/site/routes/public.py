from tests.site.routes.who import ANYONE
from tests.support.league import ASTER, BIRCH, match_of, player

TABLE = [
    (ANYONE, "public.clubs public.latest_clubs public.club public.latest_club public.remember_club public.forget_club"),
    (ANYONE, "public.team public.player public.scorers public.search"),
    (ANYONE, "public.opponents public.meetings"),
    (ANYONE, "public.nearest_day public.day public.day_scores"),
]


def arguments():
    return {"team_id": match_of("Aster 1").home_id, "player_id": player(ASTER, 20), "opponent_id": BIRCH}
