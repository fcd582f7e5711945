"""Whoever asks for it is shown to the public by initials."""

import json
import re
from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import delete, select

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import ForbiddenError
from interclub.events.models import PlayerRow
from interclub.league.members.operations.players import Particulars, edit_player
from interclub.league.rescheduling.formats import split_games
from interclub.league.rescheduling.operations.games import upload
from interclub.league.rulings.operations import measures
from interclub.people.models.people import InitialsRequest
from interclub.people.queries.initials import Initials, PublicPlayer, initial
from interclub.rules.league.codes import Code
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.site.privacy.operations import erasing, exporting
from interclub.site.privacy.operations.initials import set_initials
from tests.events.builder import new_event, paired, played
from tests.events.stored import stored
from tests.site.routes import address, all_arguments
from tests.support.desk import decide
from tests.support.league import actor, enter, match_of, titulars, user
from tests.support.pages import text_of
from tests.support.public_site import public_rules, read_site

ZOE, FIDE_ID = "10103", 20991234
TAGS = f'[White "QUIRIJNEN, Zoe Maria"]\n[Black "Birch03, Ann"]\n[WhiteFideId "{FIDE_ID}"]'
GAME = TAGS + "\n\n1. e4 {Quirijnen thinks} 1-0"


@pytest.fixture
def zoe(app):
    with app.app_context():
        edit_player(SYSTEM, "2026-27", ZOE, Particulars("Quirijnen", "Zoë", 2140, fide_id=FIDE_ID))


def event_with_zoe_and_a_guest(**settings):
    """Give its id, and the guest's key."""
    event = new_event(4, rounds=2, **settings)
    names = ({"last_name": "Quirijnen", "person_id": ZOE, "fide_id": FIDE_ID}, {"last_name": "Xhonneux"})
    first, second = (
        replace(one, players=(replace(one.players[0], **name), *one.players[1:]))
        for one, name in zip(event.entrants, names, strict=False)
    )
    event = replace(event, entrants=(first, second, *event.entrants[2:]))
    event_id = stored(played(paired(event), lambda pairing: "1" * len(pairing.boards)))
    guest = db.session.scalar(select(PlayerRow.id).filter_by(event_id=event_id, last_name="Xhonneux"))
    return event_id, f"event-guest:{guest}"


def named_everywhere(at):
    """Give the values for the routes' arguments, once for each event, and the keys of those who are named."""
    values = all_arguments() | {"player_id": ZOE}
    at("2026-09-27T19:00")
    first, second, third, *rest = titulars("Aster 1")
    match = enter("Aster 1", "11111111", home=[first, third, second, *rest])
    upload(SYSTEM, match.id, GAME.encode())
    decide(RulingKind.UPHOLD, Code.BOARD_ORDER)
    days = {"first_day": date(2026, 10, 1), "last_day": date(2026, 10, 9)}
    ban = Ruling(0, RulingKind.SUSPEND, clock.now(), 1, "Aster 1", "Shouting.", player_id=ZOE, **days)
    measures.take(SYSTEM, match.id, ban, heard=True)
    user("arbiter").name, user("arbiter").person_id = "Zoë Quirijnen", ZOE
    db.session.commit()
    events = [event_with_zoe_and_a_guest(system="swiss"), event_with_zoe_and_a_guest(system="schools", teams=True)]
    return [values | {"event_id": event_id} for event_id, _ in events], [ZOE, *(guest for _, guest in events)]


@pytest.mark.slow
def test_nothing_public_has_the_name(app, zoe, at, printed_as_text):
    with app.app_context():
        scenes, keys = named_everywhere(at)
    start = [address(rule, values) for values in scenes for rule in public_rules(app)]
    start += [f"{path}?q={ZOE}" for path in ("/search", "/api/v1/search")]

    def naming():
        site = read_site(app, start)
        found = [path for path, text in site.items() if re.search(f"(?i)quirijnen|xhonneux|{FIDE_ID}", text)]
        return site, found

    _, before = naming()
    assert {path.rpartition(".")[2] for path in before} >= {"pdf", "csv", "xlsx", "pgn", "trf"}
    assert len(before) > 50
    with app.app_context():
        for key in keys:
            set_initials(SYSTEM, key, wanted=True)
    site, after = naming()
    assert after == []
    assert [path for path in before if not re.search(r"\b[QX]\.", site[path])] == []


def test_the_administrator_records_the_request_and_takes_it_back(zoe, browser):
    admin, public, page = browser("admin"), browser(), f"/admin/people/{ZOE}"
    assert "The public sees initials only" in text_of(admin.submit(page, form="#initials form"))
    assert public.page(f"/players/{ZOE}").h1.text == "Z. Q."
    assert "The public sees the whole name" in text_of(admin.submit(page, form="#initials form"))
    assert public.page(f"/players/{ZOE}").h1.text == "Zoë Quirijnen"


def test_the_public_search_finds_the_number_and_no_part_of_the_name(app, zoe, browser):
    with app.app_context():
        set_initials(SYSTEM, ZOE, wanted=True)

    def found(text):
        return json.dumps(browser().get("/api/v1/search", query_string={"q": text}).json["players"])

    assert [found(text) for text in ("Quirijnen", "zoe", f"{ZOE} quir")] == ["[]"] * 3
    assert '"Q."' in found(ZOE)


def test_the_captains_of_a_match_and_the_officers_still_see_the_name(app, zoe, browser, at, printed_as_text):
    at("2026-09-27T19:00")
    with app.app_context():
        set_initials(SYSTEM, ZOE, wanted=True)
        match = f"/matches/{enter('Aster 1', '11111111').id}"
        next_match = f"/matches/{match_of('Aster 1', 2).id}"

    def readers(path):
        everybody = (None, "cedar-captain", "birch-captain", "rtn")
        return [who for who in everybody if "Quirijnen" in browser(who).get(path).text]

    assert readers(match) == readers(f"{match}/sheet.pdf") == ["birch-captain", "rtn"]
    assert readers("/seasons/2026-27/clubs/101/list.pdf") == ["cedar-captain", "birch-captain", "rtn"]
    assert readers(next_match) == []


def test_a_game_stays_pgn_and_a_namesake_keeps_the_name(app, zoe, league):
    set_initials(SYSTEM, ZOE, wanted=True)
    zoe, brother = PublicPlayer(ZOE, "Quirijnen", "Zoë"), PublicPlayer("10203", "Quirijnen", "Bert")
    assert tuple(game.text for game in split_games(Initials().game(GAME, [zoe]))) == (
        '[White "Z. Q."]\n[Black "Birch03, Ann"]\n[WhiteFideId ""]\n\n1. e4 {Z. Q. thinks} 1-0',
    )
    both = '[White "Quirijnen, Z."]\n[Black "Quirijnen, Bert"]\n\n*'
    assert Initials().game(both, [zoe, brother]) == '[White "Z. Q."]\n[Black "Quirijnen, Bert"]\n\n*'


def test_the_request_is_the_administrators_to_record_and_is_in_the_persons_export(league):
    with pytest.raises(ForbiddenError):
        set_initials(actor("aster-club"), ZOE, wanted=True)
    for _ in range(2):
        set_initials(actor("admin"), ZOE, wanted=True)
    assert len(json.loads(exporting.export(SYSTEM, ZOE))["records"]["initials_request"]) == 1
    erasing.erase(SYSTEM, ZOE)
    assert Initials().player(PublicPlayer(ZOE, "[anon.]", "")).name == "[anon.]"


def test_a_guests_request_goes_with_the_entry(league):
    event_id, guest = event_with_zoe_and_a_guest(system="round-robin")
    set_initials(SYSTEM, guest, wanted=True)
    db.session.execute(delete(PlayerRow).filter_by(event_id=event_id))
    assert db.session.scalars(select(InitialsRequest)).all() == []


def test_an_initial_is_the_first_letter():
    assert list(map(initial, ("van den Eynde", "E\u0301mile", "'t Hart", ""))) == ["V.", "É.", "T.", ""]
