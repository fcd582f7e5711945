"""The first list. It can be replaced until a list has been computed from it."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import delete, insert, select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.events.operations.seeding import reseeding
from interclub.people.formats.member_list import ListedMember
from interclub.people.models.people import Person
from interclub.people.models.ratings import RatingEntry, RatingList, rating_lists
from interclub.rating.operations.publishing import store_list
from interclub.rating.queries.register import OFFICERS, SUBJECT, current_rules, profiles
from interclub.rules.rating.lists import Profile, first_entry, ranked
from interclub.seasons.zones import local_today

EARLIEST = date(1900, 1, 1)


def start(actor: Actor, day: date, listed: Sequence[ListedMember] | None = None) -> int:
    """From a file's players, or else from the members held here. Gives the number of rated players."""
    actor.require(*OFFICERS)
    rules = current_rules()
    if day > (latest := rules.list_after(local_today())):
        raise UserError(_("The list can be dated %(day)s at the latest.", day=figures.day(latest)))
    if day < EARLIEST:
        raise UserError(_("The list can be dated %(day)s at the earliest.", day=figures.day(EARLIEST)))
    if day != (nearest := rules.list_in_force(day)):
        raise UserError(_("No list has that date. The one before it is %(day)s.", day=figures.day(nearest)))
    if listed is None:
        entries = ranked(first_entry(rules, player, profile) for player, profile in profiles(day).items())
    else:
        entries = ranked(first_entry(rules, one.id, _profile(one), one.games) for one in listed)
    if not (rated := sum(entry.place is not None for entry in entries)):
        raise UserError(_("No affiliated member has a rating to start from."))
    with writing(actor) as write:
        if len(rating_lists()) > 1:
            raise UserError(_("A list has been computed from the starting list, so that can no longer be replaced."))
        with reseeding():
            db.session.execute(delete(RatingEntry))
            db.session.execute(delete(RatingList))
            _add_people(listed or ())
            store_list(write, day, rules, entries)
        write.audit(SUBJECT, "rating.started", after={"day": day.isoformat(), "players": rated})
    return rated


def _profile(member: ListedMember) -> Profile:
    values = member.values
    return Profile(member.affiliated is not False, values.get("club_id"), national_rating=values.get("national_rating"))


def _add_people(listed: Sequence[ListedMember]) -> None:
    """Whoever is known keeps their name, so that an old file undoes no erasure."""
    known = set(db.session.scalars(select(Person.id)))
    blank = {"last_name": "", "first_name": "", "fide_id": None}
    rows = [
        {"id": one.id} | {name: one.values.get(name, empty) for name, empty in blank.items()}
        for one in listed
        if one.id not in known
    ]
    if rows:
        db.session.execute(insert(Person).execution_options(render_nulls=True), rows)
