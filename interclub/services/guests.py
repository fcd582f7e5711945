"""Who is meant by a name or a number that a captain typed on a card."""

import re
import secrets
import unicodedata

from sqlalchemy import select

from interclub.errors import UserError
from interclub.language import _
from interclub.rules.league.match import PlayerId
from interclub.store.database import db
from interclub.store.matches import Fielded
from interclub.store.people import Member, Person, listed_ids
from interclub.store.seasons import TeamRow

LONGEST_NAME = 80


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
    if len(typed) > LONGEST_NAME or not typed.isprintable() or not any(map(str.isalpha, typed)):
        raise UserError(_("Type a name of at most %(longest)s letters, or a member number.", longest=LONGEST_NAME))
    people = _known_to(team)
    known = [member.id for member in people if _words(member.name) == _words(typed)]
    known = known or [member.id for member in people if _words(member.last_name) == _words(typed)]
    if len(known) > 1:
        raise UserError(_("Several players are called %(name)s. Type the member number.", name=typed))
    return known[0] if known else _add_guest(team.season_id, typed)


def _known_to(team: TeamRow) -> list[Member]:
    listed = listed_ids(team.season_id, team.club_id)
    fielded = select(Fielded.person_id).where(Fielded.season_id == team.season_id, Fielded.club_id == team.club_id)
    own = (Member.club_id == team.club_id) | Member.id.in_(listed) | Member.id.in_(fielded)
    return list(db.session.scalars(select(Member).where(Member.season_id == team.season_id, own)))


def _words(name: str) -> list[str]:
    """Whatever the order, the case and the accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return sorted(re.findall(r"\w+", plain))


def _add_guest(season_id: int, name: str) -> PlayerId:
    """Without a comma there is no telling which part is the last name, so the whole stays as it was typed."""
    last_name, _comma, first_name = (part.strip() for part in name.partition(","))
    values = {"id": f"guest-{secrets.token_hex(5)}", "last_name": last_name or first_name}
    values["first_name"] = first_name if last_name else ""
    for row in (Person(**values), Member(season_id=season_id, **values)):
        db.session.add(row)
        db.session.flush()
    return values["id"]
