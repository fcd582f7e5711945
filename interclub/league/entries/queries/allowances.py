"""What the previous season lets each club enter."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from interclub.core.database import rows_of
from interclub.league.closing.models import decisions_of
from interclub.league.closing.queries import Closing
from interclub.rules.league.decision import Revision, published
from interclub.rules.league.entry import Allowance, DivisionPlace, fitted
from interclub.rules.league.season import Team
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow, all_seasons, official


def previous_of(season: SeasonRow, published: Sequence[SeasonRow] | None = None) -> SeasonRow | None:
    """Whoever asks for many seasons passes `all_seasons()` as `published`."""
    seasons = official(all_seasons() if published is None else published)
    return next((other for other in seasons if other.first_day < season.main.first_day), None)


@dataclass(frozen=True)
class Allowances:
    season: SeasonRow
    #: None in a league's first season.
    previous: SeasonRow | None
    teams: dict[str, Team]
    revision: Revision

    @classmethod
    def load(cls, season: SeasonRow, now: datetime, closing: Closing | None = None) -> "Allowances":
        """As recorded when the previous season was closed; until then, as its tables stand."""
        previous = previous_of(season)
        if previous is None:
            return cls(season, None, {}, Revision((), ()))
        columns = (TeamRow.club_id, SeriesRow.division, SeriesRow.letter, TeamRow.pairing_number, TeamRow.line)
        query = select(TeamRow.name, *columns).join(SeriesRow).where(TeamRow.season_id == previous.id)
        teams = {row.name: Team(*row) for row in rows_of(query.order_by(TeamRow.id))}
        revision = published(decisions_of(previous)) or (closing or Closing.load(previous, now)).revision
        return cls(season, previous, teams, revision)

    @property
    def are_provisional(self) -> bool:
        return self.previous is not None and self.previous.closed_at is None

    def of(self, club_id: int) -> Allowance:
        rulebook = self.season.rulebook
        places = [
            DivisionPlace(self.teams[placing.team], placing, fitted(rulebook, placing.to_division))
            for placing in self.revision.placings
            if placing.to_division and self.teams[placing.team].club_id == club_id
        ]
        cap = next((one.cap for one in self.revision.entitlements if one.club_id == club_id), None)
        by_name = {place.team.name: place for place in sorted(places, key=lambda place: place.team.seniority)}
        return Allowance(rulebook, by_name, cap, self.previous is None)
