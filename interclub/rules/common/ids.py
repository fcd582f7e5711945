"""The ids of clubs and members, which may hold letters.

Inside, a club is an int. An id that is a plain number is that number. Any other is packed into one above all of those,
so either form gives the other without a table, and clubs sort by number and then by id.
"""

import re

MAX_NUMBER = 2**31 - 1
#: What fits in 63 bits.
MAX_CLUB_LENGTH = 12
_SIGNS = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PACKED = range(len(_SIGNS) ** (MAX_CLUB_LENGTH - 1), len(_SIGNS) ** MAX_CLUB_LENGTH)
MAX_CLUB = _PACKED[-1]
_MEMBER = re.compile(r"(?!guest)(?=.*[0-9])[a-z0-9]+(?:[-/][a-z0-9]+)*", re.IGNORECASE | re.ASCII)


def club_number(text: str) -> int:
    """Of an id as people write it, in any case, or of this number itself as a form sends it back."""
    if re.fullmatch(r"0|[1-9][0-9]{0,18}", text) and (int(text) <= MAX_NUMBER or int(text) in _PACKED):
        return int(text)
    if not (text.isascii() and text.isalnum() and len(text) <= MAX_CLUB_LENGTH):
        raise ValueError(f"{text!r} is no club's id.")
    number = 0
    for sign in text.upper().ljust(MAX_CLUB_LENGTH):
        number = number * len(_SIGNS) + _SIGNS.index(sign)
    return number


def shown_club(number: int | None) -> int | str | None:
    """As people and other programs know it. A plain number stays a number."""
    if not isinstance(number, int) or number not in _PACKED:
        return number
    places = reversed(range(MAX_CLUB_LENGTH))
    return "".join(_SIGNS[number // len(_SIGNS) ** place % len(_SIGNS)] for place in places).rstrip()


def is_number(player_id: str) -> bool:
    return player_id.isascii() and player_id.isdecimal()


def is_member(player_id: str) -> bool:
    """Whether it is a member's id, which has a digit, and not a guest's."""
    return bool(_MEMBER.fullmatch(player_id))


def id_key(written: object) -> str:
    """The same for every spelling of one id: people type small letters, and spreadsheets drop leading zeros."""
    return re.sub(r"[-/]", "", str(written)).lower().lstrip("0")
