"""Splits a PGN file into its games. It checks the notation, and not whether the moves are legal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from interclub.core.files import cells
from interclub.core.files.problems import InvalidFilesError, ValidationProblem, ValidationProblems
from interclub.core.files.reading import MixedEncodingsError, UnreadableError, decode
from interclub.core.language import _
from interclub.errors import UserError

MAX_BYTES = 500_000
#: What a cell of a season folder holds.
MAX_GAME_LENGTH = 20_000
UNKNOWN_RESULT = "*"

Token = re.Match[str]

_DASH = r"[-:\u2010-\u2015\u2212]"
_FORFEIT_MARK = r"(?:[ ]?\(?(?i:ff?|forfait|forfeit|def)\b\.?\)?)"
_SCORE = r"(?:1/2|½|0?[.,]5|[01](?i:f{0,2}))"
_TOKEN = re.compile(
    rf"""(?P<space>\s+)
    |(?P<comment>\{{[^}}]*\}}|;.*|^%.*|^[-=_*]{{5,}}[ \t]*$)
    |(?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*"(?P<value>.*?)"[ \t]*\])
    # Most of these may also be castling, or a judgement of the position, so they must end the game.
    |(?P<result>(?:{_SCORE}[ ]?{_DASH}[ ]?{_SCORE}{_FORFEIT_MARK}?|1/2|½|[-+=][ ]?[-/:]?[ ]?[-+=])
        (?=(?:\s|\{{[^}}]*\}})*+(?:\[|\Z))|1-0|0-1|1/2-1/2|½-½|\*)
    |(?P<open>\()
    |(?P<close>\))
    |(?P<move>(?:[KQRBN♔-♘♚-♞][a-h]?[1-8]?[x:-]?[a-h][1-8]|[a-h](?:[1-8]?[x:-][a-h])?[1-8](?:[=/]?[QRBN♕-♘♛-♞]|\([QRBN]\))?
        |[Oo0]-[Oo0](?:-[Oo0])?|--|Z0)(?:\+\+?(?![-/=])|\#)?|[0-9]+\.*|[.…]+|\$[0-9]+|[!?]+|e\.?p\b\.?
        |[-+=/]+|[±∓⩲⩱∞□→↑⇆]|N\b)""",
    re.VERBOSE | re.MULTILINE,
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
#: How programs write a forfeit, for which the standard has no result.
_SIGNS = {"+-": "1-0F", "-+": "0-1F", "--": "0-0F", "==": "1/2-1/2"}


@dataclass(frozen=True, slots=True)
class PgnGame:
    #: As it was written; it ends with a result.
    text: str
    white: str
    black: str
    #: As in a season folder, or `UNKNOWN_RESULT`.
    result: str
    round: str
    has_moves: bool


def read_games(data: bytes, file: str = "", problems: ValidationProblems | None = None) -> tuple[PgnGame, ...]:
    """Pass `problems` to get the notes on results that are missing or disagree."""
    if len(data) > MAX_BYTES:
        raise UserError(_("The file is larger than %(size)s kB.", size=MAX_BYTES // 1000))
    try:
        return split_games(decode(data), file, problems)
    except MixedEncodingsError as error:
        raise InvalidFilesError([ValidationProblem(file, str(error), error.line)]) from error
    except UnreadableError as error:
        raise UserError(_("The file is no PGN text, or has a damaged character. Save it as PGN, in UTF-8.")) from error


def split_games(text: str, file: str = "", problems: ValidationProblems | None = None) -> tuple[PgnGame, ...]:
    # Where files were joined, each may have left its byte order mark, or the Ctrl-Z that old programs end with.
    text = re.sub(r"[\ufeff\x1a]|ï»¿", "", re.sub(r"\r*\n|[\r\f]", "\n", text))
    if _CONTROL.search(text):
        raise UserError(_("The file is no PGN text. In your chess program, save or export the games as PGN."))
    problems = ValidationProblems() if problems is None else problems
    games = tuple(_game(tokens, file, problems) for tokens in _games(text))
    if not games:
        raise UserError(_("The file holds no game."))
    return games


def write_games(games: Iterable[str]) -> bytes:
    return "".join(f"{game}\n\n" for game in games).encode()


def _games(text: str) -> Iterator[list[Token]]:
    """A game ends with its result, or else where the next one's tags begin."""
    game: list[Token] = []
    names, depth = set[str](), 0
    ended = None
    for token in _tokens(text):
        kind = token.lastgroup
        if not game and token[0] == ended:
            # Some programs write the result twice.
            continue
        if not game and kind != "tag":
            raise _problem(token, _('a game must begin with tags, such as [White "Name"].'))
        if kind == "tag" and game and game[-1].lastgroup != "tag":
            yield _unfinished(game, depth, token, _("the game above does not end with its result."))
            game, names = [], set()
        game.append(token)
        if kind == "tag" and _name(token) in names & {"event", "white", "black"} and {"white", "black"} <= names:
            start = _next_game(game)
            yield game[:start]
            game = game[start:]
            names = set(map(_name, game))
        names.add(_name(token))
        depth += (kind == "open") - (kind == "close")
        if depth < 0:
            raise _problem(token, _("the brackets of a variation do not match."))
        if kind == "result" and not depth:
            yield game
            game, names, ended = [], set(), token[0]
    if game:
        yield _unfinished(game, depth, game[-1], _("the last game does not end with its result."))


def _name(token: Token) -> str:
    return (token["name"] or "").lower()


def _next_game(tags: Sequence[Token]) -> int:
    """Where the tags of a game without moves end: at an empty line, or else at the first tag that comes again."""
    names = [_name(tag) for tag in tags]
    first = {name: index for index, name in reversed(list(enumerate(names)))}

    def likelihood(index: int) -> tuple[int, bool]:
        gap = tags[index].string.count("\n", tags[index - 1].end(), tags[index].start())
        return gap, first[names[index]] < index

    return max(range(max(first["white"], first["black"]) + 1, len(tags)), key=likelihood)


def _unfinished(game: list[Token], depth: int, place: Token, cause: str) -> list[Token]:
    if depth:
        raise _problem(place, _("the brackets of a variation do not match."))
    if game[-1].lastgroup != "tag" and "result" not in map(_name, game):
        raise _problem(place, cause)
    return game


def _tokens(text: str) -> Iterator[Token]:
    position = 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            cause = _("“%(word)s” is no tag, and no move in English notation.", word=_word_at(text, position))
            raise _problem_at(text, position, cause)
        if token.lastgroup not in ("space", "comment"):
            yield token
        position = token.end()


def _word_at(text: str, position: int) -> str:
    start = position
    while start and not text[start - 1].isspace():
        start -= 1
    return text[start : start + 30].split()[0]


def _game(tokens: Sequence[Token], file: str, problems: ValidationProblems) -> PgnGame:
    first, last = tokens[0], tokens[-1]
    text = first.string[first.start() : last.end()]
    tags = {_name(token): re.sub(r"\\(.)", r"\1", token["value"]).strip() for token in tokens if token["name"]}
    if not {"white", "black"} <= tags.keys():
        raise _problem(first, _("the game needs the tags White and Black."))
    tagged, marked = _result(tags.get("result", "")), _result(last["result"] or "")
    has_moves = any(token.lastgroup == "move" for token in tokens)
    # After moves, "+-" judges the position.
    result = marked if tagged == UNKNOWN_RESULT or (marked == f"{tagged}F" and not has_moves) else tagged
    if marked != UNKNOWN_RESULT and marked.rstrip("F") != result.rstrip("F"):
        cause = _("the game ends with %(end)s, but its Result tag says %(tag)s", end=marked, tag=tagged)
        problems.note(ValidationProblem(file, cause, _line_at(last.string, last.start())))
    if not last["result"]:
        text += "\n\n" + (result if result in ("1-0", "0-1", "1/2-1/2") else UNKNOWN_RESULT)
        if has_moves:
            cause = _("the moves do not end with a result; see that the game is complete")
            problems.note(ValidationProblem(file, cause, _line_at(last.string, last.start())))
    if len(text) > MAX_GAME_LENGTH:
        raise _problem(first, _("the game has over %(most)s characters; leave out its notes.", most=MAX_GAME_LENGTH))
    return PgnGame(text, tags["white"], tags["black"], result, tags.get("round", ""), has_moves)


def _result(text: str) -> str:
    signs = re.sub(r"(?<=^.)[-/:](?=.$)", "", text.replace(" ", ""))
    try:
        return _SIGNS.get(signs) or cells.result(re.sub(f"{_FORFEIT_MARK}$", "F", text).replace(":", "-")).value
    except ValueError:
        return UNKNOWN_RESULT


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _problem(token: Token, cause: str) -> UserError:
    return _problem_at(token.string, token.start(), cause)


def _problem_at(text: str, position: int, cause: str) -> UserError:
    return UserError(
        _("The file is not valid PGN. Line %(line)s: %(cause)s", line=_line_at(text, position), cause=cause)
    )
