"""A rule file is stored only if it can be used, by the checks of whatever uses it."""

from interclub.errors import UserError
from interclub.formats.files import Content, UnreadableError, text_of
from interclub.formats.rating_settings import read_rating_rules
from interclub.formats.rulebook_faults import checked
from interclub.language import _
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.services.events.presets import read_offer
from interclub.services.rule_files.holdings import may_be_named
from interclub.store.rule_files import Kind


def checked_text(kind: Kind, name: str, content: Content) -> str:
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
        case Kind.RULEBOOK:
            checked(PinnedRulebook(text))
        case Kind.PRESET:
            read_offer(name, text)
        case Kind.RATING:
            read_rating_rules(text)
    return text


def fault_of(kind: Kind, name: str, content: Content) -> str:
    """Empty if it has none."""
    try:
        checked_text(kind, name, content)
    except UserError as error:
        return str(error)
    return ""
