"""What a season makes its clubs owe, and the entries that bring a ledger to that."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from interclub.rules.league.finding import Finding
from interclub.rules.league.fines import Due
from interclub.rules.league.ledger import ARTICLES, IMPOSED, EntryKind, LedgerEntry, signed
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import ClubId, Season, Team

#: The last word of the settings that give these amounts.
_SETTING_WORDS = {EntryKind.ENTRY_FEE: "fee", EntryKind.LATE_LIST: "fine", EntryKind.CORRECTED_LIST: "fine"}


def of_dues(season: Season, dues: Iterable[Due], now: datetime) -> Iterator[LedgerEntry]:
    for due in dues:
        cause = due.cause
        code, ruling = (cause.code, cause.ruling) if isinstance(cause, Finding) else (None, cause.number)
        place = (due.round, due.team, due.board)
        club_id, article = season.teams[due.team].club_id, due.article(season.rulebook)
        yield LedgerEntry(club_id, EntryKind(due.kind), due.amount, now, *place, code, article, ruling)


def chargeable(season: Season, entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """Without what may rest on a value that awaits confirmation: all that findings cost, and a doubted fee or fine."""
    if not season.pinned.awaits_confirmation:
        return list(entries)
    words = {key.rpartition("_")[2] for key in season.pinned.doubted}
    free = IMPOSED.union(kind for kind, word in _SETTING_WORDS.items() if word not in words)
    return [entry for entry in entries if entry.kind in free]


def entry_fees(season: Season, now: datetime) -> Iterator[LedgerEntry]:
    """Art. 30.b."""
    settled = season.settled
    teams = (
        one for one in season.teams.values() if not settled or (one.published_as or one.name) in settled.late_teams
    )
    return fees_of(season.rulebook, teams, now)


def fees_of(rulebook: Rulebook, teams: Iterable[Team], now: datetime) -> Iterator[LedgerEntry]:
    for team in teams:
        yield _charge(team.club_id, EntryKind.ENTRY_FEE, rulebook.divisions[team.division].entry_fee, now, team.name)


def list_fines(season: Season, now: datetime) -> Iterator[LedgerEntry]:
    """Art. 31.b. A list of which the time of filing is unknown is not late."""
    rulebook = season.rulebook
    for club in () if season.settled else season.clubs.values():
        if season.lists_due and club.list_filed_at and rulebook.day_of(club.list_filed_at) > season.lists_due:
            yield _charge(club.id, EntryKind.LATE_LIST, rulebook.lists.late_fine, now)
        if club.list_corrected:
            yield _charge(club.id, EntryKind.CORRECTED_LIST, rulebook.lists.correction_fine, now)


def of_prizes(prizes: Mapping[TeamName, int], clubs: Mapping[TeamName, ClubId], now: datetime) -> Iterator[LedgerEntry]:
    """Art. 29.f."""
    return (_charge(clubs[team], EntryKind.PRIZE, cents, now, team) for team, cents in prizes.items())


def _charge(club_id: ClubId, kind: EntryKind, cents: int, now: datetime, team: TeamName | None = None) -> LedgerEntry:
    return LedgerEntry(club_id, kind, signed(kind, cents), now, team=team, article=ARTICLES[kind])


def to_post(owed: Iterable[LedgerEntry], posted: Iterable[LedgerEntry], now: datetime) -> list[LedgerEntry]:
    """Owed minus already posted. What is no longer owed is taken back in the words in which it was last posted."""
    difference: Counter[Hashable] = Counter()
    latest: dict[Hashable, LedgerEntry] = {}
    for sign, entries in ((-1, posted), (1, owed)):
        for entry in entries:
            difference[entry.key] += sign * entry.amount
            latest[entry.key] = entry
    new = (replace(latest[key], amount=amount, at=now, undone_by=None) for key, amount in difference.items() if amount)
    # A fee that passes to another team keeps its due date, if it is taken back first.
    return sorted(new, key=lambda entry: entry.kind is not EntryKind.ENTRY_FEE or entry.amount > 0)


def with_undoing(entry: LedgerEntry, season: Season, findings: Sequence[Finding]) -> LedgerEntry:
    """An entry that takes something back, with the ruling that made it so. A corrected card needs none."""
    if not entry.takes_back or entry.round is None:
        return entry
    matches = (match for match in season.matches if match.round == entry.round and entry.team in match.teams)
    teams = next((match.teams for match in matches), ())
    fined = teams[0] if teams and entry.kind is EntryKind.COMPENSATION else entry.team
    numbers = [finding.ruling for finding in findings if finding.key == (entry.code, entry.round, fined, entry.board)]
    whole = season.whole_round(teams[0], entry.round) if teams else entry.round
    covering = {(whole, None), *((entry.round, team) for team in teams)}
    for ruling in season.rulings:
        extends = ruling.kind is RulingKind.EXTEND and (ruling.round, ruling.team) in covering
        if (entry.ruling and ruling.reverses == entry.ruling) or (extends and entry.kind is EntryKind.LATE):
            numbers.append(ruling.number)
    return replace(entry, undone_by=max((n for n in numbers if n and n > (entry.ruling or 0)), default=None))
