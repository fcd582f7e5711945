"""Noting who is in charge of a match, and which boards have an analogue clock (art. 34 and 38bis)."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.access import require_board, require_open
from interclub.league.hall.models import HallRow
from interclub.league.hall.queries.conditions import own_conditions
from interclub.league.models.matches import MatchRow
from interclub.rules.league.hall import Presence


def note(actor: Actor, match_id: int, presence: Presence, analogue: Iterable[int], seen: str | None = None) -> None:
    """Replaces what was noted before. `seen` is the fingerprint of that."""
    with writing(actor) as write:
        old = own_conditions(actor, match_id)
        match, boards = old.match, tuple(sorted(set(analogue)))
        require_open(actor, match.season)
        if match.bye:
            raise UserError(_("This match is not played: one of the teams is out of the competition."))
        for board in boards:
            require_board(match, board)
        new = replace(old, presence=replace(presence, agreed=text.line(presence.agreed)), analogue_boards=boards)
        if new.noted == old.noted:
            return
        require_confirmed(seen, old.noted)
        db.session.merge(HallRow(match_id=match.id, analogue_boards=boards, **asdict(new.presence)))
        if new.presence != old.presence:
            write.audit(match.subject, "in-charge-noted", asdict(old.presence), asdict(new.presence), personal=True)
        if boards != old.analogue_boards:
            # Without the boards, which would tell of a player's health for good.
            write.audit(match.subject, "clocks-noted")


def forget_presence(match: MatchRow) -> None:
    """Within the write that moves a match to a day to come: who was there on the old one no longer counts."""
    if row := db.session.get(HallRow, match.id):
        row.arbiter_absent, row.agreed, row.visiting_captain = False, "", None


def expect_arbiter(match: MatchRow) -> None:
    """Within the write that appoints one: it was another who was absent."""
    if row := db.session.get(HallRow, match.id):
        row.arbiter_absent = False
