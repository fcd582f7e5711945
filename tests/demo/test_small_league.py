from datetime import UTC, datetime

import pytest
import time_machine

from interclub.core import clock
from interclub.core.models import identity
from interclub.demo.setup import set_up
from interclub.demo.small_league import invent_small_league
from interclub.demo.time_travel import opening
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.rulebooks import choose_rulebook
from interclub.league.season_folder.operations.seasons import verify
from interclub.rules.league.judge import judge
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.seasons.models import competitions_of, latest_season
from tests.support.belgian import belgian_words_on
from tests.support.pages import client_of, text_of

OTHERS = ("plain", "dutch-knsb", "german-landesliga", "ffe-2025")
TODAY = datetime(2027, 3, 1, tzinfo=UTC)


@pytest.mark.parametrize("name", ["english-evening", *OTHERS])
def test_half_of_the_matches_are_played_and_none_breaks_a_rule(name):
    pinned = choose_rulebook(name)
    now = opening(pinned.rulebook, TODAY)
    season = invent_small_league(now, pinned).season
    assert 0.4 <= sum(match.has_complete_card for match in season.matches) / len(season.matches) <= 0.6
    assert not judge(season, now).findings


def test_a_rulebook_of_ones_own_gets_as_many_teams_as_it_has_room_for():
    own = {"lists": {}, "divisions": {"1": {"boards": 3, "series_size": 5}}}
    pinned = PinnedRulebook(choose_rulebook("plain").text, own)
    season = invent_small_league(opening(pinned.rulebook, TODAY), pinned).season
    assert (len(season.teams), len(season.matches), len(season.lists)) == (4, 6, 4)


@pytest.mark.parametrize("name", ["english-evening", *(pytest.param(one, marks=pytest.mark.slow) for one in OTHERS)])
def test_the_demo_has_a_cup_a_warning_and_a_postponement(empty_app, name):
    pinned = choose_rulebook(name)
    with time_machine.travel(opening(pinned.rulebook, TODAY), tick=False):
        with empty_app.app_context():
            logins = [login.email.partition("@")[0] for login in set_up(clock.now(), pinned=pinned)]
            season, title = latest_season(), identity().name
            (cup,) = competitions_of(season)
            assert {bool(tie.outcome) for tie in matches_where(MatchRow.season_id == cup.id)} == {True, False}
            assert [m for m in matches_where(MatchRow.season_id == season.id) if m.starts_at > m.original_start]
            assert verify() == []
        assert ("treasurer" in logins) == (name == "ffe-2025")
        pages = {login: client_of(empty_app, login).page("/start") for login in logins}
    assert all(title in text_of(page) for page in pages.values())
    assert pages["captain"].select("main .note.bad, main .note.warn, main .problem")
    own = {"€", "art. 3.6.e"} if name == "ffe-2025" else set()
    assert {word for page in pages.values() for word in belgian_words_on(page)} == own
