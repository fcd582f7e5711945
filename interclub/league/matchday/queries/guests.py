"""The people whom a typed name may mean."""

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

from sqlalchemy import select

from interclub.core.database import db
from interclub.league.models.lists import listed_ids
from interclub.league.models.matches import Fielded
from interclub.people.models.people import ERASED, Member
from interclub.people.queries.search import spellings
from interclub.people.queries.standing import club_members, ever_in, standing_in
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow

#: Starts the id of whoever came as a typed name.
GUEST = "guest-"
#: How alike two names must be to be taken for a typing error.
ALIKE = 0.85


def known_to(season: SeasonRow, club_id: int) -> list[Member]:
    """Its members, its list, and whoever it has fielded; without a name of its own that was merged into another."""
    own = {*listed_ids(season.id, club_id), *(one.id for one in club_members(season, [club_id]))}
    fielded = set(db.session.scalars(select(Fielded.person_id).filter_by(season_id=season.id, club_id=club_id)))
    merged = (
        {one for one in ever_in([club_id]) - own if one.startswith(GUEST)}
        if not season.rulebook.has(Part.LISTS)
        else set()
    )
    query = select(Member).where(Member.season_id == season.id, Member.id.in_(own | (fielded - merged)))
    return list(db.session.scalars(query.order_by(Member.last_name, Member.first_name, Member.id)))


def name_forms(name: str) -> set[tuple[str, ...]]:
    """Whatever the order, the case and the accents, with the umlauts dropped or written out."""
    words = [spellings(word) for word in re.split(r"[\s,.'\N{RIGHT SINGLE QUOTATION MARK}-]+", name) if word]
    return {tuple(sorted(word[min(way, len(word) - 1)] for word in words)) for way in (0, 1)}


def alike(name: str, people: Iterable[Member]) -> list[Member]:
    """Those whose names differ from it by a typing error, an initial, or a word less."""
    typed = min(name_forms(name))
    return [one for one in people if one.last_name != ERASED and _is_alike(typed, min(name_forms(one.name)))]


def _is_alike(one: Collection[str], other: Collection[str]) -> bool:
    if SequenceMatcher(None, " ".join(one), " ".join(other)).ratio() >= ALIKE:
        return True
    shared, rest, others = set(one) & set(other), set(one) - set(other), set(other) - set(one)
    shortened = any(
        word.startswith(more) or more.startswith(word) or SequenceMatcher(None, word, more).quick_ratio() >= 0.8
        for word in rest
        for more in others
    )
    return bool(shared) and (shortened or not rest or not others)


def merge_targets(season: SeasonRow, typed: Member) -> tuple[set[int], list[Member]]:
    """The clubs that know a typed name, and their other players, the likeliest first. A member has neither."""
    if not typed.id.startswith(GUEST):
        return set(), []
    fielding = db.session.scalars(select(Fielded.club_id).filter_by(season_id=season.id, person_id=typed.id))
    clubs = {*fielding, *filter(None, [standing_in(season, typed.id).club_id])}
    others = {one.id: one for club in sorted(clubs) for one in known_to(season, club) if one.id != typed.id}
    return clubs, list(dict.fromkeys([*alike(typed.name, others.values()), *others.values()]))
