from dataclasses import replace

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations.configuring import configure
from interclub.events.operations.finishing import delete_event, finish, reopen
from interclub.events.operations.notices import set_notice
from interclub.events.prizes.operations import set_prizes
from interclub.events.prizes.queries import prize_plan
from interclub.events.queries.presets import changed
from interclub.events.reports.operations import send_report
from interclub.events.reports.queries import report_of
from interclub.people.models.people import Person
from interclub.site.privacy.operations import erasing, exporting
from tests.events.builder import new_event, paired, played
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of_four
from tests.support.league import ASTER, player
from tests.support.pages import text_of
from tests.support.registrations import open_event, registered


def after_one_round(club_id=ASTER, **settings):
    """1 and 4 won. 2 and 4 are girls."""
    event = swiss_of_four().after(1)
    entrants = tuple(
        replace(one, players=(replace(one.players[0], sex="MF"[one.id % 2 == 0], birth_year=2016),))
        for one in event.entrants
    )
    return stored(replace(event, entrants=entrants, preset=changed(event.preset, settings)), club_id)


def winners(event_id):
    row = event_by_id(event_id)
    plan = prize_plan(row, load_event(row))
    wins = (win for pool in plan.awarded.pools for win in pool.wins)
    return {plan.event.by_id[win.entrant].number: win.cash for win in wins}


def test_an_organiser_sets_prizes_and_the_public_gets_the_list_once_it_is_finished(app, browser, printed_as_text):
    with app.app_context():
        event_id = after_one_round(**{"honours.women": True})
    organiser, url = browser("aster-club"), f"/organise/{event_id}/prizes"
    typed = {"cash-1": "200", "goods-1": "Cup <i>", "cash-2": "100,01"}
    organiser.submit(f"{url}/overall", typed)
    organiser.submit(f"{url}/women", {"cash-1": "€ 60"})
    page = text_of(organiser.submit(url, {"other_fees": "460"}, form="#terms"))
    assert "Needed in prizes €368.00 Prizes offered €360.01 The prizes fall short by €7.99." in page
    assert "1. €200.00 + Cup <i> · 2. €100.01" in text_of(browser().page(f"/events/{event_id}/notice"))
    assert browser().get(f"/events/{event_id}/prizes").status_code == 404
    with app.app_context():
        finish(SYSTEM, event_id, early=True)
        assert sorted(winners(event_id).values()) == [6000, 15000, 15001]
    for address in ("prizes", "prizes.pdf"):
        page = text_of(browser().get(f"/events/{event_id}/{address}"))
        assert "2 who are tied share €300.01: Overall, prize 1 (€200.00 + Cup <i>) + Overall, prize 2 (€100.01)" in page
        assert "€150.01 + Cup <i>" in page
        assert "Women, prize 1." in page
        assert "460" not in page
    assert "Women: €60.00" in text_of(organiser.page(f"/organise/{event_id}/"))
    with app.app_context():
        reopen(SYSTEM, event_id, "A wrong result")
    assert browser().get(f"/events/{event_id}/prizes").status_code == 404


def test_the_rule_counts_what_registration_asks_and_what_is_typed(app, browser, printed_as_text):
    with app.app_context():
        event_id = open_event()
        for name in ("Abel", "Baes"):
            registered(event_id, name)
    page = text_of(browser("aster-club").submit(f"/organise/{event_id}/prizes", {"other_fees": "440"}, form="#terms"))
    assert "Fees through registration €20.00 Net entry fees €460.00 Needed in prizes €368.00" in page
    for address in ("notice", "notice.pdf"):
        assert "€2.00 if you register from" in text_of(browser().get(f"/events/{event_id}/{address}"))


def test_who_is_passed_over_lets_the_others_move_up_until_it_is_undone(app, browser):
    with app.app_context():
        event_id = after_one_round()
        set_prizes(SYSTEM, event_id, "overall", [(10000, "", 0), (5000, "", 0)])
        finish(SYSTEM, event_id, early=True)
        first = load_event(event_by_id(event_id)).entrants[0].id
    url = f"/organise/{event_id}/prize-list"
    assert "Taking no prize: Ann Player001" in text_of(
        browser("rtn").submit(url, {"entrant": first}, form="#pass-over")
    )
    with app.app_context():
        assert winners(event_id) == {4: 10000, 2: 2500, 3: 2500}
    browser("rtn").submit(url, form="form:has([name=restore])")
    with app.app_context():
        assert winners(event_id) == {1: 7500, 4: 7500}


def test_a_youth_championship_keeps_the_prizes_of_boys_and_girls_apart(league):
    settings = {"honours": {"ages": [12], "girls": True, "titles": True}, "admission.under": 20}
    for club_id, expected in ((None, {1: 3000, 3: 2000}), (ASTER, {1: 2500, 4: 2500})):
        event_id = after_one_round(club_id, **settings)
        set_prizes(SYSTEM, event_id, "under-12", [(3000, "", 0), (2000, "", 0)])
        finish(SYSTEM, event_id, early=True)
        assert winners(event_id) == expected


def test_groups_without_a_final_give_no_prize_and_teams_do_not_share(league):
    def after_a_round(**settings):
        event = played(paired(new_event(8, teams=True, boards=4, **settings)), lambda pairing: "1111")
        set_prizes(SYSTEM, event_id := stored(event), "overall", [(9000, "", 0)])
        finish(SYSTEM, event_id, early=True)
        return event_by_id(event_id)

    assert winners(after_a_round(system="groups").id) == {}
    row = after_a_round(system="schools", rounds=3)
    assert not prize_plan(row, load_event(row)).is_shared
    assert sum(winners(row.id).values()) == 9000


@pytest.mark.parametrize(
    ("offers", "words"),
    [
        ([(100, "", 0), (200, "", 0)], "worth more than the one above"),
        ([(0, "", 0), (200, "", 0)], "Place 1 has no prize"),
        ([(0, "", 500)], "Say what they are"),
        ([(1, "", 0)] * 41, "40 prizes at most"),
    ],
)
def test_prizes_that_cannot_be_meant_are_refused(offers, words):
    with pytest.raises(UserError, match=words):
        set_prizes(SYSTEM, 1, "overall", offers)


def test_prizes_of_a_ranking_that_is_gone_are_shown_and_can_be_removed(app, browser):
    with app.app_context():
        event_id = stored(new_event(4, system="swiss", rounds=3, honours={"rating_bands": [1600, 1900]}))
        set_prizes(SYSTEM, event_id, "rating-1600", [(2500, "", 0)], also=["rating-1900"])
        dates = event_by_id(event_id).dates
        configure(SYSTEM, event_id, name="Open", place="", dates=dates, settings={"honours.rating_bands": [1900]})
    organiser, url = browser("aster-club"), f"/organise/{event_id}/prizes"
    assert "nobody wins them: 1. €25.00" in (page := text_of(organiser.page(url)))
    assert "Prizes offered €25.00" in page
    assert "nobody wins them" not in text_of(organiser.submit(url, form="#rankings form"))
    with app.app_context():
        delete_event(SYSTEM, event_id)


def test_a_name_in_the_house_rules_the_prizes_or_the_report_is_exported_and_erased(league):
    event_id, key = after_one_round(None), player(ASTER, 1)
    finish(SYSTEM, event_id, early=True)
    name = db.session.get(Person, key).name
    set_notice(SYSTEM, event_id, {"house_rules": f"Ask {name} for the key."})
    set_prizes(SYSTEM, event_id, "overall", [(0, f"A lesson by {name}", 0)])
    send_report(SYSTEM, event_id, f"{name} was late.")
    exported = exporting.export(SYSTEM, key)
    assert all(words in str(exported) for words in ("for the key", "A lesson by", "was late"))
    erasing.erase(SYSTEM, key)
    row = event_by_id(event_id)
    texts = (row.house_rules, prize_plan(row, load_event(row)).prizes[0].goods, report_of(row, clock.now()).stored.text)
    assert all(text and name not in text for text in texts)
