"""The codes of the offences, each of which has its class in `offences`. Stored data relies on these values."""

from enum import StrEnum


class Code(StrEnum):
    LIST_RANGE = "list-range"
    LIST_DUPLICATE = "list-duplicate"
    LIST_TITULARS = "list-titulars"
    LIST_TWICE = "list-twice"
    LIST_LOAN = "list-loan"
    LIST_ADDITION = "list-addition"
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
