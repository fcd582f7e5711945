"""Telling the director, once, of each player who is listed as unrated but had a rating (art. 33.g)."""

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.users import Role, users_with
from interclub.core.write import Write, finishing, writing
from interclub.league.members.queries.register import member_in
from interclub.rules.league.rulebook import Part
from interclub.seasons.mail import season_mail
from interclub.seasons.models import every_season, official, season_named
from interclub.standing.models import RatingAlert
from interclub.standing.queries.unrated import alerts_in, hidden_ratings

#: A write about one of these may bring a rating or a list.
_SUBJECTS = ("member:", "member-imports:", "rating", "list:", "fide-lists", "draw:", "fixtures:")


def install() -> None:
    finishing.connect(alert)


def alert(write: Write) -> None:
    if not any(subject.startswith(_SUBJECTS) for subject in write.subjects):
        return
    for season in (one for one in official(every_season()) if one.is_open and one.rulebook.has(Part.STANDING)):
        found = {one.person_id: one for one in hidden_ratings(season)}
        told = alerts_in(season) if found else {}
        if new := [one for person, one in found.items() if person not in told]:
            db.session.add_all(RatingAlert(season_id=season.id, person_id=one.person_id) for one in new)
            season_mail(write, season, users_with([Role.RTN]), "hidden-ratings", found=new)


def set_aside(actor: Actor, season_name: str, person_id: str, *, dismissed: bool = True) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        season = season_named(season_name)
        member_in(season, person_id)
        db.session.merge(RatingAlert(season_id=season.id, person_id=person_id, dismissed=dismissed))
        write.audit(f"unrated:{season.id}", "standing.alert", after={"player": person_id, "dismissed": dismissed})
