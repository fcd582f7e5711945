"""What a match card shows, and whether it is open to a side (art. 36)."""

from collections.abc import Container, Mapping, Sequence
from datetime import datetime
from itertools import takewhile
from typing import Any

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role
from interclub.league.access import Fixture
from interclub.league.models.matches import MatchRow
from interclub.people.models.people import members
from interclub.people.queries.initials import HasName
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.results import SIDES, Side, forfeited
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.listing import counts_scores
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.match import SIGNING_STEPS, Board, Match, MatchKind, StepKind
from interclub.rules.league.review import Review, plea_deadline
from interclub.rules.league.rulebook import Part


def prefilled(fixture: Fixture) -> tuple[Board, ...]:
    return card_or_lineups(fixture.match, fixture.row.series.rules.boards)


def card_or_lineups(match: Match, boards: int) -> tuple[Board, ...]:
    """The card as it stands, or else both lineups and the announced forfeits."""
    if match.card:
        return match.card.boards
    announced = {(side, notice.board) for side in SIDES for notice in match.standing_notices(side)}
    return from_lineups([lineup.players if lineup else None for lineup in match.lineups], announced, boards)


def from_lineups(
    lineups: Sequence[Sequence[str | None] | None], announced: Container[tuple[Side, int | None]], boards: int
) -> tuple[Board, ...]:
    """`announced` has the side and the board of each notice that stands. One for the whole team has no board."""

    def board(number: int) -> Board:
        home, away = (players[number - 1] if players else None for players in lineups)
        gone = [(side, None) in announced or (side, number) in announced for side in SIDES]
        return Board((None if gone[Side.HOME] else home, None if gone[Side.AWAY] else away), forfeited(*gone))

    return tuple(map(board, range(1, boards + 1)))


def refusal(fixture: Fixture, side: Side | None, now: datetime) -> str | None:
    """Why the card is not open to that side yet, if it is not. The visitor may step in once the home team is late."""
    match = fixture.match
    if now < match.starts_at:
        return _("The card opens when the match starts.")
    if side is Side.AWAY and not match.has_complete_card:
        deadline = Deadlines(fixture.season, Review(fixture.season, now)).of(match, Code.LATE_RESULT)
        if deadline and deadline.met_by(now):
            return _("The home team enters the card first. You can sign or correct it afterwards.")
    return None


def is_settled(fixture: Fixture, now: datetime) -> bool:
    """A complete card stays open to the clubs for as long as the time to plead; without one, all season."""
    if not fixture.season.rulebook.has(Part.REVIEW):
        return False
    match = fixture.match
    complete = list(takewhile(lambda card: card.is_complete, reversed(match.cards)))
    return bool(complete) and not plea_deadline(fixture.season.rulebook, complete[-1].at).met_by(now)


def locked(fixture: Fixture, side: Side | None, now: datetime) -> str | None:
    """Why that side cannot change the card any more, if it cannot."""
    if side is not None and is_settled(fixture, now):
        return _("This card is settled. Only the {director} can still change it.")
    return None


def takes_score_alone(row: MatchRow) -> bool:
    """Whether a score without boards is a result."""
    return counts_scores(row.series.record, row.series.rules)


def scoring_side(actor: Actor, row: MatchRow) -> Side | None:
    """As whom the actor sends the score; None for the director."""
    if not takes_score_alone(row):
        return Side.HOME
    if actor.has(Role.RTN):
        return None
    return Side.HOME if actor.acts_for(row.home.club_id) else Side.AWAY


def takes_team_score(fixture: Fixture) -> bool:
    if takes_score_alone(fixture.row):
        return not fixture.match.has_complete_card
    return fixture.row.series.rules.team_score is not None and not fixture.match.first(StepKind.ENTERED)


def card_context(fixture: Fixture, boards: tuple[Board, ...]) -> dict[str, Any]:
    """What the templates need to show these boards."""
    people = members(fixture.row.season_id, players_on(boards))
    return card_context_with(fixture, boards, people)


def players_on(boards: tuple[Board, ...]) -> set[str | None]:
    return {player for board in boards for player in board.players}


def card_context_with(
    fixture: Fixture, boards: tuple[Board, ...], people: Mapping[str, HasName], ratings: list[Any] | None = None
) -> dict[str, Any]:
    """Without `ratings`, those of the fixture's own lists."""
    season, row = fixture.season, fixture.row
    lists = (season.list_of(team.club_id) for team in row.teams)
    return {
        "match": row,
        "boards": boards,
        "people": people,
        "names": {player: member.last_name for player, member in people.items()},
        "ratings": ratings
        or [{one.player_id: shown_rating(season.rulebook.lists, one) for one in entries} for entries in lists],
        "home_has_white": lambda board: home_has_white(fixture.row.series.rules, board),
    }


def corrected_boards(match: Match, side: Side | None, boards: Sequence[Board] | None = None) -> dict[int, Board]:
    """By number, what stood on each board that has changed since that side signed, or else in the last correction.

    `boards` are those of a revision that is being added.
    """
    earlier = match.cards[:-1] if boards is None else match.cards
    boards = boards or (match.card.boards if match.card else ())
    signed = [step.revision for step in match.steps if side is not None and step.kind in SIGNING_STEPS[side]]
    wiped = max((number for number, card in enumerate(earlier, 1) if card.is_wipe), default=0)
    complete = [number for number, card in enumerate(earlier, 1) if number > wiped and card.is_complete]
    if not complete or not boards:
        return {}
    before = earlier[max(set(signed) & set(complete) or complete) - 1].boards
    return {number: was for number, (was, now) in enumerate(zip(before, boards, strict=True), 1) if was != now}


def corrections_for(fixture: Fixture, actor: Actor) -> dict[int, Board]:
    """What is new to a side that has not signed this revision: the reader's own, or else the other."""
    unsigned = [side for side in SIDES if not fixture.match.signature(side)]
    unsigned.sort(key=lambda side: not actor.acts_for(fixture.row.teams[side].club_id))
    return corrected_boards(fixture.match, unsigned[0]) if unsigned else {}


def arrival(fixture: Fixture, side: Side | None, now: datetime) -> tuple[datetime, Deadline | None]:
    """When that side's last save reached the server, and the deadline that it has missed, if any."""
    match = fixture.match
    step = (match.signature(side) if side is not None else None) or match.cards[-1]
    judged = match.timed and match.kind is MatchKind.LEAGUE
    duties = Deadlines(fixture.season, Review(fixture.season, now)).duties(match) if judged else ()
    met = (duty for duty in duties if duty.side is side and duty.done_at in (None, step.at) and duty.is_late(now))
    return step.at, min((duty.deadline for duty in met), key=lambda deadline: deadline.at, default=None)
