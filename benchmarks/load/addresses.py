"""The 400 addresses that a Sunday's crowd asks for."""

from random import Random

from benchmarks.load.leagues import League

FEDERATION = "/api/v1/interclubs/anon"


def crowd_addresses(league: League) -> list[str]:
    """Every series and the pages about all of them, and a seeded sample of the rest. The matches are today's."""
    season, rng = league.season, Random(1)
    home, api = f"/seasons/{season.name}", f"/api/v1/seasons/{season.name}"
    teams, clubs = sorted(league.team_ids.values()), sorted({team.club_id for team in season.teams.values()})
    players = sorted(entry.player_id for entries in season.lists.values() for entry in entries if entry.titular_of)
    series = list(season.series.values())
    today = max(match.round for match in season.matches if all(match.lineups))
    paths = [
        "/",
        "/match-day",
        "/clubs",
        f"{api}/matches",
        f"{FEDERATION}/icseries",
        f"{FEDERATION}/icseries?round={today}",
        f"{FEDERATION}/icstandings",
        *(f"{home}/scorers?division={number}" for number in season.rulebook.divisions),
        *(address(one.code) for one in series for address in (league.page, league.api)),
        *(f"/teams/{one}" for one in rng.sample(teams, 70)),
        *(f"{home}/clubs/{one}" for one in rng.sample(clubs, 50)),
        *(f"/players/{one}" for one in rng.sample(players, 50)),
        *(f"/api/v1/teams/{one}" for one in rng.sample(teams, 15)),
        *(f"/api/v1/matches/{one.match_id}" for one in rng.sample(league.cards, 15)),
        *(f"{FEDERATION}/icseries?idclub={one}" for one in rng.sample(clubs, 10)),
        *(f"{FEDERATION}/icresults/{one.division}/{one.letter}" for one in rng.sample(series, 10)),
    ]
    paths += (f"/matches/{one.match_id}" for one in rng.sample(league.cards, 400 - len(paths)))
    rng.shuffle(paths)
    return paths
