"""The forms for clubs, officers, players and lists."""

from dataclasses import fields
from typing import Any

from flask_wtf.file import FileField, FileRequired
from wtforms import EmailField, SelectChoice, SelectField, StringField, TelField, TextAreaField
from wtforms.validators import DataRequired

from interclub.formats import cells
from interclub.language import _, lazy_gettext
from interclub.services.members.players import Particulars
from interclub.store.members import clubs_in
from interclub.store.seasons import SeasonRow
from interclub.web.fields import Parsed, day_field
from interclub.web.forms import Form, optional_id
from interclub.web.members.blueprint import LABELS


def _number_field(label: str, **options: Any) -> Parsed:
    fault = lazy_gettext("Give a whole number.")
    return Parsed(label, cells.whole(), fault, render_kw={"inputmode": "numeric"}, **options)


def _club_field(label: str) -> SelectField:
    return SelectField(label, [DataRequired()], coerce=optional_id)


def offer_clubs(field: SelectField, season: SeasonRow) -> None:
    clubs = [SelectChoice(str(club.id), f"{club.id} {club.name}") for club in clubs_in(season.id).values()]
    field.choices = [SelectChoice("", _("Choose a club")), *clubs]


def texts_of(row: object, *names: str) -> dict[str, str]:
    return {name: str(getattr(row, name) or "") for name in names}


# Fields show in the order in which they are defined, so the numbers come first.
class ClubNumber(Form):
    number = _number_field(lazy_gettext("Club number"), validators=[DataRequired()])


class Membership(Form):
    number = _number_field(lazy_gettext("Member number"), validators=[DataRequired()])
    club = _club_field(LABELS["club_id"])


class ClubForm(Form):
    name = StringField(LABELS["name"], [DataRequired()])
    postcode = StringField(LABELS["postcode"], description=lazy_gettext("The draw reckons travel from it."))


class NewClubForm(ClubForm, ClubNumber):
    pass


class OfficerForm(Form):
    name = StringField(LABELS["name"])
    email = EmailField(LABELS["email"])
    phone = TelField(LABELS["phone"])


class PlayerForm(Form):
    last_name = StringField(LABELS["last_name"], [DataRequired()])
    first_name = StringField(LABELS["first_name"])
    national_rating = _number_field(LABELS["national_rating"])
    fide_rating = _number_field(LABELS["fide_rating"])
    foreign_rating = _number_field(LABELS["foreign_rating"])
    fide_id = _number_field(LABELS["fide_id"])
    birth_date = day_field(LABELS["birth_date"])
    sex = StringField(LABELS["sex"], description=lazy_gettext("M or F."), filters=[lambda text: (text or "").upper()])
    nationality = StringField(
        LABELS["nationality"],
        description=lazy_gettext("Three letters, such as BEL."),
        filters=[lambda text: (text or "").upper()],
    )
    first_affiliated = day_field(LABELS["first_affiliated"])

    def particulars(self) -> Particulars:
        inputs = (self[field.name] for field in fields(Particulars))
        values: dict[str, Any] = {one.name: one.value if isinstance(one, Parsed) else one.data or "" for one in inputs}
        return Particulars(**values)


class NewPlayerForm(PlayerForm, Membership):
    pass


class StandingForm(Form):
    affiliated_until = day_field(LABELS["affiliated_until"])
    suspended_from = day_field(LABELS["suspended_from"])
    suspended_until = day_field(LABELS["suspended_until"])


class TransferForm(Form):
    club = _club_field(lazy_gettext("New club"))
    reason = TextAreaField(LABELS["reason"], description=lazy_gettext("Only the RTN's, and only on other days."))


class UploadForm(Form):
    file = FileField(lazy_gettext("File"), [FileRequired()])
