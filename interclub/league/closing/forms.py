"""The forms of the closing pages."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations

import wtforms
from wtforms import DateField, FieldList, FormField, SelectChoice, SelectField, StringField, TextAreaField, TimeField
from wtforms.validators import Optional

from interclub.core.language import _, lazy_gettext
from interclub.core.web.forms import Form, optional_id
from interclub.errors import UserError
from interclub.league.closing.operations.play_offs import PlayOffAppointment, PlayOffPairing
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import Rulebook


def team_choices(teams: Iterable[TeamName]) -> list[SelectChoice]:
    return [SelectChoice("", _("Choose a team")), *(SelectChoice(team, team) for team in teams)]


class ClosingReasonForm(Form):
    reason = TextAreaField(lazy_gettext("Reason"), render_kw={"required": True, "rows": 3})


class TeamDecisionForm(Form):
    # The operations refuse a choice that was not offered, and say why.
    team = SelectField(lazy_gettext("Team"), validate_choice=False, render_kw={"required": True})
    reason = TextAreaField(lazy_gettext("Reason"), render_kw={"required": True, "rows": 3})


class ClosingDecisionForm(TeamDecisionForm):
    division = SelectField(lazy_gettext("To {division}"), coerce=optional_id, validate_choice=False)
    seasons_ago = SelectField(lazy_gettext("Seasons ago"), coerce=optional_id, validate_choice=False)

    def offer(self, rulebook: Rulebook, teams: Iterable[TeamName]) -> None:
        self.team.choices = team_choices(teams)
        divisions = (SelectChoice(str(number), division.name) for number, division in rulebook.divisions.items())
        self.division.choices = [SelectChoice("", "–"), *divisions]
        seasons = map(str, range(1, rulebook.closing.step_down_seasons + 1))
        self.seasons_ago.choices = [SelectChoice(number, number) for number in seasons]


class AppointmentFields(wtforms.Form):
    day = DateField(lazy_gettext("Date"), [Optional()])
    start = TimeField(lazy_gettext("Start"), [Optional()])
    venue = StringField(lazy_gettext("Neutral venue"))

    def appointment(self) -> PlayOffAppointment:
        if self.day.data is None or self.start.data is None:
            raise UserError(_("Give the date and the time of the match."))
        return PlayOffAppointment(self.day.data, self.start.data, self.venue.data or "")


class PlayOffMoveForm(Form, AppointmentFields):
    pass


class HuttonForm(ClosingReasonForm):
    points = FieldList(StringField())

    def offer(self, teams: Sequence[TeamName]) -> None:
        while len(self.points) < len(teams):
            self.points.append_entry()
        self.rows = dict(zip(teams, self.points, strict=False))
        for team, field in self.rows.items():
            field.label.text = team

    def halves(self) -> dict[TeamName, int]:
        found = {}
        for team, field in self.rows.items():
            typed = re.fullmatch(r"([0-9]{1,2})?(?:[.,]0|([.,]5| ?½))?", (field.data or "").strip())
            if not (typed and any(typed.groups())):
                raise UserError(_("Give the board points of %(team)s, such as 4 or 4.5.", team=team))
            found[team] = 2 * int(typed[1] or 0) + bool(typed[2])
        return found


class PairingFields(AppointmentFields):
    white = SelectField(lazy_gettext("White on board 1, by lot"), validate_choice=False)

    def pairing(self, pair: Sequence[TeamName]) -> PlayOffPairing:
        if self.white.data not in pair:
            raise UserError(_("%(teams)s: say who won the lot for White.", teams=" – ".join(pair)))
        (black,) = set(pair) - {self.white.data}
        return PlayOffPairing(self.white.data, black, self.appointment())


class OrderForm(Form):
    """A match for each two of the level teams."""

    matches = FieldList(FormField(PairingFields))

    def offer(self, rulebook: Rulebook, teams: Sequence[TeamName]) -> None:
        pairs = list(combinations(teams, 2))
        while len(self.matches) < len(pairs):
            self.matches.append_entry({"start": rulebook.matches.start})
        self.rows = [(pair, entry.form) for pair, entry in zip(pairs, self.matches, strict=False)]
        for pair, fields in self.rows:
            fields.white.choices = team_choices(pair)
        for entry in self.matches.entries[len(pairs) :]:
            entry.form.white.choices = []

    def pairings(self) -> list[PlayOffPairing]:
        """Those that the RTN filled in."""
        used = ((pair, row) for pair, row in self.rows if row.day.data or row.white.data or row.venue.data)
        return [row.pairing(pair) for pair, row in used]
