"""The rulebook with which a competition starts: that of its season, for one division."""

from collections.abc import Mapping
from typing import Any

from interclub.rules.league.competition import CompetitionKind
from interclub.rules.league.rulebook import BY_DIVISION, PinnedRulebook, merged
from interclub.rules.league.rulebook_upgrade import Document

#: These concern the entries, the calendar or the movements of a whole league.
_LEAGUE_ONLY = ("divisions", "unconfirmed", "confirm_first", "calendar", "closing", "press", "grades", "standing")
_DIVISIONS_OWN = ("boards", "announced", "unannounced", "board_notice", "most_titulars")
#: These rank a club's teams, which a cup or a further league does not.
_BY_RANK = ("nominee", "play-up", "cap")


def derived(pinned: PinnedRulebook, division: int, kind: CompetitionKind, title: str, boards: int | None) -> Document:
    """A second phase plays by its division's rules. The others take those that hold in every division."""
    whole = _written(merged(*pinned.documents))
    own = {str(number): rules for number, rules in whole["divisions"].items()}[str(division)]
    is_phase = kind is CompetitionKind.SECOND_PHASE
    document = {key: value for key, value in whole.items() if key not in _LEAGUE_ONLY}
    document = merged(
        document, {key: own[key] for key in BY_DIVISION if key in own and (is_phase or key == "eligibility")}
    )
    document = {key: value for key, value in document.items() if value is not False}
    rules = {}
    for name, rule in document.pop("eligibility", {}).items():
        if rule is False or division not in rule.get("divisions", [division]):
            continue
        if is_phase or not ("divisions" in rule or rule.get("kind", name) in _BY_RANK):
            rules[name] = {key: value for key, value in rule.items() if key not in ("divisions", "not_compared")}
    for section in ("arbiters", "games"):
        if (found := document.pop(section, None)) and is_phase and division in found.get("divisions", ()):
            document[section] = found | {"divisions": [1]}
    if found := document.pop("preparation", None):
        kept = ("transfers_from", "transfers_until", *(("calendar_notice_days",) if is_phase else ()))
        document["preparation"] = {key: found[key] for key in kept if key in found}
    settings = {key: own[key] for key in _DIVISIONS_OWN if key in own}
    if boards and boards != own["boards"]:
        fines = {key: settings[key] for key in ("announced", "unannounced") if isinstance(settings.get(key), list)}
        settings |= {key: [*tariff, *tariff[-1:] * boards][:boards] for key, tariff in fines.items()}
        settings = {key: value for key, value in settings.items() if key != "most_titulars"} | {"boards": boards}
        document = {key: _without(value, "score") if key == "forfeits" else value for key, value in document.items()}
    if kind is CompetitionKind.CUP:
        # The captains choose the day, and a team that leaves the cup keeps the matches that it won.
        document |= {"moving": {"notice_days": 0}, "withdrawals": {"keep_from": "0"}}
    return document | ({"eligibility": rules} if rules else {}) | {"divisions": {"1": {"name": title, **settings}}}


def _without(table: Mapping[str, Any], name: str) -> Document:
    return {key: value for key, value in table.items() if key != name}


def _written(table: Mapping[str, Any]) -> Document:
    """Without the settings that a season took away."""
    return {key: _written(one) if isinstance(one, Mapping) else one for key, one in table.items() if one is not None}
