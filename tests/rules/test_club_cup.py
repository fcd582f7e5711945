from datetime import UTC, datetime

import pytest

from interclub.league.rulebooks import choose_rulebook
from interclub.rules.league.club_cup import club_cup
from interclub.rules.league.decision import Decision, DecisionKind
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.second_phase import Pools
from interclub.rules.league.tables import Standing

TEAMS = "ABCDEFGH"
CLUBS = {team: number for number, team in enumerate(TEAMS, 1)}
REPLIES = {"+": DecisionKind.CUP_ACCEPT, "-": DecisionKind.CUP_DECLINE, "?": DecisionKind.CUP_UNANSWERED}
LETTERS = {"offered": "O", "entered": "E", "declined": "x", "play-off-due": "P", "tied": "T", "reserve": "."}


def cup(replies="", level="", by=TieBreak.SONNEBORN_BERGER_MATCH, clubs=CLUBS, phases=(), **settings):
    """The `level` teams have the same points, and stand in their order `by` that tie-break."""
    points = {team: 20 - TEAMS.index(level[0] if team in level else team) for team in TEAMS}
    table = [
        Standing(team, rank, 7, match_points=points[team], ahead_by=by if team in level[:-1] else None)
        for rank, team in enumerate(TEAMS, 1)
    ]
    now = datetime(2026, 5, 1, tzinfo=UTC)
    made = [Decision(number, REPLIES[sign], now, team) for number, (team, sign) in enumerate(replies.split(), 1)]
    rulebook = PinnedRulebook(choose_rulebook().text, {"closing": settings}).rulebook
    found = club_cup(rulebook, table, clubs, made, phases)
    return "".join(LETTERS[one.state] for one in found.candidates), found.vacant


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ("", ("O.....", 0)),
        ("A+ B+", ("E.....", 0)),
        ("C+ B- A-", ("xxE...", 0)),
        ("A- A?", ("O.....", 0)),
        ("A- B- C- D- E-", ("xxxxxO", 0)),
        ("A- B- C- D- E- F-", ("xxxxxx", 1)),
    ],
)
def test_a_declined_place_is_offered_down_to_sixth_place(replies, expected):
    assert cup(replies) == expected


@pytest.mark.parametrize(
    ("replies", "level", "qualified", "expected"),
    [
        ("", "BC", 1, "O....."),
        ("A-", "BC", 1, "xPP..."),
        ("A- B-", "BC", 1, "xxO..."),
        ("", "BC", 2, "OPP..."),
        ("", "BC", 3, "OOO..."),
        ("A- C-", "BCD", 1, "xPxP.."),
        ("A- B- C- D- E-", "FG", 2, "xxxxxPP"),
    ],
)
def test_a_play_off_is_due_only_if_a_place_depends_on_the_tie(replies, level, qualified, expected):
    assert cup(replies, level, cup_qualified=qualified)[0] == expected


@pytest.mark.parametrize("by", [TieBreak.BOARD_POINTS, TieBreak.PLAY_OFF])
def test_board_points_or_a_play_off_decide(by):
    assert cup("A-", "BC", by)[0] == "xO...."


def test_a_club_counts_once():
    assert cup(clubs=CLUBS | {"B": 1}, cup_qualified=2)[0] == "OO..."


def test_a_second_phase_gives_the_order():
    pool = Pools("play-offs", "Play-offs", 1, [[Standing("B", 1, 1), Standing("A", 2, 1)]], 0)
    assert cup("B-", level="AB", phases=[pool])[0] == "xO...."


def test_there_is_no_cup_unless_the_rulebook_has_places():
    assert cup(cup_places=0) == ("", 0)
