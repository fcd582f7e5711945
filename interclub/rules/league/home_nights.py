"""Makes round robins in which each match is played on its home team's night of the week."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum

from interclub.rules.common.berger import schedule
from interclub.rules.league.draw.annealing import Chance

TeamId = int
#: How often, beyond once for each match, a match may push others off a night.
MAX_PUSHES = 3000
#: In days from the ideal date: what it is worth that a team does not play twice within a few days.
CROWDING_COST, CROWDED_DAYS = 15, 3


@dataclass(frozen=True, slots=True)
class NightTeam:
    id: TeamId
    club_id: object
    series: str
    #: As `date.weekday` counts.
    night: int
    boards: int
    #: Teams with the same venue share its capacity. None sets no limit.
    venue: int | None = None


@dataclass(frozen=True, slots=True)
class Terms:
    """What the director asks of the fixtures. Every span includes its first and its last day."""

    first_day: date
    last_day: date
    legs: int = 1
    closed: tuple[tuple[date, date], ...] = ()
    #: The last day for matches within one club. Without it, each is played at the start of its leg.
    derbies_by: date | None = None
    #: The pairs of teams that share players, and so do not play on one night, unless against each other.
    sharing: tuple[tuple[TeamId, TeamId], ...] = ()

    def nights(self, weekday: int) -> list[date]:
        first = self.first_day + timedelta(days=(weekday - self.first_day.weekday()) % 7)
        days = (first + timedelta(weeks=week) for week in range((self.last_day - first).days // 7 + 1))
        return [day for day in days if not any(start <= day <= end for start, end in self.closed)]


class Obstacle(StrEnum):
    """Why a match has no date, or a late one."""

    NO_NIGHT = "no-night"
    VENUE_TOO_SMALL = "venue-too-small"
    VENUE_FULL = "venue-full"
    SHARED_PLAYERS = "shared-players"
    TEAMS_BUSY = "teams-busy"
    LATE_DERBY = "late-derby"


@dataclass(frozen=True, slots=True)
class Scheduled:
    home: TeamId
    away: TeamId
    #: None if no night was found.
    day: date | None
    obstacle: Obstacle | None = None


@dataclass(frozen=True, slots=True)
class Booked:
    """By the season's other competitions."""

    teams: frozenset[tuple[TeamId, date]] = frozenset()
    #: By venue and day.
    boards: Mapping[tuple[int | None, date], int] = field(default_factory=dict)


@dataclass(eq=False)
class _Pairing:
    home: NightTeam
    away: NightTeam
    ideal: date
    nights: Sequence[date]
    #: How often it has been pushed off each night, so that two matches do not push each other for ever.
    pushed: dict[date, int] = field(default_factory=lambda: defaultdict(int))

    @property
    def teams(self) -> tuple[TeamId, TeamId]:
        return (self.home.id, self.away.id)

    @property
    def is_derby(self) -> bool:
        return self.home.club_id == self.away.club_id


class _Diary:
    """Which match is on which night."""

    def __init__(self, terms: Terms, capacities: Mapping[int, int], booked: Booked) -> None:
        self.days: dict[_Pairing, date] = {}
        self._capacities, self._booked = capacities, booked
        self._playing: dict[tuple[TeamId, int], _Pairing] = {}
        self._hosted: dict[tuple[int | None, date], list[_Pairing]] = defaultdict(list)
        self._partners: dict[TeamId, list[TeamId]] = defaultdict(list)
        for one, other in terms.sharing:
            self._partners[one].append(other)
            self._partners[other].append(one)

    def put(self, match: _Pairing, day: date) -> None:
        self.days[match] = day
        self._hosted[match.home.venue, day].append(match)
        self._playing.update({(team, day.toordinal()): match for team in match.teams})

    def take(self, match: _Pairing) -> date:
        day = self.days.pop(match)
        self._hosted[match.home.venue, day].remove(match)
        for team in match.teams:
            del self._playing[team, day.toordinal()]
        return day

    def capacity(self, team: NightTeam) -> int | None:
        return None if team.venue is None else self._capacities.get(team.venue)

    def fits_venue(self, match: _Pairing) -> bool:
        return match.home.boards <= (self.capacity(match.home) or match.home.boards)

    def booked(self, match: _Pairing, day: date) -> set[Obstacle]:
        """What keeps it from that night, whichever match is moved."""
        boards, capacity = self._booked.boards.get((match.home.venue, day), 0), self.capacity(match.home)
        partners = (partner for team in match.teams for partner in self._partners[team])
        causes = {
            Obstacle.TEAMS_BUSY: any((team, day) in self._booked.teams for team in match.teams),
            Obstacle.SHARED_PLAYERS: any((team, day) in self._booked.teams for team in partners),
            Obstacle.VENUE_FULL: boards and capacity and boards + match.home.boards > capacity,
        }
        return {cause for cause, holds in causes.items() if holds}

    def unbooked(self, match: _Pairing, nights: Sequence[date]) -> Sequence[date]:
        is_alone = not (self._booked.teams or self._booked.boards)
        return nights if is_alone else [day for day in nights if not self.booked(match, day)]

    def in_the_way(self, match: _Pairing, day: date) -> dict[_Pairing, Obstacle]:
        """The matches that must leave that night for this one to have it."""
        found, number = {}, day.toordinal()
        for team in match.teams:
            for partner in self._partners[team]:
                if other := self._playing.get((partner, number)):
                    found[other] = Obstacle.SHARED_PLAYERS
        for team in match.teams:
            if other := self._playing.get((team, number)):
                found[other] = Obstacle.TEAMS_BUSY
        if capacity := self.capacity(match.home):
            capacity -= self._booked.boards.get((match.home.venue, day), 0)
            staying = [other for other in self._hosted[match.home.venue, day] if other not in found]
            while staying and match.home.boards + sum(other.home.boards for other in staying) > capacity:
                found[staying.pop(0)] = Obstacle.VENUE_FULL
        return found

    def cost(self, match: _Pairing, day: date) -> int:
        number = day.toordinal()
        near = range(number - CROWDED_DAYS, number + CROWDED_DAYS + 1)
        crowding = sum((team, other) in self._playing for team in match.teams for other in near)
        return abs((day - match.ideal).days) + CROWDING_COST * crowding

    def settle(self, match: _Pairing, nights: Iterable[date]) -> bool:
        """Puts it on the best of these nights that is free, if any is."""
        free = [day for day in nights if not self.in_the_way(match, day)]
        if free:
            self.put(match, min(free, key=lambda day: self.cost(match, day)))
        return bool(free)


def generate(
    entrants: Sequence[NightTeam],
    capacities: Mapping[int, int],
    terms: Terms,
    rng: Chance,
    booked: Booked | None = None,
) -> list[Scheduled]:
    """Every match of each series, by date. `capacities` are in boards, by venue.

    No closed date, capacity or shared player is ever overridden: a match for which the search finds no night has none.
    """
    matches = sorted(_pairings(entrants, terms, rng), key=lambda match: (not match.is_derby, match.ideal))
    diary = _Diary(terms, capacities, booked := booked or Booked())
    for match in matches:
        match.nights = diary.unbooked(match, match.nights)
    possible = [match for match in matches if diary.fits_venue(match)]
    best = _search(diary, [match for match in possible if match.nights], rng)
    diary = _Diary(terms, capacities, booked)
    for match, day in best.items():
        diary.put(match, day)
    for match in possible:
        # Those that were pushed about return to the best night that is free now; a derby rather comes late than never.
        if match in diary.days:
            diary.take(match)
            diary.settle(match, match.nights)
    for match in possible:
        if match not in diary.days and not diary.settle(match, match.nights):
            diary.settle(match, diary.unbooked(match, terms.nights(match.home.night)))
    found = [Scheduled(*match.teams, diary.days.get(match), _obstacle(diary, match, terms)) for match in matches]
    return sorted(found, key=lambda one: (one.day or date.max, one.home, one.away))


def _pairings(entrants: Sequence[NightTeam], terms: Terms, rng: Chance) -> Iterator[_Pairing]:
    """A Berger table on numbers by lot evens out home and away, and spreads each team's matches over the season."""
    nights = {weekday: terms.nights(weekday) for weekday in range(7)}
    for code in sorted({team.series for team in entrants}):
        teams = sorted((team for team in entrants if team.series == code), key=lambda team: team.id)
        teams.sort(key=lambda _team: rng.random())
        rounds = schedule(len(teams), terms.legs)
        per_leg = len(rounds) // terms.legs
        open_days = sorted({day for team in teams for day in nights[team.night]}) or [terms.first_day]
        for index, pairs in enumerate(rounds):
            for home, away in ((teams[a - 1], teams[b - 1]) for a, b in pairs if max(a, b) <= len(teams)):
                days, own, place = open_days, nights[home.night], index
                if home.club_id == away.club_id:
                    place = index - index % per_leg
                    if terms.derbies_by:
                        days = [day for day in days if day <= terms.derbies_by] or [terms.first_day]
                        own = [day for day in own if day <= terms.derbies_by]
                yield _Pairing(home, away, days[place * len(days) // len(rounds)], own)


def _search(diary: _Diary, matches: Sequence[_Pairing], rng: Chance) -> dict[_Pairing, date]:
    """A match with no free night takes one from others, which then look again. Gives the fullest diary that it saw."""
    waiting, pushes = deque(matches), 0
    best: dict[_Pairing, date] = {}
    stuck: deque[_Pairing] = deque()
    while waiting or stuck:
        if waiting:
            match = waiting.popleft()
            if not diary.settle(match, match.nights):
                stuck.append(match)
            continue
        if len(diary.days) > len(best):
            best = dict(diary.days)
        if (pushes := pushes + 1) > MAX_PUSHES + len(matches):
            return best
        waiting.extend(_push(diary, stuck.popleft(), rng))
    return diary.days


def _push(diary: _Diary, match: _Pairing, rng: Chance) -> list[_Pairing]:
    ways = {day: diary.in_the_way(match, day) for day in match.nights}
    day = min(ways, key=lambda day: (4 * len(ways[day]) + match.pushed[day], rng.random()))
    for other in ways[day]:
        other.pushed[diary.take(other)] += 1
    diary.put(match, day)
    return list(ways[day])


def _obstacle(diary: _Diary, match: _Pairing, terms: Terms) -> Obstacle | None:
    if day := diary.days.get(match):
        return Obstacle.LATE_DERBY if match.is_derby and day > (terms.derbies_by or date.max) else None
    if not diary.fits_venue(match):
        return Obstacle.VENUE_TOO_SMALL
    nights = [
        {*diary.in_the_way(match, day).values(), *diary.booked(match, day)} for day in terms.nights(match.home.night)
    ]
    # What kept it from a night on which both teams were free is what the director can change.
    causes = [cause for night in nights if Obstacle.TEAMS_BUSY not in night for cause in sorted(night)]
    return max(causes, key=causes.count, default=Obstacle.TEAMS_BUSY if nights else Obstacle.NO_NIGHT)
