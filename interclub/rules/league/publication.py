"""The tables that are published after each round, and when (art. 36.a)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.judge import judge
from interclub.rules.league.listing import editions_of, month_ends
from interclub.rules.league.match import Match
from interclub.rules.league.ranking import table
from interclub.rules.league.rounds import Dates, common_round
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.scoring import Outcome, match_points
from interclub.rules.league.season import Season, Series, SeriesCode
from interclub.rules.league.tables import Edition, Publication, SentScore


def editions(
    rulebook: Rulebook, series: Series, common: Dates, in_force: Iterable[Ruling]
) -> Iterator[tuple[int, Edition, Deadline]]:
    """Per round, or else per month. The full table waits for an extension of a whole round, but not for one match."""
    division, dates = series.division, tuple(editions_of(series))
    results, press = rulebook.divisions[division].results, rulebook.divisions[division].team_score
    steps = (results.boards, results.signature, results.confirmation, results.last_hour)
    extensions = [r for r in in_force if r.kind is RulingKind.EXTEND and not r.team and r.code is not Code.LATE_SCORE]
    for number, day in enumerate(dates, 1):
        if press and series.has_rounds:
            yield number, Edition.PRESS, rulebook.deadline(press, day)
        deadlines = [rulebook.deadline(limit, day) for limit in steps if limit]
        deadlines = deadlines or [Deadline(rulebook.end_of(day, 1), inclusive=False)]
        whole = common_round(common, dates, number) if rulebook.calendar.rounds_by_date else number
        extended = (r.until for r in extensions if r.round == whole and series.has_rounds)
        deadlines += [Deadline(until, inclusive=True) for until in extended if until]
        yield number, Edition.FULL, max(deadlines, key=lambda deadline: deadline.first_late)


@dataclass(frozen=True, slots=True)
class RoundReport:
    """What the press is told of one series."""

    series: SeriesCode
    round: int
    scores: tuple[Outcome, ...]
    #: Of this round and earlier ones, with those that are moved to a later day.
    missing: tuple[Match, ...]
    table: Publication


class Snapshot:
    """A season as it stood at one moment, judged once for all its series."""

    def __init__(self, season: Season, moment: datetime) -> None:
        self._season = season.as_of(moment)
        self._judgement = judge(self._season, moment)
        self._matches: dict[SeriesCode, list[Match]] = {code: [] for code in season.series}
        for match in self._season.matches:
            self._matches[season.teams[match.teams[Side.HOME]].series].append(match)

    def publication(self, code: SeriesCode, round_number: int, edition: Edition) -> Publication:
        season, judgement, matches = self._season, self._judgement, self._matches[code]
        known = {match.key: judgement.outcomes[match.key] for match in matches if match.key in judgement.outcomes}
        counted = {key: outcome for key, outcome in known.items() if outcome.match_points}
        pending = [match for match in matches if match.key not in counted and match.key not in judgement.byes]
        sent = {m.key: sent for m in pending if edition is Edition.PRESS and (sent := self._sent_outcome(m))}
        if (series := season.series[code]).has_rounds:
            due = [match for match in pending if match.round <= round_number]
        else:
            end = season.rulebook.end_of(month_ends(series)[:round_number][-1])
            due = [match for match in pending if match.starts_at < end]
        return Publication(
            tuple(table(season, season.series[code], (counted | sent).values(), judgement.exclusions)),
            tuple(SentScore(outcome.teams, outcome.halves) for outcome in sent.values()),
            tuple(sorted({team for outcome in known.values() if outcome.under_review for team in outcome.teams})),
            tuple(match.teams for match in due if match.key not in sent),
        )

    def report(self, code: SeriesCode, round_number: int) -> RoundReport:
        published = self.publication(code, round_number, Edition.PRESS)
        scores, missing = [], []
        for match in self._matches[code]:
            if match.round > round_number or match.key in self._judgement.byes:
                continue
            known = self._judgement.outcomes.get(match.key)
            if (outcome := known if known and known.match_points else self._sent_outcome(match)) is None:
                missing.append(match)
            elif match.round == round_number:
                scores.append(outcome)
        return RoundReport(code, round_number, tuple(scores), tuple(missing), published)

    def _sent_outcome(self, match: Match) -> Outcome | None:
        if (score := match.sent_score) is None:
            return None
        points = match_points(self._season.division_of(match.teams[Side.HOME]), score)
        return Outcome(match.round, match.teams, match.kind, (), score, points, (False, False), False)
