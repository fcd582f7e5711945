import pytest

from interclub.errors import ForbiddenError, UserError
from interclub.league.arbiters.models import duties_where, duty_of
from interclub.league.arbiters.operations import assign, file_report
from interclub.league.arbiters.queries import round_progress
from interclub.league.rescheduling.operations.moving import move_match
from interclub.rules.league.arrangement import allowance
from interclub.seasons.models import latest_season
from tests.league.rescheduling.steps import appoint
from tests.support.league import actor, brussels, mail_to, match_of, user

pytestmark = pytest.mark.usefixtures("league")


def test_only_an_arbiter_is_appointed_and_only_in_division_one():
    with pytest.raises(UserError, match="role of arbiter"):
        assign(actor("rtn"), {match_of("Aster 1").id: user("treasurer").id})
    with pytest.raises(UserError, match="takes no appointed arbiter"):
        appoint("Aster 2")


def test_nobody_is_appointed_twice_at_one_time_and_a_move_shows_a_clash():
    with pytest.raises(UserError, match="at once"):
        appoint("Aster 1", "Cedar 1")
    assert (duties_where(), mail_to("arbiter")) == ([], [])
    move_match(actor("rtn"), match_of("Cedar 1").id, brussels("2026-09-27T08:00"), "", "A fair")
    appoint("Aster 1", "Cedar 1")
    assert round_progress(latest_season())[0].is_staffed
    move_match(actor("rtn"), match_of("Cedar 1").id, brussels("2026-09-27T08:01"), "", "A fair")
    assert not round_progress(latest_season())[0].is_staffed


def test_the_arbiter_reports_from_the_start_and_is_then_owed_the_allowance(at):
    appoint("Aster 1")
    match = match_of("Aster 1")
    at("2026-09-27T13:59:59")
    with pytest.raises(UserError, match="once the match has started"):
        file_report(actor("arbiter"), match.id, "Quiet.", 100)
    assert allowance(match.season.rulebook, duty_of(match).record) == 0
    at("2026-09-27T14:00")
    with pytest.raises(ForbiddenError):
        file_report(actor("arbiter"), match_of("Cedar 1").id, "Quiet.", 100)
    for _tap in range(2):
        file_report(actor("arbiter"), match.id, "Quiet.", 100)
    assert (allowance(match.season.rulebook, duty_of(match).record), len(mail_to("rtn"))) == (5500, 1)
    with pytest.raises(UserError, match="has filed a report"):
        assign(actor("rtn"), {match.id: None})
