"""Promotion, relegation and prizes, as they were last published."""

from datetime import datetime
from typing import NamedTuple

from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.closing.models import decisions_of
from interclub.rules.league.decision import DecisionKind, Revision, is_final, published, standing
from interclub.seasons.models import SeasonRow


class PublishedMovements(NamedTuple):
    revision: Revision
    number: int
    at: datetime
    is_final: bool
    #: The RTN's reason, for each team whose movement was overridden.
    overrides: dict[str | None, str]


def published_movements(season: SeasonRow) -> PublishedMovements:
    decisions = decisions_of(season)
    if (revision := published(decisions)) is None:
        raise NotFoundError(_("The movements of season %(name)s are published once it is closed.", name=season.name))
    issued = [decision.at for decision in decisions if decision.revision]
    overrides = {made.team: made.reason for made in standing(decisions, DecisionKind.OVERRIDE)}
    return PublishedMovements(revision, len(issued), issued[-1], is_final(decisions), overrides)
