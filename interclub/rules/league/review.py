"""From finding to sanction (art. 14): what the rulings and the time make of a finding."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from interclub.rules.common.results import Result
from interclub.rules.league.codes import ROUTINE, Code
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.season import Season


def in_force(rulings: Iterable[Ruling]) -> list[Ruling]:
    """Latest first, without what was reversed. Reversing a reversal brings the first ruling back."""
    reversed_numbers: set[int | None] = set()
    standing = []
    for ruling in sorted(rulings, key=lambda ruling: -ruling.number):
        if ruling.number in reversed_numbers:
            continue
        if ruling.kind is RulingKind.REVERSE:
            reversed_numbers.add(ruling.reverses)
        else:
            standing.append(ruling)
    return standing


def concerns(ruling: Ruling, finding: Finding) -> bool:
    """For a ruling and a finding on the same team and round."""
    match ruling.kind:
        case RulingKind.UPHOLD | RulingKind.DISMISS:
            return ruling.code in (None, finding.code) and ruling.board in (None, finding.board)
        case RulingKind.RESULT:
            return ruling.board == finding.board
        case RulingKind.EXCLUDE:
            return finding.code is Code.TEAM_FORFEIT
    return False


class Review:
    def __init__(self, season: Season, now: datetime, *, assume_upheld: bool = False) -> None:
        self._rulebook = season.rulebook
        self._now = now
        self._assume_upheld = assume_upheld
        self.lapses_at = season.rulebook.end_of(season.last_day, season.rulebook.review.lapse_days)
        self.rulings = in_force(season.rulings)
        self._index: dict[tuple[int, TeamName | None], list[Ruling]] = defaultdict(list)
        for ruling in self.rulings:
            self._index[ruling.round, ruling.team].append(ruling)

    def settle(self, finding: Finding, match: Match) -> Finding:
        """The finding with its status, and with its fine as amended."""
        rulings = self._index.get((finding.round, finding.team), ())
        ruling = next((ruling for ruling in rulings if concerns(ruling, finding)), None)
        if ruling is None:
            by_itself = finding.code in ROUTINE and self._now >= self.routine_at(match)
            return replace(finding, status=Status.UPHELD if by_itself else self._unruled())
        if ruling.seen and ruling.seen != finding.fingerprint:
            return replace(finding, status=self._unruled(), ruling=ruling.number)
        status = Status.DISMISSED if ruling.kind is RulingKind.DISMISS else Status.UPHELD
        fine = finding.fine if ruling.amount is None else ruling.amount
        return replace(finding, status=status, ruling=ruling.number, fine=fine)

    def _unruled(self) -> Status:
        if self._assume_upheld:
            return Status.UPHELD
        return Status.LAPSED if self._now >= self.lapses_at else Status.OPEN

    def routine_at(self, match: Match) -> datetime:
        """When the time to plead is over (art. 35.c)."""
        return self._rulebook.end_of(self._rulebook.day_of(match.starts_at), self._rulebook.review.plea_days)

    def on_match(self, match: Match, kind: RulingKind) -> list[Ruling]:
        """Latest first: those on either team, and those on the whole round."""
        found = [
            ruling
            for team in (*match.teams, None)
            for ruling in self._index.get((match.round, team), ())
            if ruling.kind is kind
        ]
        return sorted(found, key=lambda ruling: -ruling.number)

    def results(self, match: Match) -> dict[int, Result]:
        """The results that the RTN has set, by board."""
        rulings = reversed(self.on_match(match, RulingKind.RESULT))
        return {ruling.board: ruling.result for ruling in rulings if ruling.board and ruling.result}

    def exclusions(self) -> dict[TeamName, int]:
        """The teams that a ruling excludes, each with the first round from which it does."""
        rulings = sorted((r for r in self.rulings if r.kind is RulingKind.EXCLUDE), key=lambda r: -r.round)
        return {ruling.team: ruling.round for ruling in rulings if ruling.team}
