"""Storing a new revision of a list, and showing first what it does to matches that were played."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from sqlalchemy import func, select

from interclub.errors import UserError
from interclub.language import _
from interclub.language.findings import players_in, sentence
from interclub.rules.league.finding import Finding
from interclub.rules.league.judge import judge
from interclub.rules.league.lists import in_order
from interclub.rules.league.season import ListEntry
from interclub.services.lists.roll import Roll, subject
from interclub.services.write import Write
from interclub.store.accounts import Role, users_with
from interclub.store.database import db
from interclub.store.loading import load_season
from interclub.store.matches import MatchRow
from interclub.store.people import StrengthList, last_names
from interclub.store.seasons import SeasonRow


class UnseenEffectError(UserError):
    """Nothing is stored until the change is sent again with `token` as `seen`."""

    def __init__(self, gone: Sequence[str], new: Sequence[str], token: str) -> None:
        super().__init__(_("Play has begun. Nothing is changed until you confirm."))
        self.gone, self.new, self.token = gone, new, token


def require_seen(write: Write, row: SeasonRow, lists: Mapping[int, Sequence[ListEntry]], seen: str) -> None:
    """For the RTN, who alone changes a list that has been played with."""
    begun = select(MatchRow.id).where(MatchRow.season_id == row.id, MatchRow.starts_at <= write.now).limit(1)
    if not lists or not write.actor.has(Role.RTN) or db.session.scalar(begun) is None:
        return
    season = load_season(row).season
    changed = replace(season, lists={**season.lists, **{club: in_order(own) for club, own in lists.items()}})
    before, after = ({found.key: found for found in judge(one, write.now).findings} for one in (season, changed))
    gone = [found for key, found in before.items() if after.get(key) != found]
    new = [found for key, found in after.items() if before.get(key) != found]
    token = sha256(repr((gone, new)).encode()).hexdigest()
    if seen != token:
        raise UnseenEffectError(_in_words(row, gone), _in_words(row, new), token)


def store(write: Write, roll: Roll, entries: Iterable[ListEntry], action: str, **facts: Any) -> None:
    """The caller reassesses, once all its lists are stored."""
    key, entries = {"season_id": roll.row.id, "club_id": roll.club_id}, in_order(entries)
    touch(roll)
    revision = (db.session.scalar(select(func.max(StrengthList.revision)).filter_by(**key)) or 0) + 1
    db.session.add(StrengthList(**key, revision=revision, at=write.now, author_id=write.actor.user_id, entries=entries))
    old, new = set(roll.filed or ()), set(entries)
    before, after = _logged(old - new), _logged(new - old)
    write.audit(subject(roll.row, roll.club_id), action, {"lines": before}, {"lines": after, **facts})


def touch(roll: Roll) -> None:
    """Makes a save from an editor that is open a conflict."""
    roll.state.version += 1
    db.session.add(roll.state)


def tell(write: Write, season: SeasonRow, club_id: int, template: str, /, **context: Any) -> None:
    if not season.archived:
        write.mail(users_with([Role.CLUB], club_id), template, season=season, club_id=club_id, **context)


def _logged(entries: Iterable[ListEntry]) -> dict[str, str]:
    """Without the marks about health, since the log cannot be erased."""
    return {
        entry.player_id: ", ".join(filter(None, (str(entry.adjusted_rating), entry.titular_of)))
        for entry in in_order(entries)
    }


def _in_words(row: SeasonRow, findings: Sequence[Finding]) -> list[str]:
    names = last_names(row.id, players_in(findings))
    return [
        _(
            "Round %(round)s, %(team)s. %(text)s",
            round=one.round,
            team=one.team,
            text=sentence(one, row.rulebook, names),
        )
        for one in findings
    ]
