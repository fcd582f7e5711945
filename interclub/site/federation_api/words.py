"""How the federation's system spells players and results."""

import re
from zlib import crc32

from interclub.rules.common.results import Result

BYE = NOBODY = 0
NOT_PLAYED, NOT_OVERRULED, STRUCK = "", "NOR", "Team FF"
RESULTS = {
    None: NOT_PLAYED,
    Result.HOME_WINS: "1-0",
    Result.DRAW: "½-½",
    Result.AWAY_WINS: "0-1",
    Result.AWAY_ABSENT: "1-0 FF",
    Result.HOME_ABSENT: "0-1 FF",
    Result.BOTH_ABSENT: "0-0 FF",
    Result.HOME_HALF: "½-0",
    Result.AWAY_HALF: "0-½",
    # Its only word for a game in which neither scores.
    Result.BOTH_LOSE: "0-0 FF",
}
#: Short enough for JavaScript to hold exactly.
MEMBER_NUMBER = re.compile(r"[1-9][0-9]{0,14}")


def idnumber(player_id: str | None) -> int:
    """An id that is no number gets a lasting negative one: sites join games to players by it, and 0 is nobody."""
    if not player_id:
        return NOBODY
    return int(player_id) if MEMBER_NUMBER.fullmatch(player_id) else -1 - crc32(player_id.encode()) // 2


def overruled(played: Result | None, counted: Result | None) -> str:
    return NOT_OVERRULED if counted in (None, played) else RESULTS[counted]
