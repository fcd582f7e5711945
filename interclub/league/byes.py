"""Tells the clubs whose matches fall away, or come back, because another team leaves the competition or returns."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from interclub.core.write import Write
from interclub.league.access import recipients
from interclub.league.models.matches import MatchRow, matches_where
from interclub.seasons.mail import season_mail
from interclub.seasons.models import TeamRow


def tell_opponents(write: Write, teams: Iterable[TeamRow], changed: Collection[int]) -> None:
    """`changed` are the ids of the matches that have just become a bye, or ceased to be one."""
    for team in teams:
        own = (MatchRow.home_id == team.id) | (MatchRow.away_id == team.id)
        by_opponent: dict[TeamRow, list[MatchRow]] = defaultdict(list)
        for match in matches_where(own, MatchRow.id.in_(changed), MatchRow.starts_at > write.now):
            by_opponent[match.away if match.home_id == team.id else match.home].append(match)
        for opponent, matches in by_opponent.items():
            season_mail(
                write,
                team.series.season,
                recipients(opponent),
                "byes-changed",
                team=team,
                matches=matches,
                is_out=bool(team.excluded_in),
            )
