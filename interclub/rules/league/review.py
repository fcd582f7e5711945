"""From finding to sanction (art. 14): what the rulings and the time make of a finding."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime

from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import Result
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding, FindingKey, Status
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.offences import EXCUSABLE, LATE, ROUTINE
from interclub.rules.league.plea import Plea, PleaKind
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.ruling import ReasonCode, Ruling, RulingKind
from interclub.rules.league.season import Season

#: The rulings that are about findings themselves.
DIRECT = (RulingKind.UPHOLD, RulingKind.DISMISS)
#: When findings lapse in a league where they do not.
NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def plea_deadline(rulebook: Rulebook, since: datetime) -> Deadline:
    """Art. 35.c: the end of the time to plead that starts at that moment."""
    return Deadline(rulebook.end_of(rulebook.day_of(since), rulebook.review.plea_days), inclusive=False)


def answer_deadline(rulebook: Rulebook, finding: Finding, starts_at: datetime) -> Deadline:
    """Counted from the match, or from when the finding arose. A routine finding upholds itself when it passes."""
    return plea_deadline(rulebook, max(starts_at, finding.arose_at or starts_at))


def lapses_at(rulebook: Rulebook, last_day: date) -> datetime:
    """Art. 14: from then on there are no more sanctions."""
    days = rulebook.review.lapse_days
    return NEVER if days is None else rulebook.end_of(last_day, days)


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
            # A source's overrule says what the board counts for. The rest of a finding's penalty is for the RTN.
            return ruling.board == finding.board and ruling.reason_code is not ReasonCode.PULLED
        case RulingKind.EXCLUDE | RulingKind.WITHDRAW:
            return finding.code is Code.TEAM_FORFEIT
    return False


def dispenses(ruling: Ruling, finding: Finding, match: Match) -> bool:
    covered = ruling.round <= finding.round and match.first_date <= (ruling.last_day or date.max)
    same = (ruling.team, ruling.code) == (finding.team, finding.code)
    return same and covered and ruling.player_id in (None, finding.player_id)


class Review:
    def __init__(self, season: Season, now: datetime, *, assume_upheld: bool = False) -> None:
        self._rulebook = season.rulebook
        self._now = now
        self._has_review = season.rulebook.has(Part.REVIEW)
        self._assume_upheld = assume_upheld
        self._is_unconfirmed = season.pinned.awaits_confirmation
        self.lapses_at = lapses_at(season.rulebook, season.last_day)
        self.rulings = in_force(season.rulings)
        self._index: dict[tuple[int, TeamName | None], list[Ruling]] = defaultdict(list)
        for ruling in self.rulings:
            self._index[ruling.round, ruling.team].append(ruling)
        self._whole_round, self._is_settled = season.whole_round, season.is_settled
        self._has_whole_rounds = any(ruling.team is None for ruling in self.rulings)
        self._dispensations = self.of_kind(RulingKind.DISPENSE)
        self._kinds = {ruling.kind for ruling in self.rulings}
        self._all_rulings = season.rulings
        self._arose = {
            (one.code, one.round, one.team, one.board): one.at for one in sorted(season.arisings, key=lambda a: a.at)
        }
        self._pleas: dict[FindingKey, list[Plea]] = defaultdict(list)
        for plea in season.pleas:
            self._pleas[plea.code, plea.round, plea.team, plea.board].append(plea)

    def of_kind(self, *kinds: RulingKind) -> list[Ruling]:
        """Latest first."""
        return [ruling for ruling in self.rulings if ruling.kind in kinds]

    def settle(self, finding: Finding, match: Match) -> Finding:
        """The finding with its status and its fine.

        In a settled round it costs nothing and waits for nobody, but it still counts towards a repeat. A match of such
        a round whose card came only afterwards is judged as usual.
        """
        finding = self._ruled(finding, match)
        if not self._is_settled(finding.team, finding.round, match.cards[0].at if match.cards else match.starts_at):
            return finding
        if finding.status is Status.OPEN:
            routine = finding.code in ROUTINE and finding.ruling is None
            finding = replace(finding, status=Status.UPHELD if routine else Status.LAPSED)
        return replace(finding, fine=0)

    def _ruled(self, finding: Finding, match: Match) -> Finding:
        """The finding with its status, and with its fine as amended. One that a ruling gave rise to is upheld."""
        rulings = self._index.get((finding.round, finding.team), ())
        if self._arose and (arose_at := self._arose.get(finding.key)):
            finding = replace(finding, arose_at=arose_at)
            rulings = [ruling for ruling in rulings if not self._overtaken(ruling, arose_at)]
        ruling = next((ruling for ruling in rulings if concerns(ruling, finding)), None)
        dispensation = next((one for one in self._dispensations if dispenses(one, finding, match)), None)
        if dispensation and (ruling is None or dispensation.number > ruling.number):
            return replace(finding, status=Status.DISMISSED, ruling=dispensation.number)
        if ruling is None and finding.ruling:
            return replace(finding, status=Status.UPHELD)
        if ruling is None:
            at = self.upholds_itself_at(finding, match)
            return replace(finding, status=Status.UPHELD if at and self._now >= at else self._unruled())
        if ruling.seen and ruling.seen != finding.fingerprint:
            return replace(finding, status=self._unruled(), ruling=ruling.number)
        status = Status.DISMISSED if ruling.kind is RulingKind.DISMISS else Status.UPHELD
        # A ruling that upholds it in passing leaves the fine as it was amended.
        direct = (one for one in rulings if one.kind in DIRECT and concerns(one, finding))
        amended = next((one.amount for one in direct if one.seen in ("", finding.fingerprint)), None)
        fine = finding.fine if amended is None else amended
        return replace(finding, status=status, ruling=ruling.number, fine=fine)

    def _overtaken(self, ruling: Ruling, arose_at: datetime) -> bool:
        """A ruling that names no evidence upholds only what there was when it was made, or last brought back."""
        if ruling.seen or ruling.kind is RulingKind.DISMISS:
            return False
        chain = {ruling.number: ruling.at}
        for later in self._all_rulings:
            if later.reverses in chain:
                chain[later.number] = later.at
        return max(chain.values()) < arose_at

    def upholds_itself_at(self, finding: Finding, match: Match) -> datetime | None:
        """None if the finding waits for the RTN, or lapses before the club has had its time.

        Without a time to plead, an absence or a delay is upheld at once, unless that would exclude the team.
        Nothing upholds itself while the rulebook's values await confirmation.
        """
        if self._is_unconfirmed:
            return None
        if not self._has_review:
            return match.starts_at if finding.code in EXCUSABLE and not finding.excludes else None
        if finding.code not in ROUTINE:
            return None
        end = answer_deadline(self._rulebook, finding, match.starts_at).at
        return None if (finding.arose_at and end > self.lapses_at) or self._held(finding, match, end) else end

    def _held(self, finding: Finding, match: Match, end: datetime) -> bool:
        """Whether a routine finding is left to the RTN: the club has pleaded in time, or had no time to.

        Late steps share one fine, so a plea on one holds them all.
        """
        if finding.code is Code.BOARD_FORFEIT and match.cards and match.cards[0].at >= end:
            return True
        keys = [(code, finding.round, finding.team, None) for code in LATE] if finding.code in LATE else [finding.key]
        last_words = ([plea for plea in self._pleas.get(key, ()) if plea.at < end][-1:] for key in keys)
        return any(plea.kind is not PleaKind.ACCEPT for last in last_words for plea in last)

    def _unruled(self) -> Status:
        if self._assume_upheld:
            return Status.UPHELD
        return Status.LAPSED if self._now >= self.lapses_at else Status.OPEN

    def on_match(self, match: Match, kind: RulingKind) -> list[Ruling]:
        """Latest first: those on either team, and those on the whole round."""
        if kind not in self._kinds:
            return []
        keys: list[tuple[int, TeamName | None]] = [(match.round, team) for team in match.teams]
        if self._has_whole_rounds:
            keys.append((self._whole_round(match.teams[0], match.round), None))
        found = [ruling for key in keys for ruling in self._index.get(key, ()) if ruling.kind is kind]
        return sorted(found, key=lambda ruling: -ruling.number)

    def results(self, match: Match) -> dict[int, Result]:
        """The results that the RTN has set, by board."""
        rulings = reversed(self.on_match(match, RulingKind.RESULT))
        return {ruling.board: ruling.result for ruling in rulings if ruling.board and ruling.result}

    def exclusions(self) -> dict[TeamName, int]:
        """The teams that a ruling excludes, each with the first round from which it does."""
        rulings = sorted(self.of_kind(RulingKind.EXCLUDE, RulingKind.WITHDRAW), key=lambda ruling: -ruling.round)
        return {ruling.team: ruling.round for ruling in rulings if ruling.team}
