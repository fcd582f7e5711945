"""Where a season stands on its way to being closed, with its play-offs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select

from interclub.core.database import rows_of
from interclub.core.dependencies import depend_on
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league import changes
from interclub.league.assessment import current_judgement
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.closing.models import decisions_of
from interclub.league.labels.closing import cup_rule, cup_sentence
from interclub.league.loading import Loaded, load_clubs
from interclub.league.models.matches import MatchRow, match_by_id, matches_where
from interclub.rules.common.results import SIDES
from interclub.rules.league.balance import COUNTS, SeriesShape, Shapes, undrawn
from interclub.rules.league.closing import ClosingPreview, preview
from interclub.rules.league.club_cup import ClubCup, CupState, club_cup
from interclub.rules.league.decision import (
    Decision,
    DecisionKind,
    Placing,
    Revision,
    implied_step_downs,
    is_final,
    next_number,
    published,
    standing,
    step_downs,
)
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.judge import Judgement
from interclub.rules.league.match import Match, MatchKind
from interclub.rules.league.movements import places
from interclub.rules.league.play_offs import Breach, play_off_breaches
from interclub.rules.league.preview import fielded
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Season, Team
from interclub.rules.league.second_phase import POOL_LETTERS, Pools
from interclub.seasons.models import (
    SeasonRow,
    SeriesRow,
    Stage,
    TeamRow,
    all_seasons,
    competitions_of,
    official,
)

DAYS_A_YEAR = 365


class _Entered(NamedTuple):
    line: str
    club_id: int
    division: int
    letter: str


def _entered(season: SeasonRow) -> dict[str, _Entered]:
    """The teams, by name."""
    query = select(TeamRow.name, TeamRow.line, TeamRow.club_id, SeriesRow.division, SeriesRow.letter).join(SeriesRow)
    rows = rows_of(query.where(TeamRow.season_id == season.id).order_by(TeamRow.id))
    return {row[0]: _Entered._make(row[1:]) for row in rows}


def with_carried(season: SeasonRow, own: Sequence[Decision]) -> tuple[Decision, ...]:
    """The season's own decisions, and after them one for each team that an earlier season still bars.

    Art. 32.i: a step-down follows the team's line into the next seasons, whatever the team is called by then.
    """
    noted = {decision.team for decision in standing(own, DecisionKind.EARLIER_STEP_DOWN)}
    if not (step_downs_before := list(_earlier(season))):
        return tuple(own)
    teams = _entered(season)
    waived = _waived(own, teams)
    earlier = (one for one in step_downs_before if one.line and not (one.implied and one.line in waived))
    latest = {one.line: (one.ago, one.at) for one in sorted(earlier, reverse=True)}
    decisions = list(own)
    for name, team in teams.items():
        if team.line in latest and name not in noted:
            ago, at = latest[team.line]
            decisions.append(
                Decision(next_number(decisions), DecisionKind.EARLIER_STEP_DOWN, at, name, seasons_ago=ago)
            )
    return tuple(decisions)


class _StepDown(NamedTuple):
    #: In seasons. A year that is not stored counts as a season too.
    ago: int
    at: datetime
    line: str
    #: Only because the club dropped a higher team, which can be waived.
    implied: bool


def _earlier(season: SeasonRow) -> Iterator[_StepDown]:
    reach, waived = season.rulebook.closing.step_down_seasons, set[str]()
    before = (other for other in official(all_seasons()) if other.first_day < season.first_day and not season.parent_id)
    for index, other in enumerate(before, 1):
        distance = max(index, round((season.first_day - other.first_day).days / DAYS_A_YEAR))
        if distance > reach:
            return
        teams, decisions = _entered(other), decisions_of(other)
        waived |= _waived(decisions, teams)
        implied = [one for one in _implied(other, decisions, teams) if teams[one.team or ""].line not in waived]
        for decision, is_implied in (
            *((one, False) for one in step_downs(decisions)),
            *((one, True) for one in implied),
        ):
            ago = distance + (decision.seasons_ago or 0)
            if decision.team and ago <= reach:
                yield _StepDown(ago, decision.at, teams[decision.team].line, is_implied)


def _waived(decisions: Sequence[Decision], teams: Mapping[str, _Entered]) -> set[str]:
    """By line, so that the RTN can waive it in any season that it bears on."""
    return {teams[one.team].line for one in standing(decisions, DecisionKind.WAIVE_STEP_DOWN) if one.team}


def _implied(season: SeasonRow, decisions: Sequence[Decision], teams: Mapping[str, _Entered]) -> list[Decision]:
    if not (decisions and season.rulebook.closing.withdrawal_steps_down):
        return []
    records = (Team(name, one.club_id, one.division, one.letter, 0) for name, one in teams.items())
    ranked = sorted(records, key=lambda team: team.seniority)
    return implied_step_downs(decisions, {team.name: (team.club_id, team.division) for team in ranked})


def waivable(closing: "Closing") -> list[str]:
    """The teams that count as stepped down only because their club dropped a higher one, now or earlier."""
    own, earlier = closing.decisions, list(_earlier(closing.row))
    teams = _entered(closing.row) if own or earlier else {}
    now = {one.team for one in _implied(closing.row, own, teams)}
    barred = {one.line for one in earlier} - _waived(own, teams)
    anyway = {one.line for one in earlier if not one.implied}
    done = {one.team for one in standing(own, DecisionKind.WAIVE_STEP_DOWN)}
    return [name for name, team in teams.items() if name not in done and (name in now or team.line in barred - anyway)]


def second_phases(season: SeasonRow) -> Iterator[Pools]:
    for one in sorted(competitions_of(season), key=lambda one: (one.first_day, one.id)):
        if one.competition and (phase := one.competition.phase):
            depend_on(changes.of_series(series.id for series in one.series))
            places = dict(zip(POOL_LETTERS, phase.pools, strict=False))
            tables = [series.standings for series in sorted(one.series, key=lambda series: places[series.letter])]
            rows = [] if one.closed_at else matches_where(MatchRow.season_id == one.id, ~MatchRow.bye)
            yield Pools(one.name, one.title, phase.division, tables, _unplayed(rows))


def _unplayed(matches: Sequence[MatchRow]) -> int:
    due = (row for row in matches if not any(team.excluded_in for team in row.teams))
    return sum(not (row.outcome and row.outcome.match_points) for row in due)


def has_club_cup(season: SeasonRow) -> bool:
    return bool(season.rulebook.closing.cup_places) and not season.parent_id


def cup_series(season: SeasonRow) -> SeriesRow | None:
    """The one whose table gives the places in the European Club Cup: the top division, if that is one series."""
    if not has_club_cup(season) or season.stage is not Stage.RUNNING:
        return None
    top = [series for series in season.some_series if series.division == min(season.rulebook.divisions)]
    return top[0] if len(top) == 1 else None


def club_cup_of(season: SeasonRow) -> ClubCup:
    """It has no candidates until the top division has finished."""
    series = cup_series(season)
    if series is None or not (season.closed_at or _has_finished(series)):
        return ClubCup()
    phases = [phase for phase in second_phases(season) if phase.division == series.division]
    if any(phase.unplayed for phase in phases):
        return ClubCup()
    clubs = {team.name: team.club_id for team in series.teams}
    return club_cup(season.rulebook, series.standings, clubs, decisions_of(season), phases)


def _has_finished(series: SeriesRow) -> bool:
    """For most of a season the table alone says no."""
    played = [row.played for row in series.standings if row.excluded_in is None]
    if not played or (series.listing is None and min(played) < len(played) - 1):
        return False
    league = (MatchRow.series_id == series.id, MatchRow.kind == MatchKind.LEAGUE, ~MatchRow.bye)
    return not _unplayed(matches_where(*league))


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    """The replies for the European Club Cup. Until a season begins, they are those of the one before."""
    earlier = (one for one in official(all_seasons()) if one.first_day < season.first_day)
    row = next(earlier, season) if season.rulebook.day_of(now) < season.first_day else season
    cup, title = ClubCup() if row.archived else club_cup_of(row), _("European Club Cup")
    if club_id is None and cup.candidates:
        owing = tuple(one.club_id for one in cup.candidates if one.state is CupState.OFFERED)
        state = ChecklistState.TO_DO if owing or cup.teams(CupState.PLAY_OFF_DUE) else ChecklistState.DONE
        return [ChecklistItem(title, state, cup_rule(row.rulebook), "closing.index", {"season": row.name}, owing)]
    if club_id is None or (own := cup.of_club(club_id)) is None:
        return []
    unanswered = ChecklistState.TO_DO if own.has_place else ChecklistState.WAITING
    state = unanswered if own.wants is None else ChecklistState.DONE
    return [
        ChecklistItem(title, state, cup_sentence(own), "closing.club_cup", {"club_id": club_id, "season": row.name})
    ]


@dataclass(frozen=True)
class Closing:
    row: SeasonRow
    loaded: Loaded
    judgement: Judgement
    #: How many matches without a result are not loaded, and so not in `preview.unplayed`.
    more_unplayed: int
    #: The season's own; `season` also has those that are carried over.
    decisions: tuple[Decision, ...]

    @classmethod
    def load(cls, row: SeasonRow, now: datetime) -> "Closing":
        return cls(row, *current_judgement(row, max(now, row.assessed_at)), decisions_of(row))

    @cached_property
    def season(self) -> Season:
        return replace(self.loaded.season, decisions=with_carried(self.row, self.decisions))

    @cached_property
    def preview(self) -> ClosingPreview:
        return preview(self.season, self.judgement, list(second_phases(self.row)))

    @property
    def revision(self) -> Revision:
        """As published, or else as it would be."""
        return published(self.decisions) or self.preview.revision

    @property
    def is_final(self) -> bool:
        return is_final(self.decisions)

    def after(self, *decisions: Decision) -> "Closing":
        return replace(self, decisions=(*self.decisions, *decisions))


def subject(season: SeasonRow) -> str:
    """The name of a season's closing in the audit log."""
    return f"closing:{season.id}"


def breaches_of(season: Season, match: Match) -> list[list[Breach]]:
    """Per side: on the card, or else in the saved lineup."""
    return [play_off_breaches(season, match, side, fielded(match, side) or ()) for side in SIDES]


def with_breaches(season: SeasonRow, play_offs: Sequence[MatchRow]) -> set[int]:
    """The ids of those in which a lineup breaks the rules."""
    if not play_offs:
        return set()
    loaded = load_clubs(season, {club for match in play_offs for club in match.clubs})
    return {match.id for match in play_offs if any(breaches_of(loaded.season, loaded.match(match)))}


def by_series(season: SeasonRow, revision: Revision) -> dict[SeriesRow, list[Placing]]:
    """Each by rank."""
    teams, found = _entered(season), {(one.division, one.letter): list[Placing]() for one in season.series}
    for placing in sorted(revision.placings, key=lambda placing: placing.rank):
        found[teams[placing.team].division, teams[placing.team].letter].append(placing)
    return dict(zip(season.series, found.values(), strict=True))


def misfits(closing: Closing) -> list[tuple[int, int, int]]:
    """The divisions, but for the lowest, whose teams would not match their places; each with both numbers."""
    bound = Counter(placing.to_division for placing in closing.revision.placings)
    divisions = sorted({series.division for series in closing.row.series})[:-1]
    sizes = ((division, bound[division], places(closing.season, division)) for division in divisions)
    return [(division, teams, room) for division, teams, room in sizes if teams != room]


def play_offs_of(season: SeasonRow) -> list[MatchRow]:
    return matches_where(MatchRow.season_id == season.id, MatchRow.kind == MatchKind.PLAY_OFF)


def play_off_subject(match: MatchRow) -> str:
    """Its name in the audit log. Not by its id, which SQLite may use again after a cancellation."""
    return f"play-off:{match.home_id}:{match.away_id}:{match.round}"


def awaits_lot(match: MatchRow) -> bool:
    points = match.outcome and match.outcome.match_points
    return bool(points and points[0] == points[1])


def white_team(match: MatchRow) -> TeamRow:
    """On board 1."""
    return match.home if home_has_white(match.series.rules, 1) else match.away


def counts_subject(season: SeasonRow) -> str:
    return f"counts:{season.id}"


def count_settings(rulebook: Rulebook) -> dict[int, dict[str, str]]:
    """Per division, the key of each count that it has: nobody leaves the top upwards, or the bottom downwards."""
    top, bottom = min(rulebook.divisions), max(rulebook.divisions)
    return {
        number: {
            name: f"divisions.{number}.{name}"
            for name in COUNTS
            if number != (top if name.endswith("promoted") else bottom)
        }
        for number in sorted(rulebook.divisions)
    }


def shapes(season: SeasonRow) -> Shapes:
    """Empty until the entries are closed."""
    teams = Counter((team.division, team.letter) for team in _entered(season).values())
    found: dict[int, list[SeriesShape]] = {}
    for series in season.series:
        found.setdefault(series.division, []).append(SeriesShape(series.size, teams[series.division, series.letter]))
    if season.stage is Stage.RUNNING:
        return found
    return {n: undrawn(season.rulebook.divisions[n], sum(one.teams for one in own)) for n, own in found.items()}


def decision_numbered(decisions: tuple[Decision, ...], number: int) -> Decision:
    decision = next((decision for decision in decisions if decision.number == number), None)
    if decision is None:
        raise NotFoundError(_("There is no such decision."))
    return decision


def play_off_by_id(match_id: int) -> MatchRow:
    match = match_by_id(match_id)
    if match.kind is not MatchKind.PLAY_OFF:
        raise NotFoundError(_("This match is no play-off."))
    return match
