"""Merging a name that was typed into the player who was meant."""

from dataclasses import dataclass

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import Fixture
from interclub.league.assessment import reassess
from interclub.league.effects import Baseline, Effects
from interclub.league.loading import load_season
from interclub.league.matchday.operations.cards import append_card
from interclub.league.matchday.queries.guests import merge_targets
from interclub.league.members.operations import records
from interclub.league.members.queries import register
from interclub.league.models.matches import LineupRow, MatchRow, matches_where, of_clubs
from interclub.league.rulings.operations.rulings import require_rtn
from interclub.people.models.people import Member
from interclub.people.models.standing import Attribute
from interclub.people.queries.standing import club_day
from interclub.rules.common.results import SIDES
from interclub.rules.league.match import Board, TeamName
from interclub.rules.league.review import Review
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow, every_season


@dataclass(frozen=True)
class SeasonMerger:
    #: Those whose card or lineup changes.
    matches: list[tuple[TeamName, TeamName]]
    effects: Effects


@dataclass(frozen=True)
class Merger:
    meant_id: str
    meant: str
    #: By the name of each season in which the typed name has played or is picked.
    seasons: dict[str, SeasonMerger]


def merge(actor: Actor, season: SeasonRow, typed_id: str, meant_id: str, seen: str | None = None) -> None:
    """Each card and lineup with the typed name gets a new revision, and the name is offered no more.

    Other seasons follow if they are open. `seen` is the fingerprint of the `Merger` that was shown.
    """
    with writing(actor) as write:
        require_rtn(actor, season)
        targets = {one.id: one.name for one in merge_targets(season, register.member_in(season, typed_id))[1]}
        if meant_id not in targets:
            raise UserError(_("Choose one of the club's other players."))
        changed = {}
        for one in (one for one in every_season() if one is season or one.is_open):
            if typed := db.session.get(Member, (one.id, typed_id)):
                records.copy_members(season, one, [meant_id])
                if (found := _merge_in(write, one, typed, meant_id)).matches:
                    changed[one.name] = found
        require_confirmed(seen, Merger(meant_id, targets[meant_id], changed))
        records.record_values([(typed_id, Attribute.CLUB, club_day(season, season.rulebook.day_of(write.now)), None)])
        for player in (typed_id, meant_id):
            write.audit(register.player_subject(season, player), "members.merged", after={})


def _merge_in(write: Write, season: SeasonRow, typed: Member, meant_id: str) -> SeasonMerger:
    baseline, clubs = Baseline(write, season), merge_targets(season, typed)[0]
    rulings = Review(load_season(season, clubs).season, write.now).of_kind(*RulingKind)
    if any(one.player_id == typed.id for one in rulings):
        raise UserError(_("A ruling names %(player)s. Reverse it first.", player=typed.name))
    rows = matches_where(MatchRow.season_id == season.id, of_clubs(clubs))
    matches = [(row.home.name, row.away.name) for row in rows if _replace_in(write, row, typed.id, meant_id)]
    if matches:
        reassess(write, season)
    return SeasonMerger(matches, baseline.effects())


def _replace_in(write: Write, row: MatchRow, old: str, new: str) -> bool:
    """Whether the match named that player."""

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
        return old in named
    picked = False
    for side in SIDES:
        if (last := row.lineup(side)) and old in last.players:
            picked = True
            place = {"match_id": row.id, "side": side, "revision": last.revision + 1}
            values = {"players": replaced(tuple(last.players)), "known_problems": last.known_problems}
            db.session.add(LineupRow(at=write.now, author_id=write.actor.user_id, **place, **values))
    return picked
