"""The checklist's lines for the season's dates and numbers."""

from datetime import datetime

from interclub.language import _, figures
from interclub.services.checklist import Item, State
from interclub.store.seasons import SeasonRow


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[Item]:
    """A season cannot exist without its dates and its rulebook, so these are always done."""
    values = {"coming": season.name}
    days = {"first": figures.day(season.first_day), "last": figures.day(season.last_day)}
    span = _("Played from %(first)s to %(last)s.", **days)
    if club_id is not None:
        return [Item(_("Dates and fees"), State.DONE, span, "planning.overview", values | {"club_id": club_id})]
    name = season.rulebook.name
    rules = _("Rulebook %(name)s, with changes.", name=name) if season.overrides else _("Rulebook %(name)s.", name=name)
    return [
        Item(_("Dates"), State.DONE, span, "planning.dates", values),
        Item(_("Fees and rules"), State.DONE, rules, "planning.rules", values),
    ]
