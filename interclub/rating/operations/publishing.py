"""The next list: computed without the write lock, shown, and published exactly as it was shown."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import insert

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.deletion import belonging_to, delete_rows
from interclub.core.language import _, figures
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.events.operations.seeding import reseeding
from interclub.league.members.operations.records import reassess_rated
from interclub.people.models.ratings import RatingEntry, RatingList
from interclub.rating.models import RatedGame, RatingCorrection
from interclub.rating.queries import register
from interclub.rating.queries.next_list import ListDraft, compute_list, latest_act, revocable_day
from interclub.rules.rating.games import RatingGame
from interclub.rules.rating.lists import RatedPlayer
from interclub.rules.rating.settings import RatingRules
from interclub.seasons.zones import local_today


def publish(actor: Actor, seen: str | None = None) -> ListDraft:
    draft = compute_list(actor)
    require_confirmed(seen, draft.terms, _out_of_date())
    store(actor, draft)
    return draft


def store(actor: Actor, draft: ListDraft) -> None:
    actor.require(*register.OFFICERS)
    if local_today() < draft.opens:
        raise UserError(_("The period of this list begins only on %(day)s.", day=figures.day(draft.opens)))
    with writing(actor) as write:
        # A card that was saved meanwhile is no conflict: the next list counts it, or corrects it.
        if latest_act() != draft.last_act:
            raise ConflictError(_out_of_date())
        store_list(write, draft.day, draft.rules, draft.entries)
        _insert(RatedGame, draft.day, draft.games)
        db.session.add_all(
            RatingCorrection(list_day=draft.day, counted_in=day, key=game.key, old_halves=game.halves, halves=halves)
            for day, game, halves in draft.corrections
        )
        write.audit(register.SUBJECT, "rating.published", after={"day": str(draft.day), "games": len(draft.games)})


def take_back(actor: Actor, day: date) -> None:
    """Only the latest list, and only before it comes into force. Its games are then counted afresh."""
    with writing(actor) as write:
        actor.require(*register.OFFICERS)
        if day != revocable_day():
            raise ConflictError(_("Only the latest list can be taken back, and only until its date."))
        with reseeding():
            delete_rows(write, belonging_to(RatingList, RatingList.day == day))
        write.audit(register.SUBJECT, "rating.taken-back", before={"day": str(day)})


def _out_of_date() -> str:
    return _("The preview is out of date, so nothing was published now. Look at it again.")


def store_list(write: Write, day: date, rules: RatingRules, entries: Sequence[RatedPlayer]) -> None:
    with reseeding():
        db.session.add(RatingList(day=day, settings=rules.model_dump(mode="json"), published_at=write.now))
        db.session.flush()
        _insert(RatingEntry, day, entries)
    reassess_rated(write)


def _insert(model: Any, day: date, records: Sequence[RatedPlayer | RatingGame]) -> None:
    if records:
        db.session.execute(insert(model.__table__), [one._asdict() | {"list_day": day} for one in records])
