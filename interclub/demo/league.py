"""An invented, full-size league that is in mid-season at any given moment."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from random import Random

from interclub.demo.clubs import invent_clubs, invent_series, invent_teams
from interclub.demo.featured import CURRENT_ROUND, Showcase, showcase
from interclub.demo.members import Members
from interclub.demo.names import Names
from interclub.demo.rulings import invent_rulings
from interclub.demo.story import Story
from interclub.paths import RULEBOOKS
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.match import Match
from interclub.rules.league.planning import name_for
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.season import Season

__all__ = ["CURRENT_ROUND", "Showcase", "invent_season", "showcase"]

#: For each round, from today. Last week's is recent enough for its routine findings to be open still.
WEEKS_AWAY = (-11, -8, -6, -3, -1, 0, 1, 3, 6, 8, 11)
PLAYING_TIME = timedelta(hours=5)


def invent_season(now: datetime, seed: int = 1) -> Season:
    """The same seed gives the same clubs, players and games at any `now`; only the dates move."""
    if now.tzinfo is None:
        raise ValueError("`now` needs a time zone")
    now, rng = now.astimezone(UTC).replace(microsecond=0), Random(seed)
    season = _before_play(rng, now)
    season = replace(season, matches=tuple(sorted(_fixtures(season, now), key=lambda match: match.key)))
    season = replace(season, matches=Story(rng, season, now).matches())
    return replace(season, rulings=invent_rulings(season, now))


def _before_play(rng: Random, now: datetime) -> Season:
    pinned = PinnedRulebook((RULEBOOKS / "frbe-2016.toml").read_text(encoding="utf-8"))
    rulebook, names = pinned.rulebook, Names(rng)
    dates = tuple(rulebook.day_of(now) + timedelta(weeks=weeks) for weeks in WEEKS_AWAY)
    lists_due = dates[0] - timedelta(weeks=2)
    clubs = invent_clubs(rng, names, rulebook.moment(lists_due))
    all_series = invent_series(rulebook, dates)
    teams = invent_teams(rng, clubs, all_series)
    members = Members(rng, names, rulebook, dates[0])
    lists = {club.id: members.enrol(club.id, [team for team in teams if team.club_id == club.id]) for club in clubs}
    return Season(
        name=name_for(dates[0]),
        pinned=pinned,
        clubs={club.id: club for club in clubs},
        players={player.id: player for player in members.players},
        series={series.code: series for series in all_series},
        teams={team.name: team for team in teams},
        lists=lists,
        matches=(),
        lists_due=lists_due,
    )


def _fixtures(season: Season, now: datetime) -> Iterator[Match]:
    """Today's matches are brought forward if they would not have started yet."""
    rulebook = season.rulebook
    early = max(rulebook.moment(rulebook.day_of(now), time.min), (now - PLAYING_TIME).replace(minute=0, second=0))
    for series in season.series.values():
        for match in fixtures(rulebook, series, season.teams.values()):
            is_ahead = match.round == CURRENT_ROUND and match.starts_at > now
            yield replace(match, timed=True, starts_at=early if is_ahead else match.starts_at)
