"""A season's divisions, and the page of a series."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import Any

from flask import render_template

from interclub import clock
from interclub.language.tables import tie_notes
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rounds import common_round
from interclub.services.public import clubs
from interclub.services.public import matches as fixtures
from interclub.store.matches import MatchRow, matches_where, sent_scores
from interclub.store.seasons import (
    SeasonRow,
    SeriesRow,
    all_seasons,
    club_names,
    latest_season,
    load_series_without_tables,
    season_named,
    series_named,
)
from interclub.web.access import anyone
from interclub.web.public.blueprint import blueprint
from interclub.web.public.choices import my_club


class Rounds:
    """The matches of a series, as its page lays them out."""

    def __init__(self, series: SeriesRow) -> None:
        self.series = series
        matches = matches_where(MatchRow.series_id == series.id)
        self.sent = sent_scores(series.id)
        self.by_number: dict[int, list[MatchRow]] = {number: [] for number in range(1, len(series.dates) + 1)}
        self.between: dict[tuple[str, str], list[tuple[MatchRow, Side]]] = defaultdict(list)
        for match in matches:
            self.by_number.setdefault(match.round, []).append(match)
            for side in SIDES if match.kind is MatchKind.LEAGUE else ():
                self.between[match.teams[side].name, match.teams[side.other].name].append((match, side))
        today = series.season.rulebook.day_of(clock.now())
        self.current = max((number for number in self.by_number if self.day(number) <= today), default=1)
        self.under_review = {
            team.name for match in matches if match.outcome and match.outcome.under_review for team in match.teams
        }

    @cached_property
    def common(self) -> dict[int, int]:
        """Each round's number in the season as a whole."""
        dates = self.series.season.common_dates
        return {number: common_round(dates, self.series.dates, number) for number in self.by_number}

    def is_play_off(self, number: int) -> bool:
        return number > len(self.series.dates)

    def day(self, number: int) -> date:
        return self.by_number[number][0].first_date if self.is_play_off(number) else self.series.dates[number - 1]

    def free(self, number: int) -> Sequence[str]:
        playing = {team.name for match in self.by_number[number] for team in match.teams}
        return [] if self.is_play_off(number) else [t.name for t in self.series.teams if t.name not in playing]


@blueprint.get("/")
@anyone
def home() -> str:
    season = latest_season()
    return _overview(season) if season else render_template("public/empty.html")


@blueprint.get("/seasons/<season>")
@anyone
def season(season: str) -> str:
    return _overview(season_named(season))


def _overview(row: SeasonRow) -> str:
    return render_template(
        "public/season.html", season=row, seasons=all_seasons(), rounds=Rounds(row.series[0]), mine=_mine(row)
    )


def _mine(season: SeasonRow) -> dict[str, Any] | None:
    """The visitor's club, if they chose one that this season knows."""
    club_id = my_club()
    if club_id is None or (name := club_names(season).get(club_id)) is None:
        return None
    around = fixtures.around(fixtures.of_club(season, club_id), clock.now())
    return {"id": club_id, "name": name, "teams": clubs.teams_of(season, club_id), "around": around}


@blueprint.get("/seasons/<season>/series/<code>")
@anyone
def series(season: str, code: str) -> str:
    chosen = season_named(season)
    row = series_named(chosen, code)
    load_series_without_tables(chosen)
    return render_template("public/series.html", series=row, rounds=Rounds(row), notes=tie_notes(row.standings))
