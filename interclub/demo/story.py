"""What happens in the invented season, up to and including today. Rounds are counted on the full calendar."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from interclub.demo.featured import CURRENT_ROUND, match_days, showcase
from interclub.demo.matchday import CardStage, MatchDay, Plot
from interclub.demo.offences import cast_offenders, swap_boards
from interclub.demo.selection import DemoSquad
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.match import Match, MatchKey, Notice, PlayerId, TeamName
from interclub.rules.league.season import Season, Team

WITHDRAWAL_ROUND = 3
#: In every past round; today's has the absences only.
ABSENCES = tuple(Plot(CardStage.SIGNED, side, announced) for side in SIDES for announced in (True, False, True))
DELAYS = (
    Plot(CardStage.SIGNED, late=Code.LATE_RESULT),
    Plot(CardStage.SIGNED, late=Code.LATE_SIGNATURE),
    Plot(CardStage.CORRECTED, late=Code.LATE_CONFIRMATION),
)


class Story:
    def __init__(self, rng: Random, season: Season, now: datetime) -> None:
        """`season` has fixtures, and no facts yet."""
        self._rng, self._season = rng, season
        self._day = MatchDay(rng, season, now)
        self._shown = showcase(season)
        self._numbers = {day: number for number, day in enumerate(match_days(season), 1)}
        self._squads = {club_id: DemoSquad(season, club_id) for club_id in season.clubs}
        self._forfeited = self._match_to_forfeit()
        self._played = [match for match in season.matches if self._takes_place(match)]
        self._playing = {(team, self._number(match)) for match in self._played for team in match.teams}
        others = {club_id: squad for club_id, squad in self._squads.items() if club_id != self._shown.club_id}
        self._misdeeds = dict(cast_offenders(rng, others, self._plays))
        self._misdeeds[self._shown.club_id, CURRENT_ROUND - 1] = swap_boards

    def matches(self) -> tuple[Match, ...]:
        notice = Notice(Side.AWAY, None, self._forfeited.starts_at - timedelta(days=2))
        told = {self._forfeited.key: replace(self._forfeited, notices=(notice,))}
        for number in range(1, CURRENT_ROUND + 1):
            told |= {match.key: match for match in self._round(number)}
        return tuple(told.get(match.key, match) for match in self._season.matches)

    def _number(self, match: Match) -> int:
        return self._numbers[match.first_date]

    def _match_to_forfeit(self) -> Match:
        """Its visitor gives up: from the lowest division, in a series that the featured club is not in."""
        teams = self._season.teams
        avoided = {team.series for team in self._squads[self._shown.club_id].teams}
        avoided |= {series.code for series in self._season.series.values() if series.legs > 1}
        lowest = max(self._season.rulebook.divisions)
        matches = (match for match in self._season.matches if match.round == WITHDRAWAL_ROUND)
        visitors = ((match, teams[match.teams[Side.AWAY]]) for match in matches)
        return self._rng.choice([m for m, team in visitors if team.division == lowest and team.series not in avoided])

    def _takes_place(self, match: Match) -> bool:
        withdrawn = match.round >= self._forfeited.round and self._forfeited.teams[Side.AWAY] in match.teams
        return self._number(match) <= CURRENT_ROUND and not withdrawn

    def _plays(self, team: Team, number: int) -> bool:
        return (team.name, number) in self._playing

    def _round(self, number: int) -> Iterator[Match]:
        picked: dict[TeamName, list[PlayerId]] = {}
        for club_id, squad in self._squads.items():
            squad.pick(self._rng, [team.name for team in squad.teams if self._plays(team, number)])
            if misdeed := self._misdeeds.get((club_id, number)):
                misdeed(squad)
            else:
                squad.vary_order(self._rng)
            picked |= squad.lineups
        matches = [match for match in self._played if self._number(match) == number]
        plots = self._incidents(number, matches) | self._featured_plots(number, matches)
        for match in matches:
            yield self._day.play(match, plots.get(match.key) or self._usual_plot(match), picked)

    def _usual_plot(self, match: Match) -> Plot:
        """Division I is always in, or its team scores would fall late in the evening."""
        lot = self._rng.random()
        if self._number(match) < CURRENT_ROUND:
            return Plot(CardStage.CORRECTED if lot < 0.05 else CardStage.SIGNED)
        if lot < 0.54 and not self._sends_score(match):
            return Plot(CardStage.LINEUPS)
        return Plot(CardStage.ENTERED if lot < 0.8 else CardStage.SIGNED)

    def _incidents(self, number: int, matches: Sequence[Match]) -> dict[MatchKey, Plot]:
        """They pass the offenders by: an absence could undo an offence."""
        spared = {team.name for club_id, _ in self._misdeeds for team in self._squads[club_id].teams}
        free = [match for match in matches if spared.isdisjoint(match.teams) and not self._sends_score(match)]
        plots = ABSENCES + DELAYS if number < CURRENT_ROUND else ABSENCES[::2]
        incidents = {match.key: plot for match, plot in zip(self._rng.sample(free, len(plots)), plots, strict=True)}
        if number in (2, CURRENT_ROUND - 1) and (sending := list(filter(self._sends_score, matches))):
            incidents[self._rng.choice(sending).key] = Plot(CardStage.SIGNED, late=Code.LATE_SCORE)
        return incidents

    def _featured_plots(self, number: int, matches: Sequence[Match]) -> dict[MatchKey, Plot]:
        if number == CURRENT_ROUND:
            return {self._shown.home_match: Plot(CardStage.LINEUPS), self._shown.away_match: Plot(CardStage.ENTERED)}
        if number == CURRENT_ROUND - 1:
            second = self._squads[self._shown.club_id].teams[1].name
            own = (match for match in matches if second in match.teams)
            return {match.key: Plot(CardStage.SIGNED, Side(match.teams.index(second))) for match in own}
        return {}

    def _sends_score(self, match: Match) -> bool:
        return self._season.division_of(match.teams[Side.HOME]).team_score is not None
