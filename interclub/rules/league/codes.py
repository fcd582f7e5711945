"""The codes of findings. Stored data relies on these values.

An eligibility rule's findings have its name as their code, so a code is any text. `Code` has those of the offences that
every league has, and the names of the rules that have a translated title.
"""

import re
from enum import StrEnum

from interclub.errors import translatable

#: Ends the code of a rule's repeated breach.
REPEAT = "-repeat"


class Code(StrEnum):
    LIST_RANGE = "list-range"
    LIST_DUPLICATE = "list-duplicate"
    LIST_TITULARS = "list-titulars"
    LIST_TWICE = "list-twice"
    LIST_LOAN = "list-loan"
    LIST_ADDITION = "list-addition"
    LIST_SIZE = "list-size"
    LIST_TEAM = "list-team"
    TITULAR = "titular"
    RESERVE = "reserve"
    RESERVE_CAP = "reserve-cap"
    BOARD_ORDER = "board-order"
    UNQUALIFIED = "unqualified"
    UNQUALIFIED_REPEAT = "unqualified-repeat"
    DOUBLE_BOOKING = "double-booking"
    AVERAGE_RATING = "average-rating"
    AVERAGE_RATING_REPEAT = "average-rating-repeat"
    HIDDEN_RATING = "hidden-rating"
    BOARD_FORFEIT = "board-forfeit"
    TEAM_FORFEIT = "team-forfeit"
    LATE_SCORE = "late-score"
    LATE_RESULT = "late-result"
    LATE_SIGNATURE = "late-signature"
    LATE_CONFIRMATION = "late-confirmation"


RULE_TITLES: dict[str, str] = {
    Code.UNQUALIFIED: translatable("Unqualified player"),
    Code.UNQUALIFIED_REPEAT: translatable("Unqualified player again"),
    Code.BOARD_ORDER: translatable("Board order"),
    Code.TITULAR: translatable("Titular in another team"),
    Code.RESERVE: translatable("Reserve in two teams of a {series}"),
    Code.RESERVE_CAP: translatable("Reserve rated too high"),
    Code.DOUBLE_BOOKING: translatable("Player in two matches"),
    Code.AVERAGE_RATING: translatable("Average rating"),
    Code.AVERAGE_RATING_REPEAT: translatable("Average rating again"),
}
#: Each has its class in `offences`, and no rule may take its name.
FIXED_CODES = tuple(code for code in Code if code not in RULE_TITLES)
_KNOWN: dict[str, str] = {code.value: code for code in Code}


def is_code(text: str) -> bool:
    return len(text) <= 60 and text == text.lower() and bool(re.fullmatch(r"[^\W_]+(-[^\W_]+)*", text))


def read_code(text: str) -> str:
    """The member of `Code` if there is one, so that `is` compares it."""
    if text in _KNOWN:
        return _KNOWN[text]
    if not is_code(code := text.lower()):
        raise ValueError("must be the code of a finding, such as board-order")
    return _KNOWN.get(code, code)
