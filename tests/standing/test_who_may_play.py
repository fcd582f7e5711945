"""Bans, suspensions, dues, annulments and hidden ratings, through the pages that decide them."""

from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import delete

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import creating, entries, finishing, results, rounds
from interclub.events.queries.applicants import AdmissionCheck
from interclub.events.queries.rounds import result_cells
from interclub.finance.models import EntryRow, balances, entries_where
from interclub.finance.operations import ledger, statements
from interclub.league.entries.queries.club import debt_of
from interclub.league.members.operations import clubs, periods, records
from interclub.league.members.queries.register import periods_of
from interclub.league.models.listed import file_lists
from interclub.league.models.lists import current_lists
from interclub.people.models.fide import FideEntryRow, FideListRow
from interclub.people.models.people import Office, Person
from interclub.people.models.standing import Attribute, DatedValue
from interclub.people.queries.clearance import obstacles, rated_games, residences
from interclub.people.queries.standing import bans
from interclub.rules.common.bars import (
    CUP,
    IN_CUP,
    IN_LEAGUE,
    IN_OFFICE,
    IN_SELECTION,
    LEAGUE,
    OFFICE,
    BanCause,
    Bar,
    BarKind,
    ClubBan,
    championship_scope,
    event_scope,
)
from interclub.rules.events.championships import Championship
from interclub.rules.events.event import EventPlayer
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.models import latest_season
from interclub.site.privacy.operations import erasing, exporting
from interclub.standing.operations.bans import save_ban
from interclub.standing.operations.residents import set_residence
from tests.support.bars import add_period, lapse
from tests.support.desk import confirmed
from tests.support.league import ASTER, actor, enter, findings, mail_to, player
from tests.support.pages import soup, text_of

pytestmark = pytest.mark.slow

SEASON, DIRK, EVA = "2026-27", player(ASTER, 1), player(ASTER, 2)
NOTICE = ClubBan(ASTER, BanCause.NOTICE, date(2026, 9, 26))


def confirm(client, response):
    return client.submit(response.request.url, page=soup(response), form="#preview form, form#preview")


def press(client, section):
    return client.submit("/standing/", form=f"#{section} form[method=post]")


def follow(client, section):
    return client.page("/standing/").select_one(f"#{section} li a")["href"]


def is_out(day, contest=IN_LEAGUE, person=DIRK):
    return person in obstacles(contest, date.fromisoformat(day))


def owe():
    statements.set_payee(SYSTEM, "Invented Chess Federation", "BE68 5390 0754 7034", 7)
    ledger.enter(SYSTEM, ASTER, EntryKind.CHARGE, 5000, "Clocks")
    statements.issue(SYSTEM, ASTER)
    clubs.set_officer(actor("aster-club"), SEASON, ASTER, Office.TREASURER, "Dirk", person_id=DIRK)


def test_dirk_misses_the_15th_as_his_club_pays_on_the_20th(app, browser, at):
    with app.app_context():
        owe()
    at("2026-10-31T20:00")
    rtn = browser("rtn")
    preview = rtn.submit(follow(rtn, "bans"))
    assert "These officers may not play: Ann Aster01" in text_of(preview)
    assert "banned" in text_of(soup(confirm(rtn, preview)).select_one("#bans li"))
    assert "The club is banned" in text_of(browser("aster-captain").page(f"/members/{SEASON}/clubs/{ASTER}"))
    at("2026-11-23T20:00")
    with app.app_context():
        ledger.enter(actor("treasurer"), ASTER, EntryKind.PAYMENT, balances()[ASTER], "", date(2026, 11, 20))
        assert [is_out(f"2026-{day}") for day in ("10-31", "11-01", "11-15", "11-20")] == [False, True, True, False]
        assert [mail.subject for mail in mail_to("aster-club")][-2:] == [
            "Aster is banned",
            "The ban of Aster has ended",
        ]
        ledger.cancel(actor("treasurer"), entries_where(EntryRow.kind == EntryKind.PAYMENT)[-1].id, "Another club's")
        assert [is_out(f"2026-11-{day}") for day in (22, 24)] == [False, True]


def test_a_ban_costs_a_game_and_an_entry_until_it_is_taken_back(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 1", "11110000")
        save_ban(actor("rtn"), NOTICE, [DIRK], "The region, 20 September")
        assert findings() == [("Aster 1", 1, "unqualified")]
        assert "Aster is banned" in debt_of(latest_season(), ASTER, clock.now())
        assert "ban" not in obstacles(IN_SELECTION, NOTICE.first_day)[DIRK].public_words("Dirk")
        with pytest.raises(UserError, match="follows the club's ban"):
            periods.correct_period(actor("rtn"), SEASON, DIRK, NOTICE.bar, None)
    rtn = browser("rtn")
    assert "Officer of a banned club" in text_of(rtn.page(f"/members/{SEASON}/player/{DIRK}"))
    confirm(rtn, rtn.submit(follow(rtn, "bans"), {"remove": "1"}))
    with app.app_context():
        assert (findings(), bans(), periods_of(DIRK), debt_of(latest_season(), ASTER, clock.now())) == (
            [],
            [],
            (),
            None,
        )


def test_a_ban_that_has_no_ground_or_no_such_officer_is_refused(league):
    for ban, officers, reason, refusal in (
        (NOTICE, [], "", "which body"),
        (NOTICE, ["99999"], "The region", "No member has"),
        (replace(NOTICE, cause=BanCause.DEBT), [], "", "Nothing is overdue"),
        (replace(NOTICE, last_day=date(2026, 1, 1)), [], "The region", "ends before"),
    ):
        with pytest.raises(UserError, match=refusal):
            save_ban(actor("rtn"), ban, officers, reason)
    assert bans() == []


def test_the_board_suspends_for_two_years_and_the_assembly_for_life(app, browser):
    rtn, page = browser("rtn"), f"/members/{SEASON}/player/{DIRK}"
    address, typed = f"/members/{SEASON}/standing/{DIRK}", {"first_day": "2026-10-01", "authority": "board"}
    for last in ("", "2028-10-01"):
        assert "2 years at most" in text_of(rtn.submit(address, typed | {"last_day": last}))
    rtn.submit(address, typed | {"last_day": "2028-09-30", "scope": LEAGUE, "grounds": "A telephone"})
    rtn.submit(address, {"first_day": "2030-01-01", "authority": "assembly"})
    assert all(text in text_of(rtn.page(page)) for text in ("The league only", "A telephone", "for life"))
    assert "A telephone" not in text_of(browser("aster-club").page(page))
    with app.app_context():
        assert [is_out("2028-09-30", one) for one in (IN_LEAGUE, IN_CUP, IN_OFFICE)] == [True, False, False]
        assert not is_out("2028-10-01")
        assert is_out("2060-01-01", IN_OFFICE)
        set_residence(actor("rtn"), DIRK, date(2020, 1, 1))
        assert b"A telephone" in exporting.export(actor("admin"), DIRK)
        erasing.erase(actor("admin"), DIRK)
        assert b"A telephone" not in exporting.export(actor("admin"), DIRK)
        assert residences() == {}


def test_a_suspension_from_the_cup_or_an_office_leaves_the_league(league, at):
    at("2026-09-27T19:00")
    for scope in (CUP, OFFICE):
        add_period(actor("rtn"), SEASON, DIRK, Bar(BarKind.SUSPENSION, date(2026, 9, 1), scope=scope))
    enter("Aster 1", "11110000")
    assert findings() == []


def championship(**changes):
    row = creating.create_event(actor("rtn"), "swiss", "Nationals", [date(2026, 9, 26)], None, rounds=1)
    return replace(load_event(row), championship=Championship.OPEN, **changes)


def test_a_suspension_from_one_event_or_championship_reaches_only_that(league):
    event = championship()
    for person, scope in ((DIRK, event_scope(event.seed)), (EVA, championship_scope("open"))):
        add_period(actor("rtn"), SEASON, person, Bar(BarKind.SUSPENSION, date(2026, 9, 1), scope=scope))

    def refused(event):
        return [one for one in (DIRK, EVA) if AdmissionCheck(event).why_barred(EventPlayer(0, "Ann", person_id=one))]

    assert refused(event) == [DIRK, EVA]
    assert refused(replace(event, seed="another")) == [EVA]
    assert refused(replace(event, championship=None)) == [DIRK]


def test_the_championship_takes_nationals_the_january_list_and_residents(league):
    event, january = championship(), date(2026, 1, 1)

    def refusal(person, nationality="NED"):
        return AdmissionCheck(event).why_barred(EventPlayer(0, "Ann", person_id=person, nationality=nationality))

    assert not refusal(DIRK, "BEL")
    assert "members only" in refusal(None, "BEL")
    set_residence(actor("rtn"), DIRK, date(2026, 1, 2))
    assert "since 1 January" in refusal(DIRK)
    set_residence(actor("rtn"), DIRK, january)
    assert not refusal(DIRK)
    assert refusal(EVA)
    db.session.get(Person, EVA).fide_id = 7
    db.session.add(FideListRow(day=january, imported_at=clock.now()))
    db.session.flush()
    line = {"rating": 2000, "title": "", "federation": "BEL", "active": True, "games": 10}
    db.session.add(FideEntryRow(list_day=january, person_id=EVA, fide_id=7, **line))
    assert not refusal(EVA)
    assert [rated_games(EVA, day, 2) for day in (date(2027, 12, 31), date(2028, 1, 2))] == [10, 0]


def test_eva_plays_twice_without_a_licence_and_is_charged_once(app, browser, at):
    at("2026-10-11T19:00")
    with app.app_context():
        add_period(actor("rtn"), SEASON, EVA, lapse("2026-09-01"))
        for number in (1, 2):
            enter("Aster 1", "11110000", number)

    def dues():
        with app.app_context():
            return sum(one.amount for one in entries_where(EntryRow.kind == EntryKind.DUES, EntryRow.club_id == ASTER))

    treasurer = browser("treasurer")
    (line,) = treasurer.page("/standing/").select("#dues li")
    assert "2 rated games" in text_of(line)
    address = follow(treasurer, "dues")
    assert "more than zero" in text_of(treasurer.submit(address))
    treasurer.submit(address, {"amount": "25"})
    assert "decided already" in text_of(treasurer.submit(address, {"amount": "25"}))
    assert dues() == 2500
    press(treasurer, "dues")
    assert "foreign licence" in text_of(treasurer.submit(address, {"exempt": "foreign"}))
    assert dues() == 0
    press(treasurer, "dues")
    treasurer.submit(address, {"amount": "30"})
    assert dues() == 3000
    press(treasurer, "dues")
    assert treasurer.page(address).select(".note li") == []
    with app.app_context():
        ledger.enter(actor("treasurer"), ASTER, EntryKind.DUES, 2500, "Eva, as the region told us")
    assert "Eva, as the region told us" in text_of(treasurer.page(address).select_one(".note li"))


def test_unpaid_dues_annul_an_events_results_once_confirmed(app, browser, at):
    with app.app_context():
        event_id = played_event()
        before = load_event(event_by_id(event_id)).rounds
        add_period(actor("rtn"), SEASON, DIRK, lapse("2026-09-01"))

    def played():
        with app.app_context():
            return load_event(event_by_id(event_id)).rounds

    rtn = browser("rtn")
    preview = press(rtn, "events")
    assert played() == before
    confirm(rtn, preview)
    (pairing,) = played()[0].pairings
    assert sorted(pairing.boards[0].result.absent) == [False, True]
    confirm(rtn, press(rtn, "events"))
    assert played() == before


def played_event():
    """The federation's, in which Dirk and Eva have drawn."""
    rtn = actor("rtn")
    row = creating.create_event(rtn, "swiss", "Nationals", [date(2026, 9, 25)], None, rounds=1)
    entries.enter_members(rtn, row.id, [DIRK, EVA])
    rounds.publish(rtn, row.id, rounds.pair(rtn, row.id), confirmed=True)
    event = load_event(row)
    results.enter(
        rtn, row.id, 1, [results.Edit(*one, "1/2-1/2") for one in result_cells(event, event.rounds[0]).items()]
    )
    finishing.finish(rtn, row.id)
    return row.id


def test_a_hidden_rating_alerts_once_and_the_ruling_gives_a_new_place(app, browser, at):
    hider = player(ASTER, 20)
    with app.app_context():
        unrate(hider)
        for rating in (1900, 1950):
            with writing(SYSTEM) as write:
                records.record_values([(hider, Attribute.FIDE_RATING, date(2020, 1, 1), rating)])
                write.audit(f"member:1:{hider}", "members.edited")
        assert [mail.subject for mail in mail_to("rtn")] == ["Listed as unrated, but had a rating"]
    at("2026-09-27T19:00")
    rtn = browser("rtn")
    assert "set aside" in text_of(soup(press(rtn, "unrated")).select_one("#unrated .badge"))
    press(rtn, "unrated")
    typed = {"rating": "2150", "reason": "FIDE's list of 2020.", "heard": "y"}
    confirmed(rtn, rtn.submit(follow(rtn, "unrated"), typed))
    assert "There are none" in text_of(rtn.page("/standing/").select_one("#unrated"))
    assert "Ann Aster20 now has place 3" in text_of(browser().page(f"/seasons/{SEASON}/lists/{ASTER}"))


def unrate(person):
    season_id = latest_season().id
    filed = current_lists(season_id)[ASTER]
    unrated = tuple(replace(one, national_rating=None) if one.player_id == person else one for one in filed)
    file_lists(season_id, {ASTER: unrated}, clock.now())
    db.session.execute(delete(DatedValue).filter_by(person_id=person, attribute=Attribute.NATIONAL_RATING))
    db.session.commit()
