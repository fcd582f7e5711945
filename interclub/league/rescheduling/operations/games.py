"""The games of a match, as PGN (art. 38.g)."""

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.access import require_open
from interclub.league.models.rescheduling import GamesRow, games_of
from interclub.league.rescheduling import formats
from interclub.league.rescheduling.queries import games_are_due, match_for_games


def upload(actor: Actor, match_id: int, data: bytes, file: str = "", problems: ValidationProblems | None = None) -> int:
    """Replaces what was sent before, and gives the number of games. Nobody waits while the file is read."""
    match_for_games(actor, match_id)
    games = tuple(game.text for game in formats.read_games(data, file, problems))
    with writing(actor) as write:
        match = match_for_games(actor, match_id)
        require_open(actor, match.season)
        if not games_are_due(match, write.now):
            raise UserError(_("Games can be sent in for a league match that has started."))
        earlier, boards = games_of(match), match.series.rules.boards
        if len(games) > boards:
            sizes = {"games": len(games), "boards": boards}
            raise UserError(_("The file holds %(games)s games, but the match has %(boards)s boards.", **sizes))
        if games != earlier:
            db.session.merge(GamesRow(match_id=match.id, games=games))
            write.audit(match.subject, "games-uploaded", after={"games": len(games)})
        return len(games)
