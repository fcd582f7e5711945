"""What erasing a person would touch."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.models.lists import StrengthList
from interclub.people.queries.search import plain
from interclub.site.privacy.queries.identity import PersonTraces, identity_of
from interclub.site.privacy.queries.mentions import Mention, mentions_of
from interclub.site.privacy.queries.subjects import Subject, find, subject_of


@dataclass(frozen=True)
class ErasurePreview:
    subject: Subject
    identity: PersonTraces
    redacted: list[Mention]
    #: Whether a season keeps the nationality and the first affiliation.
    was_added: bool
    #: Other people and accounts that may be the same human being.
    namesakes: list[Subject]


def preview_erasure(actor: Actor, key: str, other_names: Iterable[str] = ()) -> ErasurePreview:
    subject = subject_of(actor, key)
    identity = identity_of(subject, whole_names(other_names))
    namesakes = [] if subject.is_erased else [one for one in find(actor, subject.name) if one.key != subject.key]
    return ErasurePreview(subject, identity, mentions_of(identity), bool(seasons_added(subject)), namesakes)


def whole_names(typed: Iterable[str]) -> list[str]:
    """Refuse a single word, which would be masked for good wherever it stands."""
    names = [name for name in map(text.line, typed) if name]
    if short := [name for name in names if sum(len(plain(word)) > 1 for word in name.split()) < 2]:
        raise UserError(_("“%(name)s” is no whole name. Give a first name and a last name.", name=short[0]))
    return names


def seasons_added(subject: Subject) -> set[int]:
    rows = db.session.execute(select(StrengthList.season_id, StrengthList.entries)) if subject.person else ()
    ids = subject.person_ids
    return {season_id for season_id, entries in rows for one in entries if one.player_id in ids and one.added_on}
