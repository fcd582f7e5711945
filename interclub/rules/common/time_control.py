"""How much time each player has for a game."""

import re
from dataclasses import dataclass
from fractions import Fraction

from interclub.errors import translatable
from interclub.rules.common.text import fold

#: The length of the game by which rating bodies compare time controls.
RATED_MOVES = 60
MAX_PERIODS, MAX_MINUTES, MAX_MOVES, MAX_INCREMENT = 4, 600, 100, 300
MAX_TEXT_LENGTH = 300
_UNITS = {
    "hours": "h hr hrs hour hours u uur uren heure heures std stunde stunden",
    "minutes": "' m mn min mins minute minutes minuut minuten",
    "seconds": "'' \" s sec secs second seconds seconde seconden secondes sek sekunde sekunden",
    "moves": "moves mv zetten coups zuge zugen",
}
_UNIT_OF = {word: unit for unit, words in _UNITS.items() for word in words.split()}
#: Words that change nothing. Any other, such as "delay", may mean a clock that a `TimeControl` cannot state.
_FILLER = re.compile(
    r"a|added|all|and|by|each|every|fischer|followed|for|game|in|inc|increment|move|moves|of|per|player|plus|rest|the"
    r"|then|with|daarna|de|en|ko|met|partij|persoon|speler|van|voor|zet|avec|coup|et|joueur|la|le|par|partie|pour|puis"
    r"|reste|dann|den|der|fur|je|mit|pro|spieler|und|zug"
)
_FROM_MOVE_ONE = re.compile(r"(?:from|vanaf|ab|des le) (?:(?:move|zet|zug|coup) 1|(?:1er|premier) coup)\b")


@dataclass(frozen=True, slots=True)
class Period:
    minutes: int
    #: None for the rest of the game.
    moves: int | None = None


@dataclass(frozen=True, slots=True)
class TimeControl:
    periods: tuple[Period, ...]
    #: Seconds that each move adds, from the first on.
    increment: int = 0

    def minutes_for(self, moves: int = RATED_MOVES) -> Fraction:
        """What a player gets in a game of that length, increments included. A later period adds nothing."""
        minutes, made = 0, 0
        for period in self.periods:
            minutes += period.minutes
            made += period.moves or moves
            if made >= moves:
                break
        return minutes + Fraction(self.increment * moves, 60)


def notation(control: TimeControl) -> str:
    """As forms and presets have it, in any language: 90 min/40 + 30 min + 30 s."""
    periods = [f"{one.minutes} min" + (f"/{one.moves}" if one.moves else "") for one in control.periods]
    return " + ".join([*periods, *([f"{control.increment} s"] if control.increment else [])])


def report_text(control: TimeControl) -> str:
    """In English, whatever the reader's language: 90 min/40 moves + 30 min + 30 s/move from move 1."""
    periods = [f"{one.minutes} min" + (f"/{one.moves} moves" if one.moves else "") for one in control.periods]
    return " + ".join([*periods, *([f"{control.increment} s/move from move 1"] if control.increment else [])])


def read_time_control(text: str) -> TimeControl:
    """Reads 5+3, 90/40+30+30, or the same with units in one of our languages. What is in doubt is a ValueError."""
    found = _amounts(text) if len(text) <= MAX_TEXT_LENGTH else None
    if found:
        minutes, moves, increments = found["minutes"], found["moves"], set(found["seconds"])
        if (
            len(moves) + 1 == len(minutes) <= MAX_PERIODS
            and all(0 < one <= MAX_MINUTES for one in minutes)
            and all(0 < one <= MAX_MOVES for one in moves)
            and len(increments) <= 1
            and (increment := max(increments, default=0)) <= MAX_INCREMENT
        ):
            return TimeControl(tuple(map(Period, minutes, [*moves, None])), increment)
    raise ValueError(translatable("must be a time control, such as 15 min + 10 s or 90 min/40 + 30 min + 30 s"))


def _amounts(text: str) -> dict[str, list[int]] | None:
    """The numbers in order, by unit."""
    text = _FROM_MOVE_ONE.sub("", " ".join(fold(text).split()))
    text = re.sub("[\u2019\u2032]", "'", text).replace("\u201d", '"')
    text = re.sub(
        r"\b(\d) ?[hu] ?(\d\d)(?: ?min)?\b(?! ?[a-z])", lambda at: f"{int(at[1]) * 60 + int(at[2])} min", text
    )
    text = re.sub(r"\b40 ?/ ?(?=\d)", "40 moves ", text)
    text = re.sub(r"/ ?(\d+)\b(?! ?[a-z'])", r" \1 moves", text)
    if re.search(r"\d[.,:]\d|[^a-z0-9 '\"+/,.;()&]", text):
        return None
    found: dict[str, list[int]] = {"minutes": [], "moves": [], "seconds": []}
    for digits, word in re.findall(r"(?=[0-9a-z])(\d*) ?([a-z]+|'{1,2}|\"|)", text):
        unit = _UNIT_OF.get(word) if digits else None
        if word and not unit and not _FILLER.fullmatch(word):
            return None
        if unit == "hours":
            found["minutes"].append(60 * int(digits))
        elif digits:
            found[unit or ("seconds" if len(found["minutes"]) > len(found["moves"]) else "minutes")].append(int(digits))
    return found
