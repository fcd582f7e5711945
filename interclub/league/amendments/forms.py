"""What the RTN types to put a season right."""

from wtforms import BooleanField, SelectField, StringField, TextAreaField, ValidationError
from wtforms.validators import InputRequired

from interclub.core.language import _, lazy_gettext
from interclub.core.web.forms import Form, optional_id
from interclub.league.amendments.queries.teams import bye_places
from interclub.rules.common.text import fold
from interclub.rules.league.draw.layout import Place
from interclub.seasons.models import SeasonRow, Stage, TeamRow, club_names


class DeleteSeasonForm(Form):
    name = StringField(lazy_gettext("To confirm, type the season's name"))

    def __init__(self, season_name: str) -> None:
        super().__init__()
        self._expected = season_name

    def validate_name(self, field: StringField) -> None:
        if (field.data or "").strip() != self._expected:
            raise ValidationError(_("Type %(name)s.", name=self._expected))


class AmendmentForm(Form):
    reason = TextAreaField(lazy_gettext("Reason"), description=lazy_gettext("The clubs that it concerns read this."))


def _renumber() -> BooleanField:
    return BooleanField(lazy_gettext("Number the club's teams again, from the highest"), default=True)


def _divisions(season: SeasonRow) -> list[tuple[str, str]]:
    return [
        (str(key), _("{Division} %(name)s", name=one.name)) for key, one in sorted(season.rulebook.divisions.items())
    ]


class RenameForm(AmendmentForm):
    name = StringField(lazy_gettext("New name"))


class MoveTeamForm(AmendmentForm):
    division = SelectField(lazy_gettext("To {division}"), coerce=int)
    renumber = _renumber()

    def __init__(self, season: SeasonRow, team: TeamRow) -> None:
        super().__init__()
        self.division.choices = [one for one in _divisions(season) if one[0] != str(team.series.division)]


class WithdrawForm(AmendmentForm):
    """Until the fixtures are published."""

    fill = BooleanField(lazy_gettext("Fill the vacancy from the {division} below"), default=True)
    renumber = _renumber()


class VacateForm(AmendmentForm):
    """Once they are published, until its series starts."""

    vacate = BooleanField(
        lazy_gettext("Free its place for another team"),
        description=lazy_gettext("Its matches go, and its fee is taken back."),
        default=True,
    )


class AddTeamForm(AmendmentForm):
    club = SelectField(lazy_gettext("Club"), coerce=optional_id, validators=[InputRequired()])
    where = SelectField(lazy_gettext("{Division}"))
    name = StringField(lazy_gettext("Name"), description=lazy_gettext("Left empty, it gets the club's next number."))
    fill = BooleanField(lazy_gettext("If it comes back, the team that filled its place goes down again"), default=True)
    renumber = _renumber()

    def __init__(self, season: SeasonRow) -> None:
        super().__init__()
        self.club.choices = [("", "–"), *sorted(club_names(season).items(), key=lambda club: fold(club[1]))]
        self._places: dict[str, int | Place] = {}
        if season.stage is Stage.RUNNING:
            del self.fill, self.renumber
            self._places = {f"{code} {number}": (code, number) for code, number in bye_places(season)}
            self.where.label.text = _("{Series} and pairing number")
            self.where.choices = [(place, place) for place in self._places]
        else:
            self._places = {str(number): number for number in season.rulebook.divisions}
            self.where.choices = _divisions(season)[::-1]

    @property
    def place(self) -> int | Place:
        return self._places[self.where.data]
