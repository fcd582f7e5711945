"""The form with the league's settings."""

from dataclasses import asdict, replace
from typing import Any
from zoneinfo import available_timezones

from babel.numbers import get_currency_name
from flask_wtf.file import FileField
from wtforms import BooleanField, Field, SelectChoice, SelectField, StringField

from interclub.core.confirmation import fingerprint
from interclub.core.identity import Identity
from interclub.core.language import _, lazy_gettext, locale, terms, wording
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.language.currencies import currencies
from interclub.core.web.forms import EditForm
from interclub.site.identity.labels import WORDS
from interclub.site.identity.operations import MAX_NAME_LENGTH, MAX_WORD_LENGTH

#: In which the article before a title depends on its gender.
GENDERED = ("fr", "de")


def currency_choices() -> list[SelectChoice]:
    return [SelectChoice(code, f"{code}, {get_currency_name(code, locale=locale())}") for code in sorted(currencies())]


def zone_choices() -> list[SelectChoice]:
    zones = (zone for zone in available_timezones() if zone == "UTC" or ("/" in zone and not zone.startswith("Etc")))
    return [SelectChoice(zone, zone.replace("_", " ")) for zone in sorted(zones)]


class IdentityForm(EditForm):
    name = StringField(
        lazy_gettext("Name of the league"),
        description=lazy_gettext("On every page, in mail and on paper."),
        render_kw={"maxlength": MAX_NAME_LENGTH},
    )
    logo = FileField(lazy_gettext("Logo"), render_kw={"accept": "image/png,image/jpeg,image/gif,image/webp"})
    no_logo = BooleanField(lazy_gettext("Remove the logo"))
    currency = SelectField(
        lazy_gettext("Currency"), description=lazy_gettext("Amounts keep their figures: nothing is converted.")
    )
    timezone = SelectField(
        lazy_gettext("Time zone"),
        description=lazy_gettext(
            "For new seasons and events. Those that exist keep theirs, so that no deadline moves."
        ),
    )

    def word_fields(self, language: str) -> dict[str, Field]:
        return {name: self[f"{language}_{name}"] for name in WORDS if f"{language}_{name}" in self}

    def changes(self) -> dict[str, Any]:
        words = {
            language: {name: _text(field.data) for name, field in self.word_fields(language).items()}
            for language in LANGUAGES
        }
        logo = self.logo.data.read() if self.logo.data else b"" if self.no_logo.data else None
        return self.texts("name", "currency", "timezone") | {
            "words": words,
            "logo": logo,
            "seen": self.opened.data or "",
        }


def _text(value: str | bool | None) -> str:
    return "\N{CHECK MARK}" if value is True else value or ""


def identity_form(stored: Identity) -> IdentityForm:
    """A word's field shows what holds while it is empty."""
    fields: dict[str, Field] = {}
    for language in LANGUAGES:
        usual = replace(wording.current(), words={}).words_in(language)
        for name in terms.CHOSEN:
            shown = {"placeholder": usual[name], "maxlength": MAX_WORD_LENGTH, "lang": language}
            fields[f"{language}_{name}"] = StringField(WORDS[name], render_kw=shown)
        if language in GENDERED:
            fields[f"{language}_{terms.FEMININE}"] = BooleanField(WORDS[terms.FEMININE])
    words = {f"{language}_{name}": word for language, own in stored.words.items() for name, word in own.items()}
    values = {"name": stored.name, "currency": stored.currency, "timezone": stored.timezone, **words}
    form: IdentityForm = type("WordsForm", (IdentityForm,), fields)(data=values, opened=fingerprint(asdict(stored)))
    unset = SelectChoice("", _("As in the rulebook"))
    form.currency.choices, form.timezone.choices = [unset, *currency_choices()], [unset, *zone_choices()]
    return form
