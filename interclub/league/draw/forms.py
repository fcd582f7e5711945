"""The forms of the draw."""

from flask_wtf.file import FileField, FileRequired
from wtforms import IntegerField, SelectChoice, SelectField
from wtforms.validators import InputRequired, Optional

from interclub.core.language import _, lazy_gettext
from interclub.core.web.forms import Form
from interclub.rules.league.draw.layout import Layout, Place, occupants


class DrawForm(Form):
    seed = IntegerField(
        lazy_gettext("Seed"),
        [Optional()],
        description=lazy_gettext("Leave it empty to draw by lot. The same seed and data give the same draw."),
    )


class SwapForm(Form):
    one = SelectField(lazy_gettext("Team"), [InputRequired()])
    other = SelectField(lazy_gettext("Changes places with"), [InputRequired()])

    def offer(self, layout: Layout) -> None:
        self._places = {f"{code}-{number}": (code, number) for code, number in occupants(layout)}
        bye = _("Bye")
        self.one.choices = self.other.choices = [
            SelectChoice("", ""),
            *(
                SelectChoice(f"{code}-{number}", f"{code} {number} · {team or bye}")
                for (code, number), team in occupants(layout).items()
            ),
        ]

    def places(self) -> tuple[Place, Place]:
        return self._places[self.one.data], self._places[self.other.data]


class GridForm(Form):
    file = FileField(
        lazy_gettext("Grid of {series_plural}"),
        [FileRequired()],
        description=lazy_gettext(
            "CSV or .xlsx, up to 1 MB. Under each heading, such as {Division} 2A, a row holds the pairing number and, "
            "in the next cell, a team such as 101 Aster 2, or Bye."
        ),
    )
