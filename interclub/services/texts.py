"""Reasons and answers, as they are kept."""

import unicodedata

from interclub.errors import UserError
from interclub.language import _

LONGEST = 5000


def prose(text: str, if_empty: str | None = None) -> str:
    """`if_empty` is the error for a text that must be given."""
    text = "\n".join(line.rstrip() for line in text.strip().splitlines())
    if if_empty and not text:
        raise UserError(if_empty)
    if len(text) > LONGEST:
        raise UserError(_("The text has %(length)s characters; %(most)s is the most.", length=len(text), most=LONGEST))
    if any(unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\n\t" for letter in text):
        raise UserError(_("The text holds a control character."))
    return text
