"""Reads the teams, their series and the calendars."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from math import inf

from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.fixture_list import FIXTURES, read_lines
from interclub.league.season_folder.formats.layout import LISTED_TEAMS, ROUNDS, SERIES, TEAMS
from interclub.league.season_folder.formats.source import FolderSource, Register, Unique
from interclub.rules.common.berger import rounds_needed
from interclub.rules.league.listing import known_day, listed
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.rulebook_sections import MAX_SERIES_SIZE
from interclub.rules.league.season import Club, ClubId, Series, SeriesCode, Team

#: Whom a calendar is for: a division and a letter, a division, or everyone.
Scope = tuple[int | None, str | None]


def default_line(team: Team) -> str:
    return f"{team.club_id}-{team.seniority[1]}"


class Draw:
    def __init__(self, source: FolderSource, rulebook: Rulebook, clubs: Register[ClubId, Club]) -> None:
        self._source = source
        self._rulebook = rulebook
        table = LISTED_TEAMS if source.has(FIXTURES) else TEAMS
        self.teams: Register[TeamName, Team] = Register(source, table, "team", "team")
        self.series: dict[SeriesCode, Series] = {}
        self._team_rows = list(self.teams.rows())
        self._listed = self._find_listed()
        #: Those of the series that play a list of fixtures.
        self.matches: list[Match] = []
        known_problems = len(source.problems)
        self._read_series()
        self._sizes_are_known = len(source.problems) == known_problems
        self._disputed: set[SeriesCode] = set()
        self._read_teams(clubs)
        self.has_every_team = self.teams.is_complete
        if not self.series and not source.problems:
            source.refuse(TEAMS, "has no teams")
        #: The series whose fixtures are beyond doubt, because their teams and dates have no problems.
        self.settled = (self._read_dates() | self._read_fixtures()) - self._disputed

    def _find_listed(self) -> set[SeriesCode]:
        """The series that have a line in fixtures.csv, or that could not play a Berger table. Numbers their teams."""
        has_list = self._source.has(FIXTURES)
        self._fixture_rows = self._source.rows(FIXTURES)
        self._round_rows = self._source.rows(replace(ROUNDS, optional=has_list))
        hosts = {row["home_team"] for row in self._fixture_rows}
        rows_of = defaultdict(list)
        for row in self._team_rows:
            rows_of[f"{row['division']}{row['series']}"].append(row)
        listed = set()
        for code, rows in rows_of.items():
            unnumbered = [row for row in rows if row.sound and row["pairing_number"] is None]
            if has_list and (unnumbered or not self._round_rows or any(row["team"] in hosts for row in rows)):
                listed.add(code)
                # Only their order counts.
                for number, row in enumerate(sorted(rows, key=lambda row: row["pairing_number"] or inf), 1):
                    row.values["pairing_number"] = number
        return listed

    def _read_fixtures(self) -> set[SeriesCode]:
        """Gives the listed series their matches and dates, and returns the ones that got them."""
        lines = read_lines(self._fixture_rows, self._rulebook, self.teams.find)
        teams = [team for team in self.teams.records.values() if team.series in self._listed]
        days = [row["date"] for row in self._round_rows if row["date"]]
        days += [day for line in lines if (day := known_day(self._rulebook, line))]
        if not (teams and self._source.was_read(FIXTURES) and all(row.sound for row in self._fixture_rows)):
            return set()
        if not days:
            self._source.refuse(FIXTURES, "needs at least one match with a date")
            return set()
        series, self.matches = listed(self._rulebook, teams, lines, min(days))
        self.series |= series
        return set(series)

    def _has_division(self, row: Row) -> bool:
        if row["division"] and row["division"] not in self._rulebook.divisions:
            row.refuse("division", f"is not one of the divisions {', '.join(map(str, self._rulebook.divisions))}")
        return row["division"] in self._rulebook.divisions

    def _series_of(self, row: Row, size: int | None = None, legs: int = 1) -> Series:
        division = self._rulebook.divisions[row["division"]]
        if not size and division.any_size:
            own = (
                one for one in self._team_rows if (one["division"], one["series"]) == (row["division"], row["series"])
            )
            size = min(max(2, *(one["pairing_number"] or 0 for one in own), 2), division.series_size)
        size = MAX_SERIES_SIZE if f"{row['division']}{row['series']}" in self._listed else size or division.series_size
        series = Series(row["division"], row["series"], size, (), legs)
        return self.series.setdefault(series.code, series)

    def _read_series(self) -> None:
        described = Unique("this series")
        for row in self._source.rows(SERIES):
            if (
                self._has_division(row)
                and row.sound
                and described.claim(row, "series", (row["division"], row["series"]))
            ):
                self._series_of(row, row["size"], row["legs"])

    def _read_teams(self, clubs: Register[ClubId, Club]) -> None:
        places = Unique("this pairing number of the series")
        taken: dict[SeriesCode, set[int]] = defaultdict(set)
        for row in self._team_rows:
            clubs.find(row, "club_id")
            if not (self._has_division(row) and row["series"] and row["pairing_number"]):
                continue
            series = self._series_of(row)
            # In a series of an odd size, the bye may have any number of the Berger table.
            beyond = row["pairing_number"] > series.size + series.size % 2
            if not beyond:
                taken[series.code].add(row["pairing_number"])
            if (beyond or len(taken[series.code]) > series.size) and self._sizes_are_known:
                row.refuse("pairing_number", f"series {series.code} has {series.size} places; series.csv can set more")
            elif not places.claim(row, "pairing_number", (series.code, row["pairing_number"])):
                self._disputed.add(series.code)
            if row.sound:
                team = Team(**TEAMS.fields_of(row))
                self.teams.records[team.name] = replace(team, line=team.line or default_line(team))
            elif row["team"] in self.teams.records:
                self._disputed |= {series.code, self.teams.records[row["team"]].series}

    def _read_calendars(self) -> dict[Scope, dict[int, date]] | None:
        """None if they have problems."""
        calendars: dict[Scope, dict[int, date]] = {}
        dated = Unique("this round's date")
        rows = self._round_rows
        for row in rows:
            scope = (row["division"], row["series"])
            if row.sound and row["series"] and not row["division"]:
                row.refuse("division", "must be given with a series")
            elif self._has_division(row) and row["series"] and f"{scope[0]}{scope[1]}" not in self.series:
                row.sound = False
                if self.has_every_team and self._sizes_are_known:
                    row.refuse("series", f"is no series of division {row['division']}")
            if row.sound and dated.claim(row, "round", (scope, row["round"])):
                calendars.setdefault(scope, {})[row["round"]] = row["date"]
        return calendars if self._source.was_read(ROUNDS) and all(row.sound for row in rows) else None

    def _read_dates(self) -> set[SeriesCode]:
        """Gives each series its dates, and returns the ones that got them all."""
        calendars = self._read_calendars()
        if calendars is None or not self._sizes_are_known:
            return set()
        short: dict[int, list[SeriesCode]] = {}
        for code, series in sorted(self.series.items()):
            if code in self._listed:
                continue
            scopes = ((series.division, series.letter), (series.division, None), (None, None))
            calendar = next((calendars[scope] for scope in scopes if scope in calendars), {})
            numbers = range(1, rounds_needed(series.size, series.legs) + 1)
            if missing := [number for number in numbers if number not in calendar]:
                short.setdefault(missing[0], []).append(code)
            else:
                self.series[code] = replace(series, dates=tuple(calendar[number] for number in numbers))
        for number, codes in short.items():
            cause = f"has no date for round {number} of series {', '.join(codes)}"
            self._source.refuse(ROUNDS, f"{cause}; add it, or give a smaller size in series.csv")
        return {code for code, series in self.series.items() if series.dates}
