"""Converts the rulebooks and overrides of release 0.1.0. No other module knows their form.

That release had Belgium's lineup rules and several Belgian defaults built in; here they are written out. Its every
rulebook has the table `lineups`, which no later one has.
"""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

Document = dict[str, Any]

_RESERVE_CAP = {
    "kind": "cap",
    "rating": "frozen",
    "rating_from": ["fide", "national"],
    "exempt": "own-nominees",
    "fine": "board",
}
_BUILT_IN: Document = {
    "federation": "frbe",
    "matches": {"weekday": "sunday"},
    "tables": {"forfeit": "loss"},
    "lists": {"shared_ratings": False, "additions": {"unrated_only": True, "at_the_end": True}},
    "forfeits": {"excluded_after": 1},
    "withdrawals": {"keep_from": "last-round"},
    "moving": {"direction": "earlier", "agreed_by": "managers", "eligibility": "original"},
    "arbiters": {"divisions": [1]},
    "closing": {
        "one_team_per_club": [1],
        "double_drop_from": [1, 2, 3],
        "step_down_seasons": 2,
        "teams_fewer": 1,
        "play_off_matches": 3,
        "cup_places": 6,
    },
    "eligibility": {
        "unqualified": {
            "kind": "registered",
            "fine": "board",
            "repeat": {"beside": True, "sanction": "forfeit", "fine": "team", "excludes": True},
        },
        "board-order": {"kind": "order", "rating": "adjusted", "fine": "board"},
        "titular": {"kind": "nominee", "equal_teams": True, "fine": "board"},
        "reserve": {
            "kind": "one-team",
            "per": "series",
            "across_clubs": False,
            "nominees_exempt": True,
            "fine": "board",
        },
        "double-booking": {"kind": "one-team", "per": "date", "fine": "board"},
        "average-rating": {
            "kind": "cap",
            "on": "average",
            "limit": "higher-team",
            "rating": "adjusted",
            "sanction": "match",
            "repeat": {"excludes": True},
        },
    },
}
#: Belgium's eligibility rules, as they are written today.
BELGIAN_RULES: Document = _BUILT_IN["eligibility"] | {"reserve-cap": _RESERVE_CAP}
_COLOURS = {"odd": "WB", "even": "BW"}
_MOVED = {
    "matches.home_has_white": "matches.colours",
    "lineups.averages_not_compared": "eligibility.average-rating.not_compared",
}
_MOVED_IN_DIVISION = {
    "reserve_cap": "eligibility.reserve-cap.limit",
    "order_tolerance": "eligibility.board-order.boards_off",
}


def upgraded(written: Mapping[str, Any], overrides: Mapping[str, Any]) -> tuple[Document, Document]:
    """A rulebook and its overrides in today's form. The keys of 0.1.0 may override a rulebook of either form."""
    document, changes = deepcopy(dict(written)), deepcopy(dict(overrides))
    divisions = [item for one in (document, changes) for item in _table(one, "divisions").items()]
    has_cap = any(isinstance(own, dict) and "reserve_cap" in own for _number, own in divisions)
    if "lineups" in document:
        _write_out(document, changes)
        _move_keys(document)
    _move_keys(changes)
    if has_cap:
        _fill(document, {"eligibility": {"reserve-cap": _RESERVE_CAP}})
    return document, changes


def _write_out(document: Document, changes: Document) -> None:
    numbers = [*(_table(document, "divisions") | _table(changes, "divisions"))]
    built_in = deepcopy(_BUILT_IN)
    for table, name in (("arbiters", "divisions"), ("closing", "one_team_per_club"), ("closing", "double_drop_from")):
        built_in[table][name] = [number for number in built_in[table][name] if str(number) in numbers]

    def setting(*path: str) -> object:
        return (_table(document, *path[:-1]) | _table(changes, *path[:-1])).get(path[-1])

    # Its rulings on a whole round went by date only if the rules provided for short series.
    short = setting("calendar", "double_up_to") or any(setting("divisions", number, "skips") for number in numbers)
    _fill(document, built_in | {"calendar": {"rounds_by_date": bool(short)}})


def _move_keys(document: Document) -> None:
    moves = dict(_MOVED)
    for number in _table(document, "divisions"):
        moves |= {f"divisions.{number}.{old}": f"divisions.{number}.{new}" for old, new in _MOVED_IN_DIVISION.items()}
    for old, new in moves.items():
        *path, name = old.split(".")
        if name in (table := _table(document, *path)):
            value = table.pop(name)
            value = _COLOURS.get(str(value), value) if name == "home_has_white" else value
            for key in reversed(new.split(".")):
                value = {key: value}
            _fill(document, value)
    if document.get("lineups") == {}:
        del document["lineups"]
    if isinstance(keys := document.get("unconfirmed"), list):
        moves["lineups"] = _MOVED["lineups.averages_not_compared"]
        document["unconfirmed"] = [moves.get(key, key) if isinstance(key, str) else key for key in keys]


def _table(document: Document, *path: str) -> Document:
    """Empty if there is none; what is wrong with the document is for its validation to say."""
    for name in path:
        found = document.get(name)
        document = found if isinstance(found, dict) else {}
    return document


def _fill(document: Document, defaults: Mapping[str, Any]) -> None:
    for key, value in defaults.items():
        if key not in document:
            document[key] = deepcopy(value)
        elif isinstance(document[key], dict) and isinstance(value, dict):
            _fill(document[key], value)
