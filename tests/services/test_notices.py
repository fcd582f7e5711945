import pytest

from interclub.errors import ForbiddenError, UserError
from interclub.rules.common.results import Result, Side
from interclub.services import cards, notices
from interclub.services.matchday import Fixture
from interclub.services.tick import tick
from interclub.store.review import findings_where
from tests.league import actor, brussels, captain_of, enter, findings, mail_to, match_of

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
    assert cards.prefilled(Fixture.load(match_of("Aster 2")))[3].result is Result.HOME_ABSENT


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
