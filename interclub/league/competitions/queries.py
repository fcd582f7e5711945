"""A cup's bracket, and the first phase that a second one rests on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.arbiters.models import DutyRow, EarlierReportRow
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.effects import Winners
from interclub.league.loading import load_fixtures
from interclub.league.models.disputes import DisputeRow
from interclub.league.models.matches import CardRow, MatchRow, StepRow, matches_where
from interclub.league.models.review import FindingRow, RulingRow, findings_where, rows_in_force, rulings_of
from interclub.league.state import states_of
from interclub.rules.league.competition import Competition, Knockout
from interclub.rules.league.finding import Status
from interclub.rules.league.knockout import Bracket, CupMatch, Tie, bracket
from interclub.rules.league.match import MatchKind
from interclub.rules.league.ranking import counted_outcomes
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.second_phase import FirstPhase
from interclub.rules.league.state import MatchState
from interclub.seasons.models import SeasonRow, Stage, TeamRow, any_season_named, competitions_of, teams_of


def subject(season: SeasonRow) -> str:
    """Its name in the audit log."""
    return f"competition:{season.id}"


def competition_named(name: str) -> tuple[SeasonRow, Competition]:
    season = any_season_named(name)
    if season.competition is None:
        raise NotFoundError(_("There is no such competition."))
    return season, season.competition


class Cup:
    """A cup as it stands, with the rows of its teams and matches."""

    def __init__(self, season: SeasonRow) -> None:
        if season.knockout is None:
            raise NotFoundError(_("%(name)s is not a cup.", name=season.name))
        self.season, self.series = season, season.series[0]
        self.knockout: Knockout = season.knockout
        self.teams = {team.pairing_number: team for team in teams_of(season).values()}
        rows = matches_where(MatchRow.season_id == season.id)
        self._rows = {(row.round, (row.home.pairing_number, row.away.pairing_number)): row for row in rows}
        kinds = RulingRow.kind.in_((RulingKind.LOT, RulingKind.REVERSE))
        lots = {(one.round, one.team_id) for one in rows_in_force(rulings_of(season, kinds))}
        self._matches = [
            CupMatch(*key, row.outcome, next((t.pairing_number for t in row.teams if (row.round, t.id) in lots), None))
            for key, row in self._rows.items()
        ]
        self.bracket = self.drawn_as(self.knockout)

    def drawn_as(self, knockout: Knockout) -> Bracket:
        excluded = {number: team.excluded_in for number, team in self.teams.items() if team.excluded_in}
        return bracket(knockout, self._matches, self.series.rules.tables.tie_breaks, excluded)

    def row(self, match: CupMatch) -> MatchRow:
        return self._rows[match.number, match.teams]

    @cached_property
    def states(self) -> dict[int, MatchState]:
        return states_of(self._rows.values())

    @property
    def is_finished(self) -> bool:
        return len(self.bracket.rounds) == len(self.knockout.play_by) and self.bracket.rounds[-1][0].is_decided

    @property
    def champion(self) -> TeamRow | None:
        return self.teams.get(self.bracket.rounds[-1][0].winner or 0) if self.is_finished else None

    @property
    def current_round(self) -> int:
        return next((tie.round for tie in self.bracket.ties if not tie.is_decided), len(self.bracket.rounds))

    @property
    def set_aside(self) -> list[MatchRow]:
        """The matches that were played and no longer count."""
        return [self.row(match) for match in self.bracket.void if match.outcome]

    @property
    def on_hold(self) -> list[MatchRow]:
        return [self.row(match) for match in self.bracket.on_hold]

    def tie_of(self, match: MatchRow) -> Tie | None:
        return next((tie for tie in self.bracket.ties if match in map(self.row, tie.matches)), None)

    def tie(self, number: int, place: int) -> Tie:
        found = next((tie for tie in self.bracket.ties if (tie.round, tie.number) == (number, place)), None)
        if found is None:
            raise NotFoundError(_("There is no such tie."))
        return found

    def is_overdue(self, tie: Tie, today: date) -> bool:
        """Whether its last day has passed, and it has neither a result nor a date to come."""
        if tie.is_decided or tie.is_level or not tie.matches or today <= self.knockout.play_by[tie.round - 1]:
            return False
        row = self.row(tie.matches[-1])
        return not row.is_dated or self.season.rulebook.day_of(row.starts_at) < today

    def waiting(self, today: date) -> list[Tie]:
        """The ties that the director must decide."""
        return [tie for tie in self.bracket.ties if tie.is_level or self.is_overdue(tie, today)]

    def shown(self, tie: Tie | None = None) -> object:
        """What the director confirms: that tie, or else the draw and the dates."""
        if tie is None:
            return (self.knockout.rounds, self.knockout.play_by)
        scores = [match.outcome and match.outcome.halves for match in tie.matches]
        return (tie.teams, scores, tie.winner, tie.decisions)


def winners(season: SeasonRow) -> Winners:
    cup = Cup(season)
    ids = {number: team.id for number, team in cup.teams.items()}
    return {
        (tie.round, ids[home], ids[away]): ids.get(tie.winner or 0, 0) if tie.is_decided else None
        for tie in cup.bracket.ties
        for home, away in (tie.teams,)
        if home and away
    }


def with_facts(season: SeasonRow) -> set[int]:
    """The ids of the matches that must stay: each has a card, a score, a report, a finding, a ruling or a dispute."""
    own = MatchRow.season_id == season.id
    models = (CardRow, StepRow, FindingRow, DisputeRow, EarlierReportRow)
    facts = [select(model.match_id).join(MatchRow).where(own) for model in models]
    facts.append(select(DutyRow.match_id).join(MatchRow).where(own, DutyRow.reported_at.is_not(None)))
    on_team = RulingRow.team_id.in_((MatchRow.home_id, MatchRow.away_id)) & (RulingRow.round == MatchRow.round)
    ruled = select(MatchRow.id).join(RulingRow, on_team).where(own)
    return set(db.session.scalars(select(MatchRow.id).where(own, MatchRow.outcome.is_not(None)).union(ruled, *facts)))


def open_findings(season: SeasonRow) -> int:
    return len(findings_where(FindingRow.season_id == season.id, FindingRow.status == Status.OPEN))


def first_phase(season: SeasonRow, division: int) -> FirstPhase:
    facts = load_fixtures(season, clubs=()).season
    excluded = {name: team.excluded_in for name, team in teams_of(season).items() if team.excluded_in}
    series = [one for one in season.series if one.division == division]
    rows = matches_where(MatchRow.series_id.in_([one.id for one in series]), MatchRow.kind == MatchKind.LEAGUE)
    outcomes = [
        outcome
        for one in series
        for known in ([row.outcome for row in rows if row.outcome and row.series_id == one.id],)
        for outcome in counted_outcomes(facts, one.record, known, excluded)
    ]
    pairs = {frozenset(team.name for team in row.teams) for row in rows}
    return FirstPhase([one.standings for one in series], outcomes, pairs)


def unplayed(season: SeasonRow, division: int) -> int:
    """How many matches of that division have no result yet."""
    series = [one.id for one in season.series if one.division == division]
    rows = matches_where(MatchRow.series_id.in_(series), ~MatchRow.bye)
    return sum(not (row.outcome and row.outcome.match_points) for row in rows)


def still_entered(team: TeamRow) -> list[SeasonRow]:
    """The open competitions of its season in which it has a match to play."""
    seasons = [one.id for one in competitions_of(team.series.season) if one.is_open]
    ahead = (row for row in matches_where(MatchRow.season_id.in_(seasons), ~MatchRow.bye) if not row.outcome)
    return list(dict.fromkeys(row.season for row in ahead if team.first_name in (one.first_name for one in row.teams)))


def entrants(season: SeasonRow) -> list[TeamRow]:
    """The teams that a competition can take, in the order of their seeds: by division, and then by the tables."""
    ranks = {row.team: row.rank for series in season.series for row in series.standings}
    teams = (team for team in teams_of(season).values() if not team.excluded_in)
    return sorted(teams, key=lambda team: (team.series.division, ranks.get(team.name, 0), team.name))


@dataclass(frozen=True)
class Summary:
    season: SeasonRow
    #: How many things wait for the director.
    waiting: int
    #: Those that are open.
    findings: int


def summaries(season: SeasonRow, now: datetime) -> Sequence[Summary]:
    def waiting(one: SeasonRow) -> int:
        if one.closed_at or one.competition is None:
            return 0
        if one.knockout:
            return len(Cup(one).waiting(one.rulebook.day_of(now)))
        return bool(one.competition.phase.misplaced) if one.competition.phase else one.stage is not Stage.RUNNING

    return [Summary(one, waiting(one), open_findings(one)) for one in competitions_of(season)]


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    """The competitions' line of the director's checklist."""
    if club_id is not None or season.rehearsal:
        return []
    found = summaries(season, now)
    if season.stage is not Stage.RUNNING:
        state, detail = ChecklistState.WAITING, _("They can be added once the fixtures are published.")
    elif waiting := sum(one.waiting for one in found):
        state, detail = ChecklistState.TO_DO, _("Waiting for your answer: %(count)s.", count=waiting)
    else:
        titles = " · ".join(one.season.title for one in found)
        state, detail = (
            ChecklistState.DONE,
            titles or _("Add a cup, a second phase or a further league, if you play one."),
        )
    title = _("Cups and other competitions")
    return [ChecklistItem(title, state, detail, "competitions.index", {"season_name": season.name})]
