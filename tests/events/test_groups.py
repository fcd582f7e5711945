from dataclasses import replace
from itertools import combinations

import pytest

from interclub.errors import UserError
from interclub.events.systems.groups import SYSTEM
from interclub.rules.common.results import Result
from interclub.rules.events.event import EventBoard, EventPlayer, Round
from interclub.rules.events.groups import allocation, lineups, play_off, progress, stages, tables
from tests.events.builder import new_event, paired, played


def new(size, **settings):
    return new_event(
        size, system="groups", teams=True, boards=4, admission={"under": 16}, honours={"titles": True}, **settings
    )


def stronger_wins(pairing):
    return "111=" if pairing.first < pairing.second else "000="


def run(event, choose=stronger_wins, until=None):
    while len(event.rounds) < (until or SYSTEM.round_count(event)):
        event = played(paired(event), choose)
    return event


def with_team(event, team, **changes):
    return replace(event, entrants=tuple(replace(e, **changes) if e.id == team else e for e in event.entrants))


def with_clubs(event, clubs):
    for team, club in clubs.items():
        event = with_team(event, team, players=tuple(replace(p, club=club) for p in event.by_id[team].players))
    return event


def with_match(event, teams, change):
    rounds = (
        replace(one, pairings=tuple(change(p) if set(p.entrants) == teams else p for p in one.pairings))
        for one in event.rounds
    )
    return replace(event, rounds=tuple(rounds))


def groups(event):
    return [[sorted(teams) for teams in stages.members(event, one).values()] for one in stages.stages(event)]


def table_of(event, label):
    return next(table for table in SYSTEM.outcome(event).tables if table.title == stages.title(label))


def noted(notes, text):
    return [note.entrants for note in notes if note.text == text]


SHAPES = {3: [[3]], 4: [[4]], 5: [[5]], 6: [[3, 3], [4]], 7: [[3, 4], [4]], 8: [[4, 4], [4]]}
SHAPES |= {size: [first, [3, 3], [4]] for size, first in {9: [3, 3, 3], 11: [3, 4, 4], 12: [4, 4, 4]}.items()}
SHAPES |= {size: [first, [4, 4], [4]] for size, first in {13: [3, 3, 3, 4], 16: [4, 4, 4, 4]}.items()}


@pytest.mark.parametrize("size", SHAPES)
def test_all_play_all_in_each_group_and_the_winner_of_the_final_is_champion(size):
    event = run(new(size))
    assert [sorted(map(len, stage)) for stage in groups(event)] == SHAPES[size]
    games = [tuple(sorted(p.entrants)) for one in event.rounds for p in one.pairings if not p.is_bye]
    assert sorted(games) == sorted(
        pair for stage in groups(event) for teams in stage for pair in combinations(teams, 2)
    )
    assert not any(SYSTEM.warnings(event, one.number) for one in event.rounds)
    assert [(a.text, a.entrants, a.value) for a in SYSTEM.outcome(event).awards] == [
        (progress.CHAMPION, (1,), "U16 2026")
    ]
    assert not SYSTEM.outcome(event.after(len(event.rounds) - 1)).awards


def test_the_semi_finals_part_earlier_opponents():
    assert groups(run(new(16), until=7)) == [
        [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]],
        [[1, 4, 6, 7], [2, 3, 5, 8]],
        [[1, 2, 3, 4]],
    ]


def test_two_teams_are_too_few():
    with pytest.raises(UserError, match="3 to 16 teams"):
        paired(new(2))


def test_a_clubs_teams_are_kept_apart():
    event = with_clubs(new(16), dict.fromkeys((1, 8, 9, 16), "Aster") | dict.fromkeys((2, 7, 10), "Birch"))
    proposal = allocation.proposed(event)
    assert [len({1, 8, 9, 16} & set(teams)) for teams in proposal] == [1, 1, 1, 1]
    assert allocation.remarks(event, proposal) == []


def test_the_organisers_groups_hold_until_the_teams_change():
    event = new(7)
    for team in range(1, 8):
        event = with_team(event, team, first_group=int(team > 3))
    assert groups(paired(event))[0] == [[1, 2, 3], [4, 5, 6, 7]]
    assert noted(SYSTEM.warnings(paired(with_team(event, 1, withdrawn_from=1)), 1), allocation.OUTDATED) == [()]


def test_a_table_has_match_points_board_points_and_sonneborn_berger():
    assert [tuple(map(float, line.values)) for line in table_of(run(new(3)), "F").lines] == [
        (4, 7, 4, 17.5),
        (2, 4, 0, 7),
        (0, 1, 0, 5.5),
    ]


def level_for_second(pairing):
    """In group A, 4 and 5 draw, and 5 has the better Sonneborn-Berger on board points. 4 wins a play-off."""
    home, away = pairing.entrants
    signs = {(4, 5): "====", (1, 4): "1111", (4, 8): "1111", (1, 5): "1110", (5, 8): "1110"}
    if pairing.group == "PO-A":
        signs = {(4, 5): "1110"}
    if (away, home) in signs:
        return signs[away, home].translate(str.maketrans("10", "01"))
    return signs.get((home, away)) or stronger_wins(pairing)


def ranks(event, label):
    return [(line.rank, line.entrant) for line in table_of(event, label).lines]


def all_drawn(pairing):
    return "===="


def test_a_play_off_comes_before_sonneborn_berger_for_a_qualifying_place():
    event = run(new(8), level_for_second, until=3)
    four, five = (line.values for line in sorted(table_of(event, "A").lines[1:3], key=lambda line: line.entrant))
    assert (four[:2], five[3] > four[3]) == (five[:2], True)
    assert [rank for rank, _team in ranks(event, "A")] == [1, 2, 2, 4]
    assert [note.text for note in table_of(event, "A").notes] == [play_off.DUE]
    assert [(list(own), list(extra)) for _stage, own, extra in SYSTEM.programme(event)] == [
        ([1, 2, 3], [4]),
        ([5, 6, 7], []),
    ]
    event = run(event, level_for_second)
    assert [(set(match.entrants), match.group) for match in event.rounds[3].pairings] == [({4, 5}, "PO-A")]
    assert (len(event.rounds), groups(event)[1]) == (7, [[1, 2, 3, 4]])
    assert (ranks(event, "A"), ranks(event, "PO-A")) == ([(1, 1), (2, 4), (3, 5), (4, 8)], [(1, 4), (2, 5)])
    assert not any(SYSTEM.warnings(event, one.number) for one in event.rounds)


def test_the_title_waits_for_the_play_off_of_three_level_teams():
    event = run(new(3), all_drawn, until=3)
    assert (SYSTEM.outcome(event).awards, SYSTEM.round_count(event)) == ((), 6)
    assert not SYSTEM.outcome(run(event, until=5)).awards
    assert noted(SYSTEM.outcome(run(event)).awards, progress.CHAMPION) == [(1,)]


@pytest.mark.parametrize(("size", "needed", "barred"), [(4, 3, True), (3, 3, True), (4, 2, False)])
def test_a_play_off_takes_three_matches_for_the_team_or_all_that_it_has_played(size, needed, barred):
    event = run(new(size, groups={"play_off_matches": needed}), all_drawn, until=3)
    *regulars, fourth = event.by_id[1].players
    event = with_team(event, 1, players=(*regulars, fourth, EventPlayer(99, "Reserve", birth_year=fourth.birth_year)))

    def on_last_board(player):
        def change(match):
            pairs = zip(match.entrants, match.boards[3].players, strict=True)
            seats = tuple(player if team == 1 else old for team, old in pairs)
            return replace(match, boards=(*match.boards[:3], replace(match.boards[3], players=seats)))

        return change

    event = run(with_match(event, {1, 2}, on_last_board(99)), all_drawn)
    one, match, side = list(event.pairings_of(1))[-1]
    assert [board.players[side] for board in match.boards] == [*(p.id for p in regulars), None if barred else fourth.id]
    counted, notes = lineups.judged(event, one.number, on_last_board(99)(match))
    assert ([note.text for note in notes], counted.halves[side]) == ([lineups.TOO_FEW_MATCHES], 3)


def test_a_recorded_lot_decides_only_after_a_drawn_play_off():
    event = run(new(8), lambda pairing: "====" if pairing.group.endswith("A") else stronger_wins(pairing), until=7)
    (drawn,) = noted(event.rounds[6].notes, tables.BY_LOT)
    assert sorted(drawn) == [1, 4, 5, 8]
    assert groups(event)[1] == [sorted([*drawn[:2], 2, 3])]
    assert ranks(event, "A") == list(enumerate(drawn, 1))
    assert {rank for rank, _team in ranks(event.after(5), "A")} == {1}


def test_a_play_off_that_a_correction_makes_needless_does_not_count():
    event = run(new(8, groups={"play_off_matches": 2}), level_for_second, until=4)
    first = event.rounds[:3]
    corrected = with_match(replace(event, rounds=first), {4, 8}, lambda match: replace(match, boards=match.boards[:3]))
    corrected = replace(corrected, rounds=(*corrected.rounds, event.rounds[3]))
    assert noted(table_of(corrected, "A").notes, progress.THROUGH) == [(1, 5)]
    assert [note.text for note in SYSTEM.warnings(corrected, 4)] == [play_off.NOT_DUE]
    assert groups(run(corrected))[1] == [[1, 2, 3, 5]]


def test_a_team_that_withdraws_leaves_its_place_without_a_play_off():
    event = run(with_team(run(new(8), level_for_second, until=3), 5, withdrawn_from=4))
    assert (len(event.rounds), groups(event)[1]) == (6, [[1, 2, 3, 4]])


def test_a_stage_that_went_on_without_a_play_off_keeps_its_rounds_and_teams():
    event = run(new(8), level_for_second, until=3)
    final = progress.meetings(event, stages.stages(event)[1], 4)
    seated = tuple(replace(match, boards=SYSTEM.seat(event, 4, *match.entrants)) for match in final)
    event = run(played(replace(event, rounds=(*event.rounds, Round(4, seated, True))), stronger_wins))
    assert len(event.rounds) == 6
    assert noted(table_of(event, "A").notes, progress.THROUGH) == [(1, 5)]


def test_a_teams_strength_is_the_average_of_its_rated_players():
    event = new(3)
    first, *others = event.by_id[1].players
    event = with_team(event, 1, players=(replace(first, national_rating=None), *others))
    assert event.strength(event.by_id[1]) == 2195


def test_a_correction_after_the_next_stage_is_paired_changes_no_pairing_and_says_so():
    event = run(new(8), until=4)

    def reversed_result(pairing):
        result = Result.HOME_WINS if pairing.first == 5 else Result.AWAY_WINS
        return replace(pairing, boards=tuple(replace(board, result=result) for board in pairing.boards))

    corrected = with_match(event, {4, 5}, reversed_result)
    assert noted(table_of(corrected, "A").notes, progress.OVERTAKEN) == [(5,)]
    assert [note.text for note in SYSTEM.settled(corrected, 2)] == [progress.SETTLED, progress.OVERTAKEN]
    assert run(corrected).rounds[3:] == run(event).rounds[3:]


def test_a_team_that_withdraws_early_is_struck_and_the_next_goes_through():
    event = run(with_team(run(new(8), until=1), 1, withdrawn_from=2))
    assert [(line.entrant, line.values[0]) for line in table_of(event, "A").lines] == [
        (4, 4),
        (5, 2),
        (8, 0),
        (1, None),
    ]
    assert groups(event)[1] == [[2, 3, 4, 5]]


def test_a_swap_by_hand_in_a_stages_first_round_still_gives_all_play_all():
    event = paired(new(8))
    swap = {1: 2, 2: 1}
    pairings = [
        replace(p, first=swap.get(p.first, p.first), second=swap.get(p.second, p.second))
        for p in event.rounds[0].pairings
    ]
    pairings = [replace(p, boards=SYSTEM.seat(event, 1, *p.entrants)) for p in pairings]
    event = run(
        played(replace(event, rounds=(replace(event.rounds[0], pairings=tuple(pairings)),)), stronger_wins), until=3
    )
    assert [(line.entrant, line.values[0]) for line in table_of(event, "A").lines] == [(2, 6), (4, 4), (5, 2), (8, 0)]


def fielding(lineup, **reserve):
    """Team 1, with a reserve 105, wins every game; against team 2 it fields that lineup."""
    event = new(3)
    event = with_team(event, 1, players=(*event.by_id[1].players, EventPlayer(105, "Reserve", **reserve)))
    event = run(event, lambda pairing: "1111" if pairing.first < pairing.second else "0000")

    def seated(pairing):
        step = 1 if pairing.first == 1 else -1
        boards = zip(lineup, pairing.boards, strict=True)
        return replace(
            pairing, boards=tuple(EventBoard((one, b.players[::step][1])[::step], b.result) for one, b in boards)
        )

    return with_match(event, {1, 2}, seated)


@pytest.mark.parametrize(
    ("lineup", "reserve", "lost"),
    [
        ((101, 103, 104, 105), {}, []),
        ((102, 101, 103, 104), {}, [(lineups.TOO_LOW, "2")]),
        ((101, 105, 103, 104), {}, [(lineups.TOO_LOW, "3"), (lineups.TOO_LOW, "4")]),
        ((101, 102, 103, 105), {"plays_from": None}, [(lineups.UNCONFIRMED, "4")]),
        ((101, 102, 103, 105), {"plays_from": 4}, [(lineups.UNCONFIRMED, "4")]),
        ((101, 102, 103, 105), {"birth_year": 2009}, [(lineups.TOO_OLD, "4")]),
        ((101, 102, 103, 105), {"birth_year": 2010}, []),
    ],
)
def test_an_irregular_player_is_warned_of_and_loses_the_game_in_the_table(lineup, reserve, lost):
    event = fielding(lineup, **reserve)
    table = table_of(event, "F")
    notes = [note for note in table.notes if note.text != play_off.DUE]
    assert [(note.text, note.value) for note in notes] == lost
    assert [note for number in (1, 2, 3) for note in SYSTEM.warnings(event, number)] == notes
    assert {line.entrant: line.values[1] for line in table.lines} == {1: 8 - len(lost), 2: 4 + len(lost), 3: 0}


def test_a_lineup_is_judged_by_the_order_that_held_in_its_round():
    event = fielding((101, 102, 103, 104))
    team = event.by_id[1]
    order = tuple(player.id for player in team.players)
    assert not table_of(with_team(event, 1, players=team.players[::-1], earlier_orders=((3, order),)), "F").notes
    assert table_of(with_team(event, 1, players=team.players[::-1]), "F").notes
