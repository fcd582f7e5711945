"""Entering a lapse or a suspension by hand, and correcting one (art. 3). Each shows first what it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import date

from interclub.cases.queries import case_behind
from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.assessment import reassess
from interclub.league.effects import Baseline, Effects
from interclub.league.members.operations import audit, records
from interclub.league.members.queries import register
from interclub.league.members.queries.register import periods_of
from interclub.people.models.standing import Attribute
from interclub.people.queries.standing import bans, clubs_of, standing_in
from interclub.rules.common.bars import Authority, Bar, BarKind, is_within_years
from interclub.rules.league.finding import Status
from interclub.seasons.models import SeasonRow, every_season

MAX_GROUNDS_LENGTH = 300


@dataclass(frozen=True)
class PeriodCorrection:
    old: Bar | None
    new: Bar | None
    #: By the name of each season in which something changes.
    effects: dict[str, Effects]


def correct_period(
    actor: Actor,
    season_name: str,
    player_id: str,
    old: Bar | None,
    new: Bar | None,
    *,
    grounds: str | None = None,
    seen: str | None = None,
) -> None:
    """Without `old` it is added; without `new` it never was. Games on days in the past are judged again.

    `seen` is the fingerprint of the `PeriodCorrection` that was shown.
    """
    with writing(actor) as write:
        season = register.season_to_edit(actor, season_name)
        register.member_in(season, player_id)
        known = register.grounds_of(player_id).get(old or new or Bar(BarKind.LAPSE), "")
        grounds = known if grounds is None else text.line(grounds, MAX_GROUNDS_LENGTH)
        if grounds == known and (old == new or (old is None and _holds_everywhere(player_id, new))):
            return
        _require_sound(old, new, season.rulebook.standing.board_years)
        if old and (number := case_behind(player_id, old)):
            raise UserError(_("This follows case %(number)s. The {director} can reopen that case.", number=number))
        days = [bar.first_day for bar in (old, new) if bar]
        with judging_again(write, None if None in days else min(filter(None, days))) as effects:
            _replace(player_id, old, new)
            for row in (row for row in register.bar_rows([player_id]) if row.record == new):
                row.reason = grounds
            if _is_an_end(old) and not _is_an_end(new):
                _bring_back(write, season, player_id)
        if not actor.has(Role.RTN) and any(map(_overturns, effects.values())):
            raise UserError(_("This would change a finding that was upheld. Only the {director} can do that."))
        if old or effects or seen:
            require_confirmed(seen, PeriodCorrection(old, new, effects))
        action = f"members.period-{'added' if old is None else 'corrected' if new else 'removed'}"
        before, after = (asdict(bar) if bar else {} for bar in (old, new))
        audit.record(write, register.player_subject(season, player_id), action, before, after)


@contextmanager
def judging_again(write: Write, since: date | None) -> Iterator[dict[str, Effects]]:
    """Around a change of bars from that day on. Afterwards, what it gives holds the effects by season."""
    seasons, effects = records.seasons_from(since), dict[str, Effects]()
    for one in (one for one in seasons if one.is_open):
        reassess(write, one, ())
    yield effects
    effects.update({one.name: found for one in seasons if (found := _effects(write, one))})


def _holds_everywhere(player_id: str, bar: Bar | None) -> bool:
    """One that came with a folder may be missing from another season."""
    seasons = (season for season in every_season() if season.is_open)
    return bar in periods_of(player_id) and all(bar in standing_in(one, player_id).bars for one in seasons)


def _require_sound(old: Bar | None, new: Bar | None, board_years: int) -> None:
    """Only a period that came without a first day may stay without one."""
    if new and not new.first_day and not (old and not old.first_day and new.last_day):
        raise UserError(_("Give the first day."))
    if new and new.first_day and new.last_day and new.last_day < new.first_day:
        raise UserError(_("The period ends before it starts."))
    if new and new.authority is Authority.BOARD and not is_within_years(new, board_years):
        message = _(
            "The board suspends for %(years)d years at most. Only the general assembly can go further.",
            years=board_years,
        )
        raise UserError(message)
    if old and old.kind is BarKind.BAN and any(ban.bar == old for ban in bans()):
        raise UserError(_("This follows the club's ban. The {director} corrects that under Who may play."))


def _replace(player_id: str, old: Bar | None, new: Bar | None) -> None:
    """Several seasons' folders may have given the same period."""
    rows = [row for row in register.bar_rows([player_id]) if row.record == old]
    if old and not rows:
        raise ConflictError(_("This period was changed meanwhile. Open the player's page again."))
    for row in rows:
        if new and row.source_id:
            row.kind, row.first_day, row.last_day = new.kind, new.first_day, new.last_day
            row.authority, row.scope = new.authority, new.scope
        else:
            db.session.delete(row)
    if new and not (rows and all(row.source_id for row in rows)):
        records.record_bars([(player_id, new)])


def _is_an_end(bar: Bar | None) -> bool:
    return bar is not None and bar.kind is BarKind.LAPSE and bar.last_day is None


def _bring_back(write: Write, season: SeasonRow, player_id: str) -> None:
    """A member list that ended the membership may have taken the club away too."""
    clubs = clubs_of(player_id)
    if clubs and standing_in(season, player_id).club_id is None:
        records.record_values([(player_id, Attribute.CLUB, season.rulebook.day_of(write.now), clubs[-1])])
    records.enrol_onwards(write, season, [player_id])


def _effects(write: Write, season: SeasonRow) -> Effects | None:
    baseline = Baseline(write, season) if season.is_open else None
    records.reassess_season(write, season)
    effects = baseline.effects() if baseline else None
    return None if effects is None or effects.is_empty else effects


def _overturns(effects: Effects) -> bool:
    return any(was and was.status is Status.UPHELD for was, _new in effects.findings)
