"""Importing the federation's player list: a preview first, then exactly that, or nothing."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, select

from interclub.core import clock, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.core.language import _
from interclub.core.users import ClubRow, Role
from interclub.core.write import Write, writing
from interclub.league.access import require_open
from interclub.league.assessment import reassess
from interclub.league.members.operations import audit, clubs, records
from interclub.league.members.queries import register
from interclub.league.models.lists import LoanRow
from interclub.league.strength_lists.formats import read_player_list
from interclub.league.strength_lists.operations.revisions import store, tell
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.league.strength_lists.queries.importing import ListImport, compare
from interclub.people.models.people import Person, clubs_in, members
from interclub.people.models.standing import Attribute
from interclub.people.queries.search import id_reader
from interclub.people.queries.standing import opening, season_standings
from interclub.rules.league.season import Player
from interclub.seasons.models import SeasonRow


def preview(actor: Actor, season: SeasonRow, data: bytes, file: str) -> tuple[str, ListImport]:
    """Gives the upload's token too."""
    found = _compared(actor, season, data, file, clock.now())
    return uploads.keep(_purpose(season), data), found


def preview_again(actor: Actor, season: SeasonRow, token: str) -> ListImport:
    return _compared(actor, season, uploads.content_of(_purpose(season), token), _("The file"), clock.now())


def apply(actor: Actor, season: SeasonRow, token: str, seen: str | None = None) -> ListImport:
    """Each list that differs gets a new revision, which is not late and costs no fine. Other clubs keep theirs."""
    with writing(actor) as write:
        found = _compared(actor, season, uploads.content_of(_purpose(season), token), _("The file"), write.now)
        require_confirmed(seen, found)
        uploads.discard(_purpose(season), token)
        write.housekeeping()
        lenders = {entry.lent_by for change in found.clubs.values() for entry in change.entries if entry.lent_by}
        for number in sorted(lenders - clubs_in(season.id).keys()):
            known = db.session.get(ClubRow, number)
            clubs.enrol(write, season, number, known.name if known else register.provisional_name(number))
        db.session.flush()
        _add_members(write, season, found.newcomers)
        for club_id, change in found.clubs.items():
            club_list = ClubList(season, club_id)
            store(write, club_list, change.entries, "list.imported")
            club_list.state.draft = None
            # The list itself now says who is lent.
            players = [entry.player_id for entry in (*change.entries, *(change.before or ()))]
            db.session.execute(delete(LoanRow).where(LoanRow.season_id == season.id, LoanRow.player_id.in_(players)))
            if change.before is not None:
                names = {player: member.name for player, member in members(season.id, players).items()}
                news = {"lists": (change.before, change.entries), "names": names}
                tell(write, season, club_id, "list-corrected", club_error=False, reason="", **news)
        reassess(write, season)
        return found


def _purpose(season: SeasonRow) -> str:
    return f"player-list:{season.id}"


def _compared(actor: Actor, season: SeasonRow, data: bytes, file: str, now: datetime) -> ListImport:
    actor.require(Role.RTN)
    require_open(actor, season)
    problems = ValidationProblems()
    return compare(season, read_player_list(data, file, problems, id_reader(season)), file, problems, now)


def _add_members(write: Write, season: SeasonRow, players: Sequence[Player]) -> None:
    """Whoever another season knows keeps that name, an erased one too."""
    if not players:
        return
    ids = [player.id for player in players]
    details = {player.id: {"last_name": player.last_name, "first_name": player.first_name} for player in players}
    for person in db.session.scalars(select(Person).where(Person.id.in_(ids))):
        details[person.id] = {name: getattr(person, name) for name in register.PERSONAL}
    records.store_details(season, details)
    since, standings = min(season.rulebook.day_of(write.now), opening(season)), season_standings(season, ids)
    values = [
        (player.id, attribute, since, value)
        for player in players
        for attribute in Attribute
        if (value := getattr(player, attribute)) is not None and standings[player.id].values[attribute] is None
    ]
    records.record_values(values, imported=True)
    records.enrol_onwards(write, season, ids)
    for player in players:
        audit.record(
            write, register.player_subject(season, player.id), "members.added", {}, {"club_id": player.club_id}
        )
