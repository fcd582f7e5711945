"""A season, with its series and teams as the federation's system names them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.models.lists import published_lists
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import (
    SeasonRow,
    SeriesRow,
    all_seasons,
    latest_season,
    load_series_without_tables,
    series_named,
)
from interclub.site.federation_api.words import BYE, idnumber
from interclub.site.public.queries import teams
from interclub.site.public.queries.series import Team, published_titulars, teams_in

Json = dict[str, Any]
#: Their numbers, by team.
Titulars = Mapping[str, list[int]]
#: A season that starts before this month belongs to the year before.
FIRST_MONTH = 7


class FederationLeague:
    """For one request."""

    def __init__(self, season: SeasonRow) -> None:
        self.season = season

    @cached_property
    def series(self) -> Sequence[SeriesRow]:
        """The highest division first."""
        load_series_without_tables(self.season)
        return self.season.series

    @cached_property
    def lists(self) -> dict[int, tuple[ListEntry, ...]]:
        return published_lists(self.season.id)

    def titulars(self, teams: Mapping[int, Sequence[Team]]) -> Titulars:
        """Of these teams' clubs."""
        clubs = {team.club_id for own in teams.values() for team in own}
        titulars = defaultdict(list)
        for team, player_id in published_titulars(self.season.id, clubs):
            titulars[team].append(idnumber(player_id))
        return titulars

    def index(self, series: SeriesRow) -> str:
        """The top division has no letter, unless it has several series."""
        is_alone = series.division == 1 and [one.division for one in self.series].count(1) == 1
        return "" if is_alone else series.letter

    def named(self, division: int, index: str) -> SeriesRow:
        if index.isalpha():
            return series_named(self.season, f"{division}{index}")
        for one in self.series:
            if one.division == division and index == self.index(one):
                return one
        code = f"{division}{index}"
        raise NotFoundError(_("Season %(season)s has no {series} %(code)s.", season=self.season.name, code=code))

    def of_club(self, club_id: int) -> list[SeriesRow]:
        """Club 0 stands for all."""
        own = {team.series for team in teams.of_club_in(self.season, club_id)} if club_id else None
        return [one for one in self.series if own is None or one.code in own]

    def heading(self, series: SeriesRow) -> Json:
        return {"division": series.division, "index": self.index(series)}

    def teams(self, series: SeriesRow, own: Sequence[Team], titulars: Titulars) -> list[Json]:
        """By pairing number, byes included."""
        heading = self.heading(series)
        return [heading | self._team(number, team, titulars) for number, team in places(series, own).items()]

    def teams_by_club(self) -> dict[int, list[Json]]:
        """Each club's highest first."""
        every = teams_in(self.series)
        titulars = self.titulars(every)
        placed = (team for one in self.series for team in self.teams(one, every[one.id], titulars))
        found = (team for team in placed if team["idclub"] != BYE)
        by_club = defaultdict(list)
        for team in sorted(found, key=lambda team: (team["division"], len(team["name"]), team["name"])):
            by_club[team["idclub"]].append(team)
        return by_club

    def _team(self, number: int, team: Team | None, titulars: Titulars) -> Json:
        if team is None:
            return {"idclub": BYE, "name": "Bye", "pairingnumber": number, "titular": [], "teamforfeit": False}
        return identity(team) | {"titular": titulars.get(team.name, [])}


def league_coded(code: str = "") -> FederationLeague:
    """Without a code, it is the current season."""
    season = season_coded(code) if code else latest_season()
    if season is None:
        raise NotFoundError(_("No season has published its fixtures yet."))
    return FederationLeague(season)


def season_coded(code: str) -> SeasonRow:
    """By its name, or by its two years, such as 2526. The years in a name count before the day of round 1."""
    seasons = [season for season in all_seasons() if not season.parent_id]
    for codes in (attrgetter("name"), _years_in_name, _years_played):
        if found := next((season for season in seasons if codes(season) == code), None):
            return found
    raise NotFoundError(_("There is no season %(name)s.", name=code))


def _years_in_name(season: SeasonRow) -> str:
    years = re.search(r"(?:19|20)([0-9]{2})[-_–](?:19|20)?([0-9]{2})(?![0-9])", season.name)
    return years[1] + years[2] if years else ""


def _years_played(season: SeasonRow) -> str:
    year = season.first_day.year - (season.first_day.month < FIRST_MONTH)
    return "" if _years_in_name(season) else f"{year % 100:02}{(year + 1) % 100:02}"


def identity(team: Team) -> Json:
    return {
        "idclub": team.club_id,
        "name": team.name,
        "pairingnumber": team.pairing_number,
        "teamforfeit": team.excluded_in is not None,
    }


def places(series: SeriesRow, own: Sequence[Team]) -> dict[int, Team | None]:
    """By pairing number. An odd field plays the table of the next even size."""
    empty = dict.fromkeys(range(1, series.size + series.size % 2 + 1))
    return empty | {team.pairing_number: team for team in own}
