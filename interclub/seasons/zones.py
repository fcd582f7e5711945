"""Which time zone a moment is shown and typed in: that of its own season or event."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from flask import g

from interclub.core import clock, dependencies
from interclub.core.language import figures
from interclub.core.language.wording import federation_file
from interclub.core.models import identity
from interclub.rules.common.deadline import Deadline
from interclub.rules.events.event import Event
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow, every_season

#: None for what belongs to no season and no event, such as an account or the outbox.
Owner = SeasonRow | Season | Event | ZoneInfo | None


def zone_of(owner: Owner) -> ZoneInfo:
    if owner is None:
        return league_zone()
    if isinstance(owner, ZoneInfo):
        return owner
    return owner.preset.timezone if isinstance(owner, Event) else owner.rulebook.timezone


def league_zone() -> ZoneInfo:
    """The one that the league has chosen, or else the newest season's."""
    if "zone" not in g:
        own, season = identity(), next(iter(every_season()), None)
        usual = federation_file(own.federation).get("timezone", "UTC")
        g.zone = season.rulebook.timezone if season and not own.timezone else ZoneInfo(own.timezone or usual)
    zone: ZoneInfo = g.zone
    return zone


def day_of(value: datetime, owner: Owner = None) -> date:
    return value.astimezone(zone_of(owner)).date()


def local_today(owner: Owner = None) -> date:
    """The day that it is for the season or event, or else for the league. After midnight it is not UTC's."""
    today = day_of(clock.peek(), owner)
    dependencies.holds_until(datetime.combine(today + timedelta(days=1), time(), zone_of(owner)))
    return today


def moment(value: datetime, owner: Owner = None) -> str:
    return figures.moment(value, zone_of(owner))


def deadline(value: Deadline, owner: Owner = None) -> str:
    return figures.deadline(value, zone_of(owner))


def local_day(value: datetime, owner: Owner = None) -> str:
    return figures.day(day_of(value, owner))


def local_short_day(value: datetime, owner: Owner = None) -> str:
    return figures.short_day(day_of(value, owner))
