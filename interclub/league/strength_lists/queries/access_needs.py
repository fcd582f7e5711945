"""What a host should know of its visitors' needs (art. 31.c and 38.a)."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from interclub.league.entries.models import sites_of
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import MatchRow
from interclub.rules.league.season import ListEntry
from interclub.rules.league.site import AccessNeed, Site
from interclub.seasons.models import SeasonRow


def warnings(match: MatchRow) -> list[AccessNeed]:
    return warnings_of(match.season, [match])[match.id]


def warnings_of(season: SeasonRow, matches: Sequence[MatchRow]) -> dict[int, list[AccessNeed]]:
    """By the match's id. They go by the visiting club's list and name nobody, so they give away no lineup."""
    lists = current_lists(season.id, {match.away.club_id for match in matches})
    sites = cache(partial(sites_of, season))
    return {one.id: [] if one.bye else _warnings(one, lists.get(one.away.club_id, ()), sites) for one in matches}


def _warnings(match: MatchRow, entries: Sequence[ListEntry], sites: Callable[[], Sequence[Site]]) -> list[AccessNeed]:
    needs = [_wheelchair(match, sites())] if any(entry.wheelchair for entry in entries) else []
    return [*needs, *([AccessNeed.SIGHT] if any(entry.visually_impaired for entry in entries) else ())]


def _wheelchair(match: MatchRow, sites: Sequence[Site]) -> AccessNeed:
    """Of a venue that the match was moved to, the access is known only if it is one of the league's sites."""
    site = next(
        (s for s in sites if (match.venue in (s.address, s.label) if match.venue else match.home.name in s.teams)), None
    )
    if site is None or site.wheelchair is None:
        return AccessNeed.WHEELCHAIR_UNKNOWN
    return AccessNeed.WHEELCHAIR if site.wheelchair else AccessNeed.WHEELCHAIR_BARRED
