"""Who may play on a day, and at which rating: the lists, and the rulings on players (art. 14, 33.d and 33.g)."""

from collections.abc import Container, Iterable, Mapping
from datetime import date, datetime
from typing import Protocol

from interclub.rules.common.bars import IN_CUP, IN_LEAGUE, BarKind, barred
from interclub.rules.league.lists import plays_from
from interclub.rules.league.match import PlayerId
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.season import ClubId, Season


class RulingsInForce(Protocol):
    def of_kind(self, *kinds: RulingKind) -> Iterable[Ruling]: ...


class Eligibility:
    def __init__(self, season: Season, review: RulingsInForce) -> None:
        self._season = season
        self._contest = IN_CUP if season.competition and season.competition.knockout else IN_LEAGUE
        self._listed = {
            club_id: {entry.player_id: (entry.adjusted_rating, plays_from(season, entry)) for entry in entries}
            for club_id, entries in season.lists.items()
        }
        self._hidden: dict[ClubId, list[Ruling]] = {}
        for ruling in review.of_kind(RulingKind.HIDDEN_RATING):
            if ruling.team:
                self._hidden.setdefault(season.teams[ruling.team].club_id, []).append(ruling)
        self._on_player: dict[PlayerId | None, list[Ruling]] = {}
        for ruling in review.of_kind(RulingKind.SUSPEND, RulingKind.HIDDEN_RATING):
            self._on_player.setdefault(ruling.player_id, []).append(ruling)
        self._usual = {
            club_id: {
                one: rating for one, (rating, since) in own.items() if since == date.min and one not in self._on_player
            }
            for club_id, own in self._listed.items()
        }
        self._maybe_barred = {*self._on_player, *(player.id for player in season.players.values() if player.bars)}

    def usual_ratings(self, club_id: ClubId) -> Mapping[PlayerId, int]:
        """What `rating` gives on any day, for those who were listed from the start and whom no ruling names."""
        return self._usual.get(club_id, {})

    def rating(self, club_id: ClubId, player: PlayerId, day: date, start: datetime) -> int | None:
        """The adjusted rating in a match; None for a player who is not on the club's list on that day."""
        if club_id not in self._listed:
            self._season.require_clubs([club_id])
        entry = self._listed.get(club_id, {}).get(player)
        if entry is None or entry[1] > day:
            return None
        for ruling in self._on_player.get(player, ()):
            if ruling.rating and ruling.at < start:
                return ruling.rating
        return entry[0]

    def bar(self, player_id: PlayerId, day: date, start: datetime, ignored: Container[BarKind] = ()) -> str | None:
        """Why a registered player may not play in a match, if so. The RTN's own suspensions are never ignored."""
        if player_id not in self._maybe_barred:
            return None
        player = self._season.players.get(player_id)
        if player and (kind := barred((bar for bar in player.bars if bar.kind not in ignored), day, self._contest)):
            return kind.value
        for ruling in self._on_player.get(player_id, ()):
            put_out = ruling.kind is RulingKind.HIDDEN_RATING and not ruling.rating and ruling.at < start
            if put_out or _within(day, ruling.first_day, ruling.last_day):
                return "suspended"
        return None

    def exposed(self, club_id: ClubId, start: datetime) -> list[Ruling]:
        """The rulings of art. 33.g that cost the club's players their games in a match; one for each player."""
        found = (ruling for ruling in self._hidden.get(club_id, ()) if start <= ruling.at)
        return list({ruling.player_id: ruling for ruling in found}.values())


def _within(day: date, first: date | None, last: date | None) -> bool:
    return bool(first or last) and (first or date.min) <= day <= (last or date.max)
