"""A season's decisions, on their way into and out of a season folder."""

from dataclasses import replace

from interclub.rules.league.decision import since_closing
from interclub.rules.league.season import Season
from interclub.services.closing.step_downs import with_carried
from interclub.services.write import Write
from interclub.store.closing import add_decision, decisions_of
from interclub.store.seasons import SeasonRow


def dump(row: SeasonRow, season: Season) -> Season:
    """With the step-downs of earlier seasons, so that the folder gives the same movements by itself."""
    return replace(season, decisions=with_carried(row, decisions_of(row)))


def restore(write: Write, row: SeasonRow, season: Season) -> None:
    for decision in season.decisions:
        add_decision(row, decision, None)
    row.closed_at = next((decision.at for decision in since_closing(season.decisions)), None)
