"""Who is meant by a name or a number that a captain typed on a card."""

import re
import secrets

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.models.lists import listed_ids
from interclub.league.models.matches import Fielded
from interclub.people.models.people import Member, Person
from interclub.people.queries.search import spellings
from interclub.people.queries.standing import club_members
from interclub.rules.league.match import PlayerId
from interclub.seasons.models import TeamRow

MAX_NAME_LENGTH = 80


def identify(team: TeamRow, typed: str) -> PlayerId:
    """Any member by number, or one of the club's own people by name or last name.

    Anybody else becomes a guest. A name is not looked up in other clubs, where a namesake would be blamed for
    playing twice.
    """
    typed = " ".join(typed.split())
    if re.fullmatch(r"[0-9]{1,18}", typed):
        member = db.session.get(Member, (team.season_id, str(int(typed))))
        if member is None:
            raise UserError(_("No member has number %(number)s. Type the name instead.", number=typed))
        return member.id
    if len(typed) > MAX_NAME_LENGTH or not typed.isprintable() or not any(map(str.isalpha, typed)):
        raise UserError(_("Type a name of at most %(longest)s letters, or a member number.", longest=MAX_NAME_LENGTH))
    people = _known_to(team)
    known = [member.id for member in people if _forms(member.name) & _forms(typed)]
    known = known or [member.id for member in people if _forms(member.last_name) & _forms(typed)]
    if len(known) > 1:
        raise UserError(_("Several players are called %(name)s. Type the member number.", name=typed))
    return known[0] if known else _add_guest(team.season_id, typed)


def _known_to(team: TeamRow) -> list[Member]:
    listed = listed_ids(team.season_id, team.club_id)
    fielded = select(Fielded.person_id).where(Fielded.season_id == team.season_id, Fielded.club_id == team.club_id)
    own = Member.id.in_(
        [*listed, *(one.id for one in club_members(team.series.season, [team.club_id]))]
    ) | Member.id.in_(fielded)
    return list(db.session.scalars(select(Member).where(Member.season_id == team.season_id, own)))


def _forms(name: str) -> set[tuple[str, ...]]:
    """Whatever the order, the case and the accents, with the umlauts dropped or written out."""
    words = [spellings(word) for word in re.split(r"[\s,.'\N{RIGHT SINGLE QUOTATION MARK}-]+", name) if word]
    return {tuple(sorted(word[min(way, len(word) - 1)] for word in words)) for way in (0, 1)}


def _add_guest(season_id: int, name: str) -> PlayerId:
    """Without a comma there is no telling which part is the last name, so the whole stays as it was typed."""
    last_name, _comma, first_name = (part.strip() for part in name.partition(","))
    values = {"id": f"guest-{secrets.token_hex(5)}", "last_name": last_name or first_name}
    values["first_name"] = first_name if last_name else ""
    for row in (Person(**values), Member(season_id=season_id, **values)):
        db.session.add(row)
        db.session.flush()
    return values["id"]
