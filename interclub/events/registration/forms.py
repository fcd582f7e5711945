"""The public's form, which asks only what its event needs, and the organiser's terms."""

from collections.abc import Mapping
from dataclasses import fields
from decimal import Decimal
from typing import Any

from wtforms import (
    BooleanField,
    EmailField,
    FieldList,
    FormField,
    IntegerField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    TelField,
)
from wtforms import Form as PartForm
from wtforms.validators import InputRequired, Optional

from interclub.core.files import cells, countries
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.fields import Parsed, day_field, euros_field
from interclub.core.web.forms import EditForm, Form
from interclub.errors import UserError
from interclub.events.formats import entry_list
from interclub.events.registration.operations.registering import TypedEntry, TypedPlayer
from interclub.events.registration.queries.roll import Roll
from interclub.rules.events.categories import open_categories
from interclub.rules.events.registration import EventFees, OnSite, Reduction

MOST_REDUCTIONS = 8
_DIGITS = {"inputmode": "numeric", "autocomplete": "off"}
_PLAYER = tuple(field.name for field in fields(TypedPlayer) if field.name != "person_id")
_YOUTH_CONTACT = ("address", "club_email")


class RegistrationForm(Form):
    team_name = StringField(lazy_gettext("Name of the team"), [InputRequired()])
    first_name = StringField(lazy_gettext("First name"), [InputRequired()])
    last_name = StringField(lazy_gettext("Last name"), [InputRequired()])
    club = StringField(lazy_gettext("Club or school"))
    birth_date = day_field(lazy_gettext("Date of birth"))
    sex = SelectField(
        lazy_gettext("Sex"),
        choices=lambda: [SelectChoice("", "–"), SelectChoice("F", _("Female")), SelectChoice("M", _("Male"))],
        default="",
    )
    nationality = Parsed(
        lazy_gettext("Nationality"),
        countries.nationality,
        lazy_gettext("Give the country's code of three letters, such as {country}."),
        description=lazy_gettext("Three letters, such as {country}."),
    )
    category = SelectField(lazy_gettext("Category"), default="")
    fide_id = Parsed(
        lazy_gettext("FIDE id"), cells.whole(1), lazy_gettext("Give a number in plain digits."), render_kw=_DIGITS
    )
    fide_rating = Parsed(
        lazy_gettext("FIDE rating"),
        entry_list.rating,
        lazy_gettext("Give a rating in plain digits, or leave it empty."),
        render_kw=_DIGITS,
    )
    initials = BooleanField(lazy_gettext("Show only the initials to the public"))
    claims = SelectMultipleField(lazy_gettext("Reduced fee"))
    email = EmailField(lazy_gettext("Your email"), render_kw={"autocomplete": "email"})
    phone = TelField(lazy_gettext("Phone"), render_kw={"autocomplete": "tel"})
    address = StringField(lazy_gettext("Address"), render_kw={"autocomplete": "street-address"})
    club_email = EmailField(lazy_gettext("Email of the club's contact"), render_kw={"autocomplete": "off"})

    def fit(self, roll: Roll, fees: EventFees, *, member: str | None, mate: bool = False, email: bool = False) -> None:
        """`mate` is for one player of a team. A member is asked only what the member list may not tell."""
        preset, youth = roll.event.preset, roll.terms.youth_form
        self._member, self._has_player = member, mate or not roll.has_teams
        by_age = not mate and any(one.by_age for one in fees.reductions)
        needed = {
            "birth_date": youth or preset.admission.under,
            "sex": youth or preset.admission.sex,
            "nationality": youth,
        }
        needed |= dict.fromkeys(("phone", *_YOUTH_CONTACT), youth)
        asked = dict.fromkeys(_PLAYER, not member) | {name: True for name, value in needed.items() if value}
        asked["birth_date"] = asked["birth_date"] or by_age
        asked["category"] = bool(preset.honours.ages) and not mate
        if not self._has_player:
            asked = dict.fromkeys(_PLAYER, False)
        claimed = [one for one in fees.reductions if not one.by_age]
        asked |= {"team_name": not self._has_player, "claims": bool(claimed) and not mate, "email": email}
        asked |= {"phone": not mate} | dict.fromkeys(_YOUTH_CONTACT, youth and not mate)
        self.claims.choices = [SelectChoice(one.name, f"{one.name}: {figures.euros(one.fee)}") for one in claimed]
        higher = open_categories(preset.honours, None).items()
        self.category.choices = [
            SelectChoice("", _("By age")),
            *(SelectChoice(name, _("Under %(value)s", value=age)) for name, age in higher),
        ]
        if by_age and not needed["birth_date"]:
            self.birth_date.description = _("Needed only for a reduction by age.")
        if youth:
            self.email.label.text = _("A parent's email")
        for name, value in needed.items():
            self[name].flags.required = bool(value)
        for name in (name for name, value in asked.items() if not value):
            del self[name]

    def _value(self, name: str) -> Any:
        return self[name].value if isinstance(self[name], Parsed) else self[name].data

    def _values(self, *names: str) -> dict[str, Any]:
        return {name: self._value(name) for name in names if name in self and self._value(name)}

    def player(self) -> TypedPlayer:
        return TypedPlayer(self._member, **self._values(*_PLAYER))

    def entry(self) -> TypedEntry:
        claims = tuple(self._values("claims").get("claims", ()))
        player = self.player() if self._has_player else None
        return TypedEntry(player, claims=claims, **self._values("team_name", "phone", *_YOUTH_CONTACT))


def typed_values(row: object, *names: str) -> dict[str, Any]:
    """What a stored row gives the form. By default the names are those of a player."""
    values = {name: getattr(row, name) for name in names or _PLAYER}
    return {name: value if isinstance(value, bool | tuple) else str(value or "") for name, value in values.items()}


class RegistrationLinkForm(Form):
    email = EmailField(lazy_gettext("Your email"), [InputRequired()], render_kw={"autocomplete": "email"})


class ReductionForm(PartForm):
    title = StringField(lazy_gettext("For whom"))
    fee = euros_field(lazy_gettext("Fee"))
    under = IntegerField(lazy_gettext("Under this age"), [Optional()])
    from_age = IntegerField(lazy_gettext("From this age"), [Optional()])


class RegistrationTermsForm(EditForm):
    is_open = BooleanField(lazy_gettext("The public may register"))
    closes_on = day_field(lazy_gettext("Last day to register and pay"))
    places = IntegerField(
        lazy_gettext("Places"),
        [Optional()],
        description=lazy_gettext("Whoever comes after them joins the waiting list."),
    )
    needs_approval = BooleanField(lazy_gettext("I approve each registration"))
    youth_form = BooleanField(
        lazy_gettext("Youth form: ask for birth, nationality, address, phone and the club's email")
    )
    director_email = EmailField(lazy_gettext("The youth director's email"))
    base = euros_field(lazy_gettext("Fee in {currency}"))
    surcharge = euros_field(lazy_gettext("Surcharge in {currency}"))
    when_late = BooleanField()
    on_site = SelectField(
        lazy_gettext("Paying on site"),
        choices=lambda: [
            SelectChoice(OnSite.SAME_FEE, _("For the same fee")),
            SelectChoice(OnSite.SURCHARGE, _("With the surcharge")),
            SelectChoice(OnSite.NO, _("Not offered")),
        ],
    )
    reductions = FieldList(FormField(ReductionForm), max_entries=MOST_REDUCTIONS)
    paid_to_organiser = BooleanField(lazy_gettext("The fees go to the account below, and not to the {organiser}"))
    holder = StringField(lazy_gettext("Account holder"))
    iban = StringField(lazy_gettext("IBAN"))

    @classmethod
    def of(cls, values: Mapping[str, Any], opened: str) -> "RegistrationTermsForm":
        fees: EventFees = values["fees"]
        rows = [
            {"title": one.name, "fee": amount_text(one.fee), "under": one.under, "from_age": one.from_age}
            for one in fees.reductions
        ]
        shown = {"closes_on": values["closes_on"].isoformat(), "reductions": [*rows, {}, {}][:MOST_REDUCTIONS]}
        shown |= {"base": amount_text(fees.base or None), "surcharge": amount_text(fees.surcharge or None)}
        form = cls(
            data={**values, **shown, "when_late": fees.when_late, "on_site": fees.on_site.value, "opened": opened}
        )
        form.closes_on.flags.required = True
        return form

    def values(self) -> dict[str, Any]:
        rows = [one.form for one in self.reductions if any(str(part.data or "").strip() for part in one.form)]
        if any(one.fee.value is None for one in rows):
            raise UserError(_("Give the fee of each reduction; 0 if it is free."))
        reductions = tuple(
            Reduction(one.title.data or "", one.fee.value, one.under.data, one.from_age.data) for one in rows
        )
        fees = EventFees(
            self.base.value or 0, reductions, self.surcharge.value or 0, self.when_late.data, OnSite(self.on_site.data)
        )
        plain = ("is_open", "places", "needs_approval", "youth_form", "paid_to_organiser")
        values = {name: self[name].data for name in plain} | self.texts("holder", "iban", "director_email")
        return values | {"closes_on": self.closes_on.value, "fees": fees}


class OwnFeeForm(Form):
    fee = euros_field(lazy_gettext("Another fee, in {currency}"))


def amount_text(cents: int | None) -> str:
    return "" if cents is None else str(Decimal(cents).scaleb(-2))
