from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.disputes import queries
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.models.disputes import disputes_where
from interclub.rules.league.dispute import DisputeKind, DisputeOutcome
from tests.support import ended
from tests.support.desk import confirmed
from tests.support.disputes import absence, on_match, rule_on_absence
from tests.support.league import ASTER, BIRCH, CEDAR, enter, mail_to, user
from tests.support.pages import soup, text_of


def link(page, words):
    return next(one["href"] for one in page.select("main a") if words in text_of(one))


def choice(app, kind):
    with app.app_context():
        ground = on_match(kind)
        return f"/matches/{ground.match.id}/disputes", f"{kind}-{ground.team.id}"


def test_a_reserve_goes_from_the_club_page_by_the_opponent_to_a_new_result(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        enter("Aster 1", "========")
    birch, aster, rtn = browser("birch-captain"), browser("aster-captain"), browser("rtn")
    start = link(birch.page(f"/me/clubs/{BIRCH}/disputes"), "Aster 1 – Birch 1")
    filed = birch.submit(start, {"ground": choice(app, DisputeKind.RESERVE)[1], "text": "<b>Noise</b> at board 2"})
    assert "<b>Noise</b> at board 2" in text_of(filed)
    assert "Aster 1 must countersign before midnight on Wed 30 Sep" in text_of(filed)
    assert not soup(filed).select("#countersign, #decide")
    case = link(aster.page(f"/me/clubs/{ASTER}/disputes"), "Case 1")
    assert "with the RTN" in text_of(aster.submit(case, {"version": "It was quiet."}, form="#countersign"))
    assert link(rtn.page("/desk/disputes"), "Case 1") == case
    values = {"outcome": "allowed", "reason": "A radio was on.", "board": "2"}
    refused = rtn.submit(case, values, form="#decide")
    assert "choose both the board and the result" in text_of(refused)
    decided = confirmed(rtn, rtn.submit(case, {"result": "0-1"}, form="#decide", page=soup(refused)))
    assert "A radio was on. Ruling 1 : Board 2 scores 0–1" in text_of(decided)
    appeal = aster.submit(link(aster.page(case), "Appeal to the disputes commission"), {"text": "There was none."})
    assert "with the commission" in text_of(appeal)


def test_an_appeal_shows_its_deadline_and_deposit_and_can_lower_the_fine(app, browser, at):
    with app.app_context():
        rule_on_absence(at)
    aster, rtn = browser("aster-club"), browser("rtn")
    address = link(aster.page(f"/me/clubs/{ASTER}/disputes"), "Appeal")
    assert "before midnight on Sun 11 Oct" in text_of(aster.page(address))
    filed = aster.submit(address, {"text": "The car broke down."})
    assert "The deposit of €250.00: not received." in text_of(filed)
    assert "No ruling, decision or fine is open to appeal" in text_of(aster.page(f"/me/clubs/{ASTER}/disputes"))
    case = filed.request.path
    assert "€250.00: received." in text_of(rtn.submit(case, form="#deposit form"))
    values = {"outcome": "allowed", "reason": "Partly."}
    assert "such as 12.50" in text_of(rtn.submit(case, values | {"fine": "half"}, form="#decide"))
    confirmed(rtn, rtn.submit(case, values | {"fine": "37,50"}, form="#decide"))
    with app.app_context():
        assert absence().fine == 3750


def test_a_text_that_comes_too_late_stays_on_the_page_and_the_rtn_can_record_a_letter(app, browser, at):
    (address, key), birch, rtn = choice(app, DisputeKind.ARBITER), browser("birch-captain"), browser("rtn")
    at("2026-10-02T23:59")
    page = birch.page(address)
    at("2026-10-03T00:00")
    late = birch.submit(address, {"text": "A wrong claim."}, page=page)
    assert "The time is over" in text_of(soup(late).select_one("[role=alert]"))
    assert "A wrong claim." in soup(late).textarea.text
    assert not birch.page(address).select("main form")
    values = {"ground": key, "text": "A wrong claim."}
    assert "not possible" in text_of(rtn.submit(address, values | {"posted": "0001-01-01T00:00"}))
    assert "Sent by post: Fri 2 Oct, 23:59" in text_of(rtn.submit(address, values | {"posted": "2026-10-02T23:59"}))


def test_a_complaint_starts_from_the_club_page_and_can_be_withdrawn(app, browser):
    aster = browser("aster-club")
    filed = aster.submit(link(aster.page(f"/me/clubs/{ASTER}/disputes"), "Write a complaint"), {"text": "Too long."})
    assert browser("birch-club").get(filed.request.path).status_code == 403
    aster.submit(filed.request.path, form="#withdraw form")
    with app.app_context():
        assert [row.outcome for row in disputes_where()] == ["withdrawn"]


def test_a_circular_is_sent_once_and_only_to_the_recipients_that_were_counted(app, browser):
    with app.app_context():
        user("dune-club").active = user("dune-captain").active = False
        db.session.commit()
    rtn, address = browser("rtn"), "/desk/circulars/new"
    counted = rtn.submit(address, {"title": "New\r\nclocks", "body": "<i>Bring</i> four."})
    assert "Recipients: 6. Clubs: 4. These clubs have no account, and get no mail: Dune." in text_of(counted)
    narrowed = rtn.submit(address, {"divisions": "4", "send": "yes"}, page=soup(counted))
    assert "Not sent yet. Recipients: 4. Clubs: 2." in text_of(narrowed)
    for _ in range(2):
        sent = rtn.submit(address, {"send": "yes"}, page=soup(narrowed))
    assert "<i>Bring</i> four." in text_of(sent)
    with app.app_context():
        assert [mail.subject for mail in mail_to("birch-captain")] == ["New clocks"]
        assert not mail_to("cedar-captain")
    assert "to division IV · 4 recipients" in text_of(rtn.page("/desk/circulars"))
    assert link(browser("aster-captain").page(f"/me/clubs/{ASTER}/circulars"), "New clocks") == sent.request.path
    assert "No circular" in text_of(browser("cedar-captain").page(f"/me/clubs/{CEDAR}/circulars"))


def test_an_earlier_season_is_offered_while_a_complaint_or_an_appeal_is_still_possible(app, browser, at):
    def seasons_offered():
        page = browser("aster-club").page(f"/me/clubs/{ASTER}/disputes")
        return [text_of(one) for one in page.select("main h2") if text_of(one).startswith("Season")]

    both = ["Season 2026-27", "Season 2025-26"]
    with app.app_context():
        case_id = filing.file(SYSTEM, queries.on_competition(ended.add_ended(), ASTER), "Too long.").id
    assert seasons_offered() == both
    at("2026-09-29T00:00")
    assert seasons_offered() == []
    with app.app_context():
        outcomes.decide(SYSTEM, case_id, DisputeOutcome.REJECTED, "It was not.")
    at("2026-10-13T23:59")
    assert seasons_offered() == both
    at("2026-10-14T00:00")
    assert seasons_offered() == []
