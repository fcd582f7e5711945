"""The guide's forms."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from flask_wtf.file import FileField
from wtforms import BooleanField, EmailField, Field, RadioField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.validators import DataRequired, InputRequired
from wtforms.widgets import TimeInput

from interclub.core.files import cells
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.fields import Parsed, day_field
from interclub.core.web.forms import Form
from interclub.errors import UserError
from interclub.league.season_setup.forms import SettingsForm, field_name, setting_field
from interclub.league.season_setup.queries import numbers
from interclub.rules.league.rulebook_sections import MAX_LEGS, Weekday
from interclub.seasons.models import TeamRow
from interclub.site.first_run import formats
from interclub.site.first_run.formats import GuideTeam
from interclub.site.first_run.models import Timing
from interclub.site.first_run.queries import Guide
from interclub.site.identity.forms import zone_choices
from interclub.site.identity.operations import MAX_NAME_LENGTH


class GuideLeagueForm(Form):
    name = StringField(
        lazy_gettext("Name of the league"),
        [DataRequired()],
        description=lazy_gettext("On every page, in mail and on paper."),
        render_kw={"maxlength": MAX_NAME_LENGTH},
    )
    timezone = SelectField(
        lazy_gettext("Time zone"), [InputRequired()], choices=lambda: [SelectChoice("", ""), *zone_choices()]
    )


class TeamListForm(Form):
    pasted = TextAreaField(lazy_gettext("Paste or type the teams"))
    file = FileField(
        lazy_gettext("Or choose a sheet"),
        description=lazy_gettext(
            "CSV or .xlsx with the column team. It may also have club, division, home_night, time, venue and email."
        ),
    )

    def read(self) -> tuple[list[GuideTeam], tuple[str, ...]]:
        """With the notes on what was left unread."""
        problems, pasted, file = ValidationProblems(), self.pasted.data or "", self.file.data
        if not pasted.strip() and not file:
            raise UserError(_("Paste the teams, or choose a sheet."))
        teams = formats.read_teams(file.read(), file.filename, problems) if file else []
        return teams + (formats.read_pasted(pasted, problems) if pasted.strip() else []), problems.notes


def _nights() -> list[SelectChoice]:
    return [SelectChoice("", "–"), *(SelectChoice(day.value, figures.weekday(day.number)) for day in Weekday)]


class TeamForm(Form):
    name = StringField(lazy_gettext("Team"), [InputRequired()])
    club = StringField(lazy_gettext("Club"), description=lazy_gettext("The teams of one club share its players."))
    division = Parsed(lazy_gettext("{Division}"), formats.division, lazy_gettext("Give a number or a short name."))
    night = SelectField(lazy_gettext("Home night"), choices=_nights)
    start = Parsed(lazy_gettext("Start"), cells.clock, lazy_gettext("Give a time, such as 19:30."), widget=TimeInput())
    venue = StringField(lazy_gettext("Venue"))
    email = EmailField(lazy_gettext("Captain's email address"))

    @property
    def team(self) -> GuideTeam:
        night = Weekday(self.night.data) if self.night.data else None
        texts = self.texts("name", "club", "venue", "email")
        return GuideTeam(division=self.division.value or "", night=night, start=self.start.value, **texts)


def team_form(team: GuideTeam) -> TeamForm:
    return TeamForm(data=vars(team) | {"night": team.night or "", "start": f"{team.start:%H:%M}" if team.start else ""})


class RulesForm(SettingsForm):
    """With a box for each eligibility rule, which is named after its key."""

    rule_keys: Collection[str] = ()

    def box_of(self, key: str) -> Field:
        box: Field = self[field_name(key)]
        return box

    def typed(self) -> dict[str, str]:
        left_out = [key for key in self.rule_keys if not self.box_of(key).data]
        texts = {key: text for key, text in super().typed().items() if ".".join(key.split(".")[:2]) not in left_out}
        return texts | {f"{key}.kind": "" for key in left_out}


def _marked(guide: Guide, setting: numbers.RulebookSetting) -> numbers.RulebookSetting:
    """An eligibility rule's settings stand under its name."""
    name, names = setting.name.rpartition(" · ")[2], guide.division_names
    if setting.key.endswith(".divisions") and not all(one == str(place) for place, one in enumerate(names, 1)):
        places = "; ".join(f"{place} = {one}" for place, one in enumerate(names, 1))
        setting = replace(setting, kind=replace(setting.kind, hint=f"{setting.kind.hint} ({places})"))
    return replace(setting, name=f"{name} †" if guide.is_unconfirmed(setting.key) else name)


def rules_form(guide: Guide) -> RulesForm:
    typed = guide.typed
    fields = {field_name(one.key): setting_field(_marked(guide, one)) for one in guide.settings}
    data: dict[str, Any] = {field_name(one.key): typed.get(one.key, one.text) for one in guide.settings}
    for key in guide.eligibility:
        fields[field_name(key)] = BooleanField(numbers.label(key) + " †" * guide.is_unconfirmed(key))
        data[field_name(key)] = f"{key}.kind" not in typed
    form: RulesForm = type("GuideRulesForm", (RulesForm,), fields)(data=data)
    form.settings, form.rule_keys = guide.settings, guide.eligibility
    return form


class TimingForm(Form):
    first_day = day_field(lazy_gettext("First day"))
    last_day = day_field(lazy_gettext("Last day"))
    dates = RadioField(
        lazy_gettext("Matches are played"),
        choices=[
            SelectChoice("home-nights", lazy_gettext("on each home team's night, or on the dates of your own list")),
            SelectChoice("rounds", lazy_gettext("in rounds, all on the same day")),
        ],
    )
    legs = SelectField(
        lazy_gettext("Two teams meet"),
        coerce=int,
        choices=[SelectChoice(str(n), f"{n}×") for n in range(1, MAX_LEGS + 1)],
    )

    @property
    def timing(self) -> Timing:
        if self.first_day.value is None or self.last_day.value is None:
            raise UserError(_("Give the first and the last day."))
        return Timing(self.first_day.value, self.last_day.value, self.dates.data == "home-nights", self.legs.data)


def timing_form(timing: Timing) -> TimingForm:
    dates = "home-nights" if timing.home_nights else "rounds"
    return TimingForm(first_day=str(timing.first_day), last_day=str(timing.last_day), dates=dates, legs=timing.legs)


class CaptainsForm(Form):
    teams: Collection[TeamRow] = ()

    @property
    def emails(self) -> dict[int, str]:
        return {team.id: self[f"email{team.id}"].data or "" for team in self.teams}


def captains_form(guide: Guide, teams: Collection[TeamRow]) -> CaptainsForm:
    """A team that was renamed since is found by its line."""
    given = {guide.line_of(team): team.email for team in guide.answers.teams}
    fields: dict[str, Any] = {"teams": teams}
    for team in teams:
        fields[f"email{team.id}"] = EmailField(team.name, default=given.get(team.line, ""))
    form: CaptainsForm = type("TeamCaptainsForm", (CaptainsForm,), fields)()
    return form
