"""Merging a name that was typed into the player who was meant."""

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import Fixture
from interclub.league.assessment import reassess
from interclub.league.loading import load_season
from interclub.league.matchday.operations.cards import append_card
from interclub.league.matchday.queries.guests import merge_targets
from interclub.league.members.operations import records
from interclub.league.members.queries import register
from interclub.league.models.matches import LineupRow, MatchRow, matches_where, of_clubs
from interclub.league.rulings.operations.rulings import require_rtn
from interclub.people.models.standing import Attribute
from interclub.people.queries.standing import club_day
from interclub.rules.common.results import SIDES
from interclub.rules.league.match import Board
from interclub.rules.league.review import Review
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow


def merge(actor: Actor, season: SeasonRow, typed_id: str, meant_id: str) -> None:
    """Each card and lineup with the typed name gets a new revision, and the name is offered no more."""
    with writing(actor) as write:
        require_rtn(actor, season)
        typed = register.member_in(season, typed_id)
        clubs, targets = merge_targets(season, typed)
        if meant_id not in {one.id for one in targets}:
            raise UserError(_("Choose one of the club's other players."))
        rulings = Review(load_season(season, clubs).season, write.now).of_kind(*RulingKind)
        if any(one.player_id == typed_id for one in rulings):
            raise UserError(_("A ruling names %(player)s. Reverse it first.", player=typed.name))
        for row in matches_where(MatchRow.season_id == season.id, of_clubs(clubs)):
            _replace_in(write, row, typed_id, meant_id)
        records.record_values([(typed_id, Attribute.CLUB, club_day(season, season.rulebook.day_of(write.now)), None)])
        for one in (typed_id, meant_id):
            write.audit(register.player_subject(season, one), "members.merged", after={})
        reassess(write, season)


def _replace_in(write: Write, row: MatchRow, old: str, new: str) -> None:
    def replaced(players: tuple[str | None, ...]) -> tuple[str | None, ...]:
        if new in players:
            match = f"{row.home.name} – {row.away.name}"
            raise UserError(_("Both are named for %(match)s, so they cannot be one player.", match=match))
        return tuple(new if player == old else player for player in players)

    boards = row.cards[-1].boards if row.cards else ()
    if any(any(board.players) for board in boards):
        if old in (named := tuple(player for board in boards for player in board.players)):
            pairs = zip(replaced(named)[::2], replaced(named)[1::2], strict=True)
            merged = tuple(Board(pair, board.result) for pair, board in zip(pairs, boards, strict=True))
            append_card(write, Fixture.alone(row), None, merged)
        return
    for side in SIDES:
        if (last := row.lineup(side)) and old in last.players:
            place = {"match_id": row.id, "side": side, "revision": last.revision + 1}
            values = {"players": replaced(tuple(last.players)), "known_problems": last.known_problems}
            db.session.add(LineupRow(at=write.now, author_id=write.actor.user_id, **place, **values))
