"""The decisions that close a season, and the final tables and entitlements that they published."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.layout import (
    CLUB,
    REASON_CODE,
    TEAM,
    FolderTable,
    may_be_empty,
    name_text,
    needed,
    optional,
    prose,
    small,
)
from interclub.league.season_folder.formats.reasons import with_reason_code
from interclub.league.season_folder.formats.rows import Rows, Writers
from interclub.league.season_folder.formats.source import FolderSource, Unique
from interclub.rules.league.decision import (
    CUP_REPLIES,
    ON_A_TEAM,
    Decision,
    DecisionKind,
    Entitlement,
    Placing,
    Reason,
    Revision,
    TieState,
    reversible,
    since_closing,
)
from interclub.rules.league.season import Season

_count = cells.whole(0, 9999)
_DECISION = needed("number", small)


def _divisions(cell: str) -> tuple[int, ...]:
    return tuple(small(part) for part in cell.split())


def _match_points(cell: str) -> float:
    """A deduction can leave fewer than none."""
    return -cells.match_points(cell[1:]) if cell.startswith("-") else cells.match_points(cell)


DECISIONS = FolderTable(
    "decisions",
    (
        _DECISION,
        needed("decision", cells.choice(DecisionKind)),
        needed("decided_at", cells.moment),
        optional("team", name_text),
        optional("reason", prose, ""),
    ),
    (
        optional("division", small),
        optional("seasons_ago", small),
        optional("reverses", small),
        REASON_CODE,
        optional("next_season", name_text, ""),
    ),
    renamed={"decision": "kind", "decided_at": "at"},
)
RIVALS = FolderTable("lot_rivals", (_DECISION, TEAM))
PLACINGS = FolderTable(
    "final_tables",
    (
        _DECISION,
        TEAM,
        needed("rank", small),
        needed("played", _count),
        needed("match_points", _match_points),
        needed("board_points", cells.half_points),
        may_be_empty("to_division", small),
        needed("reason", cells.choice(Reason)),
        optional("tie", cells.choice(TieState)),
        optional("prize", cells.cents, 0),
        optional("cup_order", small),
    ),
    renamed={"number": None, "board_points": "halves"},
)
ENTITLEMENTS = FolderTable(
    "entitlements",
    (_DECISION, CLUB, may_be_empty("divisions", _divisions, ()), optional("cap", _count)),
    renamed={"number": None},
)
#: The columns that a kind of decision needs, beside its team.
_NEEDS = {
    DecisionKind.STEP_DOWN: "division",
    DecisionKind.OVERRIDE: "division",
    DecisionKind.EARLIER_STEP_DOWN: "seasons_ago",
    DecisionKind.REVERSE: "reverses",
}


def _revisions(season: Season) -> Iterator[tuple[int, Revision]]:
    return ((decision.number, decision.revision) for decision in season.decisions if decision.revision)


def _rivals(season: Season) -> Rows:
    return ({"number": decision.number, "team": team} for decision in season.decisions for team in decision.rivals)


def _placings(season: Season) -> Rows:
    for number, revision in _revisions(season):
        for placing in revision.placings:
            figures = {"board_points": Decimal(placing.halves) / 2, "prize": Decimal(placing.prize).scaleb(-2)}
            yield PLACINGS.cells_of(placing) | figures | {"number": number}


def _entitlements(season: Season) -> Rows:
    for number, revision in _revisions(season):
        for one in revision.entitlements:
            yield ENTITLEMENTS.cells_of(one) | {"number": number, "divisions": " ".join(map(str, one.divisions))}


TABLES: Writers = (
    (DECISIONS, lambda season: map(DECISIONS.cells_of, season.decisions)),
    (RIVALS, _rivals),
    (PLACINGS, _placings),
    (ENTITLEMENTS, _entitlements),
)


def read(source: FolderSource, season: Season) -> Season:
    rows = source.rows(DECISIONS)
    numbers = {row["number"] for row in rows}
    rivals, placings, entitlements = (
        _by_decision(source.rows(table), season, numbers, key)
        for table, key in ((RIVALS, "team"), (PLACINGS, "team"), (ENTITLEMENTS, "club_id"))
    )
    decisions: list[Decision] = []
    unique = Unique("this number")
    for row in sorted((row for row in rows if row.sound), key=lambda row: row["number"]):
        number = row["number"]
        unique.claim(row, "number", number)
        _check_names(row, season)
        _check_decision(row, decisions)
        revision = _revision(row, season, placings[number], entitlements[number])
        against = tuple(rival["team"] for rival in rivals[number])
        decisions.append(Decision(**with_reason_code(DECISIONS.fields_of(row)), rivals=against, revision=revision))
    return replace(season, decisions=tuple(decisions))


def _by_decision(rows: list[Row], season: Season, numbers: set[int], key: str) -> dict[int, list[Row]]:
    grouped, unique = defaultdict(list), Unique("this, for the same decision,")
    for row in (row for row in rows if row.sound):
        if row["number"] not in numbers:
            row.refuse("number", "is no decision in decisions.csv")
        unique.claim(row, key, (row["number"], row[key]))
        _check_names(row, season)
        grouped[row["number"]].append(row)
    return grouped


def _check_names(row: Row, season: Season) -> None:
    if row["team"] is not None and row["team"] not in season.teams:
        row.refuse("team", "is no team of this season")
    if row["club_id"] is not None and row["club_id"] not in season.clubs:
        row.refuse("club_id", "is no club of this season")
    named = {"division": [row["division"]], "to_division": [row["to_division"]], "divisions": row["divisions"] or ()}
    for column, divisions in named.items():
        if not {None, *season.rulebook.divisions}.issuperset(divisions):
            row.refuse(column, "is no division of the rulebook")


def _check_decision(row: Row, earlier: list[Decision]) -> None:
    kind = row["decision"]
    for column in ("team" if kind in (*ON_A_TEAM, *CUP_REPLIES) else None, _NEEDS.get(kind)):
        if column and row[column] is None:
            row.refuse(column, f"is needed for a decision of the kind {kind}")
    undoable = [decision.number for decision in reversible(earlier) if kind is DecisionKind.REVERSE]
    if row["reverses"] not in (None, *undoable):
        row.refuse("reverses", "is no earlier decision that this one can reverse")
    is_closed = bool(since_closing(earlier))
    if kind in ((DecisionKind.CLOSE,) if is_closed else (DecisionKind.REOPEN, DecisionKind.FINALISE)):
        row.refuse("decision", f"is impossible while the season is {'closed' if is_closed else 'open'}")


def _revision(row: Row, season: Season, placings: list[Row], entitlements: list[Row]) -> Revision | None:
    if not placings and not entitlements and row["decision"] is not DecisionKind.CLOSE:
        return None
    if not {placing["team"] for placing in placings}.issuperset(season.teams):
        row.refuse("number", "needs a line for every team in final_tables.csv")
    return Revision(
        tuple(Placing(**PLACINGS.fields_of(placing)) for placing in placings),
        tuple(Entitlement(**ENTITLEMENTS.fields_of(one)) for one in sorted(entitlements, key=lambda r: r["club_id"])),
    )
