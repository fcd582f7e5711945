"""The forms of match day. Their fields depend on the teams and boards, so they are put together per request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form, HiddenField, IntegerField, RadioField, SelectChoice, SelectField, StringField
from wtforms.form import BaseForm
from wtforms.validators import InputRequired, NumberRange, Optional
from wtforms.widgets import HiddenInput

from interclub.core.files import cells, countries
from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.fields import Parsed
from interclub.core.web.forms import sent_text, was_sent
from interclub.league.access import Fixture
from interclub.league.matchday.operations.cards import BoardEntry
from interclub.league.matchday.operations.guests import MAX_NAME_LENGTH, Newcomer
from interclub.league.matchday.queries.lineups import ClubDay, LineupDraft, TeamSlot
from interclub.people.models.people import members
from interclub.rules.common.results import CARD_RESULTS, SIDES, Result
from interclub.rules.league.eligibility import Eligibility
from interclub.rules.league.lists import shown_rating, titulars
from interclub.rules.league.match import Board, TeamName
from interclub.rules.league.preview import Players
from interclub.rules.league.review import Review
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.season import Season

Choices = list[SelectChoice]


def list_choices(
    season: Season, club_id: int, start: datetime, *, with_teams: bool, answers: Mapping[str, bool] | None = None
) -> Choices:
    """The strength list for a match, strongest first, each player marked with what a captain must know."""
    eligibility, day = Eligibility(season, Review(season, start)), season.rulebook.day_of(start)
    team_of = titulars(season, club_id) if with_teams else {}
    marks = {t.name: _("team %(number)s", number=t.seniority[1] or t.name) for t in season.teams_of(club_id)}
    said = {True: _("can play"), False: _("cannot play"), None: None}
    choices, has_lists = [], season.rulebook.has(Part.LISTS)
    for entry in season.list_of(club_id):
        player = season.players[entry.player_id]
        rating = eligibility.rating(club_id, player.id, day, start)
        out = (rating is None and has_lists) or eligibility.bar(player.id, day, start)
        mark = _("may not play") if out else marks.get(team_of.get(player.id, ""))
        rating = rating or entry.adjusted_rating
        shown = shown_rating(season.rulebook.lists, replace(entry, adjusted_rating=rating))
        label = " ".join(filter(None, (player.last_name, player.first_name, f"({shown})" if shown else "")))
        answer = None if out else said[(answers or {}).get(player.id)]
        choices.append((rating, SelectChoice(player.id, " · ".join(filter(None, (label, answer, mark))))))
    return [SelectChoice("", _("Nobody")), *(choice for _rating, choice in sorted(choices, key=lambda pair: -pair[0]))]


def with_unlisted(season_id: int, choices: Choices, named: Sequence[str | None]) -> Choices:
    """A select would otherwise show nobody in the place of a player who is not on the list, or no longer."""
    unlisted = set(named) - {None, *(choice.value for choice in choices)}
    others = members(season_id, unlisted).items() if unlisted else ()
    return choices + [SelectChoice(player, _("%(name)s (not listed)", name=one.name)) for player, one in others]


class LineupForm(BaseForm):
    """Per team a select for each board, and beside it what that held when the page was opened."""

    def __init__(self, screen: ClubDay) -> None:
        self.screen = screen
        self.posted = request.form if request.method == "POST" else MultiDict()
        fields: dict[str, Any] = {}
        for slot in screen.slots:
            for board, player in enumerate(screen.shown(slot), 1):
                name = self.name(slot, board)
                fields[name] = SelectField(default=player or "", validate_choice=False)
                fields[f"{name}-shown"] = HiddenField(default=player or "")
        super().__init__(fields)
        self.process(self.posted if request.method == "POST" else None)

    def offer(self, answers: Mapping[TeamName, Mapping[str, bool]]) -> None:
        """Fills the selects, which only a page that shows them needs. `answers` say who can play."""
        screen, by_start = self.screen, {}
        for slot in (slot for slot in screen.slots if slot.is_open):
            if (start := slot.match.starts_at) not in by_start:
                said = answers[slot.team.name]
                by_start[start] = list_choices(screen.season, screen.club_id, start, with_teams=True, answers=said)
            choices = with_unlisted(screen.row.id, by_start[start], slot.saved or ())
            for name in self.names(slot):
                self[name].choices = choices  # type: ignore[attr-defined]

    @staticmethod
    def name(slot: TeamSlot, board: int) -> str:
        return f"team{slot.team.id}-{board}"

    def names(self, slot: TeamSlot) -> list[str]:
        return [self.name(slot, board) for board in range(1, self.screen.boards(slot) + 1)]

    def _players(self, slot: TeamSlot, suffix: str = "") -> Players:
        return tuple(self[name + suffix].data or None for name in self.names(slot))

    def drafts(self) -> dict[TeamName, LineupDraft]:
        """Of the teams that were open on the page that was sent, or that are open now."""
        return {
            slot.team.name: LineupDraft(self._players(slot), self._players(slot, "-shown"))
            for slot in self.screen.slots
            if (self.name(slot, 1) in self.posted if self.posted else slot.is_open)
        }

    def catch_up(self, conflicts: Sequence[TeamName]) -> None:
        """Shows what others saved for teams that were left alone. After a conflict, the next save overrules it."""
        drafts = self.drafts()
        for slot in self.screen.slots:
            draft = drafts.get(slot.team.name)
            untouched = draft is None or draft.players == draft.shown
            if slot.saved and (untouched or slot.team.name in conflicts):
                for name, player in zip(self.names(slot), slot.saved, strict=True):
                    self[f"{name}-shown"].data = player or ""
                    if untouched:
                        self[name].data = player or ""


class NewcomerForm(Form):
    """Goes with the lineups' form, so that the picks stay. It asks only what the rules read."""

    name = StringField(lazy_gettext("Name"), description=lazy_gettext("Last name, first name."))
    rating = Parsed(
        lazy_gettext("Rating, if any"),
        cells.whole(),
        lazy_gettext("Give a whole number."),
        render_kw={"inputmode": "numeric"},
    )
    sex = RadioField(
        lazy_gettext("Sex"),
        [Optional()],
        choices=[SelectChoice("F", lazy_gettext("Woman")), SelectChoice("M", lazy_gettext("Man"))],
    )
    nationality = Parsed(
        lazy_gettext("Nationality"), countries.nationality, lazy_gettext("Give the country's code of three letters.")
    )
    is_other = BooleanField(lazy_gettext("This is another player"))

    def __init__(self, rulebook: Rulebook, *, sent: bool) -> None:
        super().__init__(request.form if sent else None, prefix="new")
        #: Each with whether it is ticked.
        self.tags = {tag: sent and was_sent(f"new-tag-{tag}") for tag in rulebook.tags}
        self.asked = ["name", "rating", *(name for name in ("sex", "nationality") if name in rulebook.personal_details)]

    def newcomer(self) -> Newcomer:
        tags = tuple(tag for tag, ticked in self.tags.items() if ticked)
        return Newcomer(
            self.name.data or "", self.rating.value, self.sex.data or "", self.nationality.value or "", tags
        )


def typed_drafts(screen: ClubDay) -> dict[TeamName, LineupDraft]:
    """As `LineupForm.drafts`, for the live check, which shows no field and so need not make any."""

    def players(slot: TeamSlot, suffix: str) -> Players:
        names = (LineupForm.name(slot, board) + suffix for board in range(1, screen.boards(slot) + 1))
        return tuple(sent_text(name) or None for name in names)

    sent = (slot for slot in screen.slots if was_sent(LineupForm.name(slot, 1)))
    return {slot.team.name: LineupDraft(players(slot, ""), players(slot, "-shown")) for slot in sent}


class CardForm(BaseForm):
    def __init__(self, boards: Sequence[Board], revision: int, *, sent: bool) -> None:
        self.boards = boards
        self.numbers = range(1, len(boards) + 1)
        results = [SelectChoice(value) for value in ("", *(result.value for result in CARD_RESULTS))]
        fields: dict[str, Any] = {"revision": IntegerField(widget=HiddenInput(), validators=[InputRequired()])}
        values: dict[str, object] = {"revision": revision}
        for side in SIDES:
            for number, board in enumerate(boards, 1):
                fields[f"{side.word}{number}"] = SelectField(validate_choice=False)
                fields[f"{side.word}{number}-typed"] = StringField(render_kw={"maxlength": MAX_NAME_LENGTH})
                values[f"{side.word}{number}"] = board.players[side] or ""
        for number, board in enumerate(boards, 1):
            fields[f"result{number}"] = SelectField(choices=results)
            values[f"result{number}"] = board.result.value if board.result else ""
        super().__init__(fields)
        self.process(request.form if sent else None, data=values)

    def offer(self, fixture: Fixture) -> None:
        """Fills the selects, which only a page that shows them needs."""
        for side in SIDES:
            selects = [self[f"{side.word}{number}"] for number in self.numbers]
            named = [*(select.data for select in selects), *(board.players[side] for board in self.boards)]
            choices = self._choices(fixture, side, named)
            for select in selects:
                select.choices = choices  # type: ignore[attr-defined]

    @staticmethod
    def _choices(fixture: Fixture, side: int, named: Sequence[str | None]) -> Choices:
        season, row = fixture.season, fixture.row
        choices = list_choices(season, row.teams[side].club_id, row.starts_at, with_teams=False)
        return with_unlisted(row.season_id, choices, named)

    def entries(self) -> list[BoardEntry]:
        return [
            BoardEntry(
                (self[f"home{number}"].data or None, self[f"away{number}"].data or None),
                Result(self[f"result{number}"].data) if self[f"result{number}"].data else None,
                (self[f"home{number}-typed"].data or "", self[f"away{number}-typed"].data or ""),
            )
            for number in self.numbers
        ]


class SentForm(Form):
    """Reads what the request sent. The CSRF check is the application's."""

    def __init__(self, **options: Any) -> None:
        super().__init__(request.form, **options)


class ScoreForm(SentForm):
    home = SelectField(coerce=int)
    away = SelectField(coerce=int)

    def __init__(self, boards: int, sent: Mapping[str, int] | None = None) -> None:
        super().__init__(data=sent or {"home": boards, "away": boards})
        self.home.choices = self.away.choices = [
            SelectChoice(str(halves), figures.points(halves)) for halves in range(2 * boards + 1)
        ]


class RevisionForm(SentForm):
    revision = IntegerField(validators=[InputRequired()])


class NoticeForm(SentForm):
    """Board 0 is the whole team, so that a missing value never means that."""

    board = IntegerField(validators=[InputRequired(), NumberRange(min=0)])
