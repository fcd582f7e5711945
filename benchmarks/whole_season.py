"""An invented six-division season through the services alone, from the entries to final movements.

The tests run it on a small league. As a command, it runs at the size of Belgium's.
"""

import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import cycle, groupby
from random import Random

import click
import time_machine

from interclub.cli.context import database
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.settings import load_settings
from interclub.league.access import Fixture
from interclub.league.closing.operations import counts, decisions
from interclub.league.closing.operations import seasons as closing
from interclub.league.closing.queries import Closing
from interclub.league.draw import operations as draw_operations
from interclub.league.entries.operations import teams
from interclub.league.entries.operations.closing import close_entries
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.matchday.operations import cards
from interclub.league.members.operations import clubs, players
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import findings_where
from interclub.league.rulings.operations import rulings
from interclub.league.season_folder.operations import seasons
from interclub.league.season_setup import operations as season_setup_operations
from interclub.league.season_setup.queries.proposals import from_rulebook, from_season
from interclub.league.strength_lists.operations import filing, publishing
from interclub.league.strength_lists.queries import editing
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league.decision import DecisionKind
from interclub.rules.league.entry import Request, new_teams
from interclub.rules.league.preview import starting_point
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow

#: Sets the clock to a time such as "2026-09-27T19:00".
Travel = Callable[[str], object]


@dataclass(frozen=True)
class Year:
    #: How many new teams enter each division, from the top.
    new_teams: tuple[int, ...]
    counts: Mapping[str, str] = field(default_factory=dict)
    numbers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class League:
    clubs: int
    players_per_club: int
    #: Under frbe-2016, if the league has such a season first.
    before: Year | None
    year: Year


def run(league: League, at: Travel) -> Iterator[tuple[str, SeasonRow]]:
    """Names each step when it is done."""
    earlier = None
    if league.before:
        earlier = _entered(league, league.before, "frbe-2016", date(2025, 9, 28), None, at)
        start(earlier)
        play(earlier, at)
        close(earlier, at)
        yield "the season before", earlier
    season = _entered(league, league.year, "frbe-2026", date(2026, 9, 27), earlier, at)
    yield "members and entries", season
    start(season)
    yield "lists and draw", season
    play(season, at, offence=True)
    yield "all rounds", season
    close(season, at)
    closing.finalise(SYSTEM, season)
    yield "closing", season


def _entered(
    league: League, year: Year, rulebook: str, first: date, earlier: SeasonRow | None, at: Travel
) -> SeasonRow:
    at(f"{first.year}-07-20T12:00")
    setup = from_season(earlier, first, rulebook) if earlier else from_rulebook(rulebook, first)
    season = season_setup_operations.create(SYSTEM, setup, earlier)
    counts.set_counts(SYSTEM, season, year.counts, "The board's meeting in June")
    season_setup_operations.change_numbers(SYSTEM, season, year.numbers, confirm=True)
    club_ids = range(1, league.clubs + 1)
    for club_id in () if earlier else club_ids:
        clubs.add_club(SYSTEM, season.name, club_id, f"Club {club_id:03}", "1000")
        for place in range(league.players_per_club):
            particulars = players.Particulars(f"Player{club_id}x{place}", "Ann", 2300 - 10 * place)
            players.add_player(SYSTEM, season.name, club_id * 100 + place, club_id, particulars)
    divisions = (division for division, count in enumerate(year.new_teams, 1) for _ in range(count))
    dealt = list(zip(cycle(club_ids), divisions))
    allowances = Allowances.load(season, clock.now())
    for club_id in club_ids:
        new = new_teams(division for owner, division in dealt if owner == club_id)
        kept = map(Request, allowances.of(club_id).places)
        teams.enter(SYSTEM, season, club_id, [*kept, *new], waiver="Pays at the general meeting")
    return season


def start(season: SeasonRow) -> None:
    """From the entries to published fixtures."""
    close_entries(SYSTEM, season)
    for club_id in {team.club_id for series in season.series for team in series.teams}:
        roll = ClubList(season, club_id)
        filing.file_list(SYSTEM, season, club_id, editing.starting_lines(roll), roll.state.version)
    publishing.publish(SYSTEM, season)
    if started := draw_operations.start(SYSTEM, season.name, seed=1):
        draw_operations.work(started)
    draw_operations.publish(SYSTEM, season.name)


def play(season: SeasonRow, at: Travel, *, offence: bool = False) -> None:
    """The offence is in the last match of the lowest division, and the RTN upholds what is found."""
    rows = sorted(matches_where(MatchRow.season_id == season.id), key=lambda row: row.first_date)
    lowest = max(season.rulebook.divisions)
    offending = [row.id for row in rows if row.series.division == lowest][-1] if offence else None
    days = [(day, list(own)) for day, own in groupby(rows, lambda row: row.first_date)]
    chance = Random(1)
    for day, own in days:
        at(f"{day}T19:00")
        for row in own:
            cards.save_card(SYSTEM, row.id, Side.HOME, _card(row, chance, reserve=row.id == offending), 0)
            cards.sign_card(SYSTEM, row.id, Side.AWAY, 1)
    if keys := [row.record.key for row in findings_where()]:
        rulings.decide(SYSTEM, season, keys, RulingKind.UPHOLD, "As the card shows")


def _card(row: MatchRow, chance: Random, *, reserve: bool) -> list[cards.BoardEntry]:
    """The team that was stored first wins, by a margin that varies. The reserve is last on the home club's list."""
    fixture = Fixture.load(row)
    home, away = (starting_point(fixture.season, fixture.match, side) for side in SIDES)
    if reserve:
        home = (*home[:-1], fixture.season.lists[row.home.club_id][-1].player_id)
    win = Result.HOME_WINS if row.home_id < row.away_id else Result.AWAY_WINS
    seats = enumerate(zip(home, away, strict=True))
    return [cards.BoardEntry(pair, chance.choice((win, Result.DRAW)) if index > 1 else win) for index, pair in seats]


def close(season: SeasonRow, at: Travel) -> None:
    at(f"{season.last_day + timedelta(days=2)}T12:00")
    while (state := Closing.load(season, clock.now())).preview.lots_due:
        decisions.decide(SYSTEM, season, DecisionKind.LOT, state.preview.lots_due[0][-1], "Drawn from a hat")
    closing.close(SYSTEM, season)


#: Ten winners of V need the two worst elevenths of IV; five winners and two seconds of VI need seven of V.
BOARD = {
    "divisions.4.relegated": "1",
    "divisions.4.extra_relegated": "2",
    "divisions.5.relegated": "0",
    "divisions.5.extra_relegated": "7",
    "divisions.6.extra_promoted": "2",
}


@click.command()
def main() -> None:
    league = League(110, 22, None, Year((12, 24, 48, 96, 120, 48), BOARD))
    with (
        tempfile.TemporaryDirectory() as folder,
        database(load_settings({"INTERCLUB_DATA": folder})),
        time_machine.travel(0, tick=False) as traveller,
    ):
        cpu = time.process_time()
        for step, season in run(league, lambda moment: traveller.move_to(f"{moment}+01:00")):
            click.echo(f"{season.name} {step:20} {time.process_time() - cpu:6.1f} s CPU")
            cpu = time.process_time()
        state = Closing.load(season, clock.now())
        click.echo(f"{len(state.season.teams)} teams, {len(state.season.matches)} matches")
        click.echo(f"findings: {dict(Counter(str(row.code) for row in findings_where()))}")
        click.echo(f"movements: {dict(Counter(str(one.reason) for one in state.revision.placings))}")
        click.echo(f"next season: {dict(Counter(one.to_division for one in state.revision.placings))}")
        if problems := seasons.verify():
            raise click.ClickException(f"verify found: {problems}")
        click.echo("verify is clean")


if __name__ == "__main__":
    main()
