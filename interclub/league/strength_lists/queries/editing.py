"""The editor's lines: how they start, and what its buttons make of them. Nothing here writes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.models.lists import DraftLine
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.rules.league.list_order import Impossible, Wanted, fit, nearest_free
from interclub.rules.league.lists import allowed_ranges, in_order, natural
from interclub.rules.league.offences.lists import spans
from interclub.rules.league.rulebook_sections import Lists
from interclub.rules.league.season import ListEntry


def starting_lines(club_list: ClubList, *, from_draft: bool = True) -> list[DraftLine]:
    """The draft, or else the filed list, or else a proposal."""
    if from_draft and club_list.state.draft is not None:
        return completed(club_list, club_list.state.draft)
    entries = club_list.filed
    if entries is None:
        entries = club_list.titulars(_proposal(club_list.row.rulebook.lists, club_list.candidates().values()))
    return completed(club_list, [line_of(entry) for entry in entries])


def completed(club_list: ClubList, lines: Iterable[DraftLine]) -> list[DraftLine]:
    """A line for each player who may be listed now, and for nobody else; those left off come last."""
    candidates, filed = club_list.candidates(), {entry.player_id: entry for entry in club_list.filed or ()}
    known = {line.player_id: line for line in lines if line.player_id in candidates}
    taken = {_number(line.rating) or 0 for line in known.values() if line.listed}
    for player in sorted(candidates.keys() - known.keys()):
        rating = nearest_free(natural(club_list.row.rulebook.lists, candidates[player]), taken)
        taken.add(rating or 0)
        listed = rating is not None and club_list.filed is None
        known[player] = line_of(filed[player]) if player in filed else DraftLine(player, str(rating or ""), listed)
    return sorted(known.values(), key=lambda line: (not line.listed, -(_number(line.rating) or 0), line.player_id))


def line_of(entry: ListEntry) -> DraftLine:
    needs = (entry.visually_impaired, entry.wheelchair)
    return DraftLine(entry.player_id, str(entry.adjusted_rating), True, entry.titular_of or "", "", *needs)


def entries_of(club_list: ClubList, lines: Sequence[DraftLine], *, latest: bool = False) -> tuple[ListEntry, ...]:
    """The list that the lines describe, legal or not."""
    candidates = club_list.candidates(latest=latest)
    listed = {line.player_id: line for line in lines if line.listed}
    return in_order(_entry(club_list, line, candidates) for line in listed.values())


def with_proposed_titulars(club_list: ClubList, lines: Sequence[DraftLine]) -> list[DraftLine]:
    team_of = {entry.player_id: entry.titular_of for entry in club_list.titulars(entries_of(club_list, lines))}
    return [replace(line, titular_of=team_of.get(line.player_id) or "") for line in lines]


def fitted(club_list: ClubList, lines: Sequence[DraftLine], *, latest: bool = False) -> list[DraftLine]:
    """Moves players to their wanted places, changing the typed ratings as little as possible."""
    order = wanted_order(club_list, lines, entries_of(club_list, lines, latest=latest))
    wanted = [Wanted(entry.adjusted_rating, allowed_ranges(club_list.row.rulebook.lists, entry)) for entry in order]
    ratings = fit(wanted)
    if isinstance(ratings, Impossible):
        named = [f"{club_list.names[order[at].player_id]} ({spans(wanted[at].ranges)})" for at in ratings.positions]
        raise UserError(_obstacle(named))
    new = {entry.player_id: str(rating) for entry, rating in zip(order, ratings, strict=True)}
    moved = [replace(line, rating=new.get(line.player_id, line.rating), place="") for line in lines]
    return moved if club_list.row.rulebook.lists.chooses_nominees else with_proposed_titulars(club_list, moved)


def wanted_order(club_list: ClubList, lines: Sequence[DraftLine], entries: Sequence[ListEntry]) -> list[ListEntry]:
    """Those with a wanted place take it; the others keep their order around them."""
    wishes = {line.player_id: line.place for line in lines if line.place}
    placed: dict[int, ListEntry] = {}
    for entry in (entry for entry in entries if entry.player_id in wishes):
        place, name = _number(wishes[entry.player_id]), club_list.names[entry.player_id]
        if not place or place > len(entries):
            raise UserError(_("%(name)s: give a place from 1 to %(last)s.", name=name, last=len(entries)))
        if place in placed:
            names = {"one": club_list.names[placed[place].player_id], "other": name}
            raise UserError(_("%(one)s and %(other)s both want place %(place)s.", place=place, **names))
        placed[place] = entry
    others = (entry for entry in entries if entry.player_id not in wishes)
    return [placed.get(place) or next(others) for place in range(1, len(entries) + 1)]


def _obstacle(named: Sequence[str]) -> str:
    upper, *between, lower = named
    if not between:
        return _("%(upper)s cannot stand above %(lower)s.", upper=upper, lower=lower)
    ends = {"upper": upper, "lower": lower, "count": len(named)}
    return _("From %(upper)s down to %(lower)s there are too few ratings for %(count)s players.", **ends)


def _entry(club_list: ClubList, line: DraftLine, candidates: Mapping[str, ListEntry]) -> ListEntry:
    if line.player_id not in candidates:
        raise UserError(_("Player %(number)s is not affiliated, or is another club's.", number=line.player_id))
    name, rating = club_list.names[line.player_id], _number(line.rating)
    if rating is None:
        raise UserError(_("%(name)s: give the adjusted rating as a whole number, such as 1500.", name=name))
    if line.titular_of and line.titular_of not in club_list.teams:
        raise UserError(_("%(name)s: the club has no such team.", name=name))
    return replace(
        candidates[line.player_id],
        adjusted_rating=rating,
        titular_of=line.titular_of or None,
        visually_impaired=line.visually_impaired,
        wheelchair=line.wheelchair,
    )


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,4}", text) else None


def _proposal(settings: Lists, candidates: Iterable[ListEntry]) -> list[ListEntry]:
    """Players for whom no rating is left, as with over a hundred on the floor, stay off."""
    order = sorted(candidates, key=lambda e: (-natural(settings, e).target, -(e.national_rating or 0), e.player_id))
    wanted = [natural(settings, entry) for entry in order]
    while isinstance(ratings := fit(wanted), Impossible):
        del order[ratings.positions[-1]], wanted[ratings.positions[-1]]
    return [replace(entry, adjusted_rating=rating) for entry, rating in zip(order, ratings, strict=True)]
