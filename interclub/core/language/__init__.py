"""Words and figures in the reader's language. Outside a request or a mail, that is English."""

import flask_babel
from markupsafe import escape

from interclub.core.language.catalogue import SOURCE, translations
from interclub.core.language.wording import filled


def current_language() -> str:
    found = flask_babel.get_locale()
    return str(found.language) if found else SOURCE


def format_string(text: str, plural: str = "", num: int = 1, *, html: bool = False) -> str:
    """The message in the reader's language and the league's words, ready for its values."""
    language = current_language()
    catalogue = translations(language)
    translated = catalogue.ngettext(text, plural, num) if plural else catalogue.gettext(text)
    return filled(translated, language, lambda word: str(escape(word) if html else word).replace("%", "%%"))


def _(text: str, /, **values: object) -> str:
    if values:
        return format_string(text) % values
    language = current_language()
    return filled(translations(language).gettext(text), language)


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    return format_string(singular, plural, num) % {"num": num, **values}


def lazy_gettext(text: str) -> str:
    """For a text that is made before the reader is known, such as a form's label."""
    lazy: str = flask_babel.LazyString(_, text)
    return lazy


def locale_of(language: str) -> str:
    """Names Babel's locale for a language. Belgian English would have a decimal comma, so English is British."""
    return "en_GB" if language == "en" else f"{language}_BE"


def locale() -> str:
    return locale_of(str(flask_babel.get_locale() or "en"))
