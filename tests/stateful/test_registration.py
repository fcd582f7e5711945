"""In a league without lists, players are added, fielded, moved and merged in random order."""

from contextlib import suppress
from random import Random

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.league.matchday.operations import guests, merging
from interclub.league.matchday.operations.cards import save_card
from interclub.league.members.operations.players import transfer
from interclub.league.models.lists import listed_ids
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.seasons.models import latest_season
from tests.support import other_league
from tests.support.league import ASTER, BIRCH, DATES, actor, entries, titulars

RULES = {"eligibility": {"order": {"rating": "frozen"}, "one-team": {}}}


def newcomers(club):
    return [one for one in listed_ids(latest_season().id, club) if one.startswith(guests.GUEST)]


def add(rng, club):
    name = "".join(rng.choices("abcdefgh", k=8)).title()
    guests.add_to_club(actor("rtn"), latest_season(), club, guests.Newcomer(name, rng.randint(1200, 2400)))


def field(rng, club):
    match = rng.choice([one for one in matches_where(MatchRow.first_date <= DATES[2]) if club in one.clubs])
    seated = [list(titulars(team.name)) for team in match.teams]
    for team, own in zip(match.teams, seated, strict=True):
        own[-1] = rng.choice(newcomers(team.club_id) or own[-1:])
    save_card(SYSTEM, match.id, None, entries(match, "=" * len(seated[0]), *seated), len(match.cards))


def move(rng, club):
    for one in newcomers(club)[:1]:
        transfer(actor("rtn"), "2026-27", one, rng.choice([ASTER, BIRCH]))


def merge(rng, club):
    if len(own := newcomers(club)) > 1:
        typed, meant = rng.sample(own, 2)
        merging.merge(actor("rtn"), latest_season(), typed, meant)
        cards = (match.card for match in stored_season().matches if match.card)
        assert not any(typed in board.players for card in cards for board in card.boards)
        assert typed not in newcomers(club)


@pytest.mark.slow
def test_what_is_stored_stays_what_the_rules_say(empty_app, at, tmp_path):
    other_league.install(empty_app, RULES)
    at(f"{DATES[2]}T22:00")
    rng, done = Random(1), set()
    with empty_app.app_context():
        for step in rng.choices([add, field, move, merge], [4, 4, 1, 2], k=30):
            with suppress(UserError):
                step(rng, rng.choice([ASTER, BIRCH]))
                done.add(step)
            assert verify() == []
        assert len(done) == 4
        write_season(stored_season(), tmp_path / "out")
        assert read_season(tmp_path / "out") == stored_season()
