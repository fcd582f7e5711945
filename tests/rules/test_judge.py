"""What holds for any season, however it was played and ruled on."""

from dataclasses import replace
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from interclub.rules.league.judge import judge, judge_clubs
from tests.rules.builder import AFTER_THE_SEASON, SUNDAYS, League, at

NOW = at(AFTER_THE_SEASON)
quickly = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def seasons(draw):
    """Three clubs over three divisions, with random lineups, absences, notices, steps and rulings."""
    chance = draw(st.randoms(use_true_random=True))
    league = League().series("3A", "Ant 1", "Bee 1", "Cat 1").series("4A", "Ant 2", "Ant 3", "Bee 2", "Cat 2")
    league.series("5A", "Bee 3", "Cat 3", legs=2)
    for match in list(league.matches):
        round_, (home, away), boards = match.round, match.teams, league.boards(match.teams[0])
        places = chance.sample(range(1, 23), 2 * boards)
        guest = [f"Guest of {home}"] if chance.random() < 0.3 else []
        results = "".join(chance.choices("10=+-x.", [6, 6, 6, 2, 2, 1, 0.3], k=boards))
        league.play(round_, home, results, [*guest, *sorted(places[:boards])][:boards], places[boards:])
        league.announce(round_, away, f"{SUNDAYS[round_ - 1]} 09:00", chance.randint(1, boards))
        if chance.random() < 0.5:
            league.steps(round_, home, entered=chance.choice([None, f"{SUNDAYS[round_ - 1]} 22:00"]))
        for team in match.teams:
            if kind := chance.choice(["uphold", "dismiss", None, None]):
                league.rule(kind, round_, team)
    return league.season()


def by_key(items):
    return sorted(items, key=repr)


@quickly
@given(seasons())
def test_a_finding_has_its_own_key_and_a_board_one_fine_at_most(season):
    judgement = judge(season, NOW, assume_upheld=True)
    assert len({finding.key for finding in judgement.findings}) == len(judgement.findings)
    fined = [(due.round, due.team, due.board) for due in judgement.dues if due.board and due.amount > 0]
    assert len(set(fined)) == len(fined)


@quickly
@given(seasons())
def test_the_order_of_the_matches_does_not_matter(season):
    forward, backward = judge(season, NOW), judge(replace(season, matches=season.matches[::-1]), NOW)
    assert (by_key(forward.findings), by_key(forward.dues)) == (by_key(backward.findings), by_key(backward.dues))
    assert forward.tables == backward.tables


@quickly
@given(seasons(), st.integers(1, 3))
def test_judging_one_club_gives_its_part_of_the_whole_season(season, club_id):
    whole = judge(season, NOW)
    part = judge_clubs(season, NOW, {club_id}, whole.findings)
    teams = {team.name for team in season.teams_of(club_id)}
    own = [match for match in season.matches if teams & set(match.teams)]
    sides = {(match.round, team) for match in own for team in match.teams}
    assert part.outcomes == {match.key: whole.outcomes[match.key] for match in own if match.key in whole.outcomes}
    assert by_key(part.findings) == by_key(f for f in whole.findings if (f.round, f.team) in sides)
    assert by_key(part.dues) == by_key(due for due in whole.dues if (due.round, due.team) in sides)


@settings(quickly, max_examples=20)
@given(seasons(), st.integers(1, 3), st.integers(1, 4))
def test_judging_since_a_date_gives_the_part_from_then_on_and_needs_no_earlier_steps(season, club_id, round_):
    day, given = at(f"{SUNDAYS[round_]} 12:00").date(), judge(season, NOW).findings
    earlier = [replace(match, steps=()) for match in season.matches if match.first_date < day]
    later = [match for match in season.matches if match.first_date >= day]
    whole = judge_clubs(season, NOW, {club_id}, given)
    part = judge_clubs(replace(season, matches=(*earlier, *later)), NOW, {club_id}, given, since=day)
    keys, sides = {match.key for match in later}, {(match.round, team) for match in later for team in match.teams}
    assert part.outcomes == {key: outcome for key, outcome in whole.outcomes.items() if key in keys}
    assert by_key(part.findings) == by_key(f for f in whole.findings if (f.round, f.team) in sides)
    assert (part.exclusions, part.byes) == (whole.exclusions, whole.byes & keys)


@settings(quickly, max_examples=10)
@given(seasons())
def test_time_alone_changes_nothing_before_the_moment_that_the_judge_names(season):
    now = at("2016-09-25 14:00")
    while (judgement := judge(season, now)).next_change:
        now = min(judgement.next_change.values())
        assert judge(season, now - timedelta(seconds=1)) == judgement
    assert judge(season, now + timedelta(days=1000)) == judgement
