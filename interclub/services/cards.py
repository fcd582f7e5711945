"""The match card: entering, correcting and signing it (art. 36)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from typing import Any

from interclub.errors import ConflictError, UserError
from interclub.language import _
from interclub.rules.common.results import CARD_RESULTS, SIDES, Result, Side, forfeited
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines
from interclub.rules.league.forfeits import notice_time
from interclub.rules.league.match import SIGNING_STEPS, Board, Match, PlayerId, Step, StepKind
from interclub.rules.league.review import Review, plea_deadline
from interclub.rules.league.signing import signing_steps
from interclub.services.actor import Actor
from interclub.services.assessment import reassess_signed
from interclub.services.guests import identify
from interclub.services.matchday import Fixture, open_fixture, to_tell
from interclub.services.write import Write, writing
from interclub.store.database import db
from interclub.store.matches import CardRow, Fielded, MatchRow, StepRow, fielded_by
from interclub.store.people import members


@dataclass(frozen=True)
class Entry:
    """One board as it was filled in."""

    players: tuple[PlayerId | None, PlayerId | None]
    result: Result | None
    #: Per side, a name or a member number that takes the place of the player who was picked.
    typed: tuple[str, str] = ("", "")


class CardError(UserError):
    """Every fault of a card at once, each with its board."""

    def __init__(self, faults: Sequence[tuple[int, str]]) -> None:
        super().__init__(" ".join(_("Board %(board)s: %(text)s", board=board, text=text) for board, text in faults))
        self.faults = faults


def prefilled(fixture: Fixture) -> tuple[Board, ...]:
    return card_or_lineups(fixture.match, fixture.row.series.rules.boards)


def card_or_lineups(match: Match, boards: int) -> tuple[Board, ...]:
    """The card as it stands, or else both lineups and the announced forfeits."""
    if match.card:
        return match.card.boards

    def board(number: int) -> Board:
        home, away = (lineup.players[number - 1] if lineup else None for lineup in match.lineups)
        gone = [notice_time(match, side, number) is not None for side in SIDES]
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
    """Once the time to plead is over, a club's edit would fine its opponent unheard. A late card gets as long."""
    match = fixture.match
    complete = list(takewhile(lambda card: card.is_complete, reversed(match.cards)))
    return bool(complete) and not plea_deadline(fixture.season.rulebook, complete[-1].at).met_by(now)


def save_card(actor: Actor, match_id: int, side: Side | None, entries: Sequence[Entry], revision: int) -> None:
    """A side that saves a complete card also signs it; None is the RTN. `revision` is the one that was edited."""
    with writing(actor) as write:
        fixture = _open_card(write, match_id, side)
        match = fixture.match
        boards = _boards(fixture, entries)
        edited = match.card is None or boards != match.card.boards
        if edited:
            _require_current(match, revision)
            if side is not None and is_settled(fixture, write.now):
                raise UserError(_("This card is settled. Only the RTN can still change it."))
            _require_results(match, side, boards)
            append_card(write, fixture, side, boards)
        if side is not None and all(board.result for board in boards):
            _sign(write, fixture, side, edited=edited)
        write.reassess(fixture.row.season, fixture.row.clubs, card_of=fixture.row.first_date)
        if edited:
            _tell(write, fixture, side)


def sign_card(actor: Actor, match_id: int, side: Side, revision: int) -> None:
    """The visitor's signature, or the home team's confirmation, under the revision that they saw."""
    with writing(actor) as write:
        fixture = _open_card(write, match_id, side)
        _require_current(fixture.match, revision)
        if not fixture.match.has_complete_card:
            raise UserError(_("The card can be signed once every board has a result."))
        if steps := _sign(write, fixture, side, edited=False):
            signed = replace(fixture.match, steps=(*fixture.match.steps, *steps))
            reassess_signed(fixture.row, fixture.season, fixture.match, signed, write.now)


def send_score(actor: Actor, match_id: int, halves: tuple[int, int]) -> None:
    """The team score ahead of the boards, where the division asks for one."""
    with writing(actor) as write:
        fixture = _open_card(write, match_id, Side.HOME)
        row, division = fixture.row, fixture.row.series.rules
        if division.team_score is None or fixture.match.first(StepKind.ENTERED):
            raise UserError(_("This match takes no separate team score: the card gives it."))
        if min(halves) < 0 or sum(halves) > 2 * division.boards or sum(halves) % 2:
            raise UserError(_("That score is not possible on %(boards)s boards.", boards=division.boards))
        sent = {"at": write.now, "author_id": actor.user_id, "revision": len(row.cards)}
        before = [{"score": step.score} for step in row.steps if step.score]
        row.steps.append(StepRow(kind=StepKind.SCORE, score=halves, **sent))
        write.audit(row.subject, "score-sent", before[-1] if before else None, {"score": halves})
        write.reassess(row.season, row.clubs, card_of=row.first_date)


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


def _boards(fixture: Fixture, entries: Sequence[Entry]) -> tuple[Board, ...]:
    row = fixture.row
    if len(entries) != row.series.rules.boards:
        raise UserError(_("This match has %(boards)s boards.", boards=row.series.rules.boards))
    faults: list[tuple[int, str]] = []

    def player(number: int, entry: Entry, side: Side) -> PlayerId | None:
        try:
            return identify(row.teams[side], entry.typed[side]) if entry.typed[side].strip() else entry.players[side]
        except UserError as error:
            faults.append((number, str(error)))
            return None

    boards = tuple(
        Board((player(number, entry, Side.HOME), player(number, entry, Side.AWAY)), entry.result)
        for number, entry in enumerate(entries, 1)
    )
    unread = {number for number, _text in faults}
    faults += [fault for fault in _impossible(row.season_id, boards) if fault[0] not in unread]
    if faults:
        raise CardError(sorted(faults))
    return boards


def _impossible(season_id: int, boards: Sequence[Board]) -> Iterator[tuple[int, str]]:
    """A breach of the rules is no fault here: it happened, and the card must be able to say so."""
    seats = Counter(player for board in boards for player in board.players)
    known = members(season_id, seats)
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
    revision = len(row.cards) + 1
    row.cards.append(CardRow(revision=revision, boards=boards, by=side, at=write.now, author_id=write.actor.user_id))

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


def _tell(write: Write, fixture: Fixture, side: Side | None) -> None:
    """The other side hears of each complete card; the RTN too, if it replaces one that was settled."""
    row, before = fixture.row, fixture.match
    was_complete = before.has_complete_card
    if not was_complete and not all(board.result for board in row.cards[-1].boards):
        return
    settled = was_complete and (row.cards[-2].by is None or all(before.signature(one) for one in SIDES))
    people = to_tell(*row.teams) if side is None else to_tell(row.teams[side.other], rtn=settled)
    deadlines = Deadlines(fixture.season, Review(fixture.season, write.now))
    code = Code.LATE_SIGNATURE if side is Side.HOME else Code.LATE_CONFIRMATION
    done = before.first(*SIGNING_STEPS[Side.AWAY]) if side is Side.HOME else before.first(StepKind.CONFIRMED)
    deadline = None if done else deadlines.of(before, code)
    write.mail(
        people,
        "card-saved",
        match=row,
        team=None if side is None else row.teams[side],
        changed=was_complete,
        deadline=deadline if deadline and deadline.met_by(write.now) else None,
        people=members(row.season_id, (player for board in row.cards[-1].boards for player in board.players)),
    )
