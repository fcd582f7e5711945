from itertools import product
from random import Random

import pytest

from interclub.rules.common.matches import match_points
from interclub.rules.league.match import MatchKind
from interclub.rules.league.ranking import table
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.stakes import proof
from interclub.rules.league.stakes.forecast import Prospect, forecast
from interclub.rules.league.stakes.positions import positions
from interclub.rules.league.stakes.proof import ends_above
from interclub.rules.league.stakes.simulation import Strength, expected, game_odds, strengths
from interclub.rules.league.stakes.situation import RemainingMatch, situation
from tests.rules.builder import League

SYSTEMS = [
    {},
    {"win": 3},
    {"win": 3, "draw": 2, "loss": 1},
    {"win": 1, "draw": 2},
    {"tie_breaks": ["sonneborn-berger-match", "board-points"]},
]


class Race:
    """One series, with scores given in half-points."""

    def __init__(self, teams=4, *, size=None, legs=1, boards=1, **tables):
        league = League(tables=tables, divisions={"4": {"boards": boards}})
        self.season = league.series(
            "4A", *(f"{letter} 1" for letter in "ABCDEFGHIJKL"[:teams]), size=size, legs=legs
        ).season()
        self.series, self.known, self.exclusions = self.season.series["4A"], {}, {}

    def outcome(self, match, home, away):
        settings = self.season.rulebook.tables
        points = (match_points(settings, home, away), match_points(settings, away, home))
        return Outcome(match.round, match.teams, MatchKind.LEAGUE, (), (home, away), points, (False, False), False)

    def play(self, *results):
        """ "AB20": A scores two half-points against B's none."""
        for one, other, *halves in results:
            match = next(m for m in self.left if {one, other} == {team[0] for team in m.teams})
            self.known[match.key] = self.outcome(match, *map(int, halves if match.teams[0][0] == one else halves[::-1]))
        return self

    @property
    def left(self):
        return [match for match in self.season.matches if match.key not in self.known]

    def table(self, *more):
        return table(self.season, self.series, [*self.known.values(), *more], self.exclusions)

    @property
    def fixtures(self):
        return [RemainingMatch(match.teams, self.known.get(match.key)) for match in self.season.matches]

    @property
    def situation(self):
        return situation(self.season.rulebook, self.series, self.table(), self.fixtures)

    def verdicts(self, line):
        return {
            row.team[0]: one for row, one in zip(self.situation.rows, ends_above(self.situation, line), strict=True)
        }

    def forecast(self, seed=1, **ratings):
        model = {team: Strength(ratings.get(team[0], 0), 30) for team in self.season.teams}
        return {row.team[0]: row for row in forecast(self.situation, model, Random(seed))}


def random_race(rng, system):
    boards, teams, legs = rng.choice([(1, 5, 1), (1, 4, 2), (2, 5, 1), (1, 6, 1)])
    race = Race(teams, size=teams + teams % 2, legs=legs, boards=boards, **system)
    scores = [(home, away) for home in range(2 * boards + 1) for away in range(2 * boards + 1 - home)]
    for match in rng.sample(race.left, len(race.left) - (3 if boards == 1 else 2)):
        race.known[match.key] = race.outcome(match, *rng.choice(scores))
    if rng.random() < 0.3:
        race.exclusions["A 1"] = rng.choice([2, len(race.series.dates)])
    return race, scores


@pytest.mark.parametrize("system", SYSTEMS, ids=str)
def test_the_proofs_are_exactly_what_trying_every_ending_finds(system):
    rng = Random(str(system))
    for _ in range(5):
        race, scores = random_race(rng, system)
        state, spans = race.situation, {}
        options = [[race.outcome(match, *score) for score in scores] for match in race.left]
        for ending in product(*options):
            rows = [row for row in race.table(*ending) if row.excluded_in is None]
            keys = [(row.match_points, row.halves * state.board_points_decide) for row in rows]
            for place, (row, own) in enumerate(zip(rows, keys, strict=True), 1):
                best, worst = 1 + sum(key > own for key in keys), sum(key >= own for key in keys)
                spans.setdefault(row.team[0], set()).update((best, place, worst))
        for line in range(1, len(state.rows) + 1):
            truth = {
                team: True if max(span) <= line else False if min(span) > line else None for team, span in spans.items()
            }
            assert race.verdicts(line) == truth


def rivals_still_to_meet():
    """A has 4 points and has finished. B and C have 3, and meet."""
    return Race(boards=2).play("AB22", "AC22", "AD31", "BD31", "CD31")


def test_rivals_who_still_meet_cannot_both_pass():
    race = Race(boards=2).play("AB22", "AC22", "AD40", "BD31", "CD31")
    assert race.verdicts(2)["A"] is True
    assert race.verdicts(1)["A"] is None


def test_a_tie_on_board_points_is_never_called_certain():
    assert rivals_still_to_meet().verdicts(2)["A"] is None


def test_a_double_forfeit_keeps_a_title_possible():
    assert Race(boards=2).play("AB22", "AC22", "AD31", "BD40", "CD40").verdicts(1)["A"] is None


def test_a_search_that_runs_out_of_steps_proves_nothing(monkeypatch):
    monkeypatch.setattr(proof, "STEPS", 1)
    assert Race(boards=2).play("AB22", "AC22", "AD40", "BD31", "CD31").verdicts(2)["A"] is None


def test_a_play_off_that_is_due_leaves_only_its_own_line_open():
    race = Race().play("AB11", "AC20", "AD20", "BC20", "BD20", "CD20")
    assert race.verdicts(1) == {"A": None, "B": None, "C": False, "D": False}
    assert race.verdicts(2) == {"A": True, "B": True, "C": False, "D": False}
    assert race.forecast()["A"].title.chance == pytest.approx(0.5, abs=0.05)


def test_byes_take_the_relegation_places_and_an_excluded_team_goes_down():
    race = Race(4, size=6)
    race.exclusions["D 1"] = 1
    stakes = race.forecast()
    assert stakes["A"].relegation == Prospect(False, 0)
    assert (stakes["D"].title, stakes["D"].relegation) == (Prospect(False, 0), Prospect(True, 1))


def test_chances_follow_the_ratings_and_the_seed_and_are_never_0_or_1():
    race = Race(6, boards=4)
    stakes = race.forecast(A=2000)
    assert 0.99 < stakes["A"].title.chance < 1
    assert 0 < stakes["B"].title.chance < 0.01
    assert sum(row.relegation.chance for row in stakes.values()) == pytest.approx(2, abs=0.01)
    assert race.forecast(A=2000) == stakes != race.forecast(seed=2, A=2000)


@pytest.mark.parametrize("lead", [-900, -120, 0, 400])
def test_a_game_has_the_mean_that_elo_gives(lead):
    loss, draw, win = game_odds(lead)
    assert min(loss, draw, win) > 0
    assert (loss + draw + win, win + draw / 2) == pytest.approx((1, expected(lead)))


def test_results_move_a_strength_and_lessen_the_doubt():
    race = Race(boards=4).play("AB80")
    model = strengths(dict.fromkeys(race.season.teams, 1800), race.fixtures)
    assert model["A 1"].rating > model["C 1"].rating == 1800 > model["B 1"].rating
    assert model["A 1"].doubt < model["C 1"].doubt


def test_an_exclusion_changes_positions_from_its_round_on():
    race = Race().play("AD20", "BC11", "AB02", "CD20")
    race.exclusions["A 1"] = 2
    drawn = positions(race.season, race.series, race.table(), list(race.known.values()))
    assert drawn.rounds == (1, 2)
    assert dict(drawn.ranks) == {"A 1": (1, 4), "B 1": (2, 2), "C 1": (2, 1), "D 1": (4, 3)}
