"""Words and figures in the reader's language. Outside a request or a mail, that is English."""

import flask_babel


def _(text: str, /, **values: object) -> str:
    return str(flask_babel.gettext(text, **values))


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    return str(flask_babel.ngettext(singular, plural, num, **values))


def lazy_gettext(text: str) -> str:
    """For a text that is made before the reader is known, such as a form's label."""
    lazy: str = flask_babel.lazy_gettext(text)
    return lazy


def locale_of(language: str) -> str:
    """Names Babel's locale for a language. Belgian English would have a decimal comma, so English is British."""
    return "en_GB" if language == "en" else f"{language}_BE"


def locale() -> str:
    return locale_of(str(flask_babel.get_locale() or "en"))
