from datetime import date

import pytest

from interclub.core import clock
from interclub.core.database import db
from interclub.errors import ForbiddenError, UserError
from interclub.league.rescheduling import queries
from interclub.league.rescheduling.operations import agreements, central, postponements
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.rules.league.plan import Plan
from interclub.seasons.models import latest_season
from tests.league.rescheduling.steps import agree, appoint, ask, place, propose
from tests.support.league import BIRCH, DATES, actor, brussels, enter, findings, mail_to, match_of, titulars

pytestmark = pytest.mark.usefixtures("league")
SUNDAY, SATURDAY = brussels("2026-09-27T14:00"), brussels("2026-09-26T14:00")


def test_an_agreement_on_the_seventh_day_before_moves_the_match_and_tells_the_rtn_once(at):
    at("2026-09-19T23:59:59")
    appoint("Aster 1")
    change = propose(venue="Town hall")
    assert propose(venue="Town hall").id == change.id
    assert (place(), len(mail_to("birch-club")), mail_to("rtn")) == ((SUNDAY, ""), 1, [])
    assert [item.state for item in queries.items(latest_season(), clock.now(), BIRCH)] == ["to-do"]
    for _tap in range(2):
        agreements.answer(actor("birch-club"), change.id, agree=True)
    assert (place(), match_of("Aster 1").first_date) == ((SATURDAY, "Town hall"), DATES[0])
    (mail,) = mail_to("rtn")
    assert "may object before midnight on Wed 23 Sep" in mail.body
    assert "now starts on Sat 26 Sept, 14:00, at Town hall" in mail_to("arbiter")[-1].body


def test_on_the_sixth_day_before_only_the_rtn_can_record_an_agreement(at):
    at("2026-09-19T12:00")
    change = propose()
    at("2026-09-20T00:00")
    for late in (propose, lambda: agreements.answer(actor("birch-club"), change.id, agree=True)):
        with pytest.raises(UserError, match="had to agree before midnight on Sat 19 Sep"):
            late()
    assert (queries.standing(change, clock.now()).state, place()) == ("lapsed", (SUNDAY, ""))
    agreements.answer(actor("rtn"), change.id, agree=True)
    assert place() == (SATURDAY, "")


def test_the_rtn_may_object_until_the_third_day_before(at):
    at("2026-09-10T12:00")
    change = agree(venue="Town hall")
    at("2026-09-24T00:00")
    with pytest.raises(UserError, match="objection had to be made"):
        agreements.object_to(actor("rtn"), change.id, "No arbiter")
    at("2026-09-23T23:59:59")
    agreements.object_to(actor("rtn"), change.id, "No arbiter")
    assert place() == (SUNDAY, "")
    assert "No arbiter" in mail_to("aster-club")[-1].body


def test_only_the_other_clubs_manager_answers_and_declining_moves_nothing(at):
    at("2026-09-10T12:00")
    change = propose()
    for who in ("aster-club", "birch-captain", "cedar-club"):
        with pytest.raises(ForbiddenError):
            agreements.answer(actor(who), change.id, agree=True)
    with pytest.raises(UserError, match="Another proposal"):
        propose("2026-09-27T10:00", who="birch-club", side=Side.AWAY)
    agreements.answer(actor("birch-club"), change.id, agree=False)
    assert (change.state, place()) == ("refused", (SUNDAY, ""))


def test_clubs_cannot_put_a_match_off_or_play_twice_on_a_day(at):
    at("2026-09-10T12:00")
    with pytest.raises(UserError, match="not put it off"):
        propose("2026-09-27T14:01")
    with pytest.raises(UserError, match="another match on Sun 27 Sep"):
        agreements.propose(actor("rtn"), match_of("Aster 1", 2).id, Side.HOME, SUNDAY)


def test_a_move_by_the_rtn_overtakes_a_proposal_and_an_agreement(at):
    at("2026-09-10T12:00")
    agreed, proposed = agree(), propose("2026-09-26T10:00")
    move_match(actor("rtn"), agreed.match_id, brussels("2026-10-04T14:00"), "", "Flooding")
    with pytest.raises(UserError, match="no longer waits"):
        agreements.answer(actor("birch-club"), proposed.id, agree=True)
    with pytest.raises(UserError, match="not in force"):
        agreements.object_to(actor("rtn"), agreed.id, "Too early")


def test_result_deadlines_follow_the_match_while_double_booking_goes_by_the_first_date(at):
    at("2026-09-10T12:00")
    agree()
    at("2026-09-27T00:00:01")
    tick(clock.now())
    assert set(findings()) == {("Aster 1", None, "late-score"), ("Aster 1", None, "late-result")}
    enter("Aster 1", "11111111", home=[*titulars("Aster 1")[:7], "10109"])
    at("2026-09-27T18:00")
    enter("Aster 2", "1111")
    assert ("Aster 2", 1, "double-booking") in findings()


def test_a_postponement_takes_two_listed_players_and_is_asked_within_a_week(at):
    at("2026-09-26T00:00")
    with pytest.raises(UserError, match="had to ask before midnight on Fri 25 Sep"):
        ask()
    at("2026-09-25T23:59:59")
    for wrong, cause in (
        ({"players": ["10101", "10101"]}, "at least 2"),
        ({"players": ["10101", "10201"]}, "strength list"),
        ({"entered": date(2026, 9, 26)}, "future"),
    ):
        with pytest.raises(UserError, match=cause):
            ask(**wrong)
    assert ask().id == ask().id
    (mail,) = mail_to("rtn")
    assert "Ann Aster01, Ann Aster02" in mail.body


def test_the_rtn_picks_a_reserve_date():
    latest_season().plan = Plan(DATES, reserve_dates=(date(2026, 9, 20), date(2026, 11, 8)))
    db.session.commit()
    request = ask()
    assert queries.reserve_dates(request.match, clock.now()) == [date(2026, 11, 8)]
    with pytest.raises(UserError, match="reserve dates"):
        postponements.grant(actor("rtn"), request.id, date(2026, 10, 4))
    postponements.grant(actor("rtn"), request.id, date(2026, 11, 8))
    assert place() == (brussels("2026-11-08T14:00"), "")


def test_without_reserve_dates_any_later_day_will_do_unless_the_request_is_refused():
    refused = ask()
    postponements.refuse(actor("rtn"), refused.id, "It is no official event.")
    with pytest.raises(UserError, match="no longer waits"):
        postponements.grant(actor("rtn"), refused.id, date(2026, 10, 4))
    request = ask()
    with pytest.raises(UserError, match="a day after"):
        postponements.grant(actor("rtn"), request.id, DATES[0])
    postponements.grant(actor("rtn"), request.id, date(2026, 9, 28))
    assert place() == (brussels("2026-09-28T14:00"), "")


def test_a_central_round_moves_its_division_only_and_can_be_called_off(at):
    at("2026-09-10T12:00")
    agree()
    rtn, season = actor("rtn"), latest_season()
    with pytest.raises(UserError, match=r"art\. 29\.g"):
        central.centralise(rtn, season, 1, [1, 4], "Expo", SUNDAY)
    for venue in ("Palace", "Expo", "Expo"):
        central.centralise(rtn, season, 1, [1], venue, SUNDAY)
    assert [place(team) for team in ("Aster 1", "Cedar 1", "Aster 2")] == [(SUNDAY, "Expo")] * 2 + [(SUNDAY, "")]
    assert len(mail_to("dune-club")) == 2
    with pytest.raises(UserError, match="in one place"):
        propose()
    central.call_off(rtn, season, 1, [1])
    assert [place("Aster 1"), place("Cedar 1")] == [(SATURDAY, ""), (SUNDAY, "")]
