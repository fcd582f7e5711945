"""The small league under a rulebook that is not Belgium's."""

from dataclasses import replace

from interclub.core.actor import SYSTEM
from interclub.league.rulebooks import find_rulebook
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.league.rulebook import Part, PinnedRulebook
from tests.support.apps import add_accounts
from tests.support.league import small_season

#: The small league has teams in divisions 1 and 4.
SHAPE = {"timezone": "Europe/Brussels", "divisions": {str(n): {"boards": 8 if n == 1 else 4} for n in range(1, 5)}}


def other_season(overrides=None, rulebook="plain"):
    pinned, season = PinnedRulebook(find_rulebook(rulebook), SHAPE | (overrides or {})), small_season()
    return replace(season, pinned=pinned, lists=season.lists if pinned.rulebook.has(Part.LISTS) else {})


def install(app, overrides=None):
    """In an empty application, with the small league's accounts."""
    with app.app_context():
        import_season(SYSTEM, other_season(overrides))
        add_accounts()
