"""The invented seasons: the demo's, adapted for a Sunday, or played to its end."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from random import Random

from interclub.demo.featured import CURRENT_ROUND
from interclub.demo.league import invent_season
from interclub.demo.matchday import CardStage, MatchDay, Plot
from interclub.demo.members import DemoMembers
from interclub.demo.names import NameGenerator
from interclub.demo.rulings import invent_rulings
from interclub.demo.selection import DemoSquad
from interclub.demo.story import Story
from interclub.rules.league.match import Match, PlayerId, TeamName
from interclub.rules.league.season import ClubId, Season, Team

LARGEST_CLUB = 18


def largest_club(season: Season) -> ClubId:
    return Counter(team.club_id for team in season.teams.values()).most_common(1)[0][0]


def playing(season: Season, day: date) -> set[TeamName]:
    return {team for match in season.matches if match.first_date == day for team in match.teams}


def pick_lineups(rng: Random, squads: Iterable[DemoSquad], teams: set[TeamName]) -> dict[TeamName, list[PlayerId]]:
    picked: dict[TeamName, list[PlayerId]] = {}
    for squad in squads:
        squad.pick(rng, [team.name for team in squad.teams if team.name in teams])
        picked |= squad.lineups
    return picked


def mid_season(now: datetime) -> Season:
    """The demo's season, told again with a club of 18 teams."""
    season, rng = invent_season(now), Random(1)
    season = replace(season, teams=_with_a_large_club(season), rulings=())
    members = DemoMembers(rng, NameGenerator(rng), season.rulebook, season.first_day)
    season = replace(
        season,
        lists={club_id: members.enrol(club_id, season.teams_of(club_id)) for club_id in season.clubs},
        players={player.id: player for player in members.players},
        matches=tuple(replace(m, cards=(), steps=(), notices=(), lineups=(None, None)) for m in season.matches),
    )
    season = replace(season, matches=Story(rng, season, now).matches())
    return replace(season, rulings=invent_rulings(season, now))


def _with_a_large_club(season: Season) -> dict[TeamName, Team]:
    """The largest club takes over other clubs' lowest teams, in series without a bye where it has none."""
    club_id, teams = largest_club(season), dict(season.teams)
    sizes = Counter(team.series for team in teams.values())
    own = [team.series for team in season.teams_of(club_id)]
    for other in season.clubs:
        *higher, team = season.teams_of(other)
        has_bye = sizes[team.series] < season.series[team.series].size
        if len(own) < LARGEST_CLUB and higher and not has_bye and team.series not in own:
            teams[team.name] = replace(team, club_id=club_id)
            own.append(team.series)
    return teams


def on_sunday(season: Season, cards: int) -> Season:
    """No card of today's round is in. If that leaves fewer than `cards` to enter, some of last week's are late."""
    played = [match for match in season.matches if all(match.lineups)]
    today = [match for match in played if match.round == CURRENT_ROUND]
    late = [match for match in played if match.round == CURRENT_ROUND - 1][: max(0, cards - len(today))]
    opened = {match.key: replace(match, cards=(), steps=()) for match in today + late}
    return replace(season, matches=tuple(opened.get(match.key, match) for match in season.matches))


def finished(now: datetime, years_ago: int) -> Season:
    """The same clubs and players, with every round played and signed."""
    then = now.replace(year=now.year - years_ago, day=min(now.day, 28))
    season, rng = mid_season(then), Random(years_ago)
    referee = MatchDay(rng, season, then + timedelta(weeks=52))
    squads = [DemoSquad(season, club_id) for club_id in season.clubs]
    gone = {match.teams[notice.side] for match in season.matches for notice in match.notices if notice.board is None}
    rest = [match for match in season.matches if match.round >= CURRENT_ROUND and gone.isdisjoint(match.teams)]
    played: list[Match] = []
    for day in sorted({match.first_date for match in rest}):
        picked = pick_lineups(rng, squads, playing(season, day) - gone)
        played += (
            referee.play(replace(m, notices=()), Plot(CardStage.SIGNED), picked) for m in rest if m.first_date == day
        )
    told = {match.key: match for match in played}
    return replace(season, matches=tuple(told.get(match.key, match) for match in season.matches))
