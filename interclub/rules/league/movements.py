"""Promotion and relegation (art. 32), for any number of divisions."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from interclub.rules.league.balance import compared, places_in, shapes_of
from interclub.rules.league.decision import DESTINATIONS, DecisionKind, Placing, Reason, TieState, barred, standing
from interclub.rules.league.match import TeamName
from interclub.rules.league.ranking import level_groups
from interclub.rules.league.season import Season, SeriesCode
from interclub.rules.league.tables import Standing, Zone

Teams = tuple[TeamName, ...]
#: Promotions that go to the best across the series.
COMPARED = (Reason.EXTRA_UP, Reason.VACANCY)


@dataclass(frozen=True)
class Movements:
    #: Series by series, in the order of the tables.
    placings: Mapping[TeamName, Placing]
    #: Teams of several series that only a lot can separate. Meanwhile the first series goes first.
    lots_due: Sequence[Teams]


def places(season: Season, division: int) -> int:
    """Next season. A division that is not played has none."""
    shapes = shapes_of(season).get(division)
    return places_in(season.rulebook.divisions[division], shapes) if shapes else 0


def movements(
    season: Season,
    tables: Mapping[SeriesCode, Sequence[Standing]],
    double_drops: Collection[TeamName] = (),
    pooled: Sequence[TeamName] = (),
) -> Movements:
    """The `pooled` teams are in the order that a second phase gave them, which no coefficient or play-off changes."""
    ladder = _Ladder(season, tables, pooled)
    ladder.send_down(double_drops)
    for division in ladder.divisions[:-1]:
        ladder.send_extra_down(division)
    ladder.apply_decisions()
    for upper, lower in zip(ladder.divisions, ladder.divisions[1:], strict=False):
        ladder.fill(upper, lower)
    return Movements(ladder.placings, ladder.lots_due)


class _Ladder:
    def __init__(
        self, season: Season, tables: Mapping[SeriesCode, Sequence[Standing]], pooled: Sequence[TeamName]
    ) -> None:
        self.season, self.teams, self.pooled = season, season.teams, pooled
        self.divisions = sorted(season.rulebook.divisions)
        order = sorted(season.series.values(), key=lambda series: (series.division, series.letter))
        self.tables = {series.code: tables[series.code] for series in order}
        self.place = {row.team: place for rows in self.tables.values() for place, row in enumerate(rows, 1)}
        self.placings = {row.team: self.staying(row) for rows in self.tables.values() for row in rows}
        scores = {team: (one.match_points, one.halves, one.played) for team, one in self.placings.items()}
        sample = dict(zip(scores.values(), self.placings.values(), strict=True))
        coefficients = {score: placing.coefficient for score, placing in sample.items()}
        steps = {value: step for step, value in enumerate(sorted(set(coefficients.values())))}
        merits = {score: steps[value] for score, value in coefficients.items()}
        #: In the order of the coefficients, and quicker to compare.
        self.merit = {team: merits[score] for team, score in scores.items()}
        self.table_of = {row.team: code for code, rows in self.tables.items() for row in rows}
        #: How many teams of each table have gone up on its own share.
        self.sent_up: Counter[SeriesCode] = Counter()
        self.lots = standing(season.decisions, DecisionKind.LOT)
        self.lots_due: list[Teams] = []
        #: Each choice between equal coefficients in the division at hand, and whether a lot made it.
        self.ties: list[tuple[Teams, bool]] = []

    def staying(self, row: Standing) -> Placing:
        figures = (row.rank, row.played, row.match_points, row.halves)
        tie = TieState.PLAY_OFF_DUE if row.play_off_due else None
        return Placing(row.team, *figures, self.teams[row.team].division, Reason.STAYS, tie)

    def move(self, team: TeamName, division: int | None, reason: Reason) -> None:
        self.placings[team] = replace(self.placings[team], to_division=division, reason=reason)

    def keep(self, team: TeamName, reason: Reason) -> None:
        self.move(team, self.teams[team].division, reason)

    def below(self, team: TeamName, steps: int) -> int:
        index = self.divisions.index(self.teams[team].division)
        return self.divisions[min(index + steps, len(self.divisions) - 1)]

    def send_down(self, double_drops: Collection[TeamName]) -> None:
        """Art. 32.a to 32.d, 35.c and 35.d."""
        for row in (row for rows in self.tables.values() for row in rows):
            lower = self.below(row.team, int(row.zone is Zone.RELEGATION))
            if row.team in double_drops:
                self.move(row.team, self.below(row.team, self.season.rulebook.closing.double_drop), Reason.DOUBLE_DROP)
            elif row.excluded_in is not None:
                self.move(row.team, lower, Reason.EXCLUDED)
            elif lower != self.teams[row.team].division:
                self.move(row.team, lower, Reason.RELEGATED)

    def tables_of(self, division: int) -> list[Sequence[Standing]]:
        return [rows for code, rows in self.tables.items() if self.season.series[code].division == division]

    def send_extra_down(self, division: int) -> None:
        """Of the teams in the last safe place, the best stay. A bye or an excluded team there is the worst."""
        tables, self.ties = self.tables_of(division), []
        at_risk = [row.team for rows in tables for row in rows if row.zone is Zone.MAY_GO_DOWN]
        rules = self.season.rulebook.divisions[division]
        staying = len(compared(rules, shapes_of(self.season).get(division, ()))) - rules.extra_relegated
        for _ in range(min(staying, len(at_risk))):
            at_risk.remove(self.best(at_risk))
        for team in at_risk:
            self.move(team, self.below(team, 1), Reason.EXTRA_DOWN)
        self.note_lots(division)
        for level in (level for rows in tables for level in self.still_level(rows)):
            if not set(at_risk).isdisjoint(level) and len(level) > 1:
                self.mark(level, TieState.PLAY_OFF_DUE)

    def apply_decisions(self) -> None:
        """Art. 32.i and 32.j. A team that goes down that far anyway does not step down by choice."""
        for team in barred(self.season.decisions, self.season.rulebook.closing.step_down_seasons):
            if self.placings[team].reason is Reason.STAYS:
                self.keep(team, Reason.BARRED)
        latest = {one.team: one for one in standing(self.season.decisions, *DESTINATIONS) if one.team}
        for team, decision in latest.items():
            if decision.kind is DecisionKind.WITHDRAW:
                self.move(team, None, Reason.WITHDRAWN)
            elif decision.kind is DecisionKind.OVERRIDE:
                self.move(team, decision.division, Reason.OVERRIDE)
            elif (decision.division or 0) > (self.placings[team].to_division or 0):
                self.move(team, decision.division, Reason.STEP_DOWN)

    def bound_for(self, division: int) -> list[TeamName]:
        return [team for team, placing in self.placings.items() if placing.to_division == division]

    def eligible(self, teams: Iterable[TeamName], upper: int) -> list[TeamName]:
        return list(filter(self.may_go_up(upper), teams))

    def may_go_up(self, upper: int) -> Callable[[TeamName], bool]:
        """Art. 32.h is judged on next season's division, as far as it is filled."""
        limited = upper in self.season.rulebook.closing.one_team_per_club
        taken = {self.teams[team].club_id for team in self.bound_for(upper)} if limited else set()
        return lambda team: self.placings[team].reason is Reason.STAYS and self.teams[team].club_id not in taken

    def fill(self, upper: int, lower: int) -> None:
        """The best of each series, then the best seconds, the best thirds and so on (art. 32.g)."""
        tables = self.tables_of(lower)
        series = [[row.team for row in rows] for rows in tables]
        teams = [team for own in series for team in own]
        rules, self.ties = self.season.rulebook.divisions[lower], []
        quota, extra = rules.promoted, min(rules.extra_promoted, len(series))
        limited, leaders = upper in self.season.rulebook.closing.one_team_per_club, self.leaders(series, upper, quota)
        for _ in range(places(self.season, upper) - len(self.bound_for(upper))):
            if leaders:
                team = self.best(leaders)
                self.move(team, upper, Reason.CHAMPION if self.place[team] == 1 else Reason.BEST_ELIGIBLE)
                self.sent_up[self.table_of[team]] += 1
                if limited:
                    leaders = self.leaders(series, upper, quota)
                else:
                    # Only its own series gets another leader.
                    at, own = leaders.index(team), [row.team for row in self.tables[self.table_of[team]]]
                    leaders[at : at + 1] = self.leaders([own], upper, quota)
            elif others := self.eligible(teams, upper):
                place = min(self.place[team] for team in others)
                team = self.best([team for team in others if self.place[team] == place])
                self.move(team, upper, Reason.EXTRA_UP if extra > 0 else Reason.VACANCY)
                extra -= 1
        self.note_lots(upper)
        for rows in tables:
            self.note_play_offs(rows, upper)
        self.explain_stays(series, upper, quota)

    def leaders(self, series: Sequence[Sequence[TeamName]], upper: int, quota: int) -> list[TeamName]:
        """The best eligible team of each series that has not sent up its share."""
        short = (own for own in series if own and self.sent_up[self.table_of[own[0]]] < quota)
        may_go_up = self.may_go_up(upper)
        return [team for own in short if (team := next(filter(may_go_up, own), None))]

    def best(self, teams: Sequence[TeamName]) -> TeamName:
        """Art. 32.g: by coefficient, then by a lot that was drawn among all of those who are level."""
        behind = [team for team in self.pooled if team in teams][1:]
        teams = [team for team in teams if team not in behind]
        top = max(self.merit[team] for team in teams)
        level = tuple(team for team in teams if self.merit[team] == top)
        drawn = (lot.team for lot in self.lots if lot.team in level and {lot.team, *lot.rivals}.issuperset(level))
        winner = next(drawn, None)
        self.ties.append((level, winner is not None))
        return winner or level[0]

    def mark(self, teams: Iterable[TeamName], tie: TieState) -> None:
        for team in teams:
            self.placings[team] = replace(self.placings[team], tie=tie)

    def note_lots(self, upper: int) -> None:
        """No lot is needed between teams that all go up."""
        for teams, drawn in self.ties:
            if all(self.placings[team].to_division == upper for team in teams):
                continue
            placed = [team for team in teams if self.placings[team].tie is not TieState.PLAY_OFF_DUE]
            self.mark(placed, TieState.LOT_DRAWN if drawn else TieState.LOT_DUE)
            if not drawn and not any(set(teams) <= set(due) for due in self.lots_due):
                self.lots_due.append(teams)

    def note_play_offs(self, rows: Sequence[Standing], upper: int) -> None:
        """Art. 37.a: the promotion hangs on a tie if a level team that could go up is left behind."""
        promoted = (Reason.CHAMPION, Reason.BEST_ELIGIBLE, *COMPARED)
        for level in self.still_level(rows):
            up = [team for team in level if self.placings[team].reason in promoted]
            if up and (behind := self.eligible(level, upper)):
                self.mark((*up, *behind), TieState.PLAY_OFF_DUE)

    def still_level(self, rows: Sequence[Standing]) -> Iterator[list[TeamName]]:
        for group in level_groups(rows, self.season.division_of(rows[0].team).tables.tie_breaks) if rows else ():
            for points in dict.fromkeys(row.play_off for row in group):
                yield [row.team for row in group if row.play_off == points and row.team not in self.pooled]

    def explain_stays(self, series: Sequence[Sequence[TeamName]], upper: int, quota: int) -> None:
        """Art. 32.h is named only for a team that stood as high as one that goes up in its stead."""
        filled = max([quota, *(self.place[t] for own in series for t in own if self.placings[t].reason in COMPARED)])
        may_go_up = self.may_go_up(upper)
        for own in series:
            reached = max([filled, *(self.place[t] for t in own if self.placings[t].to_division == upper)])
            for team in own[:reached]:
                if self.placings[team].reason is Reason.STAYS and not may_go_up(team):
                    self.keep(team, Reason.ONE_PER_CLUB)
        for team in self.leaders(series, upper, quota):
            if team not in self.pooled:
                self.keep(team, Reason.NO_PLACE)
