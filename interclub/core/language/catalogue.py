"""The languages, and their catalogues.

A catalogue is compiled in memory when it is first needed, so there is no build step to forget.
"""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

#: Each by its own name, which is what a reader who is lost looks for.
LANGUAGES = {"en": "English", "fr": "Français", "nl": "Nederlands", "de": "Deutsch"}
#: The language in which the messages are written.
SOURCE = "en"
FOLDER = Path(__file__).parent / "catalogues"


@cache
def translations(language: str) -> NullTranslations:
    if language == SOURCE or language not in LANGUAGES:
        return NullTranslations()
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return Translations(compiled)
