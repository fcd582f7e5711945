"""The forms of the desk."""

from collections.abc import Callable, Iterable
from typing import Any

from wtforms import BooleanField, HiddenField, RadioField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.validators import InputRequired
from wtforms.widgets import NumberInput

from interclub.core.files import cells
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.fields import Parsed, day_field, euros_field
from interclub.core.web.forms import Form, optional_id
from interclub.errors import UserError
from interclub.league.access import Fixture
from interclub.league.labels.findings import title
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow
from interclub.league.rulings.operations.measures import HEARD_FIRST
from interclub.people.models.people import members
from interclub.people.queries.standing import club_members
from interclub.rules.common.results import SIDES, Result
from interclub.rules.league.codes import Code, read_code
from interclub.rules.league.finding import FindingKey
from interclub.rules.league.match import MatchKind
from interclub.rules.league.offences import LATE_STEPS
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.ruling import NEEDED, Ruling, RulingKind
from interclub.seasons.fields import MomentField

#: The measures that a match's page offers, each with the fields that it may have besides those that it needs.
MEASURES = {
    RulingKind.RESULT: (),
    RulingKind.SCORE: (),
    RulingKind.DEDUCT: ("match_points", "board_points"),
    RulingKind.LOT: (),
    RulingKind.EXTEND: ("code",),
    RulingKind.DISPENSE: ("player_id", "last_day"),
    RulingKind.WRONG_DATA: (),
    RulingKind.WARNING: (),
    RulingKind.REPRIMAND: (),
    RulingKind.FINE: (),
    RulingKind.SUSPEND: (),
    RulingKind.HIDDEN_RATING: ("rating",),
    RulingKind.NO_PRIZE: (),
    RulingKind.EXCLUDE: (),
}
_HALVES = lazy_gettext("Give a whole or half number, such as 1 or 0.5.")


def _reason() -> TextAreaField:
    return TextAreaField(lazy_gettext("Reason"), [InputRequired()], description=lazy_gettext("The club reads this."))


def measures_for(match: MatchRow) -> list[RulingKind]:
    """A play-off's lot is drawn on its own page."""
    rulebook, division = match.season.rulebook, match.series.rules
    useful = {
        RulingKind.LOT: match.kind is MatchKind.LEAGUE and TieBreak.LOT in division.tables.tie_breaks,
        RulingKind.EXTEND: rulebook.has(Part.DEADLINES),
        RulingKind.DISPENSE: rulebook.rules_in(match.series.division),
        RulingKind.WRONG_DATA: division.results.wrong_data_fine,
        RulingKind.FINE: rulebook.review.largest_fine,
        RulingKind.HIDDEN_RATING: rulebook.can_find(Code.HIDDEN_RATING),
        RulingKind.NO_PRIZE: rulebook.has(Part.PRIZES),
    }
    return [kind for kind in MEASURES if useful.get(kind, True)]


def _deadlines(rulebook: Rulebook) -> list[SelectChoice]:
    steps = (step.code for step in LATE_STEPS if rulebook.can_find(step.code))
    return [SelectChoice("", _("Every result deadline")), *_codes(steps)]


def _codes(codes: Iterable[str]) -> list[SelectChoice]:
    return [SelectChoice(str(code), title(code)) for code in codes]


def _optional(kind: Callable[[str], Any]) -> Callable[[Any], Any]:
    return lambda value: kind(value) if value else None


def token(row: FindingRow) -> str:
    """Names a finding in a form by what it is, since its row may be replaced."""
    return f"{row.code}:{row.round}:{row.board or ''}:{row.team.name}"


def read_token(text: str) -> FindingKey:
    try:
        code, number, board, team = text.split(":", 3)
        return (read_code(code), cells.whole(1, 9999)(number), team, cells.whole(1, 9999)(board) if board else None)
    except ValueError as error:
        raise UserError(_("The form names no finding. Reload the page.")) from error


class DecisionForm(Form):
    decision = RadioField(choices=[SelectChoice("uphold"), SelectChoice("dismiss")], coerce=RulingKind)
    reason = StringField(lazy_gettext("Reason"))
    amount = euros_field(lazy_gettext("Another fine, in {currency}"))


class PleaForm(Form):
    finding = HiddenField()
    kind = RadioField(choices=[SelectChoice(kind.value) for kind in PleaKind], coerce=PleaKind)
    text = TextAreaField()


class ReasonForm(Form):
    reason = _reason()


class ExtensionForm(Form):
    round = SelectField(lazy_gettext("Round"), coerce=int)
    code = SelectField(lazy_gettext("Deadline"), coerce=_optional(Code))
    until = MomentField(lazy_gettext("New deadline"))
    reason = _reason()

    def offer(self, rulebook: Rulebook, rounds: int) -> None:
        self.round.choices = [SelectChoice(str(number)) for number in range(1, rounds + 1)]
        self.code.choices = _deadlines(rulebook)


class MeasureForm(Form):
    """Has a field for each field of a ruling; `offer` leaves those of one kind."""

    team = SelectField(lazy_gettext("Team concerned"))
    board = SelectField(lazy_gettext("Board"), coerce=int)
    result = SelectField(lazy_gettext("Result, home side first"), coerce=_optional(Result))
    home_score = SelectField(lazy_gettext("Home team's points"), coerce=int)
    away_score = SelectField(lazy_gettext("Visitors' points"), coerce=int)
    match_points = Parsed(lazy_gettext("Match points"), cells.match_points, _HALVES, render_kw={"inputmode": "decimal"})
    board_points = Parsed(lazy_gettext("Board points"), cells.half_points, _HALVES, render_kw={"inputmode": "decimal"})
    code = SelectField(lazy_gettext("Rule"), coerce=_optional(read_code))
    player_id = SelectField(lazy_gettext("Player"), coerce=_optional(str))
    amount = euros_field(lazy_gettext("Fine, in {currency}"))
    until = MomentField(lazy_gettext("New deadline"))
    first_day = day_field(lazy_gettext("First day"))
    last_day = day_field(lazy_gettext("Last day"))
    rating = Parsed(
        lazy_gettext("Adjusted rating from now on"),
        cells.whole(1, 9999),
        lazy_gettext("Give a rating."),
        widget=NumberInput(),
        description=lazy_gettext("Leave it empty to exclude the player."),
    )
    reason = _reason()
    heard = BooleanField(lazy_gettext("The club has been asked for its view"))

    def offer(self, fixture: Fixture, kind: RulingKind) -> None:
        boards = fixture.row.series.rules.boards
        self.team.choices = [SelectChoice(team) for team in fixture.match.teams]
        self.board.choices = [SelectChoice(str(board)) for board in range(1, boards + 1)]
        self.result.choices = [SelectChoice(result.value, figures.result(result)) for result in Result]
        points = [
            SelectChoice(str(halves), figures.points(halves))
            for halves in range(fixture.row.series.rules.game_points.win * boards + 1)
        ]
        self.home_score.choices = self.away_score.choices = points
        self.code.choices = (
            _deadlines(fixture.season.rulebook)
            if kind is RulingKind.EXTEND
            else _codes(fixture.season.rulebook.rules_in(fixture.row.series.division))
        )
        anybody = _("Any player") if kind is RulingKind.DISPENSE else ""
        self.player_id.choices = [SelectChoice("", anybody), *_players(fixture)]
        kept = {"csrf_token", "team", "reason", *NEEDED[kind], *MEASURES[kind], *["heard"] * (kind in HEARD_FIRST)}
        for name in [field.short_name for field in self if field.short_name not in kept]:
            del self[name]

    def draft(self, fixture: Fixture, kind: RulingKind) -> Ruling:
        own = (field for field in self if field.short_name not in ("csrf_token", "heard"))
        values = {field.short_name: field.value if isinstance(field, Parsed) else field.data for field in own}
        return Ruling(0, kind, fixture.match.starts_at, fixture.match.round, **values)


def _players(fixture: Fixture) -> list[SelectChoice]:
    """Both clubs' members and lists, and whoever is on the card."""
    row, card = fixture.row, fixture.match.card
    choices = []
    for side in SIDES:
        club = fixture.season.clubs[row.teams[side].club_id]
        ids = [entry.player_id for entry in fixture.season.list_of(club.id)]
        people = members(row.season_id, [*ids, *(board.players[side] for board in (card.boards if card else ()))])
        people |= {member.id: member for member in club_members(row.season, [club.id])}
        for member in sorted(people.values(), key=lambda member: (member.last_name, member.first_name)):
            choices.append(SelectChoice(member.id, f"{member.last_name} {member.first_name}", optgroup=club.name))
    return choices


class PhonedNoticeForm(Form):
    side = SelectField(lazy_gettext("Team that forfeits"), coerce=int)
    board = SelectField(lazy_gettext("Board"), coerce=optional_id)
    at = MomentField(lazy_gettext("When the notice came"))

    def offer(self, fixture: Fixture) -> None:
        self.side.choices = [SelectChoice(str(side.value), fixture.match.teams[side]) for side in SIDES]
        boards = (SelectChoice(str(board)) for board in range(1, fixture.row.series.rules.boards + 1))
        self.board.choices = [*boards, SelectChoice("", _("Whole team"))]


class MoveForm(Form):
    starts_at = MomentField(lazy_gettext("Start"))
    venue = StringField(lazy_gettext("Venue"), description=lazy_gettext("Leave it empty for the home club's own."))
    replay = BooleanField(lazy_gettext("It is played anew: set its card and forfeit notices aside"))
    reason = _reason()
