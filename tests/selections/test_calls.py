"""Calls in the small league, from the application to the event."""

import json
import re
from dataclasses import replace
from datetime import date
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from PIL import Image
from sqlalchemy import select

from interclub.core import clock
from interclub.core.actor import SYSTEM, VISITOR
from interclub.core.database import Base, db
from interclub.core.rule_files import RuleFileKind
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import entrants, entries, rounds, team_lists
from interclub.events.operations.creating import create_event
from interclub.events.operations.notices import set_championship
from interclub.events.registration.operations import organising, registering
from interclub.finance.operations import bills
from interclub.people.models.fide import FideListRow
from interclub.people.models.people import InitialsRequest
from interclub.people.queries.clearance import residences
from interclub.rules.common.bars import Authority
from interclub.rules.events.championships import Championship
from interclub.rules.events.event import EventPlayer
from interclub.rules.events.registration import EventFees
from interclub.rules.selections.call import BoardDecision
from interclub.selections import labels
from interclub.selections.models import CallApplicationRow, member_key, team_key
from interclub.selections.operations import applications, calls, candidates, entering, invitations
from interclub.selections.queries import overview
from interclub.selections.queries.presets import call_presets
from interclub.site.other_tasks import other_tasks
from interclub.site.privacy.operations.erasing import erase
from interclub.site.privacy.operations.exporting import export
from interclub.site.rule_files.operations import save
from interclub.site.rule_files.queries import built_in_text
from tests.support.bars import add_period, suspension
from tests.support.league import actor, mail_to
from tests.support.mails import link_for, mails_to
from tests.support.pages import text_of
from tests.support.registrations import open_event, registered
from tests.support.selections import START, call_with, championship, know_members, loaded, placed, token, verdict

CLOSED = "2026-10-18T10:00"


def confirm_all(call_id):
    invitations.invite(SYSTEM, call_id)
    for one in loaded(call_id).proposal.selected:
        invitations.record_reply(SYSTEM, call_id, one.candidate.key, accepts=True)


def test_every_built_in_title_is_translatable():
    presets = call_presets().values()
    assert {
        one.title for preset in presets for one in (preset, *preset.criteria, *preset.costs)
    } == labels.BUILT_IN_TITLES


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("places = 10", "plaecs = 10", "plaecs: is not a setting"),
        ("places = 10", 'places = "10"', "places: must be a whole number"),
        ('key = "open"', 'key = "holder"', "the same key"),
        ('["open"]', '["opne"]', r"criteria\[2\].championships\[1\]: must be one of"),
        ("[deadlines]", "variants = 3\n[deadlines]", "variants: must be a table"),
        ("[deadlines]", "[variants.x.criteria.holdr]\n[deadlines]", "did you mean `holder`"),
        ("[deadlines]", "[deadlines", "cannot be read"),
    ],
)
def test_a_mistake_in_a_leagues_own_preset_is_named(league, old, new, cause):
    with pytest.raises(UserError, match=cause):
        save(
            SYSTEM, RuleFileKind.SELECTION, "own", built_in_text(RuleFileKind.SELECTION, "experts").replace(old, new, 1)
        )


def test_a_call_keeps_the_preset_that_it_was_made_with(league):
    text = built_in_text(RuleFileKind.SELECTION, "experts")
    save(SYSTEM, RuleFileKind.SELECTION, "own", ("\ufeff" + text.replace("2200", "2000")).encode())
    call_id = call_with("own")
    save(SYSTEM, RuleFileKind.SELECTION, "own", text, None)
    assert loaded(call_id).row.preset.conditions.min_rating == 2000
    with pytest.raises(ForbiddenError):
        calls.open_call(actor("aster-club"), "own", "Ours", START)


def test_an_application_counts_once_confirmed_and_gives_nobody_elses_link_away(app, browser, at):
    with app.app_context():
        call_id = call_with("experts")
    visitor, address = browser(), f"/selections/{call_id}/apply"
    chosen = visitor.page(f"{address}?q=aster01").select_one("main .list a")["href"]
    for name in ("ann", "stranger"):
        assert "One more step" in text_of(visitor.submit(chosen, {"email": f"{name}@example.org"}))
    own, other = (urlsplit(link_for(app, name)).path for name in ("ann", "stranger"))
    with app.app_context():
        assert placed(call_id) == []
    assert "The application of Fri 25 Sept 2026 is received" in text_of(visitor.submit(own))
    assert "under another address" in text_of(visitor.submit(other))
    at("2026-09-28T10:00")
    with app.app_context():
        assert [task.run() for task in other_tasks(clock.now()) if task.key == "unconfirmed"] == [1]
        assert (placed(call_id), db.session.scalars(select(CallApplicationRow)).all()) == (["Ann Aster01"], [])
        assert mail_to("stranger") == []
    assert visitor.get(other).status_code == 404
    assert "no application" in text_of(visitor.submit(own))
    at("2026-10-04T00:00")
    with app.app_context(), pytest.raises(UserError, match="takes no applications"):
        applications.apply(call_id, "10101", "ann@example.org")


def test_a_declined_or_lapsed_place_moves_on_and_comes_back_only_while_it_is_free(league, at):
    know_members()
    championship("experts", ["10105", "10106"], preset="round-robin")
    call_id = call_with("experts", ["10201", "10202", "10203"], places=2)
    at(CLOSED)
    assert invitations.invite(SYSTEM, call_id) == 2
    invitations.reply(token(call_id, "10105"), accepts=False)
    assert placed(call_id) == ["Ann Birch01", "Ann Birch02"]
    assert "To be invited: Ann Birch02" in mails_to(league, "rtn")[-1].body
    at("2026-10-25T23:59")
    assert verdict(call_id, "10201").state == "open"
    at("2026-10-26T00:00")
    for count in ([1], []):
        assert [task.run() for task in other_tasks(clock.now()) if task.key == "selections"] == count
    assert [one.subject for one in mails_to(league, "rtn")[1:]] == ["Experts: Ann Birch01: Invitation lapsed"]
    with pytest.raises(UserError, match="no invitation"):
        invitations.reply(token(call_id, "10201"), accepts=True)
    assert invitations.invite(SYSTEM, call_id) == 2
    with pytest.raises(UserError, match="gone to somebody else"):
        invitations.extend(SYSTEM, call_id, member_key("10201"), date(2026, 11, 1))
    invitations.take_back(SYSTEM, call_id, member_key("10203"))
    invitations.extend(SYSTEM, call_id, member_key("10201"), date(2026, 11, 1))
    assert placed(call_id) == ["Ann Birch01", "Ann Birch02"]


def test_qualifiers_cannot_enter_the_open_and_entering_again_follows_a_withdrawal(league, at):
    know_members()
    championship("open", ["10105"])
    call_id = call_with("experts", ["10201", "10202", "10203"], places=3)
    open_id = create_event(SYSTEM, "swiss", "Open", [START]).id
    set_championship(SYSTEM, open_id, Championship.OPEN)
    with pytest.raises(UserError, match="closed group"):
        entries.enter_members(SYSTEM, open_id, ["10105"])
    entries.enter_members(SYSTEM, open_id, ["10203"])
    at(CLOSED)
    confirm_all(call_id)
    calls.finish(SYSTEM, call_id)
    assert "Not selected. Applied on Fri 25 Sept 2026. No place is left." in mails_to(league, "p10203")[-1].body
    event_id = entering.enter(SYSTEM, call_id)
    invitations.reply(token(call_id, "10201"), accepts=False, note="Ill.")
    calls.reopen(SYSTEM, call_id)
    confirm_all(call_id)
    said = " ".join(overview.cautions(loaded(call_id)))
    assert "Withdrew after confirming: Ann Birch01" in said
    assert "Ann Birch03 has a place here, and is entered in Open" in said
    calls.finish(SYSTEM, call_id)
    assert entering.enter(SYSTEM, call_id) == event_id
    event = load_event(event_by_id(event_id))
    assert sorted(one.person_id for one in event.players.values()) == ["10105", "10202", "10203"]
    assert (event.championship, len(event.dates)) == (Championship.EXPERTS, 3)


def test_the_officer_sees_a_qualifier_who_has_registered_for_the_open_until_they_withdraw(league):
    know_members()
    championship("open", ["10105"])
    call_id, open_id = call_with("experts", ["10201"]), open_event("swiss", None, fees=EventFees())
    set_championship(SYSTEM, open_id, Championship.OPEN)
    entries.enter_members(SYSTEM, open_id, ["10201"])
    candidates.set_exception(SYSTEM, call_id, member_key("10201"), "Please.", BoardDecision.PLACE, "Merit.")
    sent = registered(open_id, "10105")

    def in_both():
        return [one.partition(" has")[0] for one in overview.cautions(loaded(call_id)) if "Autumn Open" in one]

    assert in_both() == ["Ann Aster05", "Ann Birch01"]
    with pytest.raises(UserError, match="closed group"):
        organising.check_in(SYSTEM, open_id, sent.id)
    registering.withdraw(VISITOR, sent.token, sent.id)
    entrants.withdraw(SYSTEM, open_id, load_event(event_by_id(open_id)).entrants[0].id)
    assert in_both() == []


def test_the_list_before_and_januarys_are_asked_for_where_they_can_decide(league):
    know_members()
    call_id = call_with("experts", ["10101", "10102"])

    def missing():
        return re.findall(r"No FIDE list of (\w+ 2026)", " ".join(overview.cautions(loaded(call_id))))

    assert missing() == []
    candidates.set_details(SYSTEM, call_id, member_key("10102"), {"fide_rating": 2489, "nationality": "NED"})
    assert missing() == ["January 2026", "July 2026"]
    db.session.add(FideListRow(day=date(2026, 7, 1), imported_at=clock.now()))
    db.session.commit()
    assert missing() == ["January 2026"]


def test_a_youth_call_can_read_the_rapid_championship_and_uses_up_no_other_place(league):
    know_members(birth_year=2013)
    championship("youth", ["10101", "10102", "10103"], date(2026, 9, 20), "youth")
    event_id = championship("youth-rapid", ["10103", "10101", "10102"], date(2026, 9, 21), "youth-rapid")
    europe = call_with("youth", name="Europe", amounts={"flight": 100})
    rapid = call_with("youth", name="Rapid", amounts={"flight": 100}, sources={"qualifiers": [event_id]})
    confirm_all(europe)
    assert placed(rapid) == ["Ann Aster03", "Ann Aster01"]


@pytest.mark.parametrize(("first", "state"), [(date(2026, 10, 25), "confirmed"), (date(2026, 10, 26), "lapsed")])
def test_refunding_a_second_payment_leaves_the_place_as_the_first_made_it(league, at, first, state):
    know_members(birth_year=2013)
    call_id = call_with("youth", ["10101"], amounts={"flight": 80000})
    candidates.set_details(SYSTEM, call_id, member_key("10101"), {"photo_elsewhere": True})
    confirm_all(call_id)
    bill_id, later = loaded(call_id).rows[member_key("10101")].bill_id, date(2026, 10, 27)
    at("2026-10-27T10:00")
    for day in (first, later):
        bills.record_payment(SYSTEM, "league", bill_id, 80000, day)
    bills.record_refund(SYSTEM, "league", bill_id, 80000, later)
    assert verdict(call_id, "10101").state == state


def test_a_youth_place_is_final_with_payment_and_photo_and_holds_for_one_event(league):
    know_members(birth_year=2013)
    championship("youth", ["10101", "10102", "10103"], date(2026, 9, 20), "youth")
    amounts = {"flight": 80000, "entry": 19000}
    europe, world = (call_with("youth", name=name, amounts=amounts) for name in ("Europe", "World"))
    assert loaded(europe).row.apply_by == date(2026, 10, 4)
    for call_id in (europe, world):
        invitations.invite(SYSTEM, call_id)
    own, photo = token(europe, "10101"), BytesIO()
    invitations.reply(own, accepts=True)
    assert placed(world) == ["Ann Aster02"]
    Image.new("RGB", (900, 600)).save(photo, "JPEG")
    with pytest.raises(UserError, match="must be a PNG"):
        invitations.send_photo(own, b"no picture")
    invitations.send_photo(own, photo.getvalue())
    bill = loaded(europe).rows[member_key("10101")].bill
    assert (bill.amount, verdict(europe, "10101").state) == (80000, "accepted")
    bills.record_payment(SYSTEM, "league", bill.id, 80000, date(2026, 9, 25))
    assert verdict(europe, "10101").state == "confirmed"
    candidates.add_candidate(SYSTEM, world, "10101", "applicants", motivation="In form.")
    assert [one.owed for one in overview.planned_invitations(loaded(world))] == [99000]
    invitations.take_back(SYSTEM, europe, member_key("10101"))
    assert (bill.refundable, verdict(world, "10101").state) == (80000, "open")


def test_a_national_team_needs_facts_and_terms_and_its_captain_orders_the_boards(league, at):
    know_members()
    championship("experts", ["10110", "10101"], date(2025, 7, 11), "round-robin")
    call_id = call_with(
        "national-teams", ["10101"], apply_by=date(2026, 9, 25), nominate_by=date(2026, 9, 25), boards=2
    )
    at(CLOSED)
    calls.change_call(SYSTEM, call_id, {"terms": "Travel is paid."})
    assert invitations.invite(SYSTEM, call_id) == 0
    keys = [member_key(number) for number in ("10110", "10101")]
    for key in keys:
        candidates.set_details(SYSTEM, call_id, key, {"games": 20, "photo_elsewhere": True})
    invitations.invite(SYSTEM, call_id)
    with pytest.raises(UserError, match="accept its terms"):
        invitations.reply(token(call_id, "10101"), accepts=True)
    with pytest.raises(UserError, match="have not confirmed"):
        calls.finish(SYSTEM, call_id)
    confirm_all(call_id)
    assert [one.key for one in loaded(call_id).lineup] == keys[::-1]
    with pytest.raises(UserError, match="on one board"):
        calls.order_boards(SYSTEM, call_id, keys[:1] * 2)
    calls.order_boards(SYSTEM, call_id, keys)
    assert overview.public_lineup(loaded(call_id)) == [("Ann Aster10", 2399), ("Ann Aster01", 2489)]


def test_the_schools_final_takes_its_teams_with_their_pupils_and_warns_of_certificates(league):
    know_members()
    day = date(2026, 5, 2)
    championship("schools-qualifier", ["Oak", "Elm", "Ash", "Girls of Yew"], day, "schools", "SVDB")
    championship("schools-qualifier", ["Small"], day, "schools-primary", "SVDB")
    call_id = call_with("schools-final")
    candidates.add_candidate(SYSTEM, call_id, "Host school", "host")
    invitations.record_reply(SYSTEM, call_id, team_key("elm"), accepts=False)
    assert placed(call_id) == ["Host school", "Oak", "Ash", "Girls of Yew"]
    confirm_all(call_id)
    calls.finish(SYSTEM, call_id)
    event_id = entering.enter(SYSTEM, call_id)
    host, *others = load_event(event_by_id(event_id)).entrants
    assert [len(one.players) for one in (host, *others)] == [0, 4, 4, 4]
    entries.enter_guest(SYSTEM, event_id, EventPlayer(0, "Big", club="Host school"), host.id)
    small = EventPlayer(0, "Small", club="Host primary")
    with pytest.raises(UserError, match="of one club"):
        entries.enter_guest(SYSTEM, event_id, small, host.id)
    team_lists.set_school(SYSTEM, event_id, host.id, certified=False, linked_school="Host primary")
    entries.enter_guest(SYSTEM, event_id, small, host.id)
    with pytest.raises(UserError, match="of one club"):
        team_lists.set_school(SYSTEM, event_id, host.id, certified=False, linked_school="")
    for one in others:
        team_lists.set_school(SYSTEM, event_id, one.id, certified=True, linked_school="")
    rounds.pair(SYSTEM, event_id, rounds.BY_HAND)
    warnings = rounds.review_round(load_event(event_by_id(event_id)), 1).warnings
    assert [one.entrants for one in warnings if "certificate" in one.text] == [(host.id,)]


def test_the_officers_forms_store_settings_facts_and_exceptions(app, browser):
    with app.app_context():
        call_id = call_with("experts", ["10101"])
    officer, base = browser("organiser"), f"/organise/selections/{call_id}"
    assert "No deadline can be later" in text_of(officer.submit(f"{base}/settings", {"apply_by": "2027-01-01"}))
    assert "FIDE's list of August 2026 is not held" in text_of(officer.submit(f"{base}/settings", {"places": "8"}))
    own = f"{base}/candidates/{member_key('10101')}"
    known = {"fide_rating": "2190", "active": "yes", "nationality": "bel"}
    assert "The FIDE rating, 2190, is under 2200." in text_of(officer.submit(own, known, form="#details"))
    asked = {"board-request": "Was ill in May.", "board-decision": "waive"}
    refused = text_of(officer.submit(own, asked, form="#exception form"))
    assert "Give the board's reasons" in refused
    assert "Was ill in May." in refused
    granted = officer.submit(own, asked | {"board-reason": "Merit."}, form="#exception form")
    assert "The board waived the conditions." in text_of(granted)
    assert "Merit." in mails_to(app, "p10101")[-1].body


def test_residence_is_the_members_one_record_whichever_call_enters_it(app, browser):
    with app.app_context():
        know_members(nationality="NED")
        call_id, other = (call_with("experts", ["10101"], name) for name in ("One", "Other"))
        candidates.set_details(SYSTEM, other, member_key("10101"), {"lives_abroad": True})
        assert (len(verdict(call_id, "10101").unknown), placed(other)) == (1, [])
    officer, own = browser("organiser"), f"/organise/selections/{call_id}/candidates/{member_key('10101')}"
    for sent, answer in (
        ({"resident_since": "2027-01-01"}, "cannot begin later than today"),
        ({"resident_since": "2026-01-02", "lives_abroad": "y"}, "or tick that they live abroad"),
        ({"resident_since": "2026-01-02"}, "not resident since"),
        ({"resident_since": "2026-01-01"}, "Applicants by rating"),
    ):
        assert answer in text_of(officer.submit(own, sent, form="#details"))
    with app.app_context():
        assert (residences(["10101"]), placed(other)) == ({"10101": date(2026, 1, 1)}, ["Ann Aster01"])


@pytest.mark.parametrize(
    ("scope", "is_out"),
    [("", True), ("selections", True), ("championship:experts", True), ("championship:open", False), ("cup", False)],
)
def test_a_suspension_that_reaches_the_call_outweighs_even_the_board(league, scope, is_out):
    know_members()
    call_id = call_with("experts", ["10101"])
    candidates.set_exception(SYSTEM, call_id, member_key("10101"), "Please.", BoardDecision.PLACE, "Merit.")
    add_period(SYSTEM, "2026-27", "10101", replace(suspension(START, START), authority=Authority.BOARD, scope=scope))
    assert placed(call_id) == ([] if is_out else ["Ann Aster01"])
    assert ("The board has suspended" in overview.bar_words(loaded(call_id), member_key("10101"))) == is_out


def test_the_export_leaves_out_mail_about_a_sibling_with_the_same_address(league):
    call_id = call_with("youth")
    for number in ("10101", "10102"):
        key = candidates.add_candidate(SYSTEM, call_id, number, email="parent@example.org")
        candidates.set_exception(SYSTEM, call_id, key, f"Asked for {number}.", BoardDecision.REFUSE, f"No {number}.")
    assert b"No 10102" not in export(SYSTEM, "10101")
    erase(SYSTEM, "10101")
    assert loaded(call_id).rows[key].email == "parent@example.org"
    assert "No 10102" in mails_to(league, "parent")[-1].body


def test_a_candidates_data_is_exported_and_erased(league):
    call_id = call_with("youth", ["10101"])
    candidates.set_exception(SYSTEM, call_id, member_key("10101"), "Was ill in May.", BoardDecision.PLACE, "Merit.")
    calls.change_call(SYSTEM, call_id, {"escort": "Ann Aster01"})
    applications.apply(call_with("experts"), "10101", "parent@example.org")
    records = json.loads(export(SYSTEM, "10101"))["records"]
    assert (records["selection_candidate"][0]["request"], len(records["selection_application"])) == (
        "Was ill in May.",
        1,
    )
    assert "token" not in records["selection_candidate"][0]
    erase(SYSTEM, "10101")
    stored = repr([db.session.execute(select(table)).all() for table in Base.metadata.sorted_tables])
    assert re.findall(r"Aster01|p10101@|parent@|Was ill|Works hard|Merit", stored) == []
    assert placed(call_id) == []


def test_whoever_applies_in_a_members_name_learns_nothing_private(league, at):
    know_members()
    with writing(SYSTEM) as write:
        db.session.add(InitialsRequest(person_id="10201"))
        write.housekeeping()
    call_id = call_with("experts", ["10201", "10202"], places=1)
    candidates.set_details(SYSTEM, call_id, member_key("10202"), {"nationality": "NED", "lives_abroad": True})
    at(CLOSED)
    confirm_all(call_id)
    calls.finish(SYSTEM, call_id)
    chosen = " ".join(one.subject + one.body for one in mails_to(league, "p10201"))
    assert "A. B. is invited" in chosen
    assert "Birch01" not in chosen
    assert "resident" in " ".join(map(labels.ground_text, verdict(call_id, "10202").grounds))
    page = league.test_client().get(f"/selections/answer/{token(call_id, '10202')}").text
    for told in (page, mails_to(league, "p10202")[-1].body):
        assert "A condition is not met." in told
        assert "resident" not in told


def test_finishing_releases_the_costs_of_a_lapsed_invitation_and_a_later_day_asks_them_again(league, at):
    know_members(birth_year=2013)
    call_id, key = call_with("youth", ["10101", "10102"], amounts={"flight": 80000}), member_key("10101")
    candidates.set_details(SYSTEM, call_id, member_key("10102"), {"photo_elsewhere": True})
    confirm_all(call_id)
    bills.record_payment(SYSTEM, "league", loaded(call_id).rows[member_key("10102")].bill_id, 80000, date(2026, 9, 25))
    at("2027-03-01T10:00")
    assert loaded(call_id).rows[key].bill.left == 80000
    calls.finish(SYSTEM, call_id)
    assert loaded(call_id).rows[key].bill.left == 0
    calls.reopen(SYSTEM, call_id)
    invitations.extend(SYSTEM, call_id, key, date(2027, 3, 5))
    assert loaded(call_id).rows[key].bill.left == 80000


@pytest.mark.slow
def test_a_candidates_link_takes_30_answers_in_a_quarter_of_an_hour(league):
    know_members()
    call_id = call_with("experts", ["10201"], places=1)
    league.config["WTF_CSRF_ENABLED"] = False
    address, client = f"/selections/answer/{token(call_id, '10201')}/withdraw", league.test_client()
    assert [client.post(address).status_code for _ in range(31)] == [302] * 30 + [429]
