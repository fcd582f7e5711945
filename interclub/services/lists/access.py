"""What a host should know of its visitors' needs (art. 31.c and 38.a)."""

from interclub.language import _
from interclub.store.entries import sites_of
from interclub.store.matches import MatchRow
from interclub.store.people import current_lists


def warnings(match: MatchRow) -> list[str]:
    """They go by the visiting club's list and name nobody, so they give away no lineup."""
    if match.bye:
        return []
    entries = current_lists(match.season_id, [match.away.club_id]).get(match.away.club_id, ())
    sentences = []
    if any(entry.wheelchair for entry in entries):
        sentences.append(_wheelchair(match))
    if any(entry.visually_impaired for entry in entries):
        sentences.append(_("%(team)s may bring a visually impaired player.", team=match.away.name))
    return sentences


def _wheelchair(match: MatchRow) -> str:
    """Of a venue that the match was moved to, the access is known only if it is one of the league's sites."""
    sites = sites_of(match.season)
    site = next((s for s in sites if (s.address == match.venue if match.venue else match.home.name in s.teams)), None)
    team = match.away.name
    if site is None:
        return _("%(team)s may bring a wheelchair user: check that the venue is accessible.", team=team)
    if not site.wheelchair:
        return _("%(team)s may bring a wheelchair user, and the venue is not accessible.", team=team)
    return _("%(team)s may bring a wheelchair user.", team=team)
