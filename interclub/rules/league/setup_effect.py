"""What a change of a season's dates or numbers does to its findings, results, ranks and accounts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from interclub.rules.league import charges
from interclub.rules.league.finding import Finding
from interclub.rules.league.judge import Judgement, judge
from interclub.rules.league.lists import ListFault, list_faults
from interclub.rules.league.match import Match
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
    list_faults: Changes[ListFault]
    results: Changes[Outcome]
    ranks: Changes[Standing]
    #: What each club comes to owe more, in cents; negative for less.
    owed: dict[ClubId, int]


def setup_effect(before: Season, after: Season, now: datetime) -> SetupEffect:
    old, new = judge(before, now), judge(after, now)
    owed = _owed(after, new, now)
    owed.subtract(_owed(before, old, now))
    findings = [{finding.key: finding for finding in one.findings} for one in (old, new)]
    ranks = [{row.team: row for table in one.tables.values() for row in table} for one in (old, new)]
    matches = [{match.key: match for match in one.matches} for one in (before, after)]
    return SetupEffect(
        matches=_changes(matches[0], matches[1], "starts_at"),
        findings=_changes(findings[0], findings[1], "status", "fine"),
        list_faults=_changes(_list_faults(before), _list_faults(after)),
        results=_changes(old.outcomes, new.outcomes, "halves", "match_points"),
        ranks=_changes(ranks[0], ranks[1], "rank", "match_points"),
        owed={club: cents for club, cents in sorted(owed.items()) if cents},
    )


def _changes(old: Mapping[K, V], new: Mapping[K, V], *compared: str) -> Changes[V]:
    def seen(value: V | None) -> list[object] | None:
        return None if value is None else [getattr(value, name) for name in compared]

    pairs = ((old.get(key), new.get(key)) for key in {**old, **new})
    return [(was, now) for was, now in pairs if seen(was) != seen(now)]


def _list_faults(season: Season) -> dict[object, ListFault]:
    return {(fault.code, fault.club_id, fault.player_id, fault.team): fault for fault in list_faults(season)}


def _owed(season: Season, judgement: Judgement, now: datetime) -> Counter[ClubId]:
    owed: Counter[ClubId] = Counter()
    dues = charges.of_dues(season, judgement.dues, now)
    for entry in (*charges.entry_fees(season, now), *charges.list_fines(season, now), *dues):
        owed[entry.club_id] += entry.amount
    return owed
