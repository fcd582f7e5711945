"""Lists and checks the rule files."""

from interclub.core.database import db
from interclub.core.files.reading import Content, UnreadableError, text_of
from interclub.core.language import _
from interclub.core.rule_files import (
    RATING_NAME,
    RuleFileKind,
    Version,
    built_in,
    current_versions,
    may_be_named,
    own_files,
)
from interclub.errors import NotFoundError, UserError
from interclub.events.queries.presets import read_offer
from interclub.league.rulebooks import checked
from interclub.rating.formats.rating_settings import read_rating_rules
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.rating.settings import RatingRules
from interclub.selections.queries.presets import read_call_presets


def checked_text(kind: RuleFileKind, name: str, content: Content) -> str:
    """Checks a file as whatever uses it would, so that only a usable one is stored."""
    if not may_be_named(kind, name):
        raise UserError(
            _(
                "%(name)s cannot be its name. Choose one of at most 60 letters, digits and hyphens.",
                name=repr(name),
            )
        )
    try:
        text = text_of(content)
    except UnreadableError as error:
        raise UserError(f"{name}.toml {error}.") from error
    match kind:
        case RuleFileKind.RULEBOOK:
            checked(PinnedRulebook(text))
        case RuleFileKind.PRESET:
            read_offer(name, text)
        case RuleFileKind.SELECTION:
            read_call_presets(name, text)
        case RuleFileKind.RATING:
            read_rating_rules(text)
    return text


def listed(kind: RuleFileKind) -> list[Version]:
    return current_versions(db.session.connection(), kind)


def rating_sets() -> list[tuple[str, RatingRules, bool]]:
    """Each built-in set of rating numbers, and whether it is the one in use."""
    kind = RuleFileKind.RATING
    in_use = read_rating_rules(own_files(kind).get(RATING_NAME, ""))
    sets = ((name, read_rating_rules(path)) for name, path in built_in(kind).items())
    return [(name, rules, rules == in_use) for name, rules in sets]


def text_in_use(kind: RuleFileKind, name: str) -> str:
    """Gives the league's own text, or else the one that comes with Interclub."""
    own = own_files(kind)
    return own[name] if name in own else built_in_text(kind, name)


def built_in_text(kind: RuleFileKind, name: str) -> str:
    if path := built_in(kind).get(name):
        return text_of(path)
    raise NotFoundError(_("There is no file %(name)s of this kind.", name=repr(name)))


def hides_built_in(kind: RuleFileKind, name: str) -> bool:
    """The league's rating numbers only add to the built-in ones."""
    return kind is not RuleFileKind.RATING and name in built_in(kind)
