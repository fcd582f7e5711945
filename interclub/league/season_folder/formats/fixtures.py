"""Reads which matches there are, and finds the match that a row is about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from interclub.core.files.problems import ValidationProblem
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.draw import Draw
from interclub.league.season_folder.formats.layout import MATCHES
from interclub.league.season_folder.formats.settings import FILE, FolderSettings
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.results import Side
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.listing import eligibility_day
from interclub.rules.league.match import Match, MatchKind, TeamName
from interclub.rules.league.season import Team

MATCHES_TO_TELL_THE_START = 3


class Schedule:
    def __init__(self, source: FolderSource, settings: FolderSettings, draw: Draw) -> None:
        self.rulebook = settings.pinned.rulebook
        self.draw = draw
        self._by_team: dict[tuple[int, TeamName], Match] = {}
        self._source, self._berger_start = source, settings.berger_start
        self._between: dict[tuple[TeamName, TeamName], list[Match]] = defaultdict(list)
        for fixture in (*self._fixtures(settings.berger_start), *draw.matches):
            self._put(fixture)
        for fixture in draw.matches:
            self._between[fixture.teams].append(fixture)
        #: Whether a round without a match is surely a bye, and not the echo of a problem in the teams or play-offs.
        self.is_whole = draw.has_every_team
        rows = source.rows(MATCHES)
        described = Unique("this match")
        for row in rows:
            match = self._play_off(row) if row["kind"] is MatchKind.PLAY_OFF else row["kind"] and self.match(row)
            if match and match.kind is MatchKind.LEAGUE and match.teams in self._between:
                row.refuse("home_team", "the time and place of this match belong in fixtures.csv")
            if match and row.sound and described.claim(row, "home_team", match.key):
                self._put(self._moved(match, row))
        self.is_whole &= source.was_read(MATCHES) and all(row.sound or row["kind"] is MatchKind.LEAGUE for row in rows)

    @property
    def matches(self) -> list[Match]:
        return sorted({match.key: match for match in self._by_team.values()}.values(), key=lambda match: match.key)

    def of_team(self, number: int, team: TeamName) -> Match | None:
        return self._by_team.get((number, team))

    def boards(self, team: TeamName) -> int:
        return self.rulebook.divisions[self.draw.teams.records[team].division].boards

    def check_board(self, row: Row, team: TeamName) -> None:
        if row["board"] and row["board"] > self.boards(team):
            row.refuse("board", f"{team} plays on {self.boards(team)} boards")

    def team(self, row: Row, column: str) -> Team | None:
        """The team that the cell names, provided that its fixtures and the row's round are known."""
        team = self.draw.teams.find(row, column)
        if team and (team.series not in self.draw.settled or not row["round"]):
            row.sound = False
            return None
        return team

    def match_of(self, row: Row, team: Team, column: str) -> Match | None:
        match = self.of_team(row["round"], team.name)
        if match is None:
            row.sound = False
            if self.is_whole and row["round"] > self.last_round(team):
                row.refuse("round", f"series {team.series} has {self.last_round(team)} rounds")
            elif self.is_whole:
                row.refuse(column, f"has the bye in round {row['round']}, so there is no such fixture")
        return match

    def last_round(self, team: Team) -> int:
        return len(self.draw.series[team.series].dates)

    def side(self, row: Row) -> tuple[Match, Side] | None:
        """By the row's round and team."""
        team = self.team(row, "team")
        match = self.match_of(row, team, "team") if team else None
        return (match, Side(match.teams.index(row["team"]))) if match else None

    def match(self, row: Row) -> Match | None:
        """By the row's round and home team, and its away team if it has one."""
        if found := self._listed_match(row):
            return found
        home, away = self.team(row, "home_team"), self.draw.teams.find(row, "away_team")
        match = self.match_of(row, home, "home_team") if home else None
        if not (home and match):
            return None
        fixture = f"no such fixture: round {match.round} has {match.teams[0]} - {match.teams[1]}"
        if match.teams[Side.HOME] != home.name:
            row.refuse("home_team", fixture)
        elif away and match.teams[Side.AWAY] != away.name:
            row.refuse("away_team", fixture)
        else:
            return match
        return None

    def _listed_match(self, row: Row) -> Match | None:
        """Where a row has no round, or its series has none, the two teams and the date say which match it is."""
        teams = (row["home_team"], row["away_team"])
        home, named = self.draw.teams.records.get(teams[0]), self.of_team(row["round"], teams[0])
        if not (home and teams[1]) or home.series not in self.draw.settled:
            return None
        by_number = named and named.teams == teams and not row["date"]
        if row["round"] and (by_number or self.draw.series[home.series].has_rounds):
            return None
        found = [
            one for one in self._between.get(teams, ()) if row["date"] in (None, self.rulebook.day_of(one.starts_at))
        ]
        if len(found) == 1:
            return found[0]
        if not row["round"] and row.sound and "round" in row.values:
            if found:
                row.refuse("home_team", f"is at home to {teams[1]} more than once; give the date or the round")
            else:
                row.refuse("away_team", "no such fixture in fixtures.csv")
        return None

    def check_berger_start(self, games: Iterable[Row]) -> None:
        """With the wrong start hardly any game is a fixture. That is one problem, in season.toml, and not thousands."""
        played = {(row["round"], (row["home_team"], row["away_team"])) for row in games}
        played = {game for game in played if game[1] not in self._between}

        def fitting(start: int) -> int:
            return sum((match.round, match.teams) in played for match in self._fixtures(start))

        if len(played) < MATCHES_TO_TELL_THE_START or 2 * fitting(self._berger_start) > len(played):
            return
        best = max(range(1, max((series.size for series in self.draw.series.values()), default=1) + 1), key=fitting)
        if 2 * fitting(best) > len(played):
            cause = f"berger_start is {self._berger_start}, but the games follow berger_start = {best}"
            self._source.problems.add(ValidationProblem(FILE, cause))
            self.draw.settled.clear()

    def _fixtures(self, start: int) -> Iterator[Match]:
        for code in (code for code in self.draw.settled if not self.draw.series[code].listing):
            yield from fixtures(self.rulebook, self.draw.series[code], self.draw.teams.records.values(), start)

    def _put(self, match: Match) -> None:
        for team in match.teams:
            self._by_team[match.round, team] = match

    def _moved(self, match: Match, row: Row) -> Match:
        first_date = row["first_date"] or match.first_date
        starts_at = row["starts_at"] or self.rulebook.usual_start(
            self.draw.teams.records[match.teams[0]].division, first_date
        )
        division, planned_at = self.draw.teams.records[match.teams[0]].division, row["planned_at"]
        starts_at = UNDATED if row["undated"] else starts_at
        actual = self.rulebook.divisions[division].moving.eligibility == "actual"
        if actual and match.kind is MatchKind.LEAGUE and not row["first_date"] and starts_at != match.starts_at:
            planned_at = planned_at or match.starts_at
            first_date = eligibility_day(self.rulebook, division, planned_at, starts_at) or first_date
        return replace(match, first_date=first_date, starts_at=starts_at, venue=row["venue"], planned_at=planned_at)

    def _play_off(self, row: Row) -> Match | None:
        home, away = self.team(row, "home_team"), self.team(row, "away_team")
        if not (home and away and row.sound):
            return None
        last_round = max(self.last_round(home), self.last_round(away))
        if home == away or home.division != away.division:
            row.refuse("away_team", "a play-off needs two teams of one division")
        elif row["round"] <= last_round:
            row.refuse("round", f"play-offs are numbered on from round {last_round}")
        elif self.of_team(row["round"], home.name) or self.of_team(row["round"], away.name):
            row.refuse("round", "one of these teams already has a match in this round")
        elif not row["starts_at"]:
            row.refuse("starts_at", "a play-off needs its date and time")
        else:
            day = self.rulebook.day_of(row["starts_at"])
            return Match(row["round"], (home.name, away.name), day, row["starts_at"], MatchKind.PLAY_OFF)
        return None
