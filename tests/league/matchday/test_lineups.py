import pytest

from interclub.core import clock
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.models import changes_to
from interclub.errors import ForbiddenError, UserError
from interclub.league.matchday.operations import lineups, notices
from interclub.league.matchday.operations.lineups import LineupConflictError
from interclub.league.matchday.queries.lineups import LineupDraft, Offences, club_day
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season
from tests.support.apps import at_once
from tests.support.league import ASTER, BIRCH, DATES, actor, captain_of, club_of, enter, match_of, player, titulars

pytestmark = pytest.mark.usefixtures("league")


def aster(*places):
    return tuple(place and player(ASTER, place) for place in places)


def screen(club=ASTER, round_number=1):
    return club_day(actor("rtn"), latest_season(), club, DATES[round_number - 1], clock.now())


def save(team, players, shown=None, acknowledged="", round_number=1, who=None):
    drafts = {team: LineupDraft(tuple(players), tuple(shown or titulars(team)))}
    day = DATES[round_number - 1]
    lineups.save_lineups(who or captain_of(team), latest_season(), club_of(team), day, drafts, acknowledged)


def saved(team, round_number=1):
    return next(slot.saved for slot in screen(club_of(team), round_number).slots if slot.team.name == team)


def offences(drafts, round_number=1):
    return [(f.team, f.board, f.code) for f in screen(ASTER, round_number).findings(drafts)]


def test_the_first_round_starts_from_the_titulars_and_the_next_from_who_played(at):
    assert [screen().shown(slot) for slot in screen().slots][1] == aster(9, 10, 11, 12)
    at("2026-09-27T19:00")
    enter("Aster 2", "1111", home=aster(9, 10, 21, 17))
    following = screen(round_number=2)
    assert following.shown(following.slots[1]) == aster(9, 10, None, 17)


def test_rules_are_checked_across_the_clubs_teams():
    assert offences({"Aster 2": aster(9, 10, 11, 17), "Aster 3": aster(13, 14, 15, 17)}) == [
        ("Aster 3", 4, "reserve"),
        ("Aster 3", 4, "double-booking"),
    ]


def test_a_draft_is_checked_against_the_saved_lineups_of_the_other_teams():
    save("Aster 1", aster(1, 2, 3, 4, 5, 6, 7, 9))
    assert offences({"Aster 2": aster(9, 10, 11, 12)}) == [("Aster 2", 1, "double-booking")]


def test_earlier_rounds_bind_a_reserve(at):
    at("2026-09-27T19:00")
    enter("Aster 2", "1111", home=aster(9, 10, 11, 17))
    assert offences({"Aster 3": aster(13, 14, 15, 17)}, 3) == [("Aster 3", 4, "reserve")]


def test_the_lineup_of_a_match_that_is_forfeited_does_not_count():
    save("Aster 1", aster(1, 2, 3, 4, 5, 6, 7, 9))
    notices.announce(actor("birch-captain"), match_of("Aster 1").id, Side.AWAY, None)
    assert offences({"Aster 2": aster(9, 10, 11, 12)}) == []


def test_an_illegal_lineup_is_saved_only_with_an_acknowledgement_of_those_very_offences():
    illegal, worse = aster(10, 9, 11, 12), aster(11, 10, 9, 12)
    drafted = {"Aster 2": illegal}
    accepted = fingerprint(Offences.of(screen(), screen().findings(drafted), drafted))
    for players, acknowledged in ((illegal, ""), (worse, accepted)):
        with pytest.raises(UnconfirmedError):
            save("Aster 2", players, acknowledged=acknowledged)
    assert saved("Aster 2") is None
    save("Aster 2", illegal, acknowledged=accepted)
    assert saved("Aster 2") == illegal
    assert changes_to(screen().slots[1].subject)[0].after["accepted"] == [["board-order", 2]]


@pytest.mark.parametrize(
    ("players", "message"),
    [
        (aster(9, 9, 11, 12), "two boards"),
        (aster(9, 10, 11), "4 boards"),
        (aster(9, 10, 11, 21), "from the strength list"),
        ((*aster(9, 10, 11), player(BIRCH, 12)), "from the strength list"),
    ],
)
def test_an_impossible_lineup_is_refused(players, message):
    with pytest.raises(UserError, match=message):
        save("Aster 2", players)


def test_two_teams_of_a_club_that_meet_cannot_share_a_player():
    save("Aster 2", aster(9, 10, 11, 17), round_number=2)
    with pytest.raises(UserError, match="two boards of one match"):
        save("Aster 3", aster(13, 14, 15, 17), round_number=2)


def test_a_lineup_can_be_saved_until_the_match_starts(at):
    at("2026-09-27T13:59:59")
    save("Aster 2", aster(9, 10, 11, 17))
    at("2026-09-27T14:00:00")
    with pytest.raises(UserError, match="has started"):
        save("Aster 2", aster(9, 10, 11, 18), shown=aster(9, 10, 11, 17))


def test_another_clubs_captain_may_not_save():
    with pytest.raises(ForbiddenError):
        save("Aster 2", titulars("Aster 2"), who=actor("birch-captain"))


def test_a_team_that_was_left_alone_keeps_what_a_colleague_saved():
    save("Aster 2", aster(9, 10, 11, 17))
    save("Aster 2", titulars("Aster 2"))
    assert saved("Aster 2") == aster(9, 10, 11, 17)


def test_two_edits_of_one_team_conflict():
    save("Aster 2", aster(9, 10, 11, 17))
    with pytest.raises(LineupConflictError):
        save("Aster 2", aster(9, 10, 11, 18))
    save("Aster 2", aster(9, 10, 11, 18), shown=aster(9, 10, 11, 17))
    assert [row.players[-1] for row in match_of("Aster 2").lineups] == list(aster(17, 18))


def test_home_and_away_captains_who_save_at_the_same_moment_both_land(app):
    teams = ("Aster 2", "Birch 3")
    assert at_once(app, *(lambda team=team: save(team, titulars(team)) for team in teams)) == [None, None]
    assert [list(saved(team)) for team in teams] == [titulars(team) for team in teams]


def test_a_forfeited_board_is_left_out_of_the_average_as_it_will_be_on_the_card():
    drafts = {"Aster 1": aster(1, 2, 3, 4, 17, 18, 19, 20), "Aster 2": aster(9, 10, 11, 12)}
    assert offences(drafts) == []
    notices.announce(actor("aster-captain"), match_of("Aster 2").id, Side.HOME, 4)
    assert offences(drafts) == [("Aster 2", None, "average-rating")]
