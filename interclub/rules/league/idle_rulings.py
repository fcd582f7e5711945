"""Rulings that nobody has reversed, and that decide nothing all the same."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from interclub.rules.league.finding import Finding
from interclub.rules.league.match import TeamName
from interclub.rules.league.review import DIRECT, concerns
from interclub.rules.league.ruling import Ruling, RulingKind

SETTING = (RulingKind.RESULT, RulingKind.SCORE)


def replaced(standing: Iterable[Ruling], hosts: Mapping[tuple[int, TeamName], TeamName]) -> set[int]:
    """The numbers of the results and scores that a later ruling has set anew.

    `hosts` gives the home team by round and visitor, since a ruling on a match may name either.
    """
    setting = sorted((one for one in standing if one.kind in SETTING), key=lambda one: one.number)
    latest = {
        (one.kind, one.round, hosts.get((one.round, one.team or ""), one.team), one.board): one for one in setting
    }
    return {one.number for one in setting} - {one.number for one in latest.values()}


def undeciding(standing: Iterable[Ruling], findings: Sequence[Finding]) -> set[int]:
    """The numbers of those that uphold or dismiss a finding that has gone, has changed, or was decided again."""
    direct = sorted((one for one in standing if one.kind in DIRECT), key=lambda one: -one.number)
    idle = {one.number for one in direct}
    by_place = defaultdict(list)
    for one in direct:
        by_place[one.round, one.team].append(one)
    for finding in findings:
        own = by_place[finding.round, finding.team]
        latest = next((one for one in own if concerns(one, finding)), None)
        if latest and finding.ruling and latest.seen in ("", finding.fingerprint):
            idle.discard(latest.number)
    return idle
