"""A TRF's bytes as records, or every problem in it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from interclub.core.files.problems import InvalidFilesError, ValidationProblem, ValidationProblems
from interclub.core.files.reading import UnreadableError, check_size, decode
from interclub.core.language import _
from interclub.events.formats.trf import dates, layout
from interclub.events.formats.trf.layout import Span
from interclub.events.formats.trf.lines import TrfLine, read_player, read_team
from interclub.events.formats.trf.records import Colour, Trf, TrfPairing, TrfPlayer, TrfResult

T = TypeVar("T")
#: Room for 200 rounds.
MAX_LINE_LENGTH = 2100
MAX_LINES = 50_000
_FACING = {Colour.WHITE: Colour.BLACK, Colour.BLACK: Colour.WHITE, Colour.NONE: Colour.NONE}


def read_trf(data: bytes, name: str, problems: ValidationProblems | None = None) -> Trf:
    """Raises `InvalidFilesError`, whose problems call the file `name`. Pass `problems` to get the notes."""
    problems, unread = ValidationProblems() if problems is None else problems, set[str]()
    headers: dict[str, Any] = {}
    lists: dict[str, list[Any]] = {"players": [], "teams": [], "deputies": [], "others": []}
    lines = list(_lines(data, name))
    for line in lines:
        _take(line, headers, lists)
    headers |= dates.read_dates([line for line in lines if line.text.startswith(dates.CODES) and not line.problems])
    for line in lines:
        for note in line.notes:
            problems.note(note)
        for problem in line.problems:
            problems.add(problem)
        if line.problems and (start := re.match(r"\s*001\s+0*([0-9]+)", line.text)):
            unread.add(start[1])
    records: dict[str, Any] = {key: tuple(filter(None, found)) for key, found in lists.items()}
    trf = Trf(**headers, **records)
    for problem in _disagreements(trf, name, unread):
        problems.add(problem)
    if not trf.players and not problems:
        problems.add(ValidationProblem(name, _("has no player line (001), so it is no tournament report")))
    problems.raise_if_any()
    return trf


def _lines(data: bytes, name: str) -> Iterator[TrfLine]:
    try:
        texts = re.split(r"\r{0,3}\n|\r", decode(check_size(data)).rstrip("\x1a"), maxsplit=MAX_LINES)
    except UnreadableError as error:
        raise InvalidFilesError([ValidationProblem(name, str(error), error.line)]) from error
    if len(texts) > MAX_LINES:
        raise InvalidFilesError([ValidationProblem(name, _("has more than %(most)s lines", most=MAX_LINES))])
    return (TrfLine(name, number, text) for number, text in enumerate(map(_tidied, texts), 1) if text)


def _tidied(text: str) -> str:
    """Mail and web pages turn runs of spaces into no-break spaces."""
    return text.replace("\N{NO-BREAK SPACE}", " ").rstrip()


def _take(line: TrfLine, headers: dict[str, Any], lists: dict[str, list[Any]]) -> None:
    code, value = layout.CODE.of(line.text), line.text[3:].strip()
    if not _is_legible(line):
        return
    if code == "001":
        lists["players"].append(_by_columns(line, read_player))
    elif code in layout.TEAMS:
        lists["teams"].append(_by_columns(line, read_team))
    elif code == "112" or (code == "102" and value and headers.get("arbiter", value) != value):
        lists["deputies"].append(value)
    elif code in layout.TEXTS:
        _set(line, headers, layout.TEXTS[code], value)
    elif code not in (*layout.COUNTS, *dates.CODES):
        lists["others"].append(line.text)


def _is_legible(line: TrfLine) -> bool:
    if len(line.text) > MAX_LINE_LENGTH:
        line.refuse(Span(1, MAX_LINE_LENGTH), _("is longer than %(most)s characters", most=MAX_LINE_LENGTH))
    elif odd := re.search(r"[\x00-\x08\x0b-\x1f\x7f]|(?<=^...)\t|^(?:001|013|132|310)[^\t]*\t", line.text):
        line.refuse(Span(odd.end(), odd.end()), _("is a tab or a control character; columns are set with spaces"))
    elif re.match(r"[\s\ufeff\"']+(001|013|310) ", line.text):
        # Kept as some other record, its player would go missing without a word.
        line.refuse(Span(1, 8), _("must start in column 1"))
    return not line.problems


def _set(line: TrfLine, headers: dict[str, Any], key: str, value: object) -> None:
    if value and headers.setdefault(key, value) != value:
        line.refuse(layout.CODE, _("comes twice with different values; a file holds one tournament"))


def _by_columns(line: TrfLine, reader: Callable[[TrfLine], T | None]) -> T | None:
    """A column is a character; but an accent may have been split off since, and some programs count UTF-8 bytes."""
    if not line.text.isascii():
        composed = unicodedata.normalize("NFC", line.text)
        padded = re.sub(r"^(.*[^\x00-\x7f].*?  )", lambda head: head[1].ljust(len(head[1].encode())), composed)
        for text in (composed, padded):
            if record := reader(TrfLine(line.file, line.number, text)):
                return record
    return reader(line)


def _disagreements(trf: Trf, file: str, unread: set[str]) -> Iterator[ValidationProblem]:
    """`unread` has the start numbers on lines that were refused, which are not blamed a second time."""
    players: dict[int, TrfPlayer] = {}
    for player in trf.players:
        if (first := players.setdefault(player.number, player)) is not player:
            cause = _("is already the number on line %(line)s", line=first.line)
            yield ValidationProblem(file, cause, player.line, str(layout.PLAYER["number"].first), str(player.number))
    for player in players.values():
        for index, pairing in enumerate(player.rounds):
            if pairing.opponent and str(pairing.opponent) not in unread:
                for span, value, cause in _mismatches(player, index + 1, pairing, players):
                    yield ValidationProblem(
                        file, cause, player.line, str(span.first + index * layout.ROUND_WIDTH), str(value)
                    )
    yield from _team_problems(trf, file, unread | set(map(str, players)))


def _mismatches(
    player: TrfPlayer, round_: int, own: TrfPairing, players: Mapping[int, TrfPlayer]
) -> Iterator[tuple[Span, object, str]]:
    other = players.get(own.opponent)
    if other is None:
        yield layout.OPPONENT, own.opponent, _("is the start number of no player")
    elif other is player:
        yield layout.OPPONENT, own.opponent, _("is the player's own start number")
    elif (theirs := other.pairing(round_)).opponent != player.number:
        yield layout.OPPONENT, own.opponent, _("does not meet this player on line %(line)s", line=other.line)
    elif player.number < other.number:
        if theirs.colour is not _FACING[own.colour]:
            yield layout.COLOUR, own.colour, _("does not fit the opponent's colour on line %(line)s", line=other.line)
        if not _fit(own.outcome, theirs.outcome):
            yield layout.OUTCOME, own.outcome, _("does not fit the opponent's result on line %(line)s", line=other.line)


def _fit(one: TrfResult, other: TrfResult) -> bool:
    """An arbiter may give less than a point in all, never more."""
    same_kind = one.is_played == other.is_played and (one is TrfResult.NONE) == (other is TrfResult.NONE)
    return same_kind and one.halves + other.halves <= TrfResult.WIN.halves


def _team_problems(trf: Trf, file: str, known: set[str]) -> Iterator[ValidationProblem]:
    numbered: dict[int, int | None] = {}
    for team in trf.teams:
        spans, first = layout.TEAMS["013" if team.number is None else "310"]
        if team.number and (line := numbered.setdefault(team.number, team.line)) != team.line:
            cause = _("is already the number on line %(line)s", line=line)
            yield ValidationProblem(file, cause, team.line, str(spans["number"].first), str(team.number))
        for index, number in enumerate(team.players):
            if str(number) not in known:
                column = first.first + index * layout.MEMBER_WIDTH
                yield ValidationProblem(
                    file, _("is the start number of no player"), team.line, str(column), str(number)
                )
