"""What a host should know of its visitors' needs (art. 31.c and 38.a)."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from interclub.core.language import _
from interclub.league.entries.models import sites_of
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import MatchRow
from interclub.rules.league.season import ListEntry
from interclub.rules.league.site import Site
from interclub.seasons.models import SeasonRow


def warnings(match: MatchRow) -> list[str]:
    return warnings_of(match.season, [match])[match.id]


def warnings_of(season: SeasonRow, matches: Sequence[MatchRow]) -> dict[int, list[str]]:
    """By the match's id. They go by the visiting club's list and name nobody, so they give away no lineup."""
    lists = current_lists(season.id, {match.away.club_id for match in matches})
    sites = cache(partial(sites_of, season))
    return {one.id: [] if one.bye else _warnings(one, lists.get(one.away.club_id, ()), sites) for one in matches}


def _warnings(match: MatchRow, entries: Sequence[ListEntry], sites: Callable[[], Sequence[Site]]) -> list[str]:
    sentences = []
    if any(entry.wheelchair for entry in entries):
        sentences.append(_wheelchair(match, sites()))
    if any(entry.visually_impaired for entry in entries):
        sentences.append(_("%(team)s may bring a visually impaired player.", team=match.away.name))
    return sentences


def _wheelchair(match: MatchRow, sites: Sequence[Site]) -> str:
    """Of a venue that the match was moved to, the access is known only if it is one of the league's sites."""
    site = next(
        (s for s in sites if (match.venue in (s.address, s.label) if match.venue else match.home.name in s.teams)), None
    )
    team = match.away.name
    if site is None or site.wheelchair is None:
        return _("%(team)s may bring a wheelchair user: check that the venue is accessible.", team=team)
    if not site.wheelchair:
        return _("%(team)s may bring a wheelchair user, and the venue is not accessible.", team=team)
    return _("%(team)s may bring a wheelchair user.", team=team)
