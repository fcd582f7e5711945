"""The forms of the competitions."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from wtforms import BooleanField, IntegerField, SelectChoice, SelectField, SelectMultipleField, StringField
from wtforms.validators import InputRequired, NumberRange, Optional
from wtforms.widgets import TextArea

from interclub.core.files import cells
from interclub.core.language import _, lazy_gettext
from interclub.core.web.fields import Parsed, day_field
from interclub.core.web.forms import Form
from interclub.league.competitions.labels import carry_name
from interclub.league.competitions.operations.creating import CupSetup
from interclub.league.labels.findings import tie_break_name
from interclub.rules.league.competition import Carry, CupDraw, SecondPhase
from interclub.rules.league.knockout import MAX_ROUNDS
from interclub.rules.league.rulebook_sections import MAX_LEGS, MAX_SERIES_SIZE, TieBreak
from interclub.seasons.models import SeasonRow, TeamRow

MAX_DATES = 200
_STEPS = (TieBreak.BERLIN, TieBreak.ELIMINATION, TieBreak.TOP_BOARD, TieBreak.LOWEST_RATING, TieBreak.YOUNGEST)


def _days(text: str) -> tuple[date, ...]:
    days = [part.strip() for part in re.split(r"[\n,;]", text) if part.strip()]
    if len(days) > MAX_DATES:
        raise ValueError(text)
    return tuple(map(cells.day, days))


def _places(text: str) -> tuple[tuple[int, int], ...]:
    found = [re.fullmatch(r"\s*([0-9]{1,3})(?:\s*[-–]\s*([0-9]{1,3}))?\s*", part) for part in re.split(r"[,;]", text)]
    pools = tuple((int(one[1]), int(one[2] or one[1])) for one in found if one)
    if len(pools) < len(found) or any(first > last for first, last in pools):
        raise ValueError(text)
    return pools


def _days_field(label: str, description: str, **options: Any) -> Parsed:
    problem = lazy_gettext("Give one date on each line, such as 2027-01-31.")
    return Parsed(label, _days, problem, widget=TextArea(), description=description, render_kw={"rows": 5}, **options)


class TitleForm(Form):
    title = StringField(lazy_gettext("Name"), [InputRequired()])


class ChangeForm(TitleForm):
    rated = BooleanField(lazy_gettext("Its games count for the rating"))
    carry = SelectField(lazy_gettext("Results carried"), [Optional()], choices=lambda: _carries())


def _carries() -> list[SelectChoice]:
    return [SelectChoice(carry.value, carry_name(carry)) for carry in Carry]


class TeamsForm(TitleForm):
    boards = IntegerField(lazy_gettext("Boards"), [InputRequired(), NumberRange(1, 50)])
    rated = BooleanField(lazy_gettext("Its games count for the rating"))
    teams = SelectMultipleField(lazy_gettext("Teams"))

    def offer(self, teams: Sequence[TeamRow]) -> None:
        self.teams.choices = [SelectChoice(team.name, team.name) for team in teams]
        if not self.is_submitted():
            self.teams.data = [team.name for team in teams if len(teams) <= MAX_SERIES_SIZE]


class LeagueForm(TeamsForm):
    first_day = day_field(lazy_gettext("First day"))
    last_day = day_field(lazy_gettext("Last day"))

    def validate(self, extra_validators: Any = None) -> bool:
        self.first_day.flags.required = self.last_day.flags.required = True
        return bool(super().validate(extra_validators))


def _steps() -> list[SelectChoice]:
    return [SelectChoice("", "–"), *(SelectChoice(step.value, tie_break_name(step)) for step in _STEPS)]


def _pairings() -> list[SelectChoice]:
    return [
        SelectChoice(CupDraw.LOTS.value, _("By lot, the whole bracket at once")),
        SelectChoice(CupDraw.EACH_ROUND.value, _("By lot, after each round")),
        SelectChoice(CupDraw.SEEDED.value, _("Seeded")),
    ]


class CupForm(TeamsForm):
    pairing = SelectField(lazy_gettext("Draw"), choices=_pairings)
    play_by = _days_field(
        lazy_gettext("Last day of each round"),
        lazy_gettext("One date on each line. Up to 4 teams play 2 rounds, up to 8 play 3, and up to 16 play 4."),
        validators=[InputRequired()],
    )
    colours = StringField(
        lazy_gettext("Colours of the home team"), description=lazy_gettext("From board 1, such as BW or WBBW.")
    )
    first = SelectField(lazy_gettext("A level match is decided by"), choices=_steps, default=TieBreak.BERLIN.value)
    second = SelectField(lazy_gettext("Then by"), choices=_steps, default=TieBreak.ELIMINATION.value)
    third = SelectField(lazy_gettext("And then by"), choices=_steps, default="")
    entrants: Sequence[TeamRow] = ()

    @property
    def setup(self) -> CupSetup:
        """A team without a seed comes after those that have one."""
        chosen = [team for team in self.entrants if team.name in (self.teams.data or ())]
        chosen.sort(key=lambda team: self[f"seed{team.id}"].data or len(self.entrants) + 1)
        divisions = {team.series.division for team in chosen}
        return CupSetup(
            self.title.data or "",
            self.play_by.value,
            [team.name for team in chosen],
            self.boards.data,
            CupDraw(self.pairing.data),
            {number: self[f"entry{number}"].data or 1 for number in divisions},
            [TieBreak(step.data) for step in (self.first, self.second, self.third) if step.data],
            (self.colours.data or "").strip().upper(),
            self.rated.data,
        )


def cup_form(season: SeasonRow, teams: Sequence[TeamRow], play_by: Sequence[date]) -> CupForm:
    fields = {f"seed{team.id}": IntegerField(_("Seed"), [Optional(), NumberRange(1, len(teams))]) for team in teams}
    for number in {team.series.division for team in teams}:
        within = [Optional(), NumberRange(1, MAX_ROUNDS)]
        fields[f"entry{number}"] = IntegerField(_("Enters in round"), within, default=1)
    lowest = season.series[-1].rules
    usual = {"boards": lowest.boards, "colours": lowest.matches.colours, "play_by": as_lines(play_by)}
    form: CupForm = type("CupForm", (CupForm,), fields)(title=_("Cup"), rated=True, **usual)
    form.entrants = teams
    form.offer(teams)
    return form


def as_lines(days: Sequence[date]) -> str:
    return "\n".join(map(str, days))


class PlayByForm(Form):
    play_by = _days_field(
        lazy_gettext("Last day of each round"), lazy_gettext("One date on each line."), validators=[InputRequired()]
    )


class PhaseForm(TitleForm):
    division = SelectField(lazy_gettext("{Division}"), coerce=int)
    pools = Parsed(
        lazy_gettext("Places of each pool"),
        _places,
        lazy_gettext("Give the places of each pool, such as 1-2, 3-4, 5-6."),
        validators=[InputRequired()],
        description=lazy_gettext("With 1-2, 3-4, pool A has the first two of every {series}, and pool B the next two."),
    )
    carry = SelectField(lazy_gettext("Results carried"), choices=_carries, default=Carry.MUTUAL.value)
    skip_met = BooleanField(lazy_gettext("Teams that met in the first phase do not meet again"))
    legs = SelectField(
        lazy_gettext("Two teams meet"),
        coerce=int,
        choices=[SelectChoice(str(n), f"{n}×") for n in range(1, MAX_LEGS + 1)],
    )
    dates = _days_field(
        lazy_gettext("Date of each round"),
        lazy_gettext(
            "One date on each line. A team with a home night plays on the first such night from that date. "
            "Without dates, the captains agree them."
        ),
    )

    @property
    def phase(self) -> SecondPhase:
        rules = (Carry(self.carry.data), self.skip_met.data, self.legs.data)
        return SecondPhase(self.division.data, self.pools.value, *rules, self.dates.value or ())
