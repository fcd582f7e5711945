"""FIDE's team Swiss (handbook C.04.6) through gacrux, with board points as the first score.

gacrux cannot write a team's report file, and needs no names: each team is written as one stand-in per board.
"""

from interclub.events.engines import child
from interclub.events.engines.errors import NoPairingError
from interclub.events.engines.gacrux_input import parsed
from interclub.rules.common.results import Side
from interclub.rules.events.event import EntrantId, Event
from interclub.rules.events.swiss.history import pairing_order
from interclub.rules.events.teams.history import MATCH_POINTS, Turn, history_of, total
from interclub.rules.events.teams.plan import Match, swiss_rounds

MAX_TEAMS = 120


def pair(event: Event, number: int, *, colours: bool) -> list[Match]:
    """In the order of the tables. The earlier rounds have all their results."""
    teams = pairing_order(event)
    present = {teams.index(one.id) + 1 for one in event.present(number)}
    pairs = child.run(pair_report, report(event, colours=colours), number, present)
    return [(teams[home - 1], teams[away - 1] if away else None) for home, away in pairs]


def report(event: Event, *, colours: bool) -> str:
    """The event as TRF. The first colour is the event's lot, so gacrux draws none."""
    boards, history = event.preset.boards, history_of(event)
    numbers = {team: number for number, team in enumerate(pairing_order(event), 1)}
    lines = [
        "012 Event",
        f"142 {swiss_rounds(event)}",
        f"152 {'WB'[event.lot('first colour', (0, 1))[0]]}",
        "162  W 1.0    D 0.5    L 0.0    A 0.0    P 1.0",
        f"192 FIDE_TEAM{'_TYPEA' if colours else ''}_GP_MP",
        f"352 {('WB' * boards)[:boards]}",
    ]
    for team, number in numbers.items():
        turns = history[team]
        stand_ins = range((number - 1) * boards + 1, number * boards + 1)
        for board, player in enumerate(stand_ins):
            games = [_game(turn, board, boards, numbers) for turn in turns]
            points = sum(points for _, points in games)
            lines.append(f"001 {player:4}{'':6}{'Player':66}{points:4.1f} {player:4}" + "".join(t for t, _ in games))
        scores = f"{float(total(turns, 'match_points')):6.1f} {float(total(turns, 'board_points')):6.1f}"
        lines.append(f"310 {number:3} {'Team':46}{scores} {number:3} " + "".join(f" {one:4}" for one in stand_ins))
    lines.append(f"320 {MATCH_POINTS:4.1f} {boards:4.1f}")
    return "\n".join(lines) + "\n"


def _game(turn: Turn, board: int, boards: int, numbers: dict[EntrantId, int]) -> tuple[str, float]:
    """Only the team's total matters: the home team scores it from the top down, the other from the bottom up."""
    if turn.opponent is None:
        share = float(turn.board_points / boards)
        return f"  0000 - {'U' if turn.bye else 'ZHF'[int(2 * share)]}", share
    at_home = turn.side is Side.HOME
    points = min(max(float(turn.board_points) - (board if at_home else boards - 1 - board), 0.0), 1.0)
    sign = "0=1"[int(2 * points)] if turn.played else "-+"[bool(points)]
    opponent = (numbers[turn.opponent] - 1) * boards + board + 1
    return f"  {opponent:4} {'w' if at_home == (board % 2 == 0) else 'b'} {sign}", points


def pair_report(text: str, number: int, present: set[int]) -> list[tuple[int, int]]:
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingfideteam import pairing_fideteam

    tournament = parsed(text)
    for team in tournament["competitors"]:
        team["present"] = team["cid"] in present
    try:
        brackets = pairing_fideteam(tournament, number, {"experimental": [], "verbose": 0}).compute_pairing(False)
    except GacruxNoLegalPairing as error:
        raise NoPairingError from error
    pairs = sorted((one for bracket in brackets for one in bracket["pairs"]), key=lambda one: one["board"])
    return [(one["w"], one["b"]) for one in pairs]
