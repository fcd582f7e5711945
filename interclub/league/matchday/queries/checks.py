"""What a page or a mail says of a lineup: its offences, who cannot play, and what its empty boards cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from interclub.core.language import _, figures
from interclub.league.labels.closing import breach_sentence
from interclub.league.labels.findings import players_in, sentence
from interclub.league.matchday.queries.lineups import ClubDay, LineupDraft, Offences, Slot
from interclub.league.matchday.queries.problems import LineupProblem, ProblemKind, declined_in, problems_of
from interclub.people.models.people import last_names
from interclub.rules.league.finding import Finding
from interclub.rules.league.forfeits import may_stay_home, notice_time, players_needed, tariff
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.play_offs import Breach
from interclub.rules.league.preview import Players, without_forfeits
from interclub.seasons.models import SeasonRow


@dataclass(frozen=True)
class LineupCheck:
    """What the rules say of one team."""

    offences: list[str]
    #: What empty boards will cost, and who cannot play.
    warnings: list[str]
    #: The boards for which nobody need come.
    notes: list[str]
    boards_at_fault: set[int]
    average: int | None
    #: Whether the picks are those that are saved.
    is_saved: bool


def check_context(screen: ClubDay, drafts: Mapping[TeamName, LineupDraft]) -> dict[str, Any]:
    drafted = screen.merged(drafts)
    findings, declined = screen.findings(drafted), declined_in(screen.row, [screen.club_id], screen.now)
    found = [(slot, problems_of(screen, slot, drafted, findings, declined)) for slot in screen.slots]
    names = names_in(screen.row, (problem for _slot, own in found for problem in own))
    checks = {slot.team.name: _check(screen, slot, drafted.get(slot.team.name, ()), own, names) for slot, own in found}
    return {"screen": screen, "checks": checks, "offences": Offences.of(screen, findings, drafted)}


def names_in(season: SeasonRow, problems: Iterable[LineupProblem]) -> Mapping[str, str]:
    """What `problem_sentence` needs."""
    problems = list(problems)
    findings = (problem.cause for problem in problems if isinstance(problem.cause, Finding))
    return last_names(season.id, {*players_in(findings), *(one.player_id for one in problems if one.player_id)})


def problem_sentence(problem: LineupProblem, screen: ClubDay, slot: Slot, names: Mapping[str, str]) -> str:
    rulebook, cause, board = screen.season.rulebook, problem.cause, problem.board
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
        needed = players_needed(screen.season, slot.team.name)
        lead = _("With fewer than %(needed)s players the team forfeits and is excluded.", needed=needed)
    return f"{lead} {_price(screen, slot, board)}"


def _check(
    screen: ClubDay, slot: Slot, players: Players, problems: Sequence[LineupProblem], names: Mapping[str, str]
) -> LineupCheck:
    playing = without_forfeits(slot.match, slot.side, players)
    ratings = [e.adjusted_rating for e in screen.season.list_of(screen.club_id) if e.player_id in playing]
    return LineupCheck(
        [problem_sentence(one, screen, slot, names) for one in problems if one.breaks_a_rule],
        [problem_sentence(one, screen, slot, names) for one in problems if not one.breaks_a_rule],
        [] if slot.match.kind is MatchKind.PLAY_OFF else list(_notes(screen, slot, players)),
        {one.board for one in problems if one.board and one.breaks_a_rule},
        round(sum(ratings) / len(ratings)) if ratings else None,
        players == slot.saved,
    )


def _notes(screen: ClubDay, slot: Slot, players: Players) -> Iterator[str]:
    for board, player in enumerate(players, 1):
        if notice_time(slot.match, slot.side, board):
            if player:
                yield _("Board %(board)s is forfeited. To play it, withdraw the forfeit.", board=board)
        elif may_stay_home(screen.season, slot.match, slot.side, board):
            yield _("Board %(board)s: the opponent forfeits, so your player may stay at home.", board=board)


def _price(screen: ClubDay, slot: Slot, board: int | None) -> str:
    told, untold = (tariff(screen.season, slot.match, board, moment) for moment in (screen.now, None))
    full = figures.euros(untold.fine)
    if not told.announced:
        return _("The forfeit costs %(full)s.", full=full)
    values = {"full": full, "fine": figures.euros(told.fine)}
    deadline = figures.deadline(told.deadline, screen.season.rulebook.timezone)
    return _("The forfeit costs %(fine)s if announced %(deadline)s, otherwise %(full)s.", deadline=deadline, **values)
