"""What a rulebook leaves out is off: no page, link, mail or word."""

import re
from collections import deque
from urllib.parse import urljoin

import pytest
from sqlalchemy import select

from interclub.core import clock
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.league.matchday.operations import notices
from interclub.league.models.matches import matches_where
from interclub.league.models.review import findings_where
from interclub.league.rulings.operations import rulings
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.audit.crawl import kind_of, links_on
from tests.league.test_assessment import seen
from tests.support import other_league
from tests.support.league import ASTER, DATES, actor, enter, match_of, player, prepare
from tests.support.pages import client_of, soup, text_of

WORDS = {
    "money": r"€|\beuros?\b|\bmoney\b|\btreasurer|\bledger|\bowes? [€\d]",
    "fines": r"\bfine[sd]?\b|\btariff",
    "fees": r"\bfees?\b",
    "prizes": r"\bprizes?\b",
    "lists": r"strength.list|\btitulars?\b|adjusted rating|club's list",
    "signatures": r"\bsign(s|ed|ing|atures?)?\b|\bunsigned",
    "deadlines": r"result deadline|late result",
    "disputes": r"\bdisputes?\b|\bappeal|\bcomplain",
    "arbiters": r"\barbiter",
    "play-offs": r"\bplay-offs?\b",
    "movements": r"\bpromot|\brelegat",
    "closing": r"step(ped|s)?.down|european",
    "review": r"\blapses? (on|at)|force majeure",
}
#: Events have their own rules; the others describe what Interclub can do, or switch a part on.
ELSEWHERE = re.compile(r"/(events|organise|developers|api|language|logout|rule-files|static|desk/moving-over)\b")
SOME = {
    "lists": {},
    "eligibility": {"registered": {}, "order": {"fine": 5}},
    "forfeits": {"match_points": 1},
    "results": {"boards": {"day": 2, "by": "20:00"}},
}
USERS = ("rtn", "aster-club", "admin", "treasurer", "arbiter", "ratings", None)
#: Accounts of the small league, a club's own office, the paper sheet, and FIDE's form.
HARMLESS = re.compile(
    r"(treasurer|arbiter)@example.org( My account Log out| Roles)?( Treasurer| Arbiter)?|Treasurer · "
    r"|Name and signature|Other arbiters|The arbiters of the matches"
)

TRIES = {"desk.rule": 20, "season_setup.section": 20, "season_setup.eligibility_rule": 9, "public.match": 3}
TRIES |= {"captain.lineups": 3, "captain.card": 2, "checklist.index": 2}
EACH_USER = ("accounts.start", "accounts.profile", "public.match", "captain.club", "checklist.club")


def read_site(app, users, texts):
    """Follows every link, to a page or a few of each kind, and keeps each text by where it was found."""
    tried = {}
    for who in users:
        client = client_of(app, who)
        queue = deque([("", "/start" if who else "/")])
        while queue:
            source, address = queue.popleft()
            kind = kind_of(app, address)
            known = tried.setdefault((kind, who if kind[0] in EACH_USER else None), set())
            tries = TRIES.get(kind[0], 1)
            if address in known or len(known) >= tries or ELSEWHERE.match(address):
                continue
            known.add(address)
            response = client.get(address)
            if response.location:
                queue.append((source, urljoin(address, response.location).removeprefix("http://localhost")))
            elif response.status_code >= 400:
                texts[f"{who} {source} -> {address}"] = f"DEAD LINK {response.status_code}"
            elif response.mimetype in ("text/html", "application/pdf"):
                page = soup(response)
                switches = {link["href"] for link in page.select("[data-switches-on] a")}
                queue.extend((address, link) for link in links_on(response, address) if link not in switches)
                for element in page.select("style, [data-switches-on], select[name*=tie_breaks]"):
                    element.decompose()
                texts[f"{who} {address} {clock.now():%m-%d}"] = HARMLESS.sub("", text_of(page))


def run_jobs(app, at, *moments):
    for moment in moments:
        at(moment)
        with app.app_context():
            assert not tick(clock.now()).failing


@pytest.mark.slow
@pytest.mark.parametrize("overrides", [{}, SOME], ids=["plain", "some parts"])
def test_a_whole_season_shows_nothing_of_what_its_rulebook_leaves_out(empty_app, at, printed_as_text, overrides):
    app, texts = empty_app, {}
    other_league.install(app, overrides)
    run_jobs(app, at, "2026-09-26T20:00")
    with app.app_context():
        notices.announce(actor("aster-captain"), match_of("Aster 2").id, Side.HOME, 4)
        at("2026-09-27T20:00")
        enter("Aster 1", "1=0=1=0+", home=[player(ASTER, place) for place in (2, 1, 3, 4, 5, 6, 7, 8)])
        enter("Aster 3", "1=0=")
    run_jobs(app, at, "2026-09-27T23:00", "2026-09-29T19:00", "2026-10-10T20:00")
    with app.app_context():
        for found in findings_where()[:1]:
            rulings.decide(actor("rtn"), latest_season(), [seen(found)], RulingKind.UPHOLD, "So ruled.", None)
    read_site(app, USERS, texts)
    with app.app_context():
        at(f"{DATES[-1]}T20:00")
        for match in matches_where():
            if not match.cards:
                enter(match.home.name, "1=01=01-"[-match.series.rules.boards :], match.round)
        if found := [seen(row) for row in findings_where() if row.status == "open"]:
            rulings.decide(actor("rtn"), latest_season(), found, RulingKind.DISMISS, "So ruled.", None)
    run_jobs(app, at, "2026-11-20T20:00")
    rtn = client_of(app, "rtn")
    texts["closing"] = text_of(rtn.page("/desk/closing"))
    rtn.submit("/desk/closing", form="#confirm form")
    with app.app_context():
        assert latest_season().closed_at
        prepare(last=other_league.other_season(overrides)).overrides = other_league.SHAPE | overrides
        db.session.commit()
    at("2027-07-10T20:00")
    read_site(app, USERS[:2], texts)
    with app.app_context():
        texts |= {f"mail {one.subject}": f"{one.subject} {one.body}" for one in db.session.scalars(select(Mail))}
        off = [words for part, words in WORDS.items() if not latest_season().rulebook.has(part)]
    unwanted = re.compile("|".join(["DEAD LINK", *off]), re.IGNORECASE)
    found = {
        text[max(one.start() - 35, 0) : one.end() + 30]: place
        for place, text in texts.items()
        for one in unwanted.finditer(text)
    }
    assert len(texts) > 150
    assert not found, "\n".join(f"{place}: {text!r}" for text, place in found.items())


def test_the_page_of_a_part_that_is_off_is_not_found(empty_app, at):
    other_league.install(empty_app)
    rtn = client_of(empty_app, "rtn")
    pages = ("/money/", "/desk/disputes", "/desk/allowances", "/seasons/2026-27/fines", "/seasons/2026-27/lists")
    assert {rtn.get(address).status_code for address in pages} == {404}
    assert not rtn.page("/desk/").select('a[href="/money/"], a[href="/desk/disputes"]')


def test_each_season_goes_by_its_own_rulebook_and_old_debts_stay_within_reach(app, browser):
    with app.app_context():
        prepare(last=other_league.other_season()).overrides = other_league.SHAPE
        db.session.commit()
    rtn = browser("rtn")
    pages = ("/desk/lists/2026-27", "/desk/lists/2027-28", "/money/")
    assert [rtn.get(address).status_code for address in pages] == [200, 404, 200]
