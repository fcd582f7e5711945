"""The match card: entering, correcting and signing it (art. 36)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import User
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league import changes
from interclub.league.access import Fixture, open_fixture, recipients
from interclub.league.assessment import reassess, reassess_signed
from interclub.league.matchday.operations.guests import identify
from interclub.league.matchday.queries.cards import (
    corrected_boards,
    locked,
    players_on,
    refusal,
    scoring_side,
    takes_score_alone,
    takes_team_score,
)
from interclub.league.models.matches import CardRow, Fielded, MatchRow, StepRow, fielded_by, match_by_id
from interclub.league.models.seats import note_seats
from interclub.people.models.people import Member, members
from interclub.rules.common.results import CARD_RESULTS, SIDES, Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines, signing_steps
from interclub.rules.league.forfeits import notice_terms, notice_time
from interclub.rules.league.listing import is_possible_score
from interclub.rules.league.match import EMPTY_BOARD, SIGNING_STEPS, Board, Match, PlayerId, Step, StepKind
from interclub.rules.league.review import Review, plea_deadline
from interclub.rules.league.rulebook import Part
from interclub.seasons.mail import season_mail

People = dict[PlayerId, Member]


@dataclass(frozen=True)
class BoardEntry:
    """One board as it was filled in."""

    players: tuple[PlayerId | None, PlayerId | None]
    result: Result | None
    #: Per side, a name or a member number that takes the place of the player who was picked.
    typed: tuple[str, str] = ("", "")


class CardError(UserError):
    """Every problem of a card at once, each with its board."""

    def __init__(self, problems: Sequence[tuple[int, str]]) -> None:
        super().__init__(" ".join(_("Board %(board)s: %(text)s", board=board, text=text) for board, text in problems))
        self.problems = problems


def save_card(actor: Actor, match_id: int, side: Side | None, entries: Sequence[BoardEntry], revision: int) -> None:
    """A side that saves a complete card also signs it; None is the RTN. `revision` is the one that was edited."""
    with writing(actor) as write:
        fixture = _open_card(write, match_id, side)
        match = fixture.match
        boards, people = _boards(write, fixture, entries)
        edited = match.card is None or boards != match.card.boards
        if edited:
            _require_current(match, revision)
            if reason := locked(fixture, side, write.now):
                raise UserError(reason)
            _require_results(match, side, boards)
            _require_opponent_excused(fixture, side, boards)
            append_card(write, fixture, side, boards)
        if side is not None and all(board.result for board in boards):
            _sign(write, fixture, side, edited=edited)
        reassess(write, fixture.row.season, fixture.row.clubs, card_of=fixture.row.first_date)
        if edited:
            _tell(write, fixture, side, boards, people)


def sign_card(actor: Actor, match_id: int, side: Side, revision: int) -> None:
    """The visitor's signature, or the home team's confirmation, under the revision that they saw."""
    with writing(actor) as write:
        fixture = _open_card(write, match_id, side)
        _require_current(fixture.match, revision)
        if not fixture.match.has_complete_card:
            raise UserError(_("The card can be signed once every board has a result."))
        if steps := _sign(write, fixture, side, edited=False):
            signed = replace(fixture.match, steps=(*fixture.match.steps, *steps))
            reassess_signed(write, fixture.row, fixture.season, fixture.match, signed)


def send_score(actor: Actor, match_id: int, halves: tuple[int, int]) -> None:
    """The team score ahead of the boards. Where it is a result by itself, either side enters or corrects it."""
    with writing(actor) as write:
        side = scoring_side(actor, match_by_id(match_id))
        fixture = open_fixture(actor, match_id, side)
        if reason := refusal(fixture, Side.HOME, write.now):
            raise UserError(reason)
        row, division = fixture.row, fixture.row.series.rules
        if not takes_team_score(fixture):
            raise UserError(_("This match takes no separate team score: the card gives it."))
        if not is_possible_score(division, halves) or (division.game_points.is_usual and sum(halves) % 2):
            raise UserError(_("That score is not possible on %(boards)s boards.", boards=division.boards))
        if alone := takes_score_alone(row):
            if halves == fixture.match.sent_score:
                return
            _require_unsettled(fixture, side, write)
        sent = {"at": write.now, "author_id": actor.user_id, "revision": len(row.cards)}
        before = [{"score": step.score} for step in row.steps if step.score]
        row.steps.append(StepRow(kind=StepKind.SCORE, score=halves, **sent))
        write.audit(row.subject, "score-sent", before[-1] if before else None, {"score": halves})
        reassess(write, row.season, row.clubs, card_of=row.first_date)
        if alone:
            others = row.teams if side is None else [row.teams[side.other]]
            season_mail(write, row.season, recipients(*others), "score-entered", match=row, score=halves)


def _require_unsettled(fixture: Fixture, side: Side | None, write: Write) -> None:
    """As a card, a score stays open to the clubs for as long as the time to plead, if the rules have one."""
    rulebook, since = fixture.season.rulebook, fixture.match.sent_score and fixture.match.first(StepKind.SCORE)
    if (
        side is not None
        and since
        and rulebook.has(Part.REVIEW)
        and not plea_deadline(rulebook, since).met_by(write.now)
    ):
        raise UserError(_("This score is settled, and the clubs can no longer change it."))


def withdraw_score(actor: Actor, match_id: int) -> None:
    """The director takes back a score, with whatever part of the card was entered. Both stay in the history."""
    with writing(actor) as write:
        fixture = open_fixture(actor, match_id, None)
        row, score = fixture.row, fixture.match.sent_score
        if score is None or fixture.match.has_complete_card:
            raise UserError(_("This match has no score without boards."))
        append_card(write, fixture, None, (EMPTY_BOARD,) * row.series.rules.boards)
        write.audit(row.subject, "score-withdrawn", before={"score": score})
        reassess(write, row.season, row.clubs)
        season_mail(write, row.season, recipients(*row.teams), "score-entered", match=row, score=None)


def _open_card(write: Write, match_id: int, side: Side | None) -> Fixture:
    fixture = open_fixture(write.actor, match_id, side)
    if reason := refusal(fixture, side, write.now):
        raise UserError(reason)
    return fixture


def _require_current(match: Match, revision: int) -> None:
    if revision != len(match.cards):
        raise ConflictError(_("Somebody else has changed the card meanwhile. Look at it again first."))


def _require_results(match: Match, side: Side | None, boards: Sequence[Board]) -> None:
    """Only the home team saves a card in parts, and only the RTN takes a result off a complete one."""
    if side is Side.AWAY or (side is Side.HOME and match.has_complete_card):
        missing = [(number, _("Give the result.")) for number, board in enumerate(boards, 1) if not board.result]
        if missing:
            raise CardError(missing)


def _require_opponent_excused(fixture: Fixture, side: Side | None, boards: Sequence[Board]) -> None:
    """A club cannot take back its notice by entering as absent an opponent who was told to stay at home."""
    if side is None or not fixture.match.notices:
        return
    season, match = fixture.season, fixture.match
    excused = {
        n.board for n in match.standing_notices(side) if notice_terms(season, match, n.board, n.at).excuses_opponent
    }
    text = _("Your club announced this forfeit, so the opponent did not have to come and counts as present.")
    problems = [
        (number, text)
        for number, board in enumerate(boards, 1)
        if excused & {None, number} and board.result and board.result.absent[side.other]
        if not notice_time(match, side.other, number)
    ]
    if problems:
        raise CardError(problems)


def _boards(write: Write, fixture: Fixture, entries: Sequence[BoardEntry]) -> tuple[tuple[Board, ...], People]:
    """With whom they name."""
    row = fixture.row
    if len(entries) != row.series.rules.boards:
        raise UserError(_("This match has %(boards)s boards.", boards=row.series.rules.boards))
    problems: list[tuple[int, str]] = []

    def player(number: int, entry: BoardEntry, side: Side) -> PlayerId | None:
        try:
            typed = entry.typed[side].strip()
            return identify(row.teams[side], typed, write) if typed else entry.players[side]
        except UserError as error:
            problems.append((number, str(error)))
            return None

    boards = tuple(
        Board((player(number, entry, Side.HOME), player(number, entry, Side.AWAY)), entry.result)
        for number, entry in enumerate(entries, 1)
    )
    unread = {number for number, _text in problems}
    people = members(row.season_id, players_on(boards))
    problems += [problem for problem in _impossible(boards, people) if problem[0] not in unread]
    if problems:
        raise CardError(sorted(problems))
    return boards, people


def _impossible(boards: Sequence[Board], known: People) -> Iterator[tuple[int, str]]:
    """A breach of the rules is not refused: it happened, and the card must be able to say so."""
    seats = Counter(player for board in boards for player in board.players)
    for number, board in enumerate(boards, 1):
        if board.result and board.result not in CARD_RESULTS:
            yield number, _("Only a ruling can give that result.")
        elif board.result and not board.result.is_forfeit and not all(board.players):
            yield number, _("A game that was played needs both players.")
        for player in filter(None, dict.fromkeys(board.players)):
            if player not in known:
                yield number, _("That player is not known.")
            elif seats[player] > 1:
                yield number, _("%(player)s has two seats in this match.", player=known[player].name)


def append_card(write: Write, fixture: Fixture, side: Side | None, boards: tuple[Board, ...]) -> None:
    row, last = fixture.row, fixture.match.card
    _note_fielded(row, boards)
    place = {"match_id": row.id, "revision": len(fixture.match.cards) + 1}
    db.session.add(CardRow(boards=boards, by=side, at=write.now, author_id=write.actor.user_id, **place))
    db.session.expire(row, ["cards"])
    note_seats({row.id: boards}, replacing=last is not None, topics=list(changes.of_matches([row.id])))

    def values(card: Sequence[Board]) -> dict[str, Any]:
        return {"season": row.season_id, "boards": [[*b.players, b.result and b.result.value] for b in card]}

    write.audit(row.subject, "card-saved", values(last.boards) if last else None, values(boards))


def _note_fielded(row: MatchRow, boards: Sequence[Board]) -> None:
    named = {(board.players[side], row.teams[side].club_id) for board in boards for side in SIDES}
    players = [player for player, _club in named if player]
    known = fielded_by(row.season_id, players)
    new = (Fielded(season_id=row.season_id, person_id=player, club_id=club) for player, club in named - known if player)
    db.session.add_all(new)


def _sign(write: Write, fixture: Fixture, side: Side, *, edited: bool) -> list[Step]:
    row, revision = fixture.row, len(fixture.match.cards) + edited
    kinds = signing_steps(fixture.match, side, edited=edited)
    for kind in kinds:
        db.session.add(
            StepRow(match_id=row.id, kind=kind, revision=revision, at=write.now, author_id=write.actor.user_id)
        )
        write.audit(row.subject, f"card-{kind}", after={"team": row.teams[side].name, "revision": revision})
    return [Step(kind=kind, at=write.now, revision=revision) for kind in kinds]


def _tell(write: Write, fixture: Fixture, side: Side | None, boards: tuple[Board, ...], people: People) -> None:
    """The other side hears of each complete card; the RTN too, if it replaces one that was settled."""
    row, before = fixture.row, fixture.match
    was_complete = before.has_complete_card
    if not was_complete and not all(board.result for board in boards):
        return
    settled = was_complete and (before.cards[-1].by is None or all(before.signature(one) for one in SIDES))
    deadlines = Deadlines(fixture.season, Review(fixture.season, write.now))
    code = Code.LATE_SIGNATURE if side is Side.HOME else Code.LATE_CONFIRMATION
    done = before.first(*SIGNING_STEPS[Side.AWAY]) if side is Side.HOME else before.first(StepKind.CONFIRMED)
    deadline = None if done else deadlines.of(before, code)
    told = set[User]()
    for reader in SIDES if side is None else [side.other]:
        readers = [user for user in recipients(row.teams[reader], rtn=settled and side is not None) if user not in told]
        corrected = corrected_boards(before, reader, boards)
        season_mail(
            write,
            row.season,
            readers,
            "card-saved",
            match=row,
            boards=boards,
            team=None if side is None else row.teams[side],
            changed=was_complete,
            corrected=corrected,
            deadline=deadline if deadline and deadline.met_by(write.now) else None,
            people=people | members(row.season_id, players_on(tuple(corrected.values()))),
        )
        told.update(readers)
