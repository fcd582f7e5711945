"""Finds a rulebook's text, and lists what is wrong with it."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from interclub.core import paths
from interclub.core.files.reading import Content, UnreadableError, text_of
from interclub.core.files.settings_problems import cause_of, key_of, lines, type_errors, unknown
from interclub.core.language import _
from interclub.core.rule_files import RESERVED, is_name
from interclub.rules.league.rulebook import PinnedRulebook, Rulebook, RulebookError
from interclub.rules.league.rulebook_checks import contradictions
from interclub.rules.league.rulebook_keys import names_at, values

DEFAULT = "frbe-2016"
#: The first is the rulebook's own, since TOML has the top level's keys before any table.
NAME_LINE = re.compile(r"""^[ \t]*["']?name["']?[ \t]*=[^\r\n]*""", re.MULTILINE)
#: A folder, or rulebooks by name.
RulebookSource = Path | Mapping[str, Content]


def installed(sources: Iterable[RulebookSource] = ()) -> dict[str, Content]:
    """By name. One in the first of `sources` hides those in later ones, and one that comes with Interclub."""
    found: dict[str, Content] = {}
    for source in reversed([*sources, paths.RULEBOOKS]):
        found |= {path.stem: path for path in source.glob("*.toml")} if isinstance(source, Path) else source
    return {name: found[name] for name in sorted(found) if is_name(name) and name != RESERVED}


def find_rulebook(name: str, sources: Iterable[RulebookSource] = ()) -> str:
    """The text from the first of `sources` that has it, else of the one that comes with Interclub."""
    if not is_name(name):
        raise RulebookError(
            _("%(name)s is not a rulebook's name: use letters, digits and hyphens, and no path.", name=repr(name))
        )
    own = list(sources)
    for source in (*own, paths.RULEBOOKS):
        content = source / f"{name}.toml" if isinstance(source, Path) else source.get(name)
        if isinstance(content, Path):
            if content.is_file():
                return read_rulebook(content)
        elif content is not None:
            return text_of(content)
    raise RulebookError(
        _(
            "There is no rulebook named %(name)s. Known rulebooks: %(known)s.",
            name=repr(name),
            known=", ".join(installed(own)),
        )
    )


def read_rulebook(path: Path) -> str:
    try:
        return text_of(path)
    except UnreadableError as error:
        raise RulebookError(_("The rulebook %(name)s %(cause)s.", name=path.name, cause=error)) from error


def choose_rulebook(name: str = DEFAULT, sources: Iterable[RulebookSource] = ()) -> PinnedRulebook:
    """For a new season, which may not start from a rulebook that contradicts itself."""
    pinned = checked(PinnedRulebook(find_rulebook(name, sources)))
    if pinned.rulebook.name == name:
        return pinned
    # An edited copy of another rulebook still has that one's name inside.
    return checked(PinnedRulebook(NAME_LINE.sub(f'name = "{name}"', pinned.text, count=1)))


def with_overrides_noted(pinned: PinnedRulebook) -> str:
    """The text as it was pinned. TOML allows no key twice, so the season's overrides follow as comments."""
    notes = [
        f"# {key}: unset\n" if value is None else f"# {key} = {json.dumps(value)}\n"
        for key, value in values(pinned.overrides).items()
    ]
    return "".join([pinned.text, "\n# This season overrides:\n", *notes]) if notes else pinned.text


def checked(pinned: PinnedRulebook) -> PinnedRulebook:
    """For a rulebook that is being chosen."""
    if found := problems(pinned):
        raise RulebookError("\n  ".join([_("The rulebook is invalid:"), *found]))
    return pinned


def problems(pinned: PinnedRulebook) -> list[str]:
    """Settings are compared with each other only once each can be read."""
    try:
        rulebook = pinned.rulebook
    except RulebookError as error:
        if not isinstance(error.__cause__, ValidationError):
            raise RulebookError(_("The rulebook is not valid TOML: %(cause)s", cause=error.__cause__)) from error
        found = [(key_of(problem), _cause_of(problem)) for problem in error.__cause__.errors()]
    else:
        found = [
            *type_errors(Rulebook, pinned.documents[0]),
            *((one.key, _(one.cause, **one.figures)) for one in contradictions(rulebook)),
        ]
    return lines(found)


def _cause_of(problem: ErrorDetails) -> str:
    place = problem["loc"]
    if problem["type"] == "extra_forbidden":
        return unknown(str(place[-1]), names_at(place[:-1]))
    return cause_of(problem)
