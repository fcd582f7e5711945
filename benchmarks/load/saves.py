"""Saving a card against a bare write, and the live lineup check against saving a card."""

from collections.abc import Iterator
from datetime import date
from random import Random
from statistics import median

from click import ClickException

from benchmarks.load.baselines import BARE_WRITE
from benchmarks.load.leagues import League
from benchmarks.load.report import Row, times_slower
from benchmarks.load.scale import WARM_UP, Scale
from benchmarks.load.seasons import LARGEST_CLUB, largest_club, pick_lineups, playing
from benchmarks.load.server import serving
from interclub.demo.featured import CURRENT_ROUND, match_days
from interclub.demo.selection import DemoSquad
from interclub.rules.league.season import Season

MAX_BARE_WRITES = 4


def measure(league: League, scale: Scale) -> Iterator[Row]:
    season, cards, rng = league.season, league.cards[: WARM_UP + scale.samples], Random(1)
    club_id = largest_club(season)
    squad = DemoSquad(season, club_id)
    day = _full_day(season, squad)
    check = f"/seasons/{season.name}/clubs/{club_id}/lineups/{day}/check"
    timings = []
    with serving(league) as server:
        server.log_in([club_id, *(card.clubs[0] for card in cards)])
        browser = server.connect()[0]
        for card in cards:
            captain = server.captains[card.clubs[0]]
            written = captain.send(browser, BARE_WRITE, {})
            saved = captain.save(browser, card)
            checked = server.captains[club_id].send(browser, check, _draft(rng, league, squad))
            if checked.text.count("data-live") < LARGEST_CLUB:
                raise ClickException(f"The lineup check did not answer for {LARGEST_CLUB} teams.")
            timings.append((written.seconds, saved, checked.seconds))
    write, save, lineups = map(median, zip(*timings[WARM_UP:], strict=True))
    yield times_slower("Saving a card / a bare write", MAX_BARE_WRITES, save, write)
    yield times_slower(f"Checking {LARGEST_CLUB} lineups / saving a card", 1, lineups, save)


def _full_day(season: Season, squad: DemoSquad) -> date:
    """The next on which none of the club's teams has a bye."""
    return next(day for day in match_days(season)[CURRENT_ROUND:] if playing(season, day) >= _names(squad))


def _names(squad: DemoSquad) -> set[str]:
    return {team.name for team in squad.teams}


def _draft(rng: Random, league: League, squad: DemoSquad) -> dict[str, str]:
    """Every board filled, and differently each time."""
    form: dict[str, str] = {}
    for team, players in pick_lineups(rng, [squad], _names(squad)).items():
        for board, player in enumerate(players, 1):
            name = f"team{league.team_ids[team]}-{board}"
            form |= {name: player, f"{name}-shown": ""}
    return form
