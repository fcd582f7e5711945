"""The forms for clubs, officers, players and lists."""

from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from datetime import date
from typing import Any

from flask_wtf.file import FileField, FileRequired
from wtforms import EmailField, SelectChoice, SelectField, StringField, TelField, TextAreaField
from wtforms.validators import DataRequired, ValidationError

from interclub.core.files import cells, countries
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.fields import Parsed, day_field
from interclub.core.web.forms import Form, optional_id
from interclub.league.members.labels import AUTHORITIES, BARS, LABELS
from interclub.league.members.operations.players import Particulars
from interclub.league.members.queries.fide_lists import months_offered
from interclub.league.members.queries.register import has_regions, regions_in
from interclub.people.models.people import clubs_in
from interclub.people.queries.clearance import scope_names
from interclub.rules.common.bars import EVERYWHERE, Authority, Bar, BarKind
from interclub.rules.common.ids import shown_club
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonClub, SeasonRow


def _number_field(label: str, **options: Any) -> Parsed:
    problem = lazy_gettext("Give a whole number.")
    return Parsed(label, cells.whole(), problem, render_kw={"inputmode": "numeric"}, **options)


def _club_field(label: str) -> SelectField:
    return SelectField(label, [DataRequired()], coerce=optional_id)


def offer_clubs(field: SelectField, season: SeasonRow) -> None:
    clubs = [SelectChoice(str(club.id), f"{shown_club(club.id)} {club.name}") for club in clubs_in(season.id).values()]
    field.choices = [SelectChoice("", _("Choose a club")), *clubs]


def texts_of(values: Mapping[str, Any], *names: str) -> dict[str, str]:
    return {name: str(values[name] or "") for name in names}


# Fields show in the order in which they are defined, so the numbers come first.
class ClubNumber(Form):
    number = StringField(lazy_gettext("Club number"), description=lazy_gettext("Leave it empty if the club has none."))


class Membership(Form):
    number = StringField(lazy_gettext("Member number"), [DataRequired()])
    club = _club_field(LABELS["club_id"])


class ClubForm(Form):
    name = StringField(LABELS["name"], [DataRequired()])
    postcode = StringField(LABELS["postcode"], description=lazy_gettext("The draw reckons travel from it."))
    region = StringField(LABELS["region"])

    def __init__(self, season: SeasonRow, club: SeasonClub | None = None) -> None:
        super().__init__(obj=club)
        self._postcode = club.postcode if club else ""
        if not season.rulebook.has(Part.BELGIUM):
            del self.postcode
        if not has_regions(season):
            del self.region
        elif known := regions_in(season):
            self.region.description = _("So far: %(names)s.", names=", ".join(known))

    def details(self) -> dict[str, str]:
        """What is not asked for stays as it is."""
        return {"postcode": self._postcode} | self.texts(
            "name", *(one for one in ("postcode", "region") if one in self)
        )


class NewClubForm(ClubForm, ClubNumber):
    pass


class OfficerForm(Form):
    name = StringField(LABELS["name"])
    email = EmailField(LABELS["email"])
    phone = TelField(LABELS["phone"])
    person_id = StringField(LABELS["person_id"])


class PlayerForm(Form):
    last_name = StringField(LABELS["last_name"], [DataRequired()])
    first_name = StringField(LABELS["first_name"])
    national_rating = _number_field(LABELS["national_rating"])
    fide_rating = _number_field(LABELS["fide_rating"])
    foreign_rating = _number_field(LABELS["foreign_rating"])
    fide_id = _number_field(LABELS["fide_id"])
    fide_name = StringField(LABELS["fide_name"], filters=[lambda text: text or ""])
    fide_title = StringField(LABELS["fide_title"], filters=[lambda text: text or ""])
    birth_date = day_field(LABELS["birth_date"])
    sex = StringField(LABELS["sex"], description=lazy_gettext("M or F."), filters=[lambda text: (text or "").upper()])
    nationality = Parsed(
        LABELS["nationality"],
        countries.nationality,
        lazy_gettext("Give the country's code of three letters, such as {country}."),
        description=lazy_gettext("Three letters, such as {country}."),
    )
    first_affiliated = day_field(LABELS["first_affiliated"])
    tags = StringField(LABELS["tags"])

    def offer_tags(self, season: SeasonRow) -> None:
        """Only those that the rulebook asks for."""
        self.known_tags = season.rulebook.tags
        if self.known_tags:
            self.tags.description = _("Any of: %(tags)s.", tags=", ".join(self.known_tags))
        else:
            del self.tags

    def validate_tags(self, field: StringField) -> None:
        if not set(cells.words(field.data or "")) <= set(self.known_tags):
            raise ValidationError(field.description)

    def particulars(self) -> Particulars:
        inputs = (self[field.name] for field in fields(Particulars) if field.name != "tags")
        values: dict[str, Any] = {one.name: one.value if isinstance(one, Parsed) else one.data or "" for one in inputs}
        values["nationality"] = values["nationality"] or ""
        return Particulars(**values, tags=cells.words(self.tags.data or "") if "tags" in self else None)


class NewPlayerForm(PlayerForm, Membership):
    pass


class PeriodForm(Form):
    kind = SelectField(LABELS["kind"], coerce=BarKind)
    first_day = day_field(LABELS["first_day"])
    last_day = day_field(LABELS["last_day"])
    authority = SelectField(
        LABELS["authority"],
        coerce=Authority,
        default=Authority.UNKNOWN,
        description=lazy_gettext("For an exclusion for life, choose the general assembly and give no last day."),
    )
    scope = SelectField(LABELS["scope"], default=EVERYWHERE)
    grounds = StringField(LABELS["grounds"], description=lazy_gettext("Only the {organiser}'s officers read this."))

    def __init__(self, season: SeasonRow, old: Bar | None, grounds: str = "") -> None:
        names = "kind", "first_day", "last_day", "authority", "scope"
        super().__init__(data=texts_of(asdict(old), *names) | {"grounds": grounds} if old else {})
        self._old = old or Bar(BarKind.SUSPENSION)
        kinds = [kind for kind in BARS if (kind is BarKind.BAN) == (self._old.kind is BarKind.BAN)]
        self.kind.choices = [SelectChoice(kind.value, str(BARS[kind])) for kind in kinds]
        if season.rulebook.has(Part.STANDING) and BarKind.SUSPENSION in kinds:
            scopes = scope_names()
            scopes.setdefault(self._old.scope, _("An event that is not here"))
            self.authority.choices = [SelectChoice(one.value, str(name)) for one, name in AUTHORITIES.items()]
            self.scope.choices = [SelectChoice(*pair) for pair in scopes.items()]
        else:
            del self.authority, self.scope, self.grounds

    def period(self) -> Bar:
        bar = replace(self._old, kind=self.kind.data, first_day=self.first_day.value, last_day=self.last_day.value)
        if bar.kind is BarKind.LAPSE:
            return Bar(bar.kind, bar.first_day, bar.last_day)
        return replace(bar, authority=self.authority.data, scope=self.scope.data) if "scope" in self else bar

    def typed_grounds(self) -> str | None:
        return self.grounds.data if "grounds" in self else None


class TransferForm(Form):
    club = _club_field(lazy_gettext("New club"))
    reason = TextAreaField(LABELS["reason"], description=lazy_gettext("Only the {director}'s, and only on other days."))


class MergeForm(Form):
    meant = SelectField(lazy_gettext("The player who was meant"), [DataRequired()])


class UploadForm(Form):
    file = FileField(lazy_gettext("File"), [FileRequired()])


def _optional_day(value: str | date | None) -> date | None:
    return (date.fromisoformat(value) if value else None) if isinstance(value, str) else value


class FideUploadForm(UploadForm):
    month = SelectField(
        lazy_gettext("Month"),
        coerce=_optional_day,
        description=lazy_gettext("The standard list names its month. The combined list does not."),
    )

    def __init__(self, today: date) -> None:
        super().__init__()
        months = [SelectChoice(day.isoformat(), figures.month(day)) for day in months_offered(today)]
        self.month.choices = [SelectChoice("", _("As the file says, or else this month")), *months]
