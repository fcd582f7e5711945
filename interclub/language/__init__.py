"""Words and figures in the reader's language. Outside a request or a mail, that is English."""

import flask_babel

from interclub.language.locales import locale_of


def _(text: str, /, **values: object) -> str:
    return str(flask_babel.gettext(text, **values))


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    return str(flask_babel.ngettext(singular, plural, num, **values))


def lazy_gettext(text: str) -> str:
    """For a text that is made before the reader is known, such as a form's label."""
    lazy: str = flask_babel.lazy_gettext(text)
    return lazy


def locale() -> str:
    return locale_of(str(flask_babel.get_locale() or "en"))
