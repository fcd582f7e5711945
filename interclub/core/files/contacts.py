"""Cells with a name or an email address, checked as a form's fields are."""

import re
from collections.abc import Callable

from interclub.core import text
from interclub.core.language import _
from interclub.errors import UserError

EMAIL_HEADERS = ("mail", "email address", "courriel", "adresse e-mail", "e-mailadres")


def line(most: int = text.MAX_NAME_LENGTH) -> Callable[[str], str]:
    def read(cell: str) -> str:
        try:
            return text.line(cell, most)
        except UserError as error:
            raise ValueError(str(error)) from error

    return read


def email(cell: str) -> str:
    """Also from "Ann Smith <ann@example.org>"."""
    named = re.fullmatch(r"[^<>@]*<([^<>]+)>", cell)
    try:
        return text.address(named[1] if named else cell)
    except UserError as error:
        raise ValueError(_("must be one email address")) from error
