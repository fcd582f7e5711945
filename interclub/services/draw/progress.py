"""The draw's lines of the checklist."""

from datetime import datetime

from interclub.language import _
from interclub.services.checklist import Item, State
from interclub.services.draw.state import current_layout
from interclub.store.draw import draw_of
from interclub.store.seasons import SeasonRow, Stage


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[Item]:
    """A club has nothing to do, and sees the draw only once it is published."""
    if season.stage is Stage.RUNNING:
        done = _("The series and their matches are published.")
        fixtures = Item(_("Fixtures"), State.DONE, done, "public.season", {"season": season.name})
        was_drawn_here = club_id is None and draw_of(season).layout
        return [_item(season, State.DONE, _("The draw is made.")), fixtures] if was_drawn_here else [fixtures]
    if club_id is not None:
        return []
    if season.stage is Stage.ENTRIES:
        return [_item(season, State.WAITING, _("It follows the entries. A ready-made grid can be imported now."))]
    draw = draw_of(season)
    state = State.LATE if season.rulebook.day_of(now) >= season.first_day else State.TO_DO
    if draw.is_running(now):
        return [_item(season, state, _("The draw is being made."))]
    if current_layout(season, draw):
        return [_item(season, state, _("The draw is made. Check it, and publish the fixtures."))]
    return [_item(season, state, _("Divide the teams over series, or import a ready-made grid."))]


def _item(season: SeasonRow, state: State, detail: str) -> Item:
    return Item(_("The draw"), state, detail, "draw.index", {"coming": season.name})
