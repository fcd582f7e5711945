import pytest

from interclub.errors import ForbiddenError, UserError
from interclub.league.access import Fixture
from interclub.league.matchday.operations import notices
from interclub.league.matchday.queries.cards import prefilled
from interclub.league.models.review import findings_where
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Result, Side
from tests.support.league import actor, brussels, captain_of, enter, findings, mail_to, match_of

pytestmark = pytest.mark.usefixtures("league")


def announce(board, team="Aster 2"):
    return notices.announce(captain_of(team), match_of(team).id, Side.HOME, board)


def withdraw(board):
    notices.withdraw(actor("aster-captain"), match_of("Aster 2").id, Side.HOME, board)


@pytest.mark.parametrize(
    ("team", "board", "moment", "cents"),
    [
        ("Aster 2", 4, "2026-09-27T10:00:00", 1250),
        ("Aster 2", 4, "2026-09-27T10:00:01", 1875),
        ("Aster 1", 2, "2026-09-26T23:59:59", 10000),
        ("Aster 1", 2, "2026-09-27T00:00:00", 12500),
        ("Aster 2", None, "2026-09-26T14:00:00", 5000),
        ("Aster 2", None, "2026-09-26T14:00:01", 10000),
    ],
)
def test_the_servers_clock_sets_the_tariff(at, team, board, moment, cents):
    at(moment)
    assert announce(board, team).fine == cents


def test_the_opponent_and_the_rtn_are_mailed_once_even_after_a_double_tap():
    announce(4)
    announce(4)
    withdraw(4)
    for name in ("birch-captain", "birch-club", "rtn"):
        assert [mail.subject for mail in mail_to(name)] == [
            "Aster 2 forfeits board 4 on Sun 27 Sept 2026",
            "Aster 2 will play board 4 after all",
        ]
    assert mail_to("cedar-captain") == []


def test_a_withdrawn_notice_no_longer_lowers_the_fine(at):
    announce(3)
    announce(4)
    withdraw(4)
    at("2026-09-27T19:00")
    enter("Aster 2", "11--")
    assert [(row.board, row.fine) for row in findings_where()] == [(3, 1250), (4, 1875)]


def test_the_card_is_prefilled_with_the_opponent_as_present():
    announce(4)
    assert prefilled(Fixture.load(match_of("Aster 2")))[3].result is Result.HOME_ABSENT


def test_boards_cannot_add_up_to_a_team_forfeit():
    announce(4)
    announce(3)
    with pytest.raises(UserError, match="team forfeit instead"):
        announce(2)


def test_an_announced_team_forfeit_scores_at_the_start_with_no_card():
    announce(None)
    assert match_of("Aster 2").outcome is None
    tick(brussels("2026-09-27T14:00"))
    assert match_of("Aster 2").outcome.match_points == (0, 2)
    assert findings() == [("Aster 2", None, "team-forfeit")]


def test_nothing_is_announced_or_withdrawn_once_the_match_has_started(at):
    announce(4)
    at("2026-09-27T14:00")
    for action in (lambda: announce(3), lambda: withdraw(4)):
        with pytest.raises(UserError, match="has started"):
            action()


def test_a_board_that_does_not_exist_is_refused():
    with pytest.raises(UserError, match="no board 5"):
        announce(5)


def test_nobody_forfeits_for_the_opponent():
    with pytest.raises(ForbiddenError):
        notices.announce(actor("birch-captain"), match_of("Aster 2").id, Side.HOME, 1)


def test_once_the_opponent_may_be_staying_at_home_only_the_rtn_withdraws(at):
    announce(3)
    announce(4)
    at("2026-09-27T10:00:00")
    withdraw(3)
    at("2026-09-27T10:00:01")
    with pytest.raises(UserError, match="may be staying at home"):
        withdraw(4)
    notices.withdraw(actor("rtn"), match_of("Aster 2").id, Side.HOME, 4)
    assert all(notice.withdrawn_at for notice in match_of("Aster 2").notices)


@pytest.mark.parametrize(
    ("announced", "withdrawn"), [("2026-09-27T11:00", "2026-09-27T13:58"), ("2026-09-25T20:00", "2026-09-26T14:00:01")]
)
def test_past_its_deadline_only_the_rtn_withdraws_a_team_forfeit(at, announced, withdrawn):
    at(announced)
    announce(None)
    at(withdrawn)
    with pytest.raises(UserError, match="may be staying at home"):
        withdraw(None)
    notices.withdraw(actor("rtn"), match_of("Aster 2").id, Side.HOME, None)
    assert "Birch 3 must come and play." in mail_to("birch-captain")[-1].body


@pytest.mark.parametrize(("board", "announced", "withdrawn"), [(None, 25, "26T14:00"), (4, 27, "27T13:58")])
def test_the_club_withdraws_a_notice_that_the_opponent_cannot_rely_on_yet(at, board, announced, withdrawn):
    at(f"2026-09-{announced}T11:00")
    announce(board)
    at(f"2026-09-{withdrawn}")
    withdraw(board)
    assert match_of("Aster 2").notices[0].withdrawn_at


@pytest.mark.parametrize(
    ("board", "moment", "words"),
    [
        (4, "2026-09-27T10:00", ["Birch 3 on board 4 need not come", "can still withdraw the forfeit by"]),
        (4, "2026-09-27T10:01", ["Birch 3 on board 4 must still come"]),
        (None, "2026-09-26T14:00", ["Birch 3 need not come", "can still withdraw the forfeit by"]),
        (None, "2026-09-27T11:00", ["Birch 3 need not come", "Aster 2 can no longer withdraw"]),
    ],
)
def test_the_mail_says_whether_the_opponent_must_come(at, board, moment, words):
    at(moment)
    announce(board)
    assert [part for part in words if part in mail_to("birch-captain")[-1].body] == words


def test_a_card_cannot_turn_a_notice_against_the_opponent_who_stayed_at_home(at):
    at("2026-09-27T11:00")
    announce(None)
    at("2026-09-27T19:00")
    with pytest.raises(UserError, match="did not have to come"):
        enter("Aster 2", "++++")
