"""A season's rulebook, told in sentences and small tables."""

import re

from interclub.core.language import _
from interclub.league.season_setup.labels import hall, players, readings, sanctions, season
from interclub.league.season_setup.labels.settings import setting_names
from interclub.league.season_setup.labels.writer import Chapter, RuleSentence, Writer
from interclub.rules.league.rulebook import PinnedRulebook

CHAPTERS = (
    season.league,
    players.lists,
    players.lineups,
    hall.match_day,
    sanctions.forfeits,
    sanctions.deadlines,
    season.tables,
    season.movements,
    season.fees,
    hall.grades,
    players.standing,
    season.changes,
    sanctions.review,
    readings.readings,
)


def chapters(pinned: PinnedRulebook, *, is_cup: bool = False) -> list[Chapter]:
    writer = Writer(pinned)
    for chapter in CHAPTERS:
        (season.ties if is_cup and chapter is season.tables else chapter)(writer)
    _taken_away(writer)
    return writer.chapters


def _taken_away(writer: Writer) -> None:
    """A rule that the season has switched off leaves no sentence to mark."""
    names = setting_names()
    for key in writer.untold_overrides():
        if name := names.get(re.sub(r"\.\d+", "", key)):
            writer.chapters[0].statements.append(
                RuleSentence(_("No longer applies: %(rule)s.", rule=name), (key,), overridden=True)
            )
