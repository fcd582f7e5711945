"""The invented league follows the rulebook that it is given."""

from collections import Counter
from datetime import UTC, datetime

import pytest

from interclub.demo.closing import earlier_season
from interclub.demo.league import invent_season
from interclub.errors import UserError
from interclub.league.rulebooks import find_rulebook
from interclub.rules.league.codes import Code
from interclub.rules.league.judge import judge
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.rulebook import PinnedRulebook

NOW = datetime(2026, 11, 22, 17, 30, tzinfo=UTC)
RENAMED = PinnedRulebook(find_rulebook("frbe-2026"), {"name": "another"})


@pytest.fixture(scope="module")
def season():
    return invent_season(NOW, pinned=RENAMED)


def test_the_sixth_division_has_its_own_calendar_and_a_double_round_robin(season):
    assert Counter(one.division for one in season.series.values()) == {1: 1, 2: 2, 3: 4, 4: 8, 5: 10, 6: 5}
    common, small = season.series["1A"].dates, season.series["6E"]
    assert season.series["6A"].dates == common[:4] + common[6:]
    own = {match.teams for match in season.matches if season.teams[match.teams[0]].series == small.code}
    assert (len(season.teams), small.size, small.legs, len(own)) == (342, 4, 2, 12)


def test_titulars_are_chosen_freely_and_every_list_is_legal(season):
    counts = Counter(entry.titular_of for own in season.lists.values() for entry in own if entry.titular_of)
    assert {count - season.division_of(team).boards for team, count in counts.items()} == {0, 1, 2}
    assert any(own[0].titular_of is None for own in season.lists.values())
    assert list(list_problems(season)) == []


def test_only_the_planted_lineups_offend(season):
    offences = Counter(code for code, _, _ in {(f.code, f.team, f.round) for f in judge(season, NOW).findings})
    planted = {Code.BOARD_ORDER: 9, Code.TITULAR: 3, Code.RESERVE: 1, Code.UNQUALIFIED: 5, Code.DOUBLE_BOOKING: 2}
    assert {code: offences[code] for code in planted} == planted
    # Two on purpose. A player who is moved for another offence may be over the cap as well.
    assert 2 <= offences[Code.RESERVE_CAP] <= 8


def test_the_earlier_season_is_legal_under_the_default_rulebook(season):
    earlier = earlier_season(season)
    assert max(match.first_date for match in earlier.matches) < season.first_day
    assert (earlier.rulebook.name, list(list_problems(earlier))) == ("frbe-2016", [])


def test_a_rulebook_that_cannot_hold_the_story_is_refused():
    with pytest.raises(UserError, match=r"for divisions\.2\.series_size it needs 9 to 16, and frbe-2026 has 6"):
        invent_season(NOW, pinned=PinnedRulebook(RENAMED.text, {"divisions": {"2": {"series_size": 6}}}))
