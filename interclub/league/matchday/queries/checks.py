"""What a page or a mail says of a lineup: its offences, who cannot play, and what its empty boards cost."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from interclub.league.labels.findings import players_in
from interclub.league.matchday import labels
from interclub.league.matchday.queries.lineups import ClubDay, LineupDraft, Offences, TeamSlot
from interclub.league.matchday.queries.problems import declined_in, problems_of
from interclub.people.models.people import last_names
from interclub.rules.league.finding import Finding
from interclub.rules.league.lineup_problems import LineupProblem
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.preview import Players, without_forfeits
from interclub.seasons.models import SeasonRow


@dataclass(frozen=True)
class CheckedLineup:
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
    has_players: bool


def check_context(screen: ClubDay, drafts: Mapping[TeamName, LineupDraft]) -> dict[str, Any]:
    drafted = screen.merged(drafts)
    findings, declined = screen.findings(drafted), declined_in(screen.row, [screen.club_id], screen.now)
    found = [(slot, problems_of(screen, slot, drafted, findings, declined)) for slot in screen.slots]
    names = names_in(screen.row, (problem for _slot, own in found for problem in own))
    checks = {slot.team.name: _check(screen, slot, drafted.get(slot.team.name, ()), own, names) for slot, own in found}
    return {"screen": screen, "checks": checks, "offences": Offences.of(screen, findings, drafted)}


def names_in(season: SeasonRow, problems: Iterable[LineupProblem]) -> Mapping[str, str]:
    """What `problem_text` needs."""
    problems = list(problems)
    findings = (problem.cause for problem in problems if isinstance(problem.cause, Finding))
    return last_names(season.id, {*players_in(findings), *(one.player_id for one in problems if one.player_id)})


def problem_text(problem: LineupProblem, screen: ClubDay, slot: TeamSlot, names: Mapping[str, str]) -> str:
    return labels.problem_sentence(problem, screen.season, slot.match, slot.side, screen.now, names)


def _check(
    screen: ClubDay, slot: TeamSlot, players: Players, problems: Sequence[LineupProblem], names: Mapping[str, str]
) -> CheckedLineup:
    playing = without_forfeits(slot.match, slot.side, players)
    listed = (entry for entry in screen.season.list_of(screen.club_id) if entry.player_id in playing)
    ratings = [rating for entry in listed if (rating := shown_rating(screen.season.rulebook.lists, entry))]
    return CheckedLineup(
        [problem_text(one, screen, slot, names) for one in problems if one.breaks_a_rule],
        [problem_text(one, screen, slot, names) for one in problems if not one.breaks_a_rule],
        []
        if slot.match.kind is MatchKind.PLAY_OFF
        else list(labels.forfeit_notes(screen.season, slot.match, slot.side, players)),
        {one.board for one in problems if one.board and one.breaks_a_rule},
        round(sum(ratings) / len(ratings)) if ratings else None,
        players == slot.saved,
        any(playing),
    )
