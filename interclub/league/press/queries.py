"""Who is on the press list, and whether a season has any use for it."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.press.models import PressContact
from interclub.seasons.models import SeasonRow, every_season


def contacts() -> Sequence[PressContact]:
    return db.session.scalars(select(PressContact).order_by(PressContact.email)).all()


def mails_the_press(season: SeasonRow) -> bool:
    rulebook = season.rulebook
    return not season.archived and bool(rulebook.press) and any(one.team_score for one in rulebook.divisions.values())


def is_in_use() -> bool:
    """Addresses can still be taken off once no season mails them."""
    return any(map(mails_the_press, every_season())) or bool(contacts())


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    if club_id is not None or not mails_the_press(season):
        return []
    count = len(contacts())
    detail = _("Addresses that get the top scores on the evening of play: %(count)s.", count=count)
    state = ChecklistState.DONE if count else ChecklistState.TO_DO
    return [ChecklistItem(_("Press list"), state, detail, "press.index")]
