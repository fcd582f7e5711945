"""Folders that version 0.1.0 exported have the program's own reasons as English sentences, and no codes."""

import re
from typing import Any

from interclub.rules.league.ruling import ReasonCode

#: By the kind of ruling or decision that had it.
_SENTENCES = {
    "dismiss": (r"The earlier dismissal stands\.", ReasonCode.DISMISSAL_STANDS),
    "withdraw": (r"Not entered for season (?P<next_season>\S+)\.", ReasonCode.NOT_ENTERED),
    "step-down": (r"Chosen in the entry for season (?P<next_season>\S+)\.", ReasonCode.CHOSEN_IN_ENTRY),
    "reverse": (r"Next season's entries change the movements\.", ReasonCode.ENTRIES_CHANGE_MOVEMENTS),
}


def with_reason_code(fields: dict[str, Any]) -> dict[str, Any]:
    """Replace such a sentence, among the fields of a ruling or a decision, by its code."""
    if fields["kind"] in _SENTENCES and not fields["reason_code"]:
        sentence, code = _SENTENCES[fields["kind"]]
        if found := re.fullmatch(sentence, fields["reason"]):
            return fields | {"reason": "", "reason_code": code} | found.groupdict()
    return fields
