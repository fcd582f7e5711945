"""No page offers a captain or a club's manager a button that can only fail."""

from urllib.parse import urldefrag, urlsplit

import pytest

from interclub.core.database import db
from interclub.league.disputes import queries as grounds
from interclub.league.disputes.operations import filing
from interclub.league.matchday.operations import cards, notices
from interclub.league.rescheduling.operations import agreements
from interclub.league.strength_lists.operations import loans
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season
from tests.support.league import ASTER, BIRCH, actor, brussels, enter, entries, match_of, player
from tests.support.pages import form_values, soup, text_of

#: What only reads, or is not the club's.
ELSEWHERE = ("paper.", "exports.", "api", "events.", "languages.", "security.", "rating.", "rulebook.", "static")


def busy_club():
    """A forfeit, and proposals and loans each way: all that waits for something."""
    rtn, season = actor("rtn"), latest_season()
    notices.announce(rtn, match_of("Aster 2").id, Side.HOME, 4)
    for team, side in (("Aster 1", Side.HOME), ("Aster 2", Side.AWAY)):
        agreements.propose(rtn, match_of(team, 3).id, side, brussels("2026-10-24T14:00"))
    loans.ask(rtn, season, BIRCH, player(ASTER, 20))
    loans.ask(rtn, season, ASTER, player(BIRCH, 20))
    loans.ask(rtn, season, ASTER, player(BIRCH, 19))
    loans.agree(rtn, season, BIRCH, player(BIRCH, 19))


def played():
    """A corrected card, one that the RTN has opened again, and a case."""
    enter("Aster 2", "111-")
    match = enter("Birch 3", "110-")
    filing.file(actor("aster-captain"), grounds.on_match(match)[0], "The hall was cold.")
    first = enter("Aster 1", "11111111")
    cards.save_card(actor("rtn"), first.id, None, entries(first, "1111111."), 1)


def archived():
    latest_season().archived = True
    db.session.commit()


def pages_of(app, client, matches):
    """One page of each kind that the club's own pages lead to, and that for each of these matches."""
    routes, queue, seen = app.url_map.bind("localhost"), ["/me/", "/account/"], set()
    queue += [f"/matches/{match_id}" for match_id in matches]
    while queue:
        address = queue.pop(0)
        endpoint, values = routes.match(urlsplit(address).path)
        kind = (endpoint, values.get("match_id"), values.get("user_id"))
        wanted = kind[1] in matches if kind[1] else not endpoint.startswith("public.")
        if wanted and kind not in seen and not endpoint.startswith(ELSEWHERE):
            seen.add(kind)
            answer = client.get(address, follow_redirects=True)
            if answer.mimetype != "text/html":
                continue
            page = soup(answer)
            yield address, answer.status_code, page
            links = (urldefrag(link["href"]).url for link in page.select("main a[href], .tabs a"))
            queue += [link for link in links if link.startswith("/")]


def presses(client, address, page):
    """Each button whose form has nothing to fill in, with its status and its refusals."""
    for form in page.select("main form[method=post]"):
        action = form.get("action") or address
        if not form.select("input:not([type=hidden]), select, textarea") and action != "/logout":
            for button in form.select("button:not([type=button])"):
                own = {button["name"]: button["value"]} if button.get("name") else {}
                status = client.post(button.get("formaction") or action, data=form_values(form) | own).status_code
                with client.session_transaction() as session:
                    refusals = [text for category, text in session.pop("_flashes", ()) if category == "error"]
                yield address, text_of(button), status, refusals


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "time", "scenes"),
    [
        ("aster-captain", "2026-09-27T13:30", []),
        ("aster-club", "2026-09-27T19:00", [played]),
        ("aster-club", "2026-10-20T19:00", [played]),
        ("aster-club", "2026-09-27T19:00", [played, archived]),
    ],
)
def test_every_button_works(app, browser, at, monkeypatch, name, time, scenes):
    with app.app_context():
        busy_club()
        at("2026-09-27T19:00")
        for scene in scenes:
            scene()
        matches = [match_of("Aster 2", number).id for number in (1, 3)]
    at(time)
    # Each button is tried on the same league: a write that does not commit is rolled back.
    monkeypatch.setattr(db.session, "commit", db.session.flush)
    client, tried = browser(name), []
    for address, status, page in pages_of(app, client, matches):
        tried += [(address, "the link to it", status, []), *presses(client, address, page)]
    assert len({button for _address, button, *_ in tried}) > 3
    assert [one for one in tried if one[2] >= 400 or one[3]] == []


def buttons(client, address):
    return [text_of(button) for button in client.page(address).select("main .button")]


def test_a_change_can_be_proposed_only_while_one_could_be_agreed(app, browser, at):
    with app.app_context():
        soon, later = (match_of("Aster 2", number).id for number in (1, 3))
    manager = browser("aster-club")
    assert "Propose a change" not in buttons(manager, f"/matches/{soon}/calendar")
    assert "Both clubs had to agree" in text_of(manager.page(f"/matches/{soon}/calendar"))
    assert "Propose a change" in buttons(manager, f"/matches/{later}/calendar")
    with app.app_context():
        agreements.propose(actor("rtn"), later, Side.HOME, brussels("2026-10-24T14:00"))
    assert "Propose a change" not in buttons(manager, f"/matches/{later}/calendar")


def test_a_card_that_takes_no_score_or_change_any_more_offers_neither(app, browser, at):
    at("2026-09-27T19:00")
    with app.app_context():
        played()
        reopened, settled = (match_of(team).id for team in ("Aster 1", "Aster 2"))
    captain = browser("aster-captain")
    assert buttons(captain, f"/matches/{reopened}") == ["Enter the card"]
    at("2026-10-20T19:00")
    assert captain.get(f"/matches/{settled}/home/card").location == f"/matches/{settled}"
