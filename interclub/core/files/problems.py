"""What is wrong with an import, gathered so that the user can fix it all in one go."""

from collections.abc import Sequence
from dataclasses import dataclass

from interclub.core.language import _, ngettext
from interclub.errors import UserError

MAX_LISTED = 100
MAX_OTHER_LINES = 10
MAX_VALUE_SHOWN = 80
MAX_GATHERED = 100_000
#: Harmless, and French and its numbers are full of them.
NO_BREAK = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"


def printable(text: str) -> str:
    """With control characters spelled out, so that a file cannot steer the terminal."""
    return "".join(char if char.isprintable() or char in NO_BREAK else ascii(char)[1:-1] for char in text)


def listing(texts: Sequence[str]) -> str:
    """Joins a file's own words for a message, of which it shows a bounded part."""
    return ", ".join(text[:MAX_VALUE_SHOWN] for text in texts[:MAX_LISTED]) + ", …" * (len(texts) > MAX_LISTED)


@dataclass(frozen=True, slots=True)
class ValidationProblem:
    file: str
    cause: str
    line: int | None = None
    column: str = ""
    value: str | None = None

    def __str__(self) -> str:
        place = [self.file]
        if self.line:
            place.append(_("line %(number)s", number=self.line))
        if self.column:
            place.append(_("column %(name)s", name=self.column))
        if self.value is not None:
            shown = self.value[:MAX_VALUE_SHOWN] + "…" * (len(self.value) > MAX_VALUE_SHOWN)
            place.append(_('value "%(value)s"', value=shown))
        return printable(f"{', '.join(place)}: {self.cause}")


class InvalidFilesError(UserError):
    """Lists the problems by file and line. One that recurs with the same value is listed once, with its other lines."""

    def __init__(self, problems: Sequence[ValidationProblem]) -> None:
        files = list(dict.fromkeys(problem.file for problem in problems))
        self.problems = sorted(problems, key=lambda problem: (files.index(problem.file), problem.line or 0))
        alike: dict[object, list[ValidationProblem]] = {}
        for problem in self.problems:
            alike.setdefault((problem.file, problem.column, problem.value, problem.cause), []).append(problem)
        lines = [f"{first}{_other_lines(others)}" for first, *others in list(alike.values())[:MAX_LISTED]]
        if len(alike) > MAX_LISTED:
            lines.append(_("… and %(number)s more.", number=len(alike) - MAX_LISTED))
        heading = ngettext("Refused because of %(num)d problem:", "Refused because of %(num)d problems:", len(alike))
        super().__init__("\n".join([heading, *lines]))


def _other_lines(problems: Sequence[ValidationProblem]) -> str:
    if not problems:
        return ""
    lines = ", ".join(str(problem.line) for problem in problems[:MAX_OTHER_LINES])
    if (more := len(problems) - MAX_OTHER_LINES) > 0:
        return " " + _("(also on line %(lines)s and %(number)s more)", lines=lines, number=more)
    return " " + _("(also on line %(lines)s)", lines=lines)


class ValidationProblems:
    """Gathers what refuses a file, and notes on what was left unread, which refuse nothing."""

    def __init__(self) -> None:
        self._found: dict[ValidationProblem, None] = {}
        self._notes: list[ValidationProblem] = []
        self._unlisted_notes = 0

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences for the import's preview."""
        more = [_("… and %(number)s more.", number=self._unlisted_notes)] if self._unlisted_notes else []
        return (*map(str, self._notes), *more)

    def note(self, note: ValidationProblem) -> None:
        if len(self._notes) < MAX_LISTED:
            self._notes.append(note)
        else:
            self._unlisted_notes += 1

    def __len__(self) -> int:
        return len(self._found)

    def add(self, problem: ValidationProblem) -> None:
        self._found[problem] = None
        if len(self._found) >= MAX_GATHERED:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        if self._found:
            raise InvalidFilesError(list(self._found))
