"""The organiser's flow on the real systems: through the pages, and in odd orders of steps."""

from functools import partial
from io import BytesIO

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.errors import UserError
from interclub.events.engines import child
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import absences, entrants, entries, results, rounds
from interclub.events.queries.rounds import pairing_terms, result_cells
from interclub.events.systems.base import ChoiceError
from interclub.rules.events.event import AbsenceKind, EventPlayer
from tests.events.builder import new_event, paired, played
from tests.events.stored import stored
from tests.support.bars import add_period, lapse, suspension
from tests.support.pages import soup, text_of


def now(event_id):
    return load_event(event_by_id(event_id))


def next_round(event_id):
    rounds.publish(SYSTEM, event_id, rounds.pair(SYSTEM, event_id), confirmed=True)


def post(client, url, **values):
    token = client.page("/organise/new/swiss").select_one("[name=csrf_token]")["value"]
    return client.post(url, data={"csrf_token": token, **values}, follow_redirects=True)


def tables(event, number):
    return [[event.by_id[one].name.split()[-1] for one in p.entrants] for p in event.rounds[number - 1].pairings]


def test_a_swiss_runs_from_its_preset_to_its_final_standings(app, browser):
    client, public = browser("aster-club"), browser()
    values = {"name": "Autumn", "rounds": "2", "first_day": "2026-10-06"}
    url = client.submit("/organise/new/swiss", values).request.path
    event_id = int(url.split("/")[2])

    def state():
        with app.app_context():
            return now(event_id)

    def score(number, *signs):
        page = client.page(f"{url}rounds/{number}")
        names = dict.fromkeys(one["name"] for one in page.select("#sheet input[type=radio]"))
        client.submit(f"{url}rounds/{number}", dict(zip(names, signs, strict=True)), form="#sheet", page=page)

    def pair(number):
        client.submit(f"{url}rounds", form="#next form")
        assert public.get(f"/events/{event_id}/rounds/{number}").status_code == 404

    def publish(number):
        client.submit(f"{url}rounds/{number}", {"confirmed": "y"}, form="#publish")
        assert public.get(f"/events/{event_id}/rounds/{number}").status_code == 200

    client.submit(f"{url}settings", {"set-swiss.first_colour": "white"})
    client.submit(f"{url}entries/members", {"member": ["10101", "10102", "10103"]}, form="#members")
    client.submit(f"{url}entries/guest", {"last_name": "Guest", "national_rating": "1500"})
    file = (BytesIO(b"last_name,national_rating,birth_date\nListed,1400,1987-03-04\n"), "entries.csv")
    preview = client.submit(f"{url}entries/file", {"file": file})
    client.submit(url, page=soup(preview), form="form.savebar")
    first, *_, listed = state().by_id
    client.submit(f"{url}absences", {"entrant": listed, "kind": "half-point"}, form="main form[method=post]")

    pair(1)
    assert tables(state(), 1) == [["Aster01", "Aster03"], ["Guest", "Aster02"]]
    turn = {"move": "turn", "seen": fingerprint(pairing_terms(state().rounds[0]))}
    assert post(browser("birch-club"), f"{url}rounds/1/entrants/{first}", **turn).status_code == 403
    post(client, f"{url}rounds/1/entrants/{first}", **turn)
    publish(1)
    assert tables(state(), 1) == [["Aster03", "Aster01"], ["Guest", "Aster02"]]
    score(1, "0-1", "0-1")

    pair(2)
    publish(2)
    client.submit(f"{url}rounds/2", form="#undo form")
    assert len(state().rounds) == 1
    pair(2)
    publish(2)
    second = [["Aster01", "Aster02"], ["Listed", "Aster03"], ["Guest"]]
    assert tables(state(), 2) == second
    score(2, "1-0", "0-1")
    score(1, "0-1", "1/2-1/2")
    assert tables(state(), 2) == second

    assert "The event is finished." in text_of(client.submit(f"{url}finish"))
    with app.app_context():
        event, lines = now(event_id), event_by_id(event_id).outcome.tables[0].lines
    assert [event.by_id[line.entrant].name for line in lines[:3]] == ["Ann Aster01", "Guest", "Ann Aster03"]
    for path in ("", "/rounds/1", f"/entrants/{listed}"):
        page = public.page(f"/events/{event_id}{path}")
        assert "1987" not in text_of(page)
        assert event.seed not in str(page)


def test_an_engine_out_of_time_saves_nothing_and_leaves_a_way_on(app, browser, monkeypatch):
    with app.app_context():
        event_id = stored(new_event(6, system="swiss", rounds=3))
        before = now(event_id), event_by_id(event_id).revision
    client, url = browser("aster-club"), f"/organise/{event_id}/rounds"
    with monkeypatch.context() as patch:
        # A new child cannot answer before it has started, so no clock decides this.
        patch.setattr(child, "run", partial(child.Pool().run, seconds=0))
        page = soup(client.submit(url, form="#next form"))
    assert "found no pairing in the time that it has. Nothing was saved." in text_of(page.select_one("#dead-end"))
    with app.app_context():
        assert (now(event_id), event_by_id(event_id).revision) == before
    draft = client.submit(url, form="#dead-end form", page=page)
    assert len(soup(draft).select("#pairings > li")) == 3
    assert "fewest rematches" in text_of(draft)


def test_entries_and_withdrawals_hold_for_a_round_that_is_undone(league):
    event_id = stored(new_event(4, system="swiss", rounds=3))
    gone, *stay = now(event_id).by_id
    next_round(event_id)
    entrants.withdraw(SYSTEM, event_id, gone)
    entries.enter_members(SYSTEM, event_id, ["10101"])
    rounds.undo(SYSTEM, event_id, 1)
    event = now(event_id)
    assert [one.id for one in event.present(1)] == [*stay, event.entrants[-1].id]


def test_who_is_withdrawn_from_an_undone_round_gets_no_bye_in_it(league):
    event_id = stored(new_event(5, system="swiss", rounds=3))
    gone = now(event_id).entrants[0].id
    absences.mark_run(SYSTEM, event_id, [gone], 1, 1, AbsenceKind.HALF_POINT)
    next_round(event_id)
    entrants.withdraw(SYSTEM, event_id, gone)
    rounds.undo(SYSTEM, event_id, 1)
    assert now(event_id).absences == ()


@pytest.mark.parametrize(("first", "last"), [(0, 1), (2, 1), (1, 4)])
def test_an_absence_outside_the_rounds_is_refused(league, first, last):
    event_id = stored(new_event(2, system="swiss", rounds=3))
    with pytest.raises(UserError, match="from 1 to 3"):
        absences.mark_run(SYSTEM, event_id, now(event_id).by_id, first, last, AbsenceKind.NO_POINT)


def test_a_non_starter_cannot_return_to_a_closed_field_but_can_be_removed(league):
    event_id = stored(new_event(5, system="round-robin"))
    gone = now(event_id).entrants[0].id
    entrants.withdraw(SYSTEM, event_id, gone)
    next_round(event_id)
    with pytest.raises(UserError, match="no late entries"):
        entrants.bring_back(SYSTEM, event_id, gone)
    entrants.remove(SYSTEM, event_id, gone)
    assert len(now(event_id).entrants) == 4


def test_a_team_that_the_lot_has_placed_is_removed_only_once_the_draft_is_discarded(league):
    event_id = stored(new_event(4, system="schools", teams=True, rounds=5))
    with pytest.raises(ChoiceError) as choice:
        rounds.pair(SYSTEM, event_id)
    rounds.pair(SYSTEM, event_id, choice.value.ways[0].key)
    gone = now(event_id).entrants[0].id
    with pytest.raises(UserError, match="Withdraw"):
        entrants.remove(SYSTEM, event_id, gone)
    rounds.undo(SYSTEM, event_id, 1)
    entrants.remove(SYSTEM, event_id, gone)
    assert len(now(event_id).entrants) == 3


def round_robin_with_a_withdrawal():
    event_id = stored(played(paired(new_event(4, system="round-robin")), lambda _: "1"))
    gone = now(event_id).entrants[0].id
    entrants.withdraw(SYSTEM, event_id, gone)
    rounds.pair(SYSTEM, event_id)
    assert now(event_id).rounds[1].has_results
    return event_id, gone


def test_the_forfeit_that_a_round_came_with_does_not_stop_its_undoing(league):
    event_id, _gone = round_robin_with_a_withdrawal()
    rounds.publish(SYSTEM, event_id, 2, confirmed=True)
    rounds.undo(SYSTEM, event_id, 2)
    next_round(event_id)
    event = now(event_id)
    [cell] = [cell for cell, value in result_cells(event, event.rounds[1]).items() if not value]
    results.enter(SYSTEM, event_id, 2, [results.Edit(cell, "", "1-0F")])
    with pytest.raises(UserError, match="has results"):
        rounds.undo(SYSTEM, event_id, 2)


def test_a_return_takes_the_forfeit_out_of_the_draft(league):
    event_id, gone = round_robin_with_a_withdrawal()
    entrants.bring_back(SYSTEM, event_id, gone)
    assert [one.has_results for one in now(event_id).rounds] == [True, False]


@pytest.mark.parametrize("players", [["10101", EventPlayer(0, "Guest")], [EventPlayer(0, "Guest"), "10101"]])
def test_a_guest_with_no_club_does_not_join_a_clubs_team(league, players):
    event_id = stored(new_event(0, system="schools", teams=True, boards=2, admission={"one_club": True}))
    with pytest.raises(UserError, match="Give the club or school of Guest"):
        entries.enter_team(SYSTEM, event_id, "Aster", players)


@pytest.mark.parametrize(
    ("bar", "barred"),
    [
        (lapse("2026-09-08"), True),
        (lapse("2026-09-09"), False),
        (suspension("2026-09-08"), True),
        (suspension("2026-09-09", "2026-12-01"), False),
        (suspension("2026-01-01", "2026-09-07"), False),
    ],
)
def test_members_only_takes_those_who_may_play_on_their_first_day(league, bar, barred):
    add_period(SYSTEM, "2026-27", "10101", bar)
    event_id = stored(new_event(0, system="swiss", rounds=3, admission={"members_only": True}))
    if barred:
        with pytest.raises(UserError, match="Ann Aster01 may not play"):
            entries.enter_members(SYSTEM, event_id, ["10101"])
    else:
        assert entries.enter_members(SYSTEM, event_id, ["10101"]) == 1


def test_the_conditions_of_entry_are_separate_sentences(app, browser):
    with app.app_context():
        event_id = stored(new_event(0, system="schools", teams=True, admission={"one_club": True, "under": 16}))
    assert "1 January. A team's" in text_of(browser("aster-club").page(f"/organise/{event_id}/entries"))


def test_the_organiser_is_told_who_must_move_when_a_table_is_broken_up(app, browser):
    with app.app_context():
        event_id = stored(paired(new_event(6, system="round-robin")))
        event = now(event_id)
    first, _second, last = event.rounds[0].pairings
    values = {"move": "break-up", "seen": fingerprint(pairing_terms(event.rounds[0])), "confirmed": "y"}
    url = f"/organise/{event_id}/rounds/1/entrants/{first.first}"
    answer = post(browser("aster-club"), url, **values)
    names = " – ".join(event.by_id[one].name for one in last.entrants)
    assert f"Table 3 ({names}) is now table 1. Tell its players." in text_of(answer)
