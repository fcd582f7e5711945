"""Proposes a new season's setup, from a rulebook or from an earlier season."""

from dataclasses import replace
from datetime import date
from itertools import count

from interclub.core import clock
from interclub.core.models import identity
from interclub.core.rule_files import RuleFileKind, own_files
from interclub.league.rulebooks import choose_rulebook, installed
from interclub.league.season_setup.queries.setups import setup_of
from interclub.rules.league.planning import Setup, afresh, following, switched
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.seasons.models import SeasonRow, every_season
from interclub.seasons.zones import local_today


def installed_rulebooks() -> list[str]:
    return list(installed([own_files(RuleFileKind.RULEBOOK)]))


def installed_rulebook(name: str) -> PinnedRulebook:
    return choose_rulebook(name, [own_files(RuleFileKind.RULEBOOK)])


def from_rulebook(name: str, first: date) -> Setup:
    """A proposal, which `create` stores."""
    pinned = installed_rulebook(name)
    return proposed(afresh(pinned, first, pinned.rulebook.day_of(clock.now())))


def from_season(earlier: SeasonRow, first: date | None = None, rulebook: str = "") -> Setup:
    """A proposal, which `create` stores. A rulebook that is named replaces the season's, and its changes."""
    today = local_today(earlier)
    setup = following(setup_of(earlier), today, first)
    return proposed(switched(setup, installed_rulebook(rulebook), today) if rulebook else setup)


def proposed(setup: Setup) -> Setup:
    """In the league's time zone, and under a name that is free."""
    return _with_free_name(_in_league_zone(setup))


def _in_league_zone(setup: Setup) -> Setup:
    pinned, zone = setup.pinned, identity().timezone
    if zone in ("", pinned.rulebook.timezone.key):
        return setup
    return replace(setup, pinned=PinnedRulebook(pinned.text, {**pinned.overrides, "timezone": zone}))


def _with_free_name(setup: Setup) -> Setup:
    taken = {season.name for season in every_season()}
    names = (f"{setup.name}.{number}" if number > 1 else setup.name for number in count(1))
    return replace(setup, name=next(name for name in names if name not in taken))
