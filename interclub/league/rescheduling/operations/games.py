"""The games of a match, as PGN (art. 38.g)."""

from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.league.access import require_open
from interclub.league.arbiters.queries import is_arbiter
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.league.models.rescheduling import GamesRow, games_of
from interclub.league.rescheduling import formats
from interclub.rules.league.match import MatchKind


def may_send(actor: Actor, match: MatchRow) -> bool:
    return actor.acts_for(match.home.club_id) or is_arbiter(actor, match)


def is_due(match: MatchRow, now: datetime) -> bool:
    return match.kind is MatchKind.LEAGUE and not match.bye and now >= match.starts_at


def own_match(actor: Actor, match_id: int) -> MatchRow:
    match = match_by_id(match_id)
    if not may_send(actor, match):
        raise ForbiddenError(_("The home club, the arbiter or the RTN sends in the games."))
    return match


def upload(actor: Actor, match_id: int, data: bytes, file: str = "", problems: ValidationProblems | None = None) -> int:
    """Replaces what was sent before, and gives the number of games. Nobody waits while the file is read."""
    own_match(actor, match_id)
    games = tuple(game.text for game in formats.read_games(data, file, problems))
    with writing(actor) as write:
        match = own_match(actor, match_id)
        require_open(actor, match.season)
        if not is_due(match, write.now):
            raise UserError(_("Games can be sent in for a league match that has started."))
        earlier, boards = games_of(match), match.series.rules.boards
        if len(games) > boards:
            sizes = {"games": len(games), "boards": boards}
            raise UserError(_("The file holds %(games)s games, but the match has %(boards)s boards.", **sizes))
        if games != earlier:
            db.session.merge(GamesRow(match_id=match.id, games=games))
            write.audit(match.subject, "games-uploaded", after={"games": len(games)})
        return len(games)
