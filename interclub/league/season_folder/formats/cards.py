"""Reads the cards of the matches: their boards, their revisions and the steps of signing them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from interclub.core.files.problems import ValidationProblem
from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.fixtures import Schedule
from interclub.league.season_folder.formats.layout import (
    CARDS,
    EARLIER_GAMES,
    GAMES,
    LISTED_GAMES,
    REVISIONS,
    RTN,
    STEP_COLUMNS,
    STEPS,
)
from interclub.league.season_folder.formats.source import FolderSource, Register, Unique
from interclub.rules.common.results import CARD_RESULTS, Side
from interclub.rules.league.listing import score_step
from interclub.rules.league.match import EMPTY_BOARD, Board, Card, Match, MatchKey, PlayerId, Step, StepKind
from interclub.rules.league.scoring import total_of
from interclub.rules.league.season import Player

PLAYER_COLUMNS = ("home_player_id", "away_player_id")

Times = Mapping[StepKind, datetime | None]


def plain_cards(match: Match, boards: tuple[Board, ...], times: Times) -> tuple[Card, ...]:
    """What games.csv and cards.csv say when revisions.csv adds nothing."""
    if all(board == EMPTY_BOARD for board in boards):
        return ()
    return (Card(boards, times.get(StepKind.ENTERED) or match.starts_at),)


def plain_steps(times: Times, revision: int) -> tuple[Step, ...]:
    """What cards.csv says when steps.csv adds nothing."""
    steps = (Step(kind, at, revision) for kind, at in times.items() if at)
    return tuple(sorted(steps, key=lambda step: step.at))


def first_times(match: Match) -> Times:
    return {kind: match.first(kind) for kind in StepKind}


class Cards:
    def __init__(self, source: FolderSource, schedule: Schedule, players: Register[PlayerId, Player]) -> None:
        self._source, self._schedule, self._players = source, schedule, players
        games = source.rows(LISTED_GAMES if schedule.draw.matches else GAMES)
        schedule.check_berger_start(games)
        self._games = self._by_match(games)
        self._times = self._by_match(source.rows(CARDS))
        known_problems = len(source.problems)
        self._revisions = self._by_match(source.rows(REVISIONS))
        self._earlier_games = self._by_match(source.rows(EARLIER_GAMES))
        self._steps = self._by_match(source.rows(STEPS))
        self._history_is_sound = len(source.problems) == known_problems

    def _by_match(self, table: Iterable[Row]) -> dict[MatchKey, list[Row]]:
        rows = defaultdict(list)
        for row in table:
            match = self._schedule.match(row)
            for column in PLAYER_COLUMNS:
                self._players.find(row, column)
            if match:
                rows[match.key].append(row)
        return rows

    def added_to(self, match: Match) -> Match:
        timings = self._times[match.key]
        for row in timings[1:]:
            row.refuse("home_team", f"this match is already on line {timings[0].line}")
        times = {kind: timings[0][column] for kind, column in STEP_COLUMNS.items()} if timings else {}
        boards = self._boards(match, self._games[match.key])
        if not self._history_is_sound:
            return match
        cards = self._revised(match, boards) or plain_cards(match, boards, times)
        score = match.sent_score
        match = replace(match, timed=bool(timings), cards=cards, steps=plain_steps(times, len(cards)))
        if self._steps[match.key]:
            match = self._with_logged_steps(match)
            if score and score != match.sent_score:
                self._steps[match.key][-1].refuse("home_score", "differs from the score in fixtures.csv; change both")
            return match
        return self._with_score(match, score) if score else match

    def _with_score(self, match: Match, score: tuple[int, int]) -> Match:
        """That of fixtures.csv. A complete card takes its place."""
        division = self._schedule.draw.teams.records[match.teams[Side.HOME]].division
        if match.card and match.has_complete_card:
            if total_of(self._schedule.rulebook.divisions[division].game_points, match.card.boards) != score:
                cause = f"the boards of {' - '.join(match.teams)} give another score than fixtures.csv; they count"
                self._source.problems.note(ValidationProblem("games.csv", cause))
            return match
        if match.first(StepKind.SCORE):
            steps = (replace(step, score=score) if step.kind is StepKind.SCORE else step for step in match.steps)
            return replace(match, steps=tuple(steps))
        return match.with_step(score_step(self._schedule.rulebook, division, match, score))

    def _boards(self, match: Match, rows: Iterable[Row]) -> tuple[Board, ...]:
        home = self._schedule.draw.teams.records[match.teams[Side.HOME]]
        boards = [EMPTY_BOARD] * self._schedule.boards(home.name)
        filled, seated = Unique("this board of the match"), Unique("this player's board in the match")
        for row in rows:
            for column, expected in (("division", home.division), ("series", home.letter)):
                if row[column] not in (None, expected):
                    row.refuse(column, f"{home.name} plays in series {home.series}")
            self._schedule.check_board(row, home.name)
            if row["board"] and filled.claim(row, "board", row["board"]):
                _check_game(row, seated)
            if row.sound:
                boards[row["board"] - 1] = Board((row["home_player_id"], row["away_player_id"]), row["result"])
        return tuple(boards)

    def _revised(self, match: Match, last: tuple[Board, ...]) -> tuple[Card, ...]:
        revisions = sorted(self._revisions[match.key], key=lambda row: row["revision"])
        earlier = defaultdict(list)
        for row in self._earlier_games[match.key]:
            earlier[row["revision"]].append(row)
            if not 1 <= row["revision"] < len(revisions):
                row.refuse("revision", "is not an earlier revision of this match in revisions.csv")
        cards = []
        for number, row in enumerate(revisions, 1):
            if row["revision"] != number:
                row.refuse("revision", "a match's revisions are numbered 1, 2, 3 and so on, each once")
            boards = last if number == len(revisions) else self._boards(match, earlier[number])
            cards.append(Card(boards, row["saved_at"], None if row["saved_by"] == RTN else row["saved_by"]))
        return tuple(cards)

    def _with_logged_steps(self, match: Match) -> Match:
        steps = []
        for row in self._steps[match.key]:
            score = (row["home_score"], row["away_score"])
            if score.count(None) == 1:
                row.refuse("home_score" if score[0] is None else "away_score", "a score needs both sides")
            if row["revision"] > len(match.cards) and not self._source.problems:
                row.refuse("revision", f"this match's card has {len(match.cards)} revisions")
            steps.append(Step(row["step"], row["taken_at"], row["revision"], None if None in score else score))
        match = replace(match, steps=tuple(sorted(steps, key=lambda step: step.at)))
        for row in self._times[match.key][:1]:
            for kind, column in STEP_COLUMNS.items():
                if row.sound and row[column] not in (None, match.first(kind)):
                    row.refuse(column, "differs from the first such step in steps.csv; change both")
        return match


def _check_game(row: Row, seated: Unique) -> None:
    result = row["result"]
    if result and result not in CARD_RESULTS:
        row.refuse("result", "only a ruling can give this result; put it in rulings.csv")
    for column in PLAYER_COLUMNS:
        if row[column]:
            seated.claim(row, column, row[column])
        elif column in row.values and result in CARD_RESULTS and not result.is_forfeit:
            row.refuse(column, "a played game needs both its players; a forfeit ends in F")
