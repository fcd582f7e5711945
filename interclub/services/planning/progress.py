from datetime import datetime

from interclub.services.checklist import Item
from interclub.store.seasons import SeasonRow


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[Item]:
    return []
