"""The records of a TRF that bear on a Swiss pairing: those of TRF26, and the older ones that start with XX."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import comb

from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.language import _, figures
from interclub.events.formats.trf.records import Trf
from interclub.rules.events.settings import MAX_ROUNDS
from interclub.rules.events.swiss.sheet import BLACK, FULL_BYE, HALF_BYE, WHITE, ZERO_BYE, Edition

#: In half-points, by the letters of records 162 and XXS.
USUAL_SCORING = {
    **dict.fromkeys(("W", "P", "WW", "BW", "FW", "FPB", "PAB"), 2),
    **dict.fromkeys(("D", "X", "WD", "BD", "HPB"), 1),
    **dict.fromkeys(("L", "A", "Z", "WL", "BL", "FL", "ZPB"), 0),
}
#: The records in which bbpPairings gives one score each.
_SCORING_RECORDS = {"BBW": "W", "BBD": "D", "BBL": "L", "BBZ": "Z", "BBF": "FL", "BBU": "PAB"}
EVERY_ROUND = range(1, MAX_ROUNDS + 1)
#: One short line can stand for thousands of pairs or of virtual points, which all take time and memory.
MAX_ENTRIES = 100_000


@dataclass
class Options:
    """Players are named by start number."""

    rounds: int | None = None
    first_colour: str = ""
    #: Whether the order of the players' lines seeds them, and not their start numbers.
    seeded_by_line: bool = False
    #: The pairing system that the file names.
    system: str = ""
    edition: Edition | None = None
    baku: bool = False
    tie_breaks: tuple[str, ...] = ()
    #: Half-points by player and round.
    virtual: dict[tuple[int, int], int] = field(default_factory=dict)
    #: Two players who may not meet, and in which rounds.
    apart: list[tuple[int, int, range]] = field(default_factory=list)
    #: Signs by player and round; round 0 is the first that is not paired.
    byes: dict[tuple[int, int], str] = field(default_factory=dict)


def read_options(trf: Trf, name: str) -> Options:
    reader, problems = _OptionsReader({player.number for player in trf.players}), ValidationProblems()
    for line in trf.others:
        try:
            reader.take(line[:3], line[3:])
        except ValueError as error:
            problems.add(ValidationProblem(name, str(error), value=line))
        if reader.entries > MAX_ENTRIES:
            cause = _("holds more than %(most)s forbidden pairs and virtual points", most=figures.number(MAX_ENTRIES))
            problems.add(ValidationProblem(name, cause))
            break
    problems.raise_if_any()
    return reader.options


def option_lines(options: Options) -> Iterator[str]:
    """In both dialects, as programs know one or the other. Byes stand on the players' lines."""
    yield f"142 {options.rounds}"
    if options.first_colour:
        yield f"152 {options.first_colour.upper()}"
    yield "192 FIDE_DUTCH" + "_2017" * (options.edition == "2017") + "_BAKU" * options.baku
    yield "212 " + ",".join(("PTS", *options.tie_breaks))
    players = sorted({player for player, _round in options.virtual})
    rounds = sorted({round_ for _player, round_ in options.virtual})
    for round_ in rounds:
        points = options.virtual[players[0], round_] / 2
        yield f"250 {'':4} {points:4.1f} {round_:3} {round_:3} {players[0]:4} {players[-1]:4}"
    yield f"XXR {options.rounds}"
    if options.first_colour:
        yield "XXC white1" if options.first_colour == WHITE else "XXC black1"
    for player in players:
        yield f"XXA {player:4}" + "".join(f" {options.virtual[player, round_] / 2:4.1f}" for round_ in rounds)


def _whole(text: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text.strip()) or not 1 <= int(text) <= most:
        raise ValueError(_("needs a whole number from 1 to %(most)s", most=most))
    return int(text)


def _halves(text: str) -> int:
    if not re.fullmatch(r"([0-9]{1,2}([.,][05]0*)?|[.,]5)?", text.strip()):
        raise ValueError(_("needs whole or half points, such as 1.0 or 0.5"))
    return int(2 * Fraction(text.strip().replace(",", ".") or 0))


class _OptionsReader:
    """Each method gets a line from its fourth column on."""

    def __init__(self, players: set[int]) -> None:
        self.players, self.options = players, Options()
        self.entries = 0

    def take(self, code: str, text: str) -> None:
        readers: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("142", "XXR"), self._rounds),
            **dict.fromkeys(("152", "XXC"), self._colour),
            **dict.fromkeys(("162", "XXS"), self._scoring),
            **dict.fromkeys(("202", "212"), self._tie_breaks),
            **{code: partial(self._one_score, letters) for code, letters in _SCORING_RECORDS.items()},
            "192": self._kind,
            "240": self._byes,
            "250": self._virtual_range,
            "260": self._apart_in_rounds,
            "299": self._abnormal,
            "XXA": self._virtual,
            "XXP": self._apart,
            "XXZ": self._absent,
        }
        if code in readers and text.strip():
            readers[code](text)

    def _player(self, text: str) -> int:
        if (number := _whole(text, 9999)) not in self.players:
            raise ValueError(_("names %(number)s, which is the start number of no player", number=number))
        return number

    def _set(self, key: str, value: object) -> None:
        if (getattr(self.options, key) or value) != value:
            raise ValueError(_("contradicts an earlier line"))
        setattr(self.options, key, value)

    def _rounds(self, text: str) -> None:
        self._set("rounds", _whole(text, MAX_ROUNDS))

    def _colour(self, text: str) -> None:
        colours = {"w": WHITE, "white": WHITE, "white1": WHITE, "b": BLACK, "black": BLACK, "black1": BLACK}
        for word in text.lower().replace(",", " ").split():
            if word in colours:
                self._set("first_colour", colours[word])
            elif word == "rank":
                self.options.seeded_by_line = True
            else:
                raise ValueError(_("must be one of %(options)s", options="W B white1 black1 rank"))

    def _kind(self, text: str) -> None:
        self.options.system = text.strip()
        self.options.baku = "BAKU" in text.upper()
        if "DUTCH" in text.upper():
            self.options.edition = "2017" if "2017" in text else "2026"

    def _scoring(self, text: str) -> None:
        for letters, points in re.findall(r"([A-Z]+)[ =]*([0-9.,]+)", text.upper()):
            if USUAL_SCORING.get(letters) != _halves(points):
                self._abnormal(text)

    def _one_score(self, letters: str, text: str) -> None:
        self._scoring(f"{letters}={text.strip()}")

    def _abnormal(self, _text: str) -> None:
        raise ValueError(_("gives other points than 1, ½ and 0, which Interclub does not count"))

    def _tie_breaks(self, text: str) -> None:
        names = text.upper().replace("-", "/").replace(",", " ").split()
        self.options.tie_breaks = tuple(name for name in names if name != "PTS")

    def _byes(self, text: str) -> None:
        sign, number, *players = [*text.upper().split(), ""]
        if sign not in (FULL_BYE, HALF_BYE, ZERO_BYE):
            raise ValueError(_("must be one of %(options)s", options="F H Z"))
        round_ = _whole(number, MAX_ROUNDS)
        self.options.byes |= {(self._player(one), round_): sign for one in players if one.strip("0")}

    def _absent(self, text: str) -> None:
        self.options.byes |= {(self._player(one), 0): ZERO_BYE for one in text.replace(",", " ").split()}

    def _virtual(self, text: str) -> None:
        player = self._player(text[:5])
        for round_, start in enumerate(range(5, len(text), 5), 1):
            self.options.virtual[player, round_] = _halves(text[start : start + 5])

    def _virtual_range(self, text: str) -> None:
        first, last = self._player(text[18:23]), self._player(text[23:].strip() or text[18:23])
        rounds, halves = self._span(text[10:14], text[14:18]), _halves(text[5:10])
        players = [one for one in self.players if first <= one <= last]
        self.entries += len(players) * len(rounds)
        self.options.virtual |= {(one, round_): halves for one in players for round_ in rounds}

    def _apart(self, text: str, rounds: range = EVERY_ROUND) -> None:
        players = sorted({self._player(one) for one in text.split()})
        self.entries += comb(len(players), 2)
        self.options.apart += [(one, other, rounds) for one, other in combinations(players, 2)]

    def _apart_in_rounds(self, text: str) -> None:
        self._apart(text[8:], self._span(text[:4], text[4:8]))

    def _span(self, first: str, last: str) -> range:
        return range(_whole(first, MAX_ROUNDS), _whole(last.strip() or first, MAX_ROUNDS) + 1)
