"""An invented, full-size league that is in mid-season at any given moment."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from random import Random

from interclub.demo.clubs import invent_clubs, invent_teams
from interclub.demo.members import DemoMembers
from interclub.demo.names import NameGenerator
from interclub.demo.rulings import invent_rulings
from interclub.demo.shape import check_fit, invent_series
from interclub.demo.story import Story
from interclub.league.rulebooks import choose_rulebook
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.match import Match
from interclub.rules.league.planning import name_for
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.season import Season

PLAYING_TIME = timedelta(hours=5)


def invent_season(now: datetime, seed: int = 1, pinned: PinnedRulebook | None = None) -> Season:
    """The same seed gives the same clubs, players and games at any `now`; only the dates move."""
    if now.tzinfo is None:
        raise ValueError("`now` needs a time zone")
    now, rng = now.astimezone(UTC).replace(microsecond=0), Random(seed)
    season = _before_play(rng, now, (pinned or choose_rulebook()).confirmed())
    season = replace(season, matches=tuple(sorted(_fixtures(season, now), key=lambda match: match.key)))
    season = replace(season, matches=Story(rng, season, now).matches())
    return replace(season, rulings=invent_rulings(season, now))


def _before_play(rng: Random, now: datetime, pinned: PinnedRulebook) -> Season:
    rulebook, names = pinned.rulebook, NameGenerator(rng)
    check_fit(rulebook)
    all_series = invent_series(rulebook, rulebook.day_of(now))
    first_day = all_series[0].dates[0]
    lists_due = first_day - timedelta(weeks=2)
    sites = invent_clubs(rng, names, rulebook.moment(lists_due))
    teams = invent_teams(rng, list(sites), all_series)
    entered = {team.club_id for team in teams}
    clubs = [club for club in sites if club.id in entered]
    members = DemoMembers(rng, names, rulebook, first_day)
    lists = {club.id: members.enrol(club.id, [team for team in teams if team.club_id == club.id]) for club in clubs}
    return Season(
        name=name_for(first_day),
        pinned=pinned,
        clubs={club.id: club for club in clubs},
        players={player.id: player for player in members.players},
        series={series.code: series for series in all_series},
        teams={team.name: team for team in teams},
        lists=lists,
        matches=(),
        lists_due=lists_due,
        sites=tuple(sites[club] for club in clubs),
    )


def _fixtures(season: Season, now: datetime) -> Iterator[Match]:
    """Today's matches are brought forward if they would not have started yet."""
    rulebook = season.rulebook
    early = max(rulebook.moment(rulebook.day_of(now), time.min), (now - PLAYING_TIME).replace(minute=0, second=0))
    for series in season.series.values():
        for match in fixtures(rulebook, series, season.teams.values()):
            is_ahead = match.first_date == rulebook.day_of(now) and match.starts_at > now
            yield replace(match, timed=True, starts_at=early if is_ahead else match.starts_at)
