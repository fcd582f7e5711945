"""Code that serves pages has no message that the catalogues would miss."""

import ast
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[3] / "interclub"
MARKERS = {"_", "ngettext", "lazy_gettext", "translatable"}
#: Calls that show their text to the user, however it is worded. The errors of `interclub.errors` are among them.
SHOWING = re.compile(
    r"flash|notify|ValidationProblem|(User|Forbidden|NotFound|Conflict|Unconfirmed|Validation|Unreadable)Error"
)
#: Calls whose text is for the log, or for a programmer.
INTERNAL = re.compile(r".*\b(log|logger)\.\w+|(Type|Value|Runtime|Engine)Error|re\.compile")
SENTENCE = re.compile(r"(\{\}\S*|A|[A-Z][a-z]\S*) .*[a-z]{2} .*[.?!]|[A-Z][a-z]+( [a-z]+)*[.?!]", re.DOTALL)
#: The commands and what only they use, the invented league, and what is written for the operator.
ENGLISH = (
    "cli",
    "core/backups",
    "core/database/nodes.py",
    "core/database/read_only.py",
    "core/database/revisions.py",
    "core/database/schema.py",
    "core/key_file.py",
    "core/rule_files.py",
    "core/settings.py",
    "demo",
    "factory.py",
    "league/season_folder/formats",
    "site/backups.py",
)
#: They describe themselves in English, but their refusals are translated.
APIS = ("site/api", "site/federation_api")


def text_of(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def unmarked(node, *, sentences=True, shown=False, in_f_string=False):
    """Babel extracts neither a message that is put together, nor one that is marked inside an f-string."""
    children, called = list(ast.iter_child_nodes(node)), ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    if (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)) or INTERNAL.fullmatch(called):
        return
    if called in MARKERS:
        message = node.args[0]
        if isinstance(message, ast.JoinedStr | ast.BinOp | ast.IfExp) or (in_f_string and text_of(message)):
            yield ast.unparse(message)
        children = node.keywords
    elif text := text_of(node):
        if (sentences and SENTENCE.fullmatch(text)) or (shown and re.search(r"[A-Za-z]{2} [a-z]{2}", text)):
            yield text
        children, in_f_string = [child for child in children if isinstance(child, ast.FormattedValue)], True
    for child in children:
        yield from unmarked(child, sentences=sentences, shown=bool(SHOWING.fullmatch(called)), in_f_string=in_f_string)


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("""f"{_('Board %(board)s is empty.', board=3)} {price}" """, 1),
        ('advice.append(f"Board {board} is empty.")', 1),
        ('_(f"Board {board}")', 1),
        ('raise UserError("no such board")', 1),
        ('label = "Saved."', 1),
        ('notify(_("Board %(board)s is empty.", board=3), "error")', 0),
        ('"""A docstring is no message."""; log.info("The job runs again.")', 0),
    ],
)
def test_a_message_that_babel_would_miss_is_told_from_other_text(source, count):
    assert len(list(unmarked(ast.parse(source)))) == count


def test_every_message_in_code_that_serves_pages_is_marked():
    english, apis = ([PACKAGE / name for name in names] for names in (ENGLISH, APIS))
    assert [path for path in english + apis if not path.exists()] == []
    found = [
        f"{path.relative_to(PACKAGE)}: {text}"
        for path in sorted(PACKAGE.rglob("*.py"))
        if not any(map(path.is_relative_to, english))
        for text in unmarked(ast.parse(path.read_bytes()), sentences=not any(map(path.is_relative_to, apis)))
    ]
    assert found == []
