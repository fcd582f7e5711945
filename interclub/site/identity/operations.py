"""Changing the league's name, logo, currency, time zone and words."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from hashlib import sha256
from io import BytesIO
from zoneinfo import available_timezones

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.identity import Identity
from interclub.core.language import _, terms
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.language.currencies import currencies
from interclub.core.models import league
from interclub.core.pictures import read_picture
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.errors import UserError

#: Of the audit log.
SUBJECT = "league"
CHANGED = "league.changed"
MAX_NAME_LENGTH = 60
MAX_WORD_LENGTH = 40
#: It is stored no larger than this.
LOGO_SIZE = (512, 192)


def change_identity(
    actor: Actor,
    *,
    name: str | None = None,
    currency: str | None = None,
    timezone: str | None = None,
    words: Mapping[str, Mapping[str, str]] | None = None,
    logo: bytes | None = None,
    seen: str | None = None,
) -> None:
    """None leaves a setting as it is, and an empty value takes it away. `words` replaces the languages that it has."""
    actor.require(Role.ADMIN)
    if currency and currency not in currencies():
        raise UserError(_("Choose a currency from the list."))
    if timezone and timezone not in available_timezones():
        raise UserError(_("Choose a time zone from the list."))
    name = name and _line(name, MAX_NAME_LENGTH)
    chosen = {language: _words(language, own) for language, own in (words or {}).items()}
    logo = logo and _png(logo)
    with writing(actor) as write:
        row = league()
        before = row.identity or Identity()
        if seen is not None:
            message = _("Somebody else has changed these settings meanwhile. Save again to replace theirs.")
            require_confirmed(seen, asdict(before), message)
        after = replace(
            before,
            name=before.name if name is None else name,
            currency=before.currency if currency is None else currency,
            timezone=before.timezone if timezone is None else timezone,
            words={language: own for language, own in (before.words | chosen).items() if own},
            logo=before.logo if logo is None else sha256(logo).hexdigest()[:12] if logo else "",
        )
        if after != before:
            row.identity = after
            if logo is not None:
                row.logo = logo or None
            write.audit(SUBJECT, CHANGED, asdict(before), asdict(after))


def _line(text: str, most: int) -> str:
    line = " ".join(text.split())
    if len(line) > most or not line.isprintable():
        raise UserError(_("“%(text)s” must be plain text of %(most)s characters at most.", text=line[:80], most=most))
    return line


def _words(language: str, typed: Mapping[str, str]) -> dict[str, str]:
    if language not in LANGUAGES or typed.keys() - {*terms.CHOSEN, terms.FEMININE}:
        raise UserError(_("There is no such setting."))
    words = {name: word for name, text in typed.items() if (word := _line(text, MAX_WORD_LENGTH))}
    if "director" in words:
        # The sentences have their own article.
        words["director"] = re.sub(r"(?i)^(?:(?:the|le|la|de|der|die) |l['’])(?=.)", "", words["director"])
    else:
        words.pop(terms.FEMININE, None)
    for pair in (("division", "divisions"), ("series", "series_plural")):
        if len(given := [words[name] for name in pair if name in words]) == 1:
            raise UserError(_("Give both the singular and the plural of “%(word)s”.", word=given[0]))
    return words


def _png(content: bytes) -> bytes:
    """Drawn anew, so that nothing but the picture is kept."""
    refusal = _("The logo must be a PNG, JPEG, GIF or WebP picture of 5 MB and 25 megapixels at most.")
    picture = read_picture(content, refusal)
    picture.thumbnail(LOGO_SIZE)
    stored = BytesIO()
    picture.save(stored, "PNG")
    return stored.getvalue()
