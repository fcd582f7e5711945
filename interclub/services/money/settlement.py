from collections.abc import Collection
from datetime import datetime

from interclub.rules.league.judge import Judgement
from interclub.store.loading import Loaded
from interclub.store.seasons import SeasonRow


def settle(row: SeasonRow, loaded: Loaded, judgement: Judgement, clubs: Collection[int] | None, now: datetime) -> None:
    pass


def unsettled(row: SeasonRow, loaded: Loaded, judgement: Judgement) -> list[str]:
    return []
