"""What a decision of the RTN really changes.

The preview is the write itself, which is rolled back until its effects are confirmed. So the two cannot differ.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlalchemy import select

from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.providers import Provider
from interclub.core.users import ClubRow
from interclub.core.write import Write
from interclub.finance.models import balances
from interclub.league.assessment import reassess
from interclub.league.labels.findings import players_in
from interclub.league.models.disputes import DisputeRow
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow, RulingRow, findings_where, latest_ruling, pleas_on, rulings_of
from interclub.people.models.people import last_names
from interclub.rules.league.dispute import DisputeKind
from interclub.rules.league.finding import Finding, FindingKey
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.review import concerns
from interclub.rules.league.ruling import Ruling
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.setup_effect import Changes, changes
from interclub.rules.league.tables import Standing
from interclub.seasons.models import SeasonRow, teams_of

#: By a tie's round and its teams' ids, the id of the team that goes through: 0 for neither, None while undecided.
Winners = dict[tuple[int, int, int], int | None]
cup_winners: Provider[[SeasonRow], Winners] = Provider("cup_winners")


class TieChange(NamedTuple):
    teams: tuple[str, str]
    #: Who goes through: empty for neither, None while undecided.
    was: str | None
    new: str | None


@dataclass(frozen=True)
class Effects:
    #: Without the numbers of their rulings and the times at which they arose, which depend on when it is confirmed.
    findings: Changes[Finding]
    results: Changes[Outcome]
    ranks: Changes[Standing]
    #: What each club comes to owe more, in cents; negative for less.
    owed: dict[int, int]
    #: The clubs' answers to those findings.
    pleas: dict[FindingKey, list[tuple[PleaKind, str]]]
    #: The numbers of the cases whose decision by the disputes commission it goes against.
    overruled: list[int]
    ties: list[TieChange]
    club_names: Mapping[int, str] = field(compare=False)
    player_names: Mapping[str, str] = field(compare=False)

    @property
    def is_empty(self) -> bool:
        return not (self.findings or self.results or self.ranks or self.owed or self.overruled or self.ties)


class CommissionDecisions:
    """The rulings of a season that apply a decision of the disputes commission, which is final (art. 15)."""

    def __init__(self, season: SeasonRow) -> None:
        query = select(DisputeRow.number, DisputeRow.applied).filter_by(
            season_id=season.id, kind=DisputeKind.COMMISSION
        )
        #: By the number of each ruling, that of its case.
        self.cases = {ruling: case for case, applied in db.session.execute(query) for ruling in applied}
        self._rulings = [row.record for row in rulings_of(season, RulingRow.number.in_(self.cases))]

    def on(self, finding: Finding) -> int | None:
        """The number of the last case that decided this finding."""
        own = (one for one in self._rulings if (one.round, one.team) == (finding.round, finding.team))
        return next((self.cases[ruling.number] for ruling in own if concerns(ruling, finding)), None)

    def against(self, findings: Changes[Finding], rulings: Iterable[Ruling]) -> list[int]:
        """The cases that these changes and new rulings go against."""
        altered = (new for was, new in findings if was and new and (was.status, was.fine) != (new.status, new.fine))
        cases = (*map(self.on, altered), *(self.cases.get(ruling.reverses or 0) for ruling in rulings))
        return sorted({case for case in cases if case})


class _Stored(NamedTuple):
    findings: dict[FindingKey, Finding]
    results: dict[int, Outcome]
    ranks: dict[str, Standing]
    balances: dict[int, int]
    winners: Winners

    def under(self, names: Mapping[str, str]) -> "_Stored":
        findings = (replace(one, team=names.get(one.team, one.team)) for one in self.findings.values())
        ranks = {names.get(team, team): row for team, row in self.ranks.items()}
        return self._replace(findings={one.key: one for one in findings}, ranks=ranks)


class Baseline:
    """A season as it stands before a change. Make it inside `writing`."""

    def __init__(self, write: Write, season: SeasonRow) -> None:
        # What time alone has changed is no effect of the write.
        reassess(write, season, ())
        last = latest_ruling(season)
        self._season, self._last_ruling = season, last.number if last else 0
        self._commission = CommissionDecisions(season)
        self._before, _rows = self._read()

    def effects(self, renamed: Mapping[str, str] | None = None) -> Effects:
        """Once the change is made and the season is reassessed. A team's new name is no effect."""
        season, before, (after, rows) = self._season, self._before.under(renamed or {}), self._read()
        pairs = changes(before.findings, after.findings, "status", "fine", "ruling")
        findings = [(_undated(was), _undated(new)) for was, new in pairs]
        present = [rows[new.key] for _was, new in findings if new]
        pleas = pleas_on(present)
        made = (row.record for row in rulings_of(season, RulingRow.number > self._last_ruling))
        owed = {club: cents - before.balances.get(club, 0) for club, cents in sorted(after.balances.items())}
        return Effects(
            findings,
            changes(before.results, after.results, "halves", "match_points"),
            [pair for pair in changes(before.ranks, after.ranks, "rank", "match_points", "excluded_in") if all(pair)],
            {club: cents for club, cents in owed.items() if cents},
            {row.record.key: [(plea.kind, plea.text) for plea in pleas[row.id]] for row in present},
            self._commission.against(findings, made),
            list(self._ties(before.winners, after.winners)),
            dict(db.session.execute(select(ClubRow.id, ClubRow.name)).all()),
            last_names(season.id, players_in(one for pair in findings for one in pair if one)),
        )

    def _ties(self, before: Winners, after: Winners) -> Iterator[TieChange]:
        for (number, home, away), new in after.items():
            if (was := before.get((number, home, away), new)) != new:
                names = {team.id: name for name, team in teams_of(self._season).items()}
                winners = (None if one is None else names.get(one, "") for one in (was, new))
                yield TieChange((names[home], names[away]), *winners)

    def _read(self) -> tuple[_Stored, dict[FindingKey, FindingRow]]:
        season = self._season
        rows = {row.record.key: row for row in findings_where(FindingRow.season_id == season.id)}
        query = select(MatchRow.id, MatchRow.outcome).filter_by(season_id=season.id).order_by(MatchRow.id)
        stored = _Stored(
            {key: row.record for key, row in rows.items()},
            {match_id: outcome for match_id, outcome in db.session.execute(query) if outcome},
            {row.team: row for series in season.series for row in series.standings if not season.knockout},
            balances(),
            cup_winners(season) if season.knockout else {},
        )
        return stored, rows


@contextmanager
def confirming(write: Write, season: SeasonRow, seen: str | None) -> Iterator[None]:
    """Around a change and its reassessment: refuses it unless its effects were shown, or it has none."""
    baseline = Baseline(write, season)
    yield
    effects = baseline.effects()
    if seen or not effects.is_empty:
        require_confirmed(seen, effects)


def _undated(finding: Finding | None) -> Finding | None:
    return finding and replace(finding, ruling=None, arose_at=None)
