"""Where a season stands on its way to being closed."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from interclub.rules.league.closing import Preview, preview
from interclub.rules.league.decision import Decision, Revision, is_final, published
from interclub.rules.league.judge import Judgement, judge
from interclub.rules.league.season import Season
from interclub.services.closing.step_downs import with_carried
from interclub.store.closing import decisions_of
from interclub.store.loading import Loaded, load_season
from interclub.store.seasons import SeasonRow


@dataclass(frozen=True)
class Closing:
    row: SeasonRow
    loaded: Loaded
    judgement: Judgement
    #: The season's own; `season` also has those that are carried over.
    decisions: tuple[Decision, ...]

    @classmethod
    def load(cls, row: SeasonRow, now: datetime) -> "Closing":
        loaded = load_season(row)
        return cls(row, loaded, judge(loaded.season, max(now, row.assessed_at)), decisions_of(row))

    @cached_property
    def season(self) -> Season:
        return replace(self.loaded.season, decisions=with_carried(self.row, self.decisions))

    @cached_property
    def preview(self) -> Preview:
        return preview(self.season, self.judgement)

    @property
    def revision(self) -> Revision:
        """As published, or else as it would be."""
        return published(self.decisions) or self.preview.revision

    @property
    def is_final(self) -> bool:
        return is_final(self.decisions)

    def after(self, decision: Decision) -> "Closing":
        return replace(self, decisions=(*self.decisions, decision))


def subject(season: SeasonRow) -> str:
    """The name of a season's closing in the audit log."""
    return f"closing:{season.id}"
