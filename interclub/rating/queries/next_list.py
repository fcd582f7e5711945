"""The next list, computed without the write lock."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from heapq import nlargest

from sqlalchemy import select

from interclub.core import progress
from interclub.core.actor import Actor
from interclub.core.confirmation import fingerprint
from interclub.core.database import db, snapshot
from interclub.core.language import _
from interclub.core.models import AuditEntry
from interclub.errors import UserError
from interclub.people.models.ratings import rating_lists
from interclub.rating.models import RatingUpload
from interclub.rating.queries import counted, register
from interclub.rating.queries.tournaments import (
    UNDECIDED,
    Tournament,
    TournamentState,
    league_games,
    of_upload,
    tournaments,
)
from interclub.rules.rating.games import Correction, GameRemark, RatingGame, RatingPeriod, select_games
from interclub.rules.rating.lists import RatedPlayer, next_list
from interclub.rules.rating.settings import RatingRules, months_before
from interclub.seasons.zones import local_today

#: A counted game is corrected for this much longer than a late one is taken, which covers a whole season.
MONTHS_CORRECTED = 12


@dataclass(frozen=True)
class ListDraft:
    day: date
    #: The day of the list before it.
    opens: date
    rules: RatingRules
    entries: list[RatedPlayer]
    games: list[RatingGame]
    remarks: dict[GameRemark, list[RatingGame]]
    corrections: list[Correction]
    #: Left out until the ratings officer accepts them, or matches their players.
    waiting: list[Tournament]
    #: Players who had no line on the last list, and whose count of games is assumed (art. 10.h).
    newcomers: int
    last_act: int | None

    @property
    def terms(self) -> tuple[object, ...]:
        """What publishing confirms."""
        return self.day, self.rules, self.entries, self.games, self.corrections

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.terms)

    def largest_changes(self, most: int) -> list[RatedPlayer]:
        moved = (one for one in self.entries if one.previous and one.rating != one.previous)
        return nlargest(most, moved, key=lambda one: abs((one.rating or 0) - (one.previous or 0)))


def next_period(rules: RatingRules) -> RatingPeriod:
    if not (lists := rating_lists()):
        raise UserError(_("There is no starting list yet."))
    opens, first = lists[0].day, lists[-1].day
    oldest = max(first, months_before(opens, rules.late_months))
    return RatingPeriod(
        first, max(first, months_before(oldest, MONTHS_CORRECTED)), oldest, opens, rules.list_after(opens)
    )


def compute_list(actor: Actor) -> ListDraft:
    actor.require(*register.OFFICERS)
    rules = register.current_rules()
    with snapshot():
        period = next_period(rules)
        opens, day, held = period.opens, period.day, tournaments(period.reach)
        offered = [*league_games(period.reach, day)]
        progress.reach(0.4)
        offered += (game for one in held if one.state is TournamentState.COUNTS for game in one.games)
        # A whole season or tournament is offered, which may have begun a year earlier.
        earlier = counted.games_since(months_before(period.reach, 12))
        undecided = {one.group for one in held if one.state in UNDECIDED}
        selection = select_games(offered, earlier, period, local_today(), undecided)
        last = counted.entries_on(opens)
        profiles = register.profiles(day)
        for player in register.former_members() & (last.keys() - profiles.keys()):
            last[player] = last[player]._replace(affiliated=False)
        waiting = [one for one in held if one.waits and (one.last_day >= period.oldest or one.counted)]
        corrected = counted.standings_after(selection.corrections)
        last_act = latest_act()
    progress.reach(0.6)
    entries, games = next_list(rules, day, last, profiles, selection.games, corrected)
    progress.reach(0.8)
    newcomers = sum(one.previous is not None and one.person_id not in last for one in entries)
    return ListDraft(
        day, opens, rules, entries, games, selection.remarks, selection.corrections, waiting, newcomers, last_act
    )


def revocable_day() -> date | None:
    """That of the latest list, if nothing goes by it yet. The starting list is replaced instead."""
    lists = rating_lists()
    return lists[0].day if len(lists) > 1 and local_today() < lists[0].day else None


def latest_act() -> int | None:
    acts = select(AuditEntry.id).filter_by(subject=register.SUBJECT)
    return db.session.scalar(acts.order_by(AuditEntry.id.desc()).limit(1))


def is_final(upload: Tournament) -> bool:
    """Whether a list has counted it, and it is too old to be sent in again."""
    return upload.counted and upload.last_day < next_period(register.current_rules()).oldest


def tournament_of(upload: RatingUpload) -> Tournament:
    return of_upload(upload, reach_for(upload.first_day))


def reach_for(first_day: date) -> date:
    """Return the day from which other tournaments bear on one. Results can come in before there is any list."""
    return next_period(register.current_rules()).reach if rating_lists() else months_before(first_day, MONTHS_CORRECTED)
