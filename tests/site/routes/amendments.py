from interclub.seasons.models import Stage, every_season, teams_of
from tests.site.routes.who import RTN

TABLE = [
    (RTN, "season_deletion.delete amendments.add amendments.reopen amendments.unpublish"),
    (RTN, "amendments.rename amendments.move amendments.withdraw"),
]


def arguments():
    season = next(season for season in every_season() if season.stage is Stage.DRAW)
    return {"entered_team": teams_of(season)["Aster 3"].id}
