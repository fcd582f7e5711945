"""Strength lists (art. 31)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from interclub.rules.league.codes import Code
from interclub.rules.league.list_order import Wanted
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.rulebook import Division, Part
from interclub.rules.league.rulebook_eligibility import CapRule
from interclub.rules.league.rulebook_sections import Lists
from interclub.rules.league.season import ClubId, EarlierRatings, ListEntry, Player, Season, Team
from interclub.rules.league.season import in_order as in_order

MAX_TEAM_LIST = 99
MAX_RATING = 9999

# Titulars where a club chooses them freely (art. 31.b), and the cap on everybody else (art. 33.b).


def limits(season: Season, team: TeamName) -> tuple[int, int]:
    """The fewest and the most titulars that a team may have."""
    division = season.division_of(team)
    least, lists = nominees(season, division), season.rulebook.lists
    most = (lists.size or MAX_TEAM_LIST) if lists.squad == "team" else least
    return least, division.most_titulars or most


def nominees(season: Season, division: Division) -> int:
    count = season.rulebook.lists.nominees
    return division.boards if count is None else count


def reserve_cap(division: Division) -> CapRule | None:
    """The fixed cap on each player who is not the team's own nominee, if there is one."""
    for rule in division.eligibility.values():
        if isinstance(rule, CapRule) and (rule.on, rule.exempt) == ("player", "own-nominees"):
            return rule if isinstance(rule.limit, int) else None
    return None


def over_cap(division: Division, entry: ListEntry) -> int | None:
    """The rating that is too high for a reserve, if it is, as the list froze it."""
    rule = reserve_cap(division)
    rating = rule and first_rating(entry, rule.rating_from)
    return rating if rule and rating and rating > int(rule.limit or 0) + rule.margin else None


def first_rating(ratings: ListEntry | Player | EarlierRatings, sources: Iterable[str]) -> int | None:
    return next(filter(None, (getattr(ratings, f"{source}_rating") for source in sources)), None)


def proposal(season: Season, club_id: ClubId) -> dict[PlayerId, TeamName]:
    """Marks that can stay do, and the best of the others complete the teams, highest team first.

    Whoever could then be no team's reserve becomes a titular of the lowest team with room.
    """
    entries = season.list_of(club_id)
    room = {team.name: limits(season, team.name) for team in season.teams_of(club_id)}
    own = {team: [e.player_id for e in entries if e.titular_of == team][:most] for team, (_, most) in room.items()}
    team_of = {player: team for team, players in own.items() for player in players}
    seats = [team for team, (least, _) in room.items() for _ in range(least - len(own[team]))]
    unmarked = [entry.player_id for entry in entries if entry.player_id not in team_of]
    spare = [player for team, (least, _) in reversed(room.items()) for player in reversed(own[team][least:])]
    team_of.update(zip([*unmarked, *spare], seats, strict=False))
    counts = Counter(team_of.values())
    for entry in entries:
        home = next((team for team, (_, most) in reversed(room.items()) if counts[team] < most), None)
        if home and entry.player_id not in team_of and all(over_cap(season.division_of(team), entry) for team in room):
            team_of[entry.player_id] = home
            counts[home] += 1
    return team_of


@dataclass(frozen=True, slots=True)
class ListProblem:
    code: Code
    club_id: ClubId
    player_id: PlayerId | None = None
    team: TeamName | None = None
    evidence: Mapping[str, Any] = field(default_factory=dict)


def allowed_ranges(settings: Lists, entry: ListEntry) -> list[tuple[int, int]]:
    """Where the adjusted rating may lie, ends included (art. 31.b and 31.c)."""
    if not settings.adjusts:
        return [(1, MAX_RATING)]
    bases = [rating for rating in (entry.national_rating, entry.fide_rating) if rating]
    if not bases and entry.foreign_rating:
        bases = [entry.foreign_rating]
    floored = sorted({max(base, settings.base_floor) for base in bases})
    ends = [(floored[0], floored[-1])] if floored and settings.one_span else [(base, base) for base in floored]
    least, margin = settings.lowest_rating, settings.adjustment
    ranges = [(max(low - margin, least), max(high + margin, least)) for low, high in ends]
    return ranges or [(settings.unrated_minimum, settings.unrated_maximum)]


def shown_rating(settings: Lists, entry: ListEntry) -> int:
    """Where the order is as filed, an adjusted rating only keeps that order. 0 for a player without a rating."""
    if not settings.adjusts:
        return entry.national_rating or entry.fide_rating or entry.foreign_rating or 0
    return entry.adjusted_rating


def line_text(settings: Lists, place: int, entry: ListEntry) -> str:
    """What a club has chosen for a player, in no language: "1850, Aster 2", or in filed order "#7, Aster 2"."""
    return ", ".join(filter(None, (str(entry.adjusted_rating) if settings.adjusts else f"#{place}", entry.titular_of)))


def in_this_order(entries: Sequence[ListEntry], before: Sequence[ListEntry]) -> list[ListEntry]:
    """For a list in filed order: with numbers that keep it. They stay as they were if the order does."""
    numbers = {entry.player_id: entry.adjusted_rating for entry in before}
    if list(numbers) != [entry.player_id for entry in entries]:
        numbers = {entry.player_id: MAX_RATING - place for place, entry in enumerate(entries)}
    return [replace(entry, adjusted_rating=numbers[entry.player_id]) for entry in entries]


def natural(settings: Lists, entry: ListEntry) -> Wanted:
    """Where a player stands unless the club says otherwise. The unrated leave room below them for additions."""
    base = entry.national_rating or entry.fide_rating or entry.foreign_rating
    estimate = min(max(settings.base_floor - settings.adjustment, settings.unrated_minimum), settings.unrated_maximum)
    return Wanted(max(base, settings.base_floor) if base else estimate, allowed_ranges(settings, entry))


def with_list(season: Season, club_id: ClubId, entries: Iterable[ListEntry]) -> Season:
    return replace(season, lists={**season.lists, club_id: in_order(entries)})


def with_titulars(season: Season, club_id: ClubId) -> tuple[ListEntry, ...]:
    """The list with legal titulars (art. 31.b): marks that can stay do, and the best players fill the highest team."""
    choose = proposal if season.rulebook.lists.chooses_nominees else _from_blocks
    team_of = choose(season, club_id)
    return tuple(replace(entry, titular_of=team_of.get(entry.player_id)) for entry in season.list_of(club_id))


def _from_blocks(season: Season, club_id: ClubId) -> dict[PlayerId, TeamName]:
    team_of: dict[PlayerId, TeamName] = {}
    for teams, block in titular_blocks(season, club_id):
        room = {team.name: nominees(season, season.division_of(team.name)) for team in teams}
        for entry in block:
            if entry.titular_of and room.get(entry.titular_of):
                team_of[entry.player_id] = entry.titular_of
                room[entry.titular_of] -= 1
        seats = (team for team, free in room.items() for _ in range(free))
        team_of.update(zip([entry.player_id for entry in block if entry.player_id not in team_of], seats, strict=False))
    return team_of


class Window(NamedTuple):
    """For additions (art. 31.g). Both days are included."""

    first: date
    last: date
    play_from: date


def windows_left(season: Season, today: date) -> list[Window]:
    """Those that have not closed yet, soonest first."""
    if season.rulebook.lists.additions.any_time:
        return [Window(date.min, max(season.last_day, today), date.min)]
    windows = (
        Window(
            _in_season(season, window.filed_from) if window.filed_from else date.min,
            _in_season(season, window.filed_by),
            _in_season(season, window.play_from),
        )
        for window in season.rulebook.lists.additions.windows
    )
    return sorted(window for window in windows if today <= window.last)


def open_window(season: Season, today: date) -> Window | None:
    return next((window for window in windows_left(season, today) if window.first <= today), None)


def additions_due(season: Season, today: date) -> date | None:
    """The last day of the window for additions that is open, if one is (art. 31.g)."""
    window = open_window(season, today)
    return window.last if window else None


def titular_blocks(season: Season, club_id: ClubId) -> Iterator[tuple[list[Team], Sequence[ListEntry]]]:
    """Going down the divisions: the club's teams there, and the part of the list that they share (art. 31.b)."""
    entries = [entry for entry in season.list_of(club_id) if entry.added_on is None]
    start = 0
    for division, group in groupby(season.teams_of(club_id), key=lambda team: team.division):
        teams = list(group)
        end = start + nominees(season, season.rulebook.divisions[division]) * len(teams)
        yield teams, entries[start:end]
        start = end


def titulars(season: Season, club_id: ClubId) -> dict[PlayerId, TeamName]:
    """As the club marked them. Unless they are freely chosen, an unmarked team alone in its division has its block."""
    if not season.rulebook.has(Part.LISTS):
        return {}
    marked = {entry.player_id: entry.titular_of for entry in season.list_of(club_id) if entry.titular_of}
    if season.rulebook.lists.chooses_nominees:
        return marked
    alone = ((teams[0].name, block) for teams, block in titular_blocks(season, club_id) if len(teams) == 1)
    return {entry.player_id: team for team, block in alone if team not in marked.values() for entry in block} | marked


def plays_from(season: Season, entry: ListEntry) -> date:
    """An addition plays once its window has opened and the RTN has published it (art. 31.g)."""
    if entry.added_on is None:
        return date.min
    window = open_window(season, entry.added_on)
    waited = entry.added_on + timedelta(days=season.rulebook.lists.additions.waiting_days)
    return max(
        entry.published_on or date.max,
        waited if waited > entry.added_on else date.min,
        window.play_from if window else date.min,
    )


def addition_defects(season: Season, club_id: ClubId, entry: ListEntry, added_on: date) -> list[str]:
    """What is not known of a player is not held against the club."""
    settings = season.rulebook.lists.additions
    player = season.players[entry.player_id]
    filed = [other for other in season.lists[club_id] if other.added_on is None]
    threshold = _in_season(season, settings.affiliated_after) if settings.affiliated_after else date.min
    any_left = bool(windows_left(season, added_on))
    defects = {
        "late": not any_left,
        "closed": any_left and open_window(season, added_on) is None,
        "rated": settings.unrated_only and bool(entry.national_rating or entry.fide_rating or entry.foreign_rating),
        "nationality": settings.nationality and player.nationality.upper() not in ("", settings.nationality.upper()),
        "affiliation": player.first_affiliated is not None and player.first_affiliated <= threshold,
        "position": settings.at_the_end and any(other.adjusted_rating < entry.adjusted_rating for other in filed),
    }
    return [reason for reason, holds in defects.items() if holds]


def _in_season(season: Season, month_day: str) -> date:
    """Of the days with that month and day, the nearest to the middle of the season."""
    middle = season.first_day + (season.last_day - season.first_day) / 2
    days = (date.fromisoformat(f"{middle.year + shift:04}-{month_day}") for shift in (-1, 0, 1))
    return min(days, key=lambda day: abs(day - middle))
