"""How a season is taken in: whether it is over, what of it is settled, and without anybody who was erased."""

from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.models.lists import DraftLine
from interclub.people.erasure import blank_in, fide_numbers, forms, unshared
from interclub.people.models.people import ERASED, erased_ids
from interclub.people.queries.redaction import Redactor
from interclub.people.queries.search import plain
from interclub.rules.league.arrangement import Arrangement
from interclub.rules.league.judge import judge
from interclub.rules.league.ledger import JUDGED
from interclub.rules.league.review import Review
from interclub.rules.league.season import ListEntry, Season, Settled

Listed = TypeVar("Listed", ListEntry, DraftLine)


def is_over(season: Season, now: datetime) -> bool:
    """Past its last day, with every match settled or no sanction possible any more.

    A season that brings its ledger is a league that moves house, and its clubs still owe what they owed.
    """
    if season.ledger or now < season.rulebook.end_of(season.last_day):
        return False
    if now >= Review(season, now).lapses_at:
        return True
    judgement = judge(season, now)
    return all(match.key in judgement.outcomes or match.key in judgement.byes for match in season.matches)


def settled_through(season: Season, number: int, now: datetime) -> Settled:
    """Up to and including that round of the common calendar; 0 for the entry fees alone."""
    started = sum(day <= season.rulebook.day_of(now) for day in season.common_dates)
    if not 0 <= number <= started:
        raise UserError(_("Round %(number)s has not been played, so it cannot be settled.", number=number))
    if any(entry.kind in JUDGED and not entry.carried_from for entry in season.ledger):
        raise UserError(_("The season brings its own ledger, which says what is settled."))
    return Settled(number, now)


def without_erased(season: Season) -> Season:
    """The name is no longer known here, but the season itself says which one to look for in its texts."""
    ids = erased_ids() & season.players.keys()
    if not ids:
        return season
    added = {entry.player_id for entries in season.lists.values() for entry in entries if entry.added_on}
    blanked = {key: replace(season.players[key], **blank_in(season.rulebook, added=key in added)) for key in ids}
    lists = {club_id: without_needs(entries, ids) for club_id, entries in season.lists.items()}
    return replace(_redacted(season, ids), players={**season.players, **blanked}, lists=lists)


def _redacted(season: Season, ids: set[str]) -> Season:
    named = [season.players[key] for key in ids if season.players[key].last_name != ERASED]
    names = [name for one in named for name in forms(one.first_name, one.last_name)]
    others = {plain(one.last_name) for key, one in season.players.items() if key not in ids}
    alone = unshared((one.last_name for one in named if plain(one.last_name) not in others), ids)
    prose = Redactor(names, alone, fide_numbers(one.fide_id for one in named))

    def texts(records: tuple[Any, ...], *fields: str) -> tuple[Any, ...]:
        return tuple(replace(one, **{name: prose.value(getattr(one, name)) for name in fields}) for one in records)

    def arranged(one: Arrangement) -> Arrangement:
        changes = texts(one.changes, "note", "reason")
        return replace(one, changes=changes, duty=prose.value(one.duty), games=tuple(map(prose.game, one.games)))

    return replace(
        season,
        rulings=texts(season.rulings, "reason"),
        pleas=texts(season.pleas, "text"),
        disputes=texts(season.disputes, "text", "version", "reason"),
        decisions=texts(season.decisions, "reason"),
        ledger=texts(season.ledger, "reason", "statements"),
        arrangements=tuple(map(arranged, season.arrangements)),
        sites=tuple(
            replace(site, contact="", publish_contact=False) if prose.finds(site.contact) else site
            for site in season.sites
        ),
    )


def without_needs(lines: tuple[Listed, ...], ids: set[str]) -> tuple[Listed, ...]:
    return tuple(
        replace(line, wheelchair=False, visually_impaired=False) if line.player_id in ids else line for line in lines
    )
