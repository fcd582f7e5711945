"""The preview of a long file comes a page at a time, and confirms the whole file."""

import threading
from io import BytesIO

from sqlalchemy import func, select

from interclub.core import tasks, uploads
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.finance.models import LEAGUE_BOOK, BankLineRow
from interclub.finance.operations import bank_tasks
from tests.events.test_entries import make
from tests.finance.books import bank_file, import_file
from tests.support.pages import soup, text_of

PAYMENTS = [f"24/09/2026;5,00;Payer {number};thanks" for number in range(101)]


def previewed(client, address, data):
    return soup(client.submit(address, {"file": (BytesIO(data), "file.csv")}))


def sent(client, page, **values):
    return soup(client.submit("", values, form="#confirm", page=page))


def test_a_tick_on_one_page_of_a_bank_file_counts_from_another(app, browser):
    with app.app_context():
        import_file(*PAYMENTS)
    client = browser("treasurer")
    first = previewed(client, "/money/bank", bank_file(*PAYMENTS))
    boxes = first.select("#repeats input")
    second = sent(client, first, turn=2, again=boxes[7]["value"])
    assert (len(boxes), len(second.select("#repeats input"))) == (100, 1)
    assert [box["value"] for box in sent(client, second, turn=1).select("#repeats [checked]")] == [boxes[7]["value"]]
    assert "Left to assign: 1." in text_of(sent(client, second))


def test_a_change_between_two_pages_is_not_confirmed_unseen(app, browser):
    client = browser("treasurer")
    first = previewed(client, "/money/bank", bank_file(*PAYMENTS, "23/09/2026;7,00;Other;thanks"))
    with app.app_context():
        import_file(PAYMENTS[0])
    assert "changed after you opened" in text_of(sent(client, sent(client, first, turn=2)))
    with app.app_context():
        assert db.session.scalar(select(func.count(BankLineRow.id))) == 1


def test_a_long_bank_file_shows_progress_and_is_stored_once_however_often_it_is_confirmed(app, browser, monkeypatch):
    def held(*values):
        assert go.acquire(timeout=30)
        return import_lines(*values)

    def finished():
        for thread in threading.enumerate():
            if thread.name.startswith("bank-import:"):
                thread.join()
        return soup(client.get(address, follow_redirects=True))

    go, import_lines, client = threading.Semaphore(0), bank_tasks.import_lines, browser("treasurer")
    first = previewed(client, "/money/bank", bank_file(*PAYMENTS))
    address = f"/money/bank?upload={first.select_one('[name=upload]')['value']}"
    monkeypatch.setattr(bank_tasks, "SHORT_BYTES", 0)
    monkeypatch.setattr(bank_tasks, "import_lines", held)
    assert all(sent(client, first).select("#waiting progress") for _press in range(2))
    assert browser("rtn").get(address).status_code == 403
    go.release(2)
    assert "Left to assign: 101." in text_of(finished())
    monkeypatch.undo()
    assert "These payments are imported already." in text_of(sent(client, first))
    with app.app_context():
        assert db.session.scalar(select(func.count(BankLineRow.id))) == 101


def test_the_bar_moves_by_itself_while_a_task_holds_the_lock_and_cannot_report(app, browser, at):
    token, client = uploads.new_token(), browser("treasurer")
    with app.app_context(), writing(SYSTEM) as write:
        write.housekeeping()
        tasks.start(write, bank_tasks.key_of(LEAGUE_BOOK, token))
    for time, value in (("20:00:02", "0"), ("20:00:03", None)):
        at(f"2026-09-25T{time}")
        assert soup(client.get(f"/money/bank?upload={token}")).progress.get("value") == value


def test_confirming_a_preview_that_has_expired_says_so_and_stores_nothing(app, browser, at):
    first = previewed(client := browser("treasurer"), "/money/bank", bank_file(*PAYMENTS))
    at("2026-09-26T20:00")
    assert "its preview has expired" in text_of(sent(client, first))
    with app.app_context():
        assert db.session.scalar(select(func.count(BankLineRow.id))) == 0


def test_a_long_entry_list_is_paged_and_entered_whole(app, browser):
    with app.app_context():
        event_id = make(system="swiss", rounds=5)
    client, names = browser("aster-club"), "".join(f"Guest{number}x\n" for number in range(101))
    first = previewed(client, f"/organise/{event_id}/entries/file", f"name\n{names}".encode())
    last = sent(client, first, turn=99)
    assert [len(page.select("main ol li")) for page in (first, last)] == [100, 1]
    assert "101 players are entered" in text_of(sent(client, last))


def test_a_long_sheet_of_clubs_is_paged_and_imported_whole(browser):
    client, clubs = browser("rtn"), "".join(f"{number},Club {number}\n" for number in range(700, 801))
    first = previewed(client, "/members/2026-27/import/clubs", f"Club number,Name\n{clubs}".encode())
    second = sent(client, first, turn=2)
    assert [len(page.select("#changes li")) for page in (first, second)] == [100, 1]
    assert "Clubs added or changed: 101." in text_of(sent(client, second))


def test_a_long_player_list_is_paged(browser):
    players = "".join(f"101,{70000 + number},New{number} Player,101,1500,0,1500,\n" for number in range(101))
    client, header = browser("rtn"), "club,idnumber,name,cluborig,rating,F ELO,B ELO,Titular\n"
    first = previewed(client, "/desk/lists/2026-27/import", (header + players).encode())
    second = sent(client, first, turn=2)
    assert [("70099" in text_of(page), "70100" in text_of(page)) for page in (first, second)] == [
        (True, False),
        (False, True),
    ]
    assert "1 list is imported" in text_of(sent(client, second))
