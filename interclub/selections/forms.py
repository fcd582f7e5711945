"""What officers and candidates type."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from flask_wtf.file import FileField, FileRequired
from wtforms import (
    BooleanField,
    DateField,
    EmailField,
    HiddenField,
    IntegerField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
)
from wtforms.validators import InputRequired, NumberRange, Optional

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.web.fields import euros_field
from interclub.core.web.forms import EditForm, Form
from interclub.events.models import EventRow
from interclub.rules.selections.call import BoardDecision
from interclub.rules.selections.conditions import championship_years, resident_since
from interclub.rules.selections.settings import MAX_PLACES, CriterionKind
from interclub.selections.labels import DECISIONS, criterion_title, field_label, title
from interclub.selections.models import CallRow
from interclub.selections.queries.sources import readers

#: In place of an event's id.
NO_EVENT = "none"
_ANSWERS = {"": None, "yes": True, "no": False}


def _language() -> SelectField:
    return SelectField(field_label("language"), choices=[SelectChoice(code, name) for code, name in LANGUAGES.items()])


def _count(label: str, least: int = 0, **options: Any) -> IntegerField:
    return IntegerField(label, [Optional(), NumberRange(least, MAX_PLACES)], **options)


class NewCallForm(Form):
    preset = SelectField(lazy_gettext("Kind"))
    name = StringField(field_label("name"), [InputRequired()])
    starts_on = DateField(
        lazy_gettext("First day of the event"),
        [InputRequired()],
        description=lazy_gettext("The deadlines follow from it. You can change them next."),
    )


def _call_fields(row: CallRow, events: Sequence[EventRow]) -> dict[str, Any]:
    preset = row.preset
    fields: dict[str, Any] = {
        "name": StringField(field_label("name"), [InputRequired()]),
        "starts_on": DateField(field_label("starts_on"), [InputRequired()]),
    }
    if preset.takes_applications:
        fields["apply_by"] = DateField(field_label("apply_by"), [InputRequired()])
    if preset.deadlines.nominate is not None or not preset.takes_applications:
        help_text = _("Until then, a place for which nobody is known yet is kept.")
        fields["nominate_by"] = DateField(field_label("nominate_by"), [InputRequired()], description=help_text)
    help_text = _("Without one, or after it, an invitation gives %(days)s days.", days=preset.deadlines.answer)
    fields["confirm_by"] = DateField(field_label("confirm_by"), [Optional()], description=help_text)
    fields["places"] = _count(field_label("places"), 1, description=_("Leave it empty for no limit."))
    if preset.boards:
        fields["boards"] = IntegerField(field_label("boards"), [InputRequired(), NumberRange(1, 20)])
        fields["captain"] = StringField(field_label("captain"))
    if preset.event is None:
        fields["escort"] = StringField(field_label("escort"))
    fields["terms"] = TextAreaField(field_label("terms"), description=_("Those who are invited read this."))
    for one in (one for one in preset.criteria if one.places is not None):
        fields[f"quota-{one.key}"] = _count(criterion_title(one))
    choices = [SelectChoice(str(one.id), f"{one.name} ({figures.day(one.first_day)})") for one in events]
    for one in readers(preset):
        options = [SelectChoice("", _("By its championship")), SelectChoice(NO_EVENT, _("None of these")), *choices]
        fields[f"source-{one.key}"] = SelectMultipleField(criterion_title(one), choices=options, render_kw={"size": 4})
    for cost in preset.costs:
        fields[f"cost-{cost.key}"] = euros_field(title(cost.title))
    if preset.costs:
        fields["limit"] = euros_field(_("The most that the {organiser} pays in all"))
        fields["lodgings"] = _count(field_label("lodgings"))
    return fields


def _amount(cents: int | None) -> str:
    return "" if cents is None else str(Decimal(cents).scaleb(-2))


class CallSettingsForm(EditForm):
    @staticmethod
    def of(row: CallRow, values: dict[str, Any], events: Sequence[EventRow]) -> "CallSettingsForm":
        data = values | {"opened": fingerprint(values), "limit": _amount(values["limit"])}
        data |= {f"quota-{key}": places for key, places in values["quotas"].items()}
        data |= {f"cost-{key}": _amount(cents) for key, cents in values["amounts"].items()}
        data |= {f"source-{one.key}": [""] for one in readers(row.preset)}
        data |= {f"source-{key}": [*map(str, ids)] or [NO_EVENT] for key, ids in values["sources"].items()}
        form: CallSettingsForm = type("Fields", (CallSettingsForm,), _call_fields(row, events))(data=data)
        return form

    def group(self, prefix: str) -> dict[str, Any]:
        return {field.name.removeprefix(f"{prefix}-"): field for field in self if field.name.startswith(f"{prefix}-")}

    def values(self) -> dict[str, Any]:
        found = {name: self[name].data for name in ("starts_on", "confirm_by", "places", "boards") if name in self}
        # A form has one of these days at least, and the other follows it.
        days = {name: self[name].data for name in ("apply_by", "nominate_by") if name in self}
        found |= dict.fromkeys(("apply_by", "nominate_by"), next(iter(days.values()))) | days
        found |= self.texts(*(name for name in ("name", "terms", "captain", "escort") if name in self))
        found["quotas"] = {key: field.data or 0 for key, field in self.group("quota").items()}
        found["amounts"] = {key: field.value for key, field in self.group("cost").items() if field.value is not None}
        found["sources"] = {
            key: [int(one) for one in field.data if one.isdecimal()]
            for key, field in self.group("source").items()
            if any(field.data)
        }
        if "limit" in self:
            found |= {"limit": self["limit"].value, "lodgings": self["lodgings"].data or 0}
        return found


class CandidateForm(Form):
    who = StringField(lazy_gettext("Name of the team"), [InputRequired()])
    criterion = SelectField(field_label("criterion"), validate_choice=False)
    applied_on = DateField(lazy_gettext("If this is an application: received on"), [Optional()])
    motivation = TextAreaField(lazy_gettext("The reasons that it gives"))
    email = EmailField(field_label("email"), description=lazy_gettext("For the invitation. It can be added later."))

    def offer(self, row: CallRow, regions: Sequence[str]) -> None:
        choices = []
        for one in sorted(row.preset.criteria, key=lambda one: one.kind is CriterionKind.RESULT):
            label = criterion_title(one)
            if one.largest_region is None:
                choices.append(SelectChoice(one.key, label))
            else:
                choices += [
                    SelectChoice(f"{one.key}/{name}", _("Nominated by %(region)s", region=name)) for name in regions
                ]
        self.criterion.choices = [*choices, SelectChoice("", _("None: asks the board for an exception"))]


def _detail_fields(row: CallRow) -> dict[str, Any]:
    wanted = row.preset.conditions
    fields: dict[str, Any] = {}

    def question(label: str) -> SelectField:
        words = ("", _("Yes"), _("No"))
        return SelectField(label, choices=[SelectChoice(*one) for one in zip(_ANSWERS, words, strict=True)], default="")

    if not row.preset.teams:
        fields["fide_rating"] = IntegerField(field_label("fide_rating"), [Optional()])
    if wanted.active:
        fields["active"] = question(field_label("active"))
    if wanted.federation:
        fields["federation"] = StringField(field_label("federation"))
    if wanted.nationality or wanted.championship_entry or wanted.resident_years is not None:
        fields["nationality"] = StringField(field_label("nationality"))
    if since := resident_since(wanted, row.starts_on):
        needed = _(
            "A foreigner needs %(day)s or earlier. It holds for every event and selection.", day=figures.day(since)
        )
        fields["resident_since"] = DateField(field_label("resident_since"), [Optional()], description=needed)
        fields["lives_abroad"] = BooleanField(field_label("lives_abroad"))
    if wanted.games:
        label = _("FIDE-rated games at home in %(months)s months", months=wanted.games_months)
        fields["games"] = IntegerField(label, [Optional()])
    if years := championship_years(wanted, row.apply_by):
        label = _("Played a national championship from %(first)s to %(last)s", first=years[0], last=years[-1])
        fields["played_championship"] = question(label)
    if row.preset.confirming.photo:
        fields["photo_elsewhere"] = BooleanField(field_label("photo_elsewhere"))
    return fields


class CandidateDetailsForm(EditForm):
    QUESTIONS = ("active", "played_championship")

    email = EmailField(field_label("email"), description=lazy_gettext("A new address gets a new link."))
    language = _language()

    @classmethod
    def of(cls, row: CallRow, values: dict[str, Any], **options: Any) -> "CandidateDetailsForm":
        words = {answer: word for word, answer in _ANSWERS.items()}
        data = values | {"opened": fingerprint(values)} | {name: words[values[name]] for name in cls.QUESTIONS}
        form: CandidateDetailsForm = type("Fields", (cls,), _detail_fields(row))(data=data, **options)
        return form

    def values(self) -> dict[str, Any]:
        found = {field.short_name: field.data for field in self if field.short_name not in ("opened", "csrf_token")}
        return found | self.texts("email") | {name: _ANSWERS[found[name]] for name in self.QUESTIONS if name in found}


class BoardExceptionForm(EditForm):
    request = TextAreaField(field_label("request"))
    decision = SelectField(
        field_label("decision"),
        choices=[SelectChoice("", lazy_gettext("None yet")), *(SelectChoice(k.value, v) for k, v in DECISIONS.items())],
        default="",
    )
    reason = TextAreaField(field_label("reason"), description=lazy_gettext("The candidate is mailed these."))

    @property
    def chosen(self) -> BoardDecision | None:
        return BoardDecision(self.decision.data) if self.decision.data else None


class CallApplicationForm(Form):
    member = HiddenField(validators=[InputRequired()])
    email = EmailField(
        field_label("email"),
        [InputRequired()],
        description=lazy_gettext("You confirm the application by a link that is sent here."),
    )
    motivation = TextAreaField(lazy_gettext("Why should this player be selected?"))


class PortraitForm(Form):
    photo = FileField(lazy_gettext("A recent photo"), [FileRequired()], render_kw={"accept": "image/*"})
