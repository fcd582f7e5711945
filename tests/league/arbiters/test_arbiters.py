from dataclasses import replace
from datetime import date, time

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import ForbiddenError, UserError
from interclub.league.amendments.operations.stages import unpublish
from interclub.league.amendments.operations.teams import withdraw_team
from interclub.league.arbiters.models import duties_where, duty_of, earlier_reports_where
from interclub.league.arbiters.operations import assign, file_report, withdraw_report
from interclub.league.arbiters.queries import checklist_items, play_offs_without_arbiter, round_progress
from interclub.league.arbiters.queries.allowances import visits_by_arbiter
from interclub.league.closing.operations import play_offs
from interclub.league.competitions.queries import with_facts
from interclub.league.fixtures.operations.editing import redate
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import stored_season
from interclub.league.season_setup.operations import change_numbers
from interclub.rules.common.bars import OFFICE, Bar, BarKind
from interclub.rules.league.plan import Plan
from interclub.seasons.models import latest_season
from tests.league.competitions import cups
from tests.league.rescheduling.steps import appoint, set_allowances
from tests.support.bars import add_period
from tests.support.ended import HALL, add_ended, order_title_match
from tests.support.league import DATES, actor, brussels, mail_to, match_of, user
from tests.support.pages import text_of


def owed(season=None):
    visits = (visit for own in visits_by_arbiter(season or latest_season()) for visit in own)
    return [(visit.day.isoformat(), len(visit.reports), visit.amount) for visit in visits]


def report(team, kilometres):
    file_report(actor("arbiter"), match_of(team).id, "Quiet.", kilometres)


def move(team, start, venue=""):
    move_match(actor("rtn"), match_of(team).id, brussels(start), venue, "A fair")


def test_only_an_arbiter_is_appointed_but_to_any_match(league):
    with pytest.raises(UserError, match="role of arbiter"):
        assign(actor("rtn"), {match_of("Aster 1").id: user("treasurer").id})
    appoint("Aster 2")
    assert duty_of(match_of("Aster 2")).user is user("arbiter")


def test_nobody_is_appointed_twice_at_one_time_and_a_move_shows_a_clash(league):
    with pytest.raises(UserError, match="at once"):
        appoint("Aster 1", "Cedar 1")
    assert (duties_where(), mail_to("arbiter")) == ([], [])
    move_match(actor("rtn"), match_of("Cedar 1").id, brussels("2026-09-27T08:00"), "", "A fair")
    appoint("Aster 1", "Cedar 1")
    assert round_progress(latest_season())[0].is_staffed
    move_match(actor("rtn"), match_of("Cedar 1").id, brussels("2026-09-27T08:01"), "", "A fair")
    assert not round_progress(latest_season())[0].is_staffed


def test_the_checklist_shows_the_first_round_with_a_match_to_come(league, at):
    def lines():
        return [item.detail for item in checklist_items(latest_season(), clock.now())[1:]]

    appoint("Aster 1")
    move("Cedar 1", "2026-09-27T15:00")
    at("2026-09-27T14:30")
    assert lines() == ["Round 1: 1 of 2 matches have an arbiter."]
    at("2026-09-27T15:00")
    assert lines() == ["Round 2: 0 of 2 matches have an arbiter."]
    at("2027-06-01T12:00")
    assert lines() == []


def test_the_arbiter_reports_from_the_start_and_is_then_owed_the_allowance(league, at):
    set_allowances()
    appoint("Aster 1")
    at("2026-09-27T13:59:59")
    with pytest.raises(UserError, match="once the match has started"):
        report("Aster 1", 100)
    assert owed() == []
    at("2026-09-27T14:00")
    with pytest.raises(ForbiddenError):
        report("Cedar 1", 100)
    for _tap in range(2):
        report("Aster 1", 100)
    assert (owed(), len(mail_to("rtn"))) == ([("2026-09-27", 1, 5500)], 1)
    with pytest.raises(UserError, match="has filed a report"):
        assign(actor("rtn"), {match_of("Aster 1").id: None})


def test_ann_covers_three_matches_in_one_hall_and_is_paid_once_whatever_is_corrected(league, at):
    set_allowances()
    move("Cedar 1", "2026-09-27T14:00", "aster hall")
    appoint(*(teams := ("Aster 1", "Aster 2", "Cedar 1")))
    at("2026-09-27T20:00")
    for team in teams:
        report(team, 40)
    assert owed() == [("2026-09-27", 3, 2500 + 1200)]
    report("Aster 2", 30)
    assert owed() == [("2026-09-27", 3, 3400)]
    withdraw_report(actor("rtn"), match_of("Aster 2").id)
    assign(actor("rtn"), {match_of("Aster 2").id: None})
    assert owed() == [("2026-09-27", 2, 3400)]
    move("Cedar 1", "2026-09-27T08:00")
    assert owed() == [("2026-09-27", 1, 3400)] * 2


def test_a_match_that_is_played_again_earns_a_second_day_and_both_survive_an_export(league, at, tmp_path):
    set_allowances()
    appoint("Aster 1")
    at("2026-09-27T15:00")
    report("Aster 1", 10)
    move("Aster 1", "2026-10-03T14:00")
    assert owed() == [("2026-09-27", 1, 2800)]
    at("2026-10-03T15:00")
    report("Aster 1", 20)
    both = [("2026-09-27", 1, 2800), ("2026-10-03", 1, 3100)]
    assert owed() == both
    write_season(stored_season("2026-27"), tmp_path / "out")
    assert read_season(tmp_path / "out", []).arrangements == stored_season("2026-27").arrangements
    withdraw_report(actor("rtn"), match_of("Aster 1").id, earlier_reports_where()[0].id)
    assert owed() == both[1:]


def test_the_allowances_start_at_nothing_and_the_season_asks_until_it_is_told(league, at):
    def asked():
        return checklist_items(latest_season(), clock.now())[0].state == "to-do"

    appoint("Aster 1")
    at("2026-09-27T15:00")
    report("Aster 1", 10)
    assert (owed(), asked()) == ([("2026-09-27", 1, 0)], True)
    nothing = {"arbiters.day_allowance": "0", "arbiters.kilometre_allowance": "0"}
    change_numbers(SYSTEM, latest_season(), nothing, seen=None)
    assert not asked()


def test_a_play_off_needs_an_arbiter_who_hears_of_its_move_and_its_cancellation(league, tmp_path):
    season, match = add_ended(), order_title_match()
    assert play_offs_without_arbiter(season) == [match]
    assign(SYSTEM, {match.id: user("arbiter").id})
    assert play_offs_without_arbiter(season) == []
    write_season(stored_season(season.name), tmp_path / "out")
    assert [one.round for one in read_season(tmp_path / "out", []).arrangements if one.duty] == [match.round]
    play_offs.move(SYSTEM, match.id, replace(HALL, start=time(15)))
    play_offs.cancel(SYSTEM, match.id)
    starts = [mail.subject[:21] for mail in mail_to("arbiter")]
    assert (starts, duties_where()) == (["You are the arbiter: ", "The play-off Cedar 1 ", "You are no longer the"], [])


def test_the_rtn_appoints_to_a_cup_match_and_a_lower_one_and_the_public_sees_both(app, browser, at):
    with app.app_context():
        set_allowances()
        cups.add_cup()
        tie, lower, ann = cups.tie("Aster 1", "Dune 1").id, match_of("Aster 2").id, user("arbiter").id
        user("arbiter").name = "Ann Aerts"
        db.session.commit()
        redate(actor("rtn"), tie, date(2026, 10, 3))
    rtn = browser("rtn")
    rtn.submit(rtn.page(f"/matches/{tie}").find("a", string="Appoint an arbiter")["href"], {f"match-{tie}": ann})
    rtn.submit(f"/desk/calendar/2026-27/rounds/1/arbiters?also={lower}", {f"match-{lower}": ann})
    assert "Round 1 Aster 2" in text_of(browser().page("/seasons/2026-27/arbiters"))
    assert "Dune 1 Ann Aerts" in text_of(browser().page(f"/seasons/{cups.CUP}/arbiters"))
    at("2026-10-03T22:00")
    browser("arbiter").submit(f"/matches/{tie}/arbiter-report", {"report": "Quiet.", "kilometres": "10"})
    assert "Total €28.00" in text_of(browser("treasurer").page("/desk/allowances"))


def test_a_match_lacks_its_arbiter_once_they_are_suspended_on_its_day_or_lose_their_account(league, browser):
    user("arbiter").person_id = "10421"
    assign(actor("rtn"), {match_of("Aster 1", number).id: user("arbiter").id for number in (1, 2, 3)})
    bar = Bar(BarKind.SUSPENSION, date(2026, 10, 1), date(2026, 10, 11), scope=OFFICE)
    add_period(actor("rtn"), "2026-27", "10421", bar)
    assert [len(one.appointed) for one in round_progress(latest_season())] == [1, 0, 1]
    page = browser("rtn").page("/desk/calendar/2026-27/rounds/2/arbiters")
    assert "until Sun 11 Oct" in text_of(page.select_one("form .problem"))
    user("arbiter").active = False
    db.session.commit()
    assert [len(one.appointed) for one in round_progress(latest_season())] == [0, 0, 0]


def test_arbiters_are_told_when_a_team_gives_up_its_place_or_the_fixtures_are_taken_back(league):
    season, own = latest_season(), [match_of("Birch 3"), match_of("Aster 1", 2)]
    season.plan = Plan(DATES)
    assign(actor("rtn"), {match.id: user("arbiter").id for match in own})
    withdraw_team(actor("rtn"), season, own[0].away_id, "Too few players.", vacate=True)
    assert mail_to("arbiter")[-1].subject.startswith("You are no longer the arbiter: Aster 2")
    unpublish(actor("rtn"), season)
    assert mail_to("arbiter")[-1].subject.startswith("You are no longer the arbiter: Aster 1")


def test_a_match_that_an_arbiter_is_owed_for_is_not_deleted(league, at):
    cup, tie = cups.add_cup(), cups.tie("Aster 1", "Dune 1")
    redate(actor("rtn"), tie.id, date(2026, 10, 3))
    assign(actor("rtn"), {tie.id: user("arbiter").id})
    at("2026-10-03T22:00")
    file_report(actor("arbiter"), tie.id, "The hall was locked.", 10)
    assert with_facts(cup) == {tie.id}
    move_match(actor("rtn"), tie.id, brussels("2026-10-17T14:00"), "", "A locked hall")
    assert (duty_of(tie).reported_at, with_facts(cup)) == (None, {tie.id})


def test_a_cancelled_play_off_leaves_its_reports_history_to_no_other_match(league, at):
    add_ended()
    match_id = order_title_match().id
    assign(actor("rtn"), {match_id: user("arbiter").id})
    at("2026-09-26T20:00")
    file_report(actor("arbiter"), match_id, "The hall was locked.", 10)
    play_offs.move(SYSTEM, match_id, replace(HALL, day=date(2026, 10, 3)))
    with pytest.raises(UserError, match="has filed a report"):
        play_offs.cancel(SYSTEM, match_id)
    withdraw_report(actor("rtn"), match_id, earlier_reports_where()[0].id)
    play_offs.cancel(SYSTEM, match_id)
    at("2026-09-25T20:00")
    assert order_title_match().id > match_id
