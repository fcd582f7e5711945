"""Players' answers, and the personal links through which they give them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from interclub.core.actor import VISITOR, Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, NotFoundError, UserError
from interclub.league.availability.models import Answer, answers_where
from interclub.league.availability.queries import PlayDate, availability_subject, play_date, questions_for, roster
from interclub.people.personal_links import PersonalLink, holder_of, links_of, new_token
from interclub.seasons.models import SeasonRow


def make_links(actor: Actor, season: SeasonRow, club_id: int, player_id: str | None = None) -> int:
    """For one listed player, or for all. Whoever has a link keeps it. Gives the number of new ones."""
    with writing(actor) as write:
        actor.require_club(club_id)
        listed = [member.id for member in roster(season, club_id) if player_id in (None, member.id)]
        if player_id is not None and not listed:
            raise NotFoundError(_("That player is not on the club's strength list."))
        new = sorted(set(listed) - links_of(club_id).keys())
        db.session.add_all(
            PersonalLink(club_id=club_id, person_id=player, token=new_token(), made_at=write.now) for player in new
        )
        _audit(write, club_id, "made", new)
        return len(new)


def replace_link(actor: Actor, club_id: int, player_id: str, seen: str) -> None:
    """Only the link that the captain saw, so that a second tap does not kill the new one."""
    with writing(actor) as write:
        actor.require_club(club_id)
        link = links_of(club_id).get(player_id)
        if link is None:
            raise NotFoundError(_("That player has no link."))
        if link.token == seen:
            link.token, link.made_at = new_token(), write.now
            _audit(write, club_id, "replaced", [player_id])


def revoke_links(actor: Actor, club_id: int, player_id: str | None = None) -> int:
    """One player's, or all the club's. The answers stay."""
    with writing(actor) as write:
        actor.require_club(club_id)
        links = [link for link in links_of(club_id).values() if player_id in (None, link.person_id)]
        _audit(write, club_id, "revoked", [link.person_id for link in links])
        for link in links:
            db.session.delete(link)
        return len(links)


def _audit(write: Write, club_id: int, verb: str, players: list[str]) -> None:
    if players:
        write.audit(f"personal-links:{club_id}", f"links.{verb}", after={"players": players})


@dataclass(frozen=True)
class AvailabilityMark:
    """What a captain says of one player."""

    available: bool | None
    #: The revision of the answer that the captain saw; 0 for none.
    seen: int = 0


class OvertakenError(ConflictError):
    def __init__(self, names: Mapping[str, str]) -> None:
        message = _(
            "A newer answer came in for %(names)s, so nothing was saved. Check it, and save again.",
            names=", ".join(names.values()),
        )
        super().__init__(message)
        self.players = set(names)


def answer(token: str, day: date, available: bool | None) -> None:
    """The player's word always goes over the captain's."""
    with writing(VISITOR) as write:
        holder = holder_of(token)
        questions = [one for one in questions_for(holder, write.now) if one.date.day == day]
        if not questions:
            raise _closed(day)
        for question in questions:
            row = question.answer or _blank(question.date, holder.club.id, holder.person.id)
            if (row.available, row.by_player) != (available, True):
                _store(write, row, available, by_player=True)


def fill_in(actor: Actor, season: SeasonRow, club_id: int, day: date, marks: Mapping[str, AvailabilityMark]) -> None:
    """All or nothing. `marks` holds only the players whose answer the captain changed."""
    with writing(actor) as write:
        actor.require_club(club_id)
        when = play_date(season, club_id, day)
        if not when.is_open(write.now):
            raise _closed(day)
        names = {member.id: member.name for member in roster(season, club_id)}
        if not marks.keys() <= names.keys():
            raise UserError(_("That player is not on the club's strength list."))
        given = answers_where(season.id, club_id, day=day)
        rows = [given.get((day, player)) or _blank(when, club_id, player) for player in marks]
        rows = [row for row in rows if row.available != marks[row.person_id].available]
        _refuse_overtaken(rows, marks, names)
        for row in rows:
            _store(write, row, marks[row.person_id].available, by_player=False)


def _refuse_overtaken(rows: Sequence[Answer], marks: Mapping[str, AvailabilityMark], names: Mapping[str, str]) -> None:
    if newer := [row.person_id for row in rows if row.revision != marks[row.person_id].seen]:
        raise OvertakenError({player: names[player] for player in newer})


def _closed(day: date) -> UserError:
    return UserError(_("%(day)s is not open for answers: it has passed, or its matches moved.", day=figures.day(day)))


def _blank(when: PlayDate, club_id: int, player: str) -> Answer:
    return Answer(season_id=when.season.id, club_id=club_id, day=when.day, person_id=player, revision=0)


def _store(write: Write, row: Answer, available: bool | None, *, by_player: bool) -> None:
    about = {"club": row.club_id, "day": row.day.isoformat()}
    before, after = about | {"available": row.available}, about | {"available": available}
    write.audit(availability_subject(row.person_id), "availability.answered", before, after, personal=True)
    row.available, row.by_player, row.at, row.revision = available, by_player, write.now, row.revision + 1
    db.session.add(row)
