"""The rehearsals, and what their findings would cost."""

from collections import Counter
from dataclasses import dataclass

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role
from interclub.errors import UserError
from interclub.league.access import require_open
from interclub.league.models.review import FindingRow, findings_where
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.seasons.models import SeasonRow, any_season_named, every_season


@dataclass(frozen=True)
class Tally:
    """The findings of one kind."""

    code: Code
    count: int
    #: In cents, each finding taken by itself; without the dismissed ones.
    fines: int


def season_called(name: str) -> SeasonRow | None:
    return next((season for season in every_season() if season.name == name), None)


def moving_seasons() -> list[SeasonRow]:
    """The rehearsals, and the seasons that have moved here with settled rounds."""
    return [season for season in every_season() if season.rehearsal or season.settled]


def open_rehearsal(actor: Actor, name: str) -> SeasonRow:
    actor.require(Role.RTN)
    season = any_season_named(name)
    if not season.rehearsal:
        raise UserError(_("Season %(name)s is no rehearsal, so nothing is pulled into it.", name=name))
    require_open(actor, season)
    return season


def tallies(season: SeasonRow) -> list[Tally]:
    rows = findings_where(FindingRow.season_id == season.id, FindingRow.status != Status.DISMISSED)
    counts, fines = Counter(row.code for row in rows), Counter[str]()
    for row in rows:
        fines[row.code] += row.fine
    return [Tally(code, counts[code], fines[code]) for code in Code if code in fines]
