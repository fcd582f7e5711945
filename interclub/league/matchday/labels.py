"""A card's boards and a lineup's problems in words."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from interclub.core.language import _, figures, ngettext
from interclub.league.labels.closing import breach_sentence
from interclub.league.labels.findings import sentence
from interclub.people.models.people import Member
from interclub.rules.common.results import Side
from interclub.rules.league.forfeits import may_stay_home, notice_time, players_needed, tariff
from interclub.rules.league.lineup_problems import LineupProblem, ProblemKind
from interclub.rules.league.match import Board, Match
from interclub.rules.league.play_offs import Breach
from interclub.rules.league.preview import Players
from interclub.rules.league.season import Season


def board_text(board: Board, people: Mapping[str, Member]) -> str:
    home, away = (people[player].name if player else _("nobody") for player in board.players)
    return f"{home} – {away} {figures.result(board.result)}".strip()


def problem_sentence(
    problem: LineupProblem, season: Season, match: Match, side: Side, now: datetime, names: Mapping[str, str]
) -> str:
    rulebook, cause, board = season.rulebook, problem.cause, problem.board
    if isinstance(cause, Breach):
        return breach_sentence(cause, rulebook, names)
    if cause and problem.kind is ProblemKind.SPOILS:
        text = sentence(cause, rulebook, names)
        return _("This lineup puts %(team)s in the wrong. %(text)s", team=cause.team, text=text)
    if cause:
        return sentence(cause, rulebook, names)
    if problem.kind is ProblemKind.TWO_SEATS:
        return _("Board %(board)s: this player has two seats in the match", board=board)
    if problem.kind is ProblemKind.DECLINED:
        player = names[problem.player_id or ""]
        return _("Board %(board)s: %(player)s has answered that they cannot play.", board=board, player=player)
    if problem.kind is ProblemKind.EMPTY:
        lead = _("Board %(board)s is empty.", board=board)
    else:
        needed = players_needed(season, match.teams[side])
        lead = _("With fewer than %(needed)s players the team forfeits and is excluded.", needed=needed)
        if season.division_of(match.teams[side]).forfeits.excluded_after != 1:
            lead = ngettext(
                "With fewer than %(num)s player the team forfeits.",
                "With fewer than %(num)s players the team forfeits.",
                needed,
            )
    return f"{lead} {_price(season, match, now, board)}".strip()


def forfeit_notes(season: Season, match: Match, side: Side, players: Players) -> Iterator[str]:
    for board, player in enumerate(players, 1):
        if notice_time(match, side, board):
            if player:
                yield _("Board %(board)s is forfeited. To play it, withdraw the forfeit.", board=board)
        elif may_stay_home(season, match, side, board):
            yield _("Board %(board)s: the opponent forfeits, so your player may stay at home.", board=board)


def _price(season: Season, match: Match, now: datetime, board: int | None) -> str:
    told, untold = (tariff(season, match, board, moment) for moment in (now, None))
    if not untold.fine:
        return ""
    full = figures.euros(untold.fine)
    if not told.announced:
        return _("The forfeit costs %(full)s.", full=full)
    values = {"full": full, "fine": figures.euros(told.fine)}
    deadline = figures.deadline(told.deadline, season.rulebook.timezone)
    return _("The forfeit costs %(fine)s if announced %(deadline)s, otherwise %(full)s.", deadline=deadline, **values)
