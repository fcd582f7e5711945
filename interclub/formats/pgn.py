"""Splits a PGN file into its games. It checks the notation, and not whether the moves are legal."""

import re
from collections.abc import Iterable, Iterator

from interclub.errors import UserError
from interclub.formats.files import UnreadableError, decode
from interclub.language import _

MOST_BYTES = 500_000
#: What a cell of a season folder holds.
LONGEST_GAME = 20_000

_TOKEN = re.compile(
    r"""(?P<space>\s+)
    |(?P<comment>\{[^}]*\}|;.*|^%.*)
    |(?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*".*?"[ \t]*\])
    |(?P<result>1-0|0-1|1/2-1/2|½-½|0-0(?=\s*(?:\[|\Z))|\*)
    |(?P<open>\()
    |(?P<close>\))
    |(?P<move>(?:[KQRBN][a-h]?[1-8]?[x-]?[a-h][1-8]|[a-h](?:[1-8]?[x-][a-h])?[1-8](?:=?[QRBN])?
        |[O0]-[O0](?:-[O0])?|--|Z0)[+\#]?|[0-9]+\.*|\.+|\$[0-9]+|[!?]+|e\.p\.)""",
    re.VERBOSE | re.MULTILINE,
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def read_games(data: bytes) -> tuple[str, ...]:
    if len(data) > MOST_BYTES:
        raise UserError(_("The file is larger than %(size)s kB.", size=MOST_BYTES // 1000))
    try:
        return split_games(decode(data))
    except UnreadableError as error:
        raise UserError(_("The file is no PGN text, or has a damaged character. Save it as PGN, in UTF-8.")) from error


def split_games(text: str) -> tuple[str, ...]:
    # Old programs end a file with Ctrl-Z.
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
    if _CONTROL.search(text):
        raise UserError(_("The file is no PGN text. In your chess program, save or export the games as PGN."))
    games = tuple(_games(text))
    if not games:
        raise UserError(_("The file holds no game."))
    return games


def write_games(games: Iterable[str]) -> bytes:
    return "".join(f"{game}\n\n" for game in games).encode()


def _games(text: str) -> Iterator[str]:
    game: list[re.Match[str]] = []
    depth = 0
    for token in _tokens(text):
        kind = token.lastgroup
        if not game and kind != "tag":
            raise _fault(token.string, token.start(), _('a game must begin with tags, such as [White "Name"].'))
        if kind == "tag" and game and game[-1].lastgroup != "tag":
            raise _fault(text, token.start(), _("the game above does not end with its result."))
        depth += (kind == "open") - (kind == "close")
        if depth < 0 or (depth and kind == "result"):
            raise _fault(text, token.start(), _("the brackets of a variation do not match."))
        game.append(token)
        if kind == "result":
            yield _whole(text, game)
            game = []
    if game:
        raise _fault(text, game[-1].start(), _("the last game does not end with its result."))


def _tokens(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            word = _word_at(text, position)
            raise _fault(text, position, _("“%(word)s” is no tag, and no move in English notation.", word=word))
        if token.lastgroup not in ("space", "comment"):
            yield token
        position = token.end()


def _word_at(text: str, position: int) -> str:
    start = position
    while start and not text[start - 1].isspace():
        start -= 1
    return text[start : start + 30].split()[0]


def _whole(text: str, tokens: list[re.Match[str]]) -> str:
    start, end = tokens[0].start(), tokens[-1].end()
    if not {"White", "Black"} <= {token["name"] for token in tokens}:
        raise _fault(text, start, _("the game needs the tags White and Black."))
    if end - start > LONGEST_GAME:
        raise _fault(text, start, _("the game has over %(most)s characters; leave out its notes.", most=LONGEST_GAME))
    return text[start:end]


def _fault(text: str, position: int, cause: str) -> UserError:
    line = text.count("\n", 0, position) + 1
    return UserError(_("The file is not valid PGN. Line %(line)s: %(cause)s", line=line, cause=cause))
