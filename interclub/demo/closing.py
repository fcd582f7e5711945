"""A small earlier season that is over and not closed, so that closing can be tried: a play-off for the title is due."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.demo.featured import showcase
from interclub.league.assessment import reassess
from interclub.league.loading import load_season
from interclub.league.rulebooks import choose_rulebook
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.common.results import Result
from interclub.rules.league.decision import Decision, DecisionKind
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.match import Board, Card, Match, PlayerId
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.season import ClubId, ListEntry, Season, Series, Team
from interclub.seasons.models import SeasonRow

SERIES = ((1, "A"), (2, "A"), (2, "B"), (3, "A"), (3, "B"))
SIZE, BOARDS = 6, 4
#: In division I, by pairing numbers: the first two draw, and beat the others by the same score.
DRAWN = {1, 2}


def add_to(row: SeasonRow, now: datetime) -> None:
    earlier = import_season(SYSTEM, earlier_season(load_season(row).season))
    with writing(SYSTEM) as write:
        # An import archives a season that is over.
        earlier.archived = False
        reassess(write, earlier)
        write.audit(f"season:{earlier.id}", "demo-season-added")


def earlier_season(running: Season) -> Season:
    """It starts a year before the running one, and ends in the spring."""
    dates = tuple(running.first_day + timedelta(weeks=7 * index - 52) for index in range(SIZE - 1))
    ended = running.rulebook.end_of(dates[-1])
    teams = list(_teams(running))
    pinned = _rulebook()
    lists = {team.club_id: _list(running, team, pinned.rulebook.lists.adjustment) for team in teams}
    season = Season(
        name=_name(running.name),
        pinned=pinned,
        clubs={club_id: replace(running.clubs[club_id], list_filed_at=None, list_corrected=False) for club_id in lists},
        players={entry.player_id: running.players[entry.player_id] for own in lists.values() for entry in own},
        series={series.code: series for series in _series(dates)},
        teams={team.name: team for team in teams},
        lists=lists,
        matches=(),
        decisions=(
            Decision(1, DecisionKind.WITHDRAW, ended, teams[SIZE + 2].name, "The club has too few players left."),
            Decision(2, DecisionKind.CUP_DECLINE, ended, teams[2].name),
            Decision(3, DecisionKind.CUP_ACCEPT, ended, teams[3].name),
        ),
    )
    matches = (match for series in season.series.values() for match in fixtures(season.rulebook, series, teams))
    return replace(season, matches=tuple(sorted((_played(season, match) for match in matches), key=lambda m: m.key)))


def _name(running: str) -> str:
    year = int(running[:4])
    return f"{year - 1}-{year % 100:02}"


def _rulebook() -> PinnedRulebook:
    """The default one, whatever the running season's. Few boards, and no entry fees, which would show as debts."""
    small = {"boards": BOARDS, "announced": 25, "unannounced": 37.5, "entry_fee": 0}
    divisions = {str(division): dict(small) for division, _ in SERIES}
    divisions["2"]["relegated"], divisions["3"]["relegated"] = 1, 0
    return PinnedRulebook(choose_rulebook().text, {"divisions": divisions})


def _series(dates: tuple[date, ...]) -> list[Series]:
    return [Series(division, letter, SIZE, dates) for division, letter in SERIES]


def _teams(running: Season) -> Iterator[Team]:
    """A club's first team each. The two clubs that a visitor can log in to play for the title."""
    featured = showcase(running)
    clubs: list[ClubId] = list(dict.fromkeys([featured.club_id, featured.opponent_club_id, *running.lists]))
    seats = ((division, letter, number) for division, letter in SERIES for number in range(1, SIZE + 1))
    for club_id, (division, letter, number) in zip(clubs, seats, strict=False):
        yield replace(running.teams_of(club_id)[0], division=division, letter=letter, pairing_number=number)


def _list(running: Season, team: Team, adjustment: int) -> tuple[ListEntry, ...]:
    """The titulars, and two reserves who never played."""
    players = running.players
    free = (e for e in running.lists[team.club_id] if not e.added_on and not players[e.player_id].bars)
    entries = list(free)[: BOARDS + 2]
    entries = [_rated_then(entry, adjustment) for entry in entries]
    return tuple(replace(e, titular_of=team.name if place < BOARDS else None) for place, e in enumerate(entries))


def _rated_then(entry: ListEntry, adjustment: int) -> ListEntry:
    """The running season may allow a wider adjustment than this one did."""
    too_far = entry.national_rating and abs(entry.national_rating - entry.adjusted_rating) > adjustment
    return replace(entry, national_rating=entry.adjusted_rating) if too_far else entry


def _played(season: Season, match: Match) -> Match:
    """The lower pairing number wins; in the second series of a division, by more."""
    home, away = (season.teams[name] for name in match.teams)
    drawn = home.division == 1 and {home.pairing_number, away.pairing_number} == DRAWN
    wins = 0 if drawn else 1 if home.letter == "A" else 2
    won = Result("1-0" if home.pairing_number < away.pairing_number else "0-1")
    results = [won] * wins + [Result("1/2-1/2")] * (BOARDS - wins)
    seats = zip(_titulars(season, home), _titulars(season, away), results, strict=True)
    return replace(
        match, cards=(Card(tuple(Board((one, other), result) for one, other, result in seats), match.starts_at),)
    )


def _titulars(season: Season, team: Team) -> Sequence[PlayerId]:
    return [entry.player_id for entry in season.lists[team.club_id] if entry.titular_of]
