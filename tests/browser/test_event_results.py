import pytest
from playwright.sync_api import expect

from interclub.core.actor import SYSTEM
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import results, rounds
from interclub.events.queries.rounds import result_cells
from tests.events import stand_in as stand_ins
from tests.events.builder import new_event
from tests.events.stored import stored

stand_in = stand_ins.stand_in


@pytest.mark.slow
def test_each_key_is_saved_at_once_and_neither_a_conflict_nor_a_lost_connection_loses_one(app, phone, stand_in):
    def sheet():
        event = load_event(event_by_id(event_id))
        return result_cells(event, event.rounds[0])

    with app.app_context():
        event_id = stored(new_event(10, system="swiss", rounds=3))
        rounds.publish(SYSTEM, event_id, rounds.pair(SYSTEM, event_id))
    page = phone("aster-club")
    page.goto(f"/organise/{event_id}/rounds/1")
    with app.app_context():
        cells = list(sheet())
        results.enter(SYSTEM, event_id, 1, [results.Edit(cells[1], "", "0-1")])
    page.context.set_offline(True)
    page.keyboard.type("1=+")
    expect(page.locator("#state")).to_have_text("Not saved")
    page.context.set_offline(False)
    expect(page.locator("#table-2")).to_contain_text("Somebody else saved “0–1”")
    expect(page.locator("#table-2 :checked")).to_have_value("1/2-1/2")
    page.keyboard.type("0-")
    expect(page.locator("#progress")).to_have_text("All results are in")
    expect(page.get_by_role("button", name="Pair round 2")).to_be_disabled()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#state")).to_have_text("Saved")
    with app.app_context():
        assert list(sheet().values()) == ["1-0", "1/2-1/2", "1-0F", "0-1", "0-1F"]
