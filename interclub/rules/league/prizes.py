"""The prizes of a series (art. 29.f), and the order for the European Club Cup (art. 42bis)."""

from collections.abc import Collection, Sequence
from itertools import groupby

from interclub.rules.league.match import TeamName
from interclub.rules.league.season import ClubId, Season
from interclub.rules.league.tables import Standing


def prizes(amounts: Sequence[int], table: Sequence[Standing], passed_over: Collection[TeamName]) -> dict[TeamName, int]:
    """The next team moves up for one that may win none. A shared rank splits its places' prizes, rounded down."""
    rows = (row for row in table if row.played and row.team not in passed_over)
    won: dict[TeamName, int] = {}
    for _, group in groupby(rows, key=lambda row: row.rank):
        teams = [row.team for row in group]
        won |= dict.fromkeys(teams, sum(amounts[len(won) : len(won) + len(teams)]) // len(teams))
    return {team: cents for team, cents in won.items() if cents}


def cup_order(season: Season, table: Sequence[Standing]) -> list[TeamName]:
    """The champion, then whoever may replace it. It is the club that qualifies, so each is named once."""
    first: dict[ClubId, TeamName] = {}
    for row in table:
        if row.played and row.rank <= season.rulebook.closing.cup_places:
            first.setdefault(season.teams[row.team].club_id, row.team)
    return list(first.values())
