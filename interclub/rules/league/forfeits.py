"""Absences, of a board or of a whole team, and their tariffs (art. 35)."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import ceil
from typing import NamedTuple

from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import SIDES, Side, forfeited
from interclub.rules.league.match import Board, Match, TeamName
from interclub.rules.league.season import Season


class Attendance(NamedTuple):
    #: The card's, or those of an announced team forfeit. An absence on them scores as it was entered.
    boards: tuple[Board, ...]
    #: Per side, whether too few players came.
    team_forfeit: tuple[bool, bool]


class Tariff(NamedTuple):
    fine: int
    announced: bool
    deadline: Deadline


class NoticeTerms(NamedTuple):
    """What a notice costs, and what it means for the opponent."""

    tariff: Tariff
    #: Whether the opponent may stay at home.
    excuses_opponent: bool
    #: Until then the club may withdraw it. Afterwards the opponent may be relying on it.
    withdrawal: Deadline


def players_needed(season: Season, team: TeamName) -> int:
    """Art. 35.b."""
    division = season.division_of(team)
    share = division.forfeits.minimum_present
    return 1 if share is None else ceil(division.boards * share)


def team_fine(season: Season, team: TeamName, *, announced: bool) -> int:
    """Art. 35.c."""
    division = season.division_of(team)
    fine = division.forfeits.team_fine
    if fine is None:
        fine = sum(division.board_fine(board, announced=True) for board in range(1, division.boards + 1))
    return fine if announced else fine * division.forfeits.unannounced_factor


def tariff(season: Season, match: Match, board: int | None, notice_at: datetime | None) -> Tariff:
    """What the absence of a board, or of the team for None, costs with a notice at that time or with none."""
    rulebook, team = season.rulebook, match.teams[Side.HOME]
    division = season.division_of(team)
    if board is None:
        deadline = Deadline(match.starts_at - timedelta(hours=division.forfeits.team_notice_hours), inclusive=True)
    elif division.board_notice:
        deadline = rulebook.deadline(division.board_notice, rulebook.day_of(match.starts_at))
    else:
        deadline = Deadline(match.starts_at, inclusive=True)
    announced = notice_at is not None and deadline.met_by(notice_at)
    if board is None:
        return Tariff(team_fine(season, team, announced=announced), announced, deadline)
    return Tariff(division.board_fine(board, announced=announced), announced, deadline)


def notice_terms(season: Season, match: Match, board: int | None, at: datetime) -> NoticeTerms:
    """For a notice of that time. One for the whole team decides the match, however late it comes."""
    price = tariff(season, match, board, at)
    if board is None:
        deadlines = (price.deadline, tariff(season, match, 1, at).deadline)
        return NoticeTerms(price, True, min(deadlines, key=lambda deadline: deadline.first_late))
    return NoticeTerms(price, price.announced, price.deadline if price.announced else Deadline(match.starts_at, False))


def notice_time(match: Match, side: Side, board: int | None) -> datetime | None:
    """The first notice that stands for this absence. One for the whole team covers each board."""
    if not match.notices:
        return None
    return min((notice.at for notice in match.standing_notices(side) if notice.board in (None, board)), default=None)


def attendance(season: Season, match: Match, now: datetime) -> Attendance | None:
    """None while nothing is known. A team that announced its forfeit is absent from the start, with no card needed."""
    team = match.teams[Side.HOME]
    if match.card:
        boards = match.card.boards
    elif now >= match.starts_at and (result := forfeited(*(bool(notice_time(match, side, None)) for side in SIDES))):
        boards = (Board((None, None), result),) * season.division_of(team).boards
    else:
        return None
    gaps = [(number, b.result) for number, b in enumerate(boards, 1) if b.result and b.result.is_forfeit]
    if not gaps:
        return Attendance(boards, (False, False))
    spare = len(boards) - players_needed(season, team)
    home, away = (
        sum(result.absent[side] and not may_stay_home(season, match, side, number) for number, result in gaps) > spare
        for side in SIDES
    )
    return Attendance(boards, (home, away))


def before_replay(season: Season, match: Match) -> tuple[Match, Attendance] | None:
    """The match as it was forfeited, if the rules have such a match replayed and the RTN has since set it aside."""
    if season.division_of(match.teams[Side.HOME]).forfeits.replay:
        for wipe in (card for card in match.cards if card.is_wipe):
            earlier = replace(match.as_of(wipe.at - timedelta.resolution), cards=match.cards[: match.cards.index(wipe)])
            present = attendance(season, earlier, datetime.max.replace(tzinfo=UTC))
            if present and any(present.team_forfeit):
                return earlier, present
    return None


def may_stay_home(season: Season, match: Match, side: Side, board: int) -> bool:
    """Art. 35.b: whoever faces a forfeit that was announced in time counts as present, unless they gave one too."""
    theirs = notice_time(match, side.other, board)
    return bool(theirs and tariff(season, match, board, theirs).announced and not notice_time(match, side, board))
