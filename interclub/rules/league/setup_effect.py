"""What a change of a season's dates or numbers does to its findings, results, ranks and accounts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from interclub.rules.league import charges
from interclub.rules.league.arising import arising
from interclub.rules.league.finding import Finding
from interclub.rules.league.judge import Judgement, judge
from interclub.rules.league.lists import ListProblem
from interclub.rules.league.match import Match
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.scoring import Outcome
from interclub.rules.league.season import ClubId, Season
from interclub.rules.league.tables import Standing

K = TypeVar("K")
V = TypeVar("V")
#: Before and after; None for what was not there, or is no more.
Changes = list[tuple[V | None, V | None]]


@dataclass(frozen=True)
class SetupEffect:
    #: Those that get another start.
    matches: Changes[Match]
    findings: Changes[Finding]
    list_problems: Changes[ListProblem]
    results: Changes[Outcome]
    ranks: Changes[Standing]
    #: What each club comes to owe more, in cents; negative for less.
    owed: dict[ClubId, int]


def setup_effect(before: Season, after: Season, now: datetime) -> SetupEffect:
    old = judge(before, now)
    new = _with_time_to_answer(old, after, now)
    owed = _owed(after, new, now)
    owed.subtract(_owed(before, old, now))
    # When a finding arises depends on when the change is confirmed.
    findings = [{finding.key: replace(finding, arose_at=None) for finding in one.findings} for one in (old, new)]
    ranks = [{row.team: row for table in one.tables.values() for row in table} for one in (old, new)]
    matches = [{match.key: match for match in one.matches} for one in (before, after)]
    return SetupEffect(
        matches=changes(matches[0], matches[1], "starts_at"),
        findings=changes(findings[0], findings[1], "status", "fine"),
        list_problems=changes(_list_problems(before), _list_problems(after)),
        results=changes(old.outcomes, new.outcomes, "halves", "match_points"),
        ranks=changes(ranks[0], ranks[1], "rank", "match_points"),
        owed={club: cents for club, cents in sorted(owed.items()) if cents},
    )


def _with_time_to_answer(old: Judgement, season: Season, now: datetime) -> Judgement:
    """The changed season's judgement, once what the change brings up is recorded as having arisen now."""
    new, before = judge(season, now), {finding.key: finding for finding in old.findings}
    matches = {(match.round, team): match for match in season.matches for team in match.teams}
    arisen = []
    for finding in new.findings:
        match = matches[finding.round, finding.team]
        if one := arising(
            season.rulebook, match, before.get(finding.key), finding, now, old.next_change.get(match.key)
        ):
            arisen.append(one)
    return judge(replace(season, arisings=(*season.arisings, *arisen)), now) if arisen else new


def changes(old: Mapping[K, V], new: Mapping[K, V], *compared: str) -> Changes[V]:
    """The values that came, went, or differ in one of the `compared` attributes."""

    def seen(value: V | None) -> list[object] | None:
        return None if value is None else [getattr(value, name) for name in compared]

    pairs = ((old.get(key), new.get(key)) for key in {**old, **new})
    return [(was, now) for was, now in pairs if seen(was) != seen(now)]


def _list_problems(season: Season) -> dict[object, ListProblem]:
    return {
        (problem.code, problem.club_id, problem.player_id, problem.team): problem for problem in list_problems(season)
    }


def _owed(season: Season, judgement: Judgement, now: datetime) -> Counter[ClubId]:
    owed: Counter[ClubId] = Counter()
    dues = charges.of_dues(season, judgement.dues, now)
    entries = (*charges.entry_fees(season, now), *charges.list_fines(season, now), *dues)
    for entry in charges.chargeable(season, entries):
        owed[entry.club_id] += entry.amount
    return owed
