"""A line of a ledger in words. It names no player, so the public may read it too."""

from interclub.core.language import _, figures
from interclub.core.language.articles import cite
from interclub.rules.league.ledger import PER_CLUB, PER_REFERENCE, PER_YEAR, EntryKind, LedgerEntry
from interclub.rules.league.offences import title_of


def statement_name(number: int) -> str:
    """Such as 2026-101-4829135, or 2026-0001 for a counted one."""
    year, reference = divmod(number, PER_REFERENCE)
    if year:
        return "{}-{:03}-{:07}".format(year, *divmod(reference, PER_CLUB))
    return "{}-{:04}".format(*divmod(number, PER_YEAR))


def kind_name(kind: EntryKind) -> str:
    return {
        EntryKind.BOARD_FORFEIT: _("Board forfeit"),
        EntryKind.IRREGULAR_BOARD: _("Irregular board"),
        EntryKind.TEAM_FORFEIT: _("Team forfeit"),
        EntryKind.LATE: _("Late result"),
        EntryKind.COMPENSATION: _("Compensation for the home team's absence"),
        EntryKind.WRONG_DATA: _("Wrong data"),
        EntryKind.SANCTION: _("Fine imposed by the {director}"),
        EntryKind.ENTRY_FEE: _("Entry fee"),
        EntryKind.LATE_LIST: _("Late strength list"),
        EntryKind.CORRECTED_LIST: _("Errors in the strength list"),
        EntryKind.PRIZE: _("Prize"),
        EntryKind.PAYMENT: _("Payment"),
        EntryKind.REFUND: _("Refund paid to the club"),
        EntryKind.DEPOSIT: _("Appeal deposit"),
        EntryKind.DUES: _("Dues of an unaffiliated player"),
        EntryKind.CHARGE: _("Correction: the club owes more"),
        EntryKind.CREDIT: _("Correction: the club owes less"),
    }[kind]


def title(entry: LedgerEntry) -> str:
    by_finding = entry.code if entry.kind is not EntryKind.COMPENSATION else None
    what = title_of(by_finding, _) if by_finding else kind_name(entry.kind)
    if entry.offsets:
        return _("Cancelled: %(what)s", what=what)
    return _("Taken back: %(what)s", what=what) if entry.takes_back else what


def grounds(entry: LedgerEntry, has_round: bool = True) -> str:
    """Such as "Aster 1, round 3, board 2, art. 33.c"."""
    when = _("round %(number)s", number=entry.round) if has_round else _("match %(number)s", number=entry.round)
    parts = (
        entry.team,
        entry.round and when,
        entry.board and _("board %(number)s", number=entry.board),
        cite(entry.article),
        entry.paid_on and _("paid on %(day)s", day=figures.day(entry.paid_on)),
        entry.reason,
    )
    return ", ".join(part for part in parts if part and isinstance(part, str))


def rulings(entry: LedgerEntry) -> list[tuple[int, str]]:
    """Each with its number."""
    texts = (
        (entry.ruling, _("ruling %(number)s", number=entry.ruling)),
        (entry.undone_by, _("undone by ruling %(number)s", number=entry.undone_by)),
    )
    return [(number, text) for number, text in texts if number]
