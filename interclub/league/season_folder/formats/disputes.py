"""Written reserves, complaints and appeals."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from interclub.core.files import cells
from interclub.league.season_folder.formats.layout import (
    CLUB,
    FolderTable,
    name_text,
    needed,
    optional,
    prose,
    small,
)
from interclub.league.season_folder.formats.rows import Rows, Writers
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.league.codes import read_code
from interclub.rules.league.dispute import DECISIONS, ON_A_MATCH, Deposit, Dispute, DisputeKind, DisputeOutcome
from interclub.rules.league.offences import ROUTINE
from interclub.rules.league.season import Season

_number = cells.whole(1)
#: The column, and what is wrong with it.
Problems = Iterator[tuple[str, str]]

DISPUTES = FolderTable(
    "disputes",
    (
        needed("number", _number),
        needed("kind", cells.choice(DisputeKind)),
        CLUB,
        needed("filed_at", cells.moment),
        needed("text", prose),
        optional("team", name_text),
        optional("round", small),
    ),
    (
        optional("against_ruling", _number),
        optional("against_dispute", _number),
        optional("against_finding", read_code),
        optional("board", small),
        optional("deposit", cells.choice(Deposit)),
        optional("countersigned_at", cells.moment),
        optional("version", prose, ""),
        optional("outcome", cells.choice(DisputeOutcome)),
        optional("ended_at", cells.moment),
        optional("reason", prose, ""),
        optional("applied", lambda cell: tuple(map(_number, cell.split())), ()),
        optional("referred_at", cells.moment),
        optional("appeals_closed_at", cells.moment),
    ),
    renamed={"filed_at": "at", "against_ruling": "ruling", "against_dispute": "against", "against_finding": "code"},
)


def _rows(season: Season) -> Rows:
    for dispute in season.disputes:
        yield DISPUTES.cells_of(dispute) | {"applied": " ".join(map(str, dispute.applied)) or None}


TABLES: Writers = ((DISPUTES, _rows),)


def read(source: FolderSource, season: Season) -> Season:
    rows, numbers = source.rows(DISPUTES), Unique("this number")
    sound = [row for row in rows if row.sound and numbers.claim(row, "number", row["number"])]
    disputes = {row["number"]: Dispute(**DISPUTES.fields_of(row)) for row in sound}
    for row in sound:
        dispute = disputes[row["number"]]
        for column, cause in (*_place(season, dispute), *_target(season, dispute, disputes), *_end(season, dispute)):
            row.refuse(column, cause)
    return replace(season, disputes=tuple(disputes[number] for number in sorted(disputes)))


def _place(season: Season, dispute: Dispute) -> Problems:
    teams = [team.name for team in season.teams_of(dispute.club_id)]
    if not teams:
        yield "club_id", "is no club with a team in this season"
    elif dispute.team is not None and dispute.team not in teams:
        yield "team", "is no team of this club"
    elif dispute.kind is DisputeKind.COMPLAINT and dispute.round:
        yield "round", "must be empty for a complaint"
    elif (dispute.round or dispute.kind in ON_A_MATCH) and not any(
        match.round == dispute.round and dispute.team in match.teams for match in season.matches
    ):
        yield "round", "must be a round in which `team` has a match"


def _target(season: Season, dispute: Dispute, disputes: Mapping[int, Dispute]) -> Problems:
    targets = bool(dispute.ruling) + bool(dispute.against) + bool(dispute.code)
    if dispute.kind is not DisputeKind.COMMISSION:
        if targets or dispute.deposit:
            yield "kind", "must be commission-appeal with against_ruling, against_dispute, against_finding or deposit"
        return
    if targets != 1 or dispute.deposit is None:
        yield "kind", "needs a deposit, and one of against_ruling, against_dispute and against_finding"
    if dispute.code and not (dispute.code in ROUTINE and dispute.round):
        yield "against_finding", "must be a finding that upholds itself, in the match of `team` and `round`"
    if dispute.ruling and all(ruling.number != dispute.ruling for ruling in season.rulings):
        yield "against_ruling", "is the number of no ruling"
    earlier = disputes.get(dispute.against or 0)
    if dispute.against and not (earlier and earlier.outcome in DECISIONS and earlier.kind is not dispute.kind):
        yield "against_dispute", "is the number of no dispute that the RTN has decided"


def _end(season: Season, dispute: Dispute) -> Problems:
    if (dispute.outcome is None) != (dispute.ended_at is None):
        yield "outcome", "and ended_at must both be filled in, or both be empty"
    if not set(dispute.applied) <= {ruling.number for ruling in season.rulings}:
        yield "applied", "holds a number that no ruling has"
