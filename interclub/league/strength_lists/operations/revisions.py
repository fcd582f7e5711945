"""Storing a new revision of a list, and showing first what it does to matches that were played."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role, users_with
from interclub.core.write import Write
from interclub.league.loading import load_season
from interclub.league.models.listed import file_lists
from interclub.league.models.matches import MatchRow
from interclub.league.strength_lists.queries.checks import Findings, ListEffect
from interclub.league.strength_lists.queries.club_list import ClubList, subject
from interclub.rules.league.judge import judge
from interclub.rules.league.lists import in_order, line_text
from interclub.rules.league.season import ListEntry
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow

Lists = Mapping[int, Sequence[ListEntry]]


def confirm(write: Write, row: SeasonRow, lists: Lists, seen: str | None, shown: ListEffect) -> None:
    """Requires that the effect of storing `lists` was seen, if there is any. `shown` is what a page knows of it."""
    effect = replace(shown, findings=None if seen is None else _findings(write, row, lists))
    if effect != ListEffect():
        message = _("Play has begun. Nothing is changed until you confirm.") if effect.findings else ""
        require_confirmed(seen, effect, message)


def _findings(write: Write, row: SeasonRow, lists: Lists) -> tuple[Findings, Findings] | None:
    """For the RTN, who alone changes a list that has been played with."""
    begun = select(MatchRow.id).where(MatchRow.season_id == row.id, MatchRow.starts_at <= write.now).limit(1)
    if not lists or not write.actor.has(Role.RTN) or db.session.scalar(begun) is None:
        return None
    season = load_season(row).season
    changed = replace(season, lists={**season.lists, **{club: in_order(own) for club, own in lists.items()}})
    before, after = ({found.key: found for found in judge(one, write.now).findings} for one in (season, changed))
    gone = {key: found for key, found in before.items() if after.get(key) != found}
    return gone, {key: found for key, found in after.items() if before.get(key) != found}


def append_list(write: Write, season_id: int, club_id: int, entries: tuple[ListEntry, ...]) -> None:
    file_lists(season_id, {club_id: entries}, write.now, write.actor.user_id)


def store(write: Write, club_list: ClubList, entries: Iterable[ListEntry], action: str, **facts: Any) -> None:
    """The caller reassesses, once all its lists are stored."""
    entries = in_order(entries)
    touch(club_list)
    append_list(write, club_list.row.id, club_list.club_id, entries)
    old = club_list.filed or ()
    before, after = _logged(club_list.row, old, set(entries)), _logged(club_list.row, entries, set(old))
    write.audit(subject(club_list.row, club_list.club_id), action, {"lines": before}, {"lines": after, **facts})


def touch(club_list: ClubList) -> None:
    """Makes a save from an editor that is open a conflict."""
    club_list.state.version += 1
    db.session.add(club_list.state)


def tell(write: Write, season: SeasonRow, club_id: int, template: str, /, **context: Any) -> None:
    season_mail(write, season, users_with([Role.CLUB], club_id), template, club_id=club_id, **context)


def _logged(season: SeasonRow, entries: Iterable[ListEntry], others: Container[ListEntry]) -> dict[str, str]:
    """Those that the others lack. Without the marks about health, since the log cannot be erased."""
    return {
        entry.player_id: line_text(season.rulebook.lists, place, entry)
        for place, entry in enumerate(in_order(entries), 1)
        if entry not in others
    }
