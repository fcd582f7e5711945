import io
import json
import re
from dataclasses import replace
from datetime import date

import pytest
from click.testing import CliRunner
from flask import url_for
from sqlalchemy import select

from interclub.accounts.operations.accounts import add_user, edit_user
from interclub.cli import main
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.core.models import HasProse
from interclub.core.users import Role
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.finance.models import BankLineRow, balances
from interclub.finance.operations import ledger, statements
from interclub.league.availability.operations import answer, make_links
from interclub.league.closing.operations import decisions
from interclub.league.members.operations import importing
from interclub.league.members.operations.clubs import set_officer
from interclub.league.members.operations.players import Particulars, edit_player
from interclub.league.members.queries import register
from interclub.league.rescheduling.formats import split_games
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.rulings.operations import measures
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.people.models.people import ERASED, Office, Person, officers_of
from interclub.people.personal_links import links_of
from interclub.people.queries.redaction import Redactor
from interclub.people.queries.search import plain
from interclub.rules.league.arrangement import ArbiterDuty, Arrangement
from interclub.rules.league.codes import Code
from interclub.rules.league.decision import DecisionKind
from interclub.rules.league.dispute import Dispute, DisputeKind
from interclub.rules.league.judge import judge
from interclub.rules.league.ledger import EntryKind, LedgerEntry, Payee, Statement
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.plea import Plea, PleaKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.site import Site
from interclub.seasons.models import all_seasons, season_named
from interclub.site.privacy.operations import erasing, exporting
from interclub.site.privacy.queries import subjects
from interclub.site.privacy.queries.erasure import preview_erasure
from interclub.site.privacy.queries.mentions import PLACES
from tests.support import ended
from tests.support.league import ASTER, DATES, actor, brussels, enter, match_of, small_season
from tests.support.pages import text_of

ZOE = "10103"
GAME = (
    '[White "VAN DEN EYNDE, Zoe"]\n[Black "Birch03, Ann"]\n[WhiteFideId "20991234"]\n\n1. e4 {Van den Eynde thinks} 1-0'
)
TRACES = ("eynde", "quirijnen", "zoe", "chessmail", "oldmail", "19870605", "20991234", "470112233", "be68539007547034")


def season_with_zoe(name, dates, **others):
    season, now = small_season(name, dates), clock.now()
    details = {"birth_date": date(1987, 6, 5), "birth_year": 1987, "fide_id": 20991234, "nationality": "NED"}
    zoe = replace(season.players[ZOE], first_name="Zoë", last_name="Van den Eynde", **details)
    listed = tuple(replace(entry, wheelchair=entry.player_id == ZOE) for entry in season.lists[ASTER])
    parts = {
        "players": {**season.players, ZOE: zoe},
        "lists": {**season.lists, ASTER: listed},
        "pleas": (Plea(Code.LATE_SCORE, 1, "Aster 1", None, PleaKind.CONTEST, now, "zoe van den eynde was ill"),),
        "disputes": (Dispute(number=1, kind=DisputeKind.COMPLAINT, club_id=ASTER, at=now, text="Z. Vandeneynde left"),),
        "arrangements": (Arrangement(1, "Aster 1", (), ArbiterDuty("Zoë Van den Eynde", now, "Quiet", 0), (GAME,)),),
        "sites": (Site(ASTER, "Aster Hall", "9000", 4, True, contact="Zoë Van den Eynde 0499 88 77 66"),),
    }
    return replace(season, **parts | others)


def next_dates(years=1):
    return tuple(day.replace(year=day.year + years) for day in DATES)


def traces():
    """Password hashes and links are left out: they are random, and now and then hold three given letters."""
    found = set()
    for table in db.metadata.sorted_tables:
        rows = db.session.execute(select(*(column for column in table.columns if column.name != "password")))
        text = plain(re.sub(r"http\S+", "", " ".join(str(value) for row in rows for value in row)))
        found |= {(table.name, trace) for trace in (*TRACES, "0499887766") if trace in text}
    return found


@pytest.fixture
def zoe(league, at):
    """She is in two seasons, under two names, with all that the league can hold."""
    edit_player(SYSTEM, "2026-27", ZOE, Particulars("Quirijnen", "Zoë", 2140))
    import_season(SYSTEM, season_with_zoe("2027-28", next_dates()))
    account = add_user(SYSTEM, "z@oldmail.example.org", Role.CAPTAIN, ASTER, name="Zoë Van den Eynde")
    edit_user(SYSTEM, account.id, email="z@chessmail.example.org", name=account.name, phone="0470 11 22 33", member=ZOE)
    set_officer(SYSTEM, "2026-27", ASTER, Office.SECRETARY, "Van den Eynde Zoe", "sec@chessmail.example.org")
    set_officer(SYSTEM, "2026-27", ASTER, Office.PRESIDENT, "Ann Aster01")
    make_links(SYSTEM, season_named("2026-27"), ASTER, ZOE)
    answer(links_of(ASTER)[ZOE].token, DATES[1], True)
    at("2026-09-27T19:00")
    match = enter("Aster 1", "11111111")
    move_match(SYSTEM, match.id, brussels("2026-09-27T13:00"), "", "Ring Zoë Quirijnen on +32 470 11 22 33")
    paid = {"payer": "VAN DEN EYNDE ZOE", "account": "BE68539007547034", "message": "fee"}
    db.session.add(BankLineRow(origin="bank-1", day=DATES[0], amount=100, **paid))
    db.session.commit()


def test_no_table_keeps_a_trace_and_no_verdict_changes(league, zoe, tmp_path):
    paper = league.extensions["render_queue"].folder
    paper.mkdir(exist_ok=True)
    (paper / "sheet.pdf").write_bytes(b"Van den Eynde")
    assert {trace for _table, trace in traces()} >= set(TRACES)
    before = judge(stored_season("2026-27"), clock.now())
    erasing.erase(actor("admin"), ZOE)
    assert (traces(), verify(), list(paper.iterdir()), links_of(ASTER)) == (set(), [], [], {})
    after = judge(stored_season("2026-27"), clock.now())
    assert (after.findings, after.outcomes) == (before.findings, before.outcomes)
    assert list(officers_of(ASTER)) == [Office.PRESIDENT]
    season = stored_season("2027-28")
    assert not any(entry.wheelchair for entry in season.lists[ASTER])
    write_season(season, tmp_path / "out")
    again = read_season(tmp_path / "out")
    assert (again.players, again.arrangements) == (season.players, season.arrangements)
    assert (again.players[ZOE].last_name, again.players[ZOE].nationality) == (ERASED, "")


def named_in_every_reason(name):
    """In a ruling, a closing decision, the ledger, and as the holder of the federation's account."""
    fine = Ruling(0, RulingKind.FINE, clock.now(), 1, "Aster 1", f"{name} shouted", amount=500)
    measures.take(SYSTEM, match_of("Aster 1").id, fine, heard=True)
    past = ended.add_ended(level=frozenset())
    decisions.decide(SYSTEM, past, DecisionKind.OVERRIDE, "Aster 1", f"As {name} asked", division=1)
    ended.close(past.name)
    ledger.enter(SYSTEM, ASTER, EntryKind.CHARGE, 700, f"The clock that {name} broke")
    statements.set_payee(SYSTEM, name, "BE71 0961 2345 6769", 30)
    statements.issue(SYSTEM, ASTER)


def test_the_reasons_of_append_only_rows_are_exported_and_masked(league, tmp_path):
    edit_player(SYSTEM, "2026-27", ZOE, Particulars("Van den Eynde", "Zoë", 2140))
    named_in_every_reason("Zoë Van den Eynde")
    tables = {mention["table"] for mention in json.loads(exporting.export(SYSTEM, ZOE))["mentions"]}
    assert tables >= {"ruling", "decision", "ledger", "statement", "payee"}
    owed = balances()
    erasing.erase(SYSTEM, ZOE)
    assert (traces(), verify(), balances()) == (set(), [], owed)
    assert [ruling.reason for ruling in stored_season("2026-27").rulings] == ["[anon.] shouted"]
    for season in all_seasons():
        write_season(stored_season(season.name), tmp_path / season.name)
    assert not any("eynde" in plain(path.read_text()) for path in tmp_path.glob("20*/*"))


def test_every_append_only_row_with_free_text_is_searched():
    assert {place.model for place in PLACES} >= set(HasProse.__subclasses__())


def test_the_administrator_masks_a_name_that_no_record_has_any_more(app, browser):
    with app.app_context():
        erasing.erase(SYSTEM, ZOE)
        named_in_every_reason("VAN DEN EYNDE Zoe")
    admin, page = browser("admin"), f"/admin/people/{ZOE}/erase"
    assert "is no whole name" in text_of(admin.submit(page, {"sure": "y", "other_names": "shouted"}))
    admin.submit(page, {"sure": "y", "other_names": "\r\nZoë Van den Eynde\r\n"})
    with app.app_context():
        assert (traces(), stored_season("2026-27").rulings[0].reason) == (set(), "[anon.] shouted")


def test_no_import_brings_the_name_back(league):
    erasing.erase(SYSTEM, ZOE)
    fine = Ruling(1, RulingKind.FINE, clock.now(), 1, "Aster 1", "Van den Eynde shouted", amount=500)
    stated = Statement(2026000001, clock.now(), DATES[1], 700, Payee("Zoë Van den Eynde", "BE71 0961 2345 6769", 30))
    charge = LedgerEntry(ASTER, EntryKind.CHARGE, 700, clock.now(), number=1, statements=(stated,))
    import_season(SYSTEM, season_with_zoe("2027-28", next_dates(), rulings=(fine,), ledger=(charge,)))
    listed = io.BytesIO(b'IdNumber,Name,Club\n10103,"Van den Eynde, Zoe",101\n10104,"Other, Ann",101\n')
    seen = importing.preview(SYSTEM, "2027-28", register.ListSource.NATIONAL, listed, "players.csv")
    importing.apply(SYSTEM, "2027-28", register.ListSource.NATIONAL, seen.token, fingerprint(seen.comparison))
    assert [change.id for change in seen.comparison.topics["erased"]] == [ZOE]
    assert (traces(), db.session.get(Person, "10104").last_name) == (set(), "Other")


def test_what_a_rule_reads_stays_and_is_told(league):
    fine = Ruling(1, RulingKind.FINE, clock.now(), 1, "Aster 1", "Van den Eynde shouted", amount=500)
    season = season_with_zoe("2027-28", next_dates(), rulings=(fine,))
    added = tuple(replace(e, added_on=date(2027, 10, 1)) if e.player_id == ZOE else e for e in season.lists[ASTER])
    import_season(SYSTEM, replace(season, lists={**season.lists, ASTER: added}))
    before, preview = list_problems(stored_season()), preview_erasure(SYSTEM, ZOE)
    assert "nationality" in repr(before)
    assert preview.was_added
    assert {"reason": fine.reason} in [mention.found for mention in preview.redacted]
    erasing.erase(SYSTEM, ZOE)
    assert list_problems(stored_season()) == before
    assert traces() == set()


def test_the_export_holds_everything_but_what_opens_a_door(zoe):
    token, text = links_of(ASTER)[ZOE].token, exporting.export(actor("admin"), "Z@chessmail.example.org").decode()
    held = json.loads(text)
    assert {trace for trace in TRACES if trace not in plain(text)} == set()
    assert [(game["home"], game["board"], game["result"]) for game in held["games"]] == [("Aster 1", 3, "1-0")]
    assert {"member", "availability", "personal_link", "role_grant"} <= held["records"].keys()
    assert all("[link]" in mail["body"] for mail in held["mail"][:2])
    assert not any(secret in text for secret in (token, "fs_uniquifier", '"password"'))


def test_only_an_administrator_erases_and_never_the_last_one(league):
    for attempt in (erasing.erase, exporting.export, subjects.find):
        with pytest.raises(ForbiddenError):
            attempt(actor("rtn"), ZOE)
    with pytest.raises(UserError, match="last administrator"):
        erasing.erase(SYSTEM, "admin@example.org")
    with pytest.raises(NotFoundError):
        erasing.erase(SYSTEM, f"account:{10**30}")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Ask René White, or WHITE, Rene.", "Ask [anon.], or [anon.]."),
        ("R. White had white against Whitehead", "[anon.] had white against Whitehead"),
        ("Rene\u0301 White's phone: 0032 470/11.22.33.", "[anon.]'s phone: [anon.]."),
        ("rw@example.org, not crw@example.org", "[anon.], not crw@example.org"),
    ],
)
def test_a_name_is_found_in_any_spelling_but_not_inside_another_word(text, left):
    assert Redactor([("René", "White")], ["White"], ["rw@example.org"], ["0470 11 22 33"]).text(text) == left


def test_a_game_stays_valid_pgn_even_for_a_player_called_white():
    game = Redactor([("René", "White")], ["White"]).game('[White "White, R."] [Black "Ann"]\n1. e4 *')
    assert tuple(one.text for one in split_games(game)) == ('[White "[anon.]."] [Black "Ann"]\n1. e4 *',)


def test_the_administrator_finds_an_account_and_erases_it_after_confirming(app, browser):
    admin, captain = browser("admin"), browser("aster-captain")
    page = admin.page("/admin/people/?q=aster-captain").select_one("main .list a")["href"]
    assert admin.submit(page).json["accounts"][0]["email"] == "aster-captain@example.org"
    assert "Tick the box" in text_of(admin.submit(f"{page}/erase"))
    assert captain.get("/me/").status_code == 200
    assert "was erased" in text_of(admin.submit(f"{page}/erase", {"sure": "y"}))
    assert captain.get("/me/").location.startswith("/login")


def test_the_public_search_and_the_players_page_forget_the_name(app, browser):
    with app.test_request_context():
        pages = (url_for("public.search", q="Aster03"), url_for("public.player", player_id=ZOE))
    public = browser()
    assert all("Ann Aster03" in text_of(public.get(page)) for page in pages)
    with app.app_context():
        erasing.erase(SYSTEM, ZOE)
    assert not any("Ann Aster03" in text_of(public.get(page)) for page in pages)


def test_the_command_asks_before_it_erases(app):
    settings = app.config["SETTINGS"]
    runner = CliRunner(env={"INTERCLUB_DATA": str(settings.data), "INTERCLUB_DATABASE_URL": settings.database})
    assert runner.invoke(main, ["person", "erase", ZOE], input="n\n").exit_code == 1
    with app.app_context():
        assert db.session.get(Person, ZOE).last_name == "Aster03"
    assert runner.invoke(main, ["person", "erase", ZOE, "--yes"]).exit_code == 0
    assert json.loads(runner.invoke(main, ["person", "export", ZOE]).stdout)["person"]["last_name"] == ERASED


def test_an_address_that_has_passed_to_somebody_else_is_neither_exported_nor_erased(league):
    shared, phone = "secretary@aster.example.org", "09 123 45 67"
    account = add_user(SYSTEM, shared, Role.CLUB, ASTER, name="Zoë Quirijnen")
    set_officer(SYSTEM, "2026-27", ASTER, Office.SECRETARY, account.name, shared, phone)
    edit_user(SYSTEM, account.id, email="z@chessmail.example.org", name=account.name, phone="", member=ZOE)
    add_user(SYSTEM, shared, Role.CLUB, ASTER, name="Bert Opvolger")
    set_officer(SYSTEM, "2026-27", ASTER, Office.SECRETARY, "Bert Opvolger", shared, phone)
    site = Site(ASTER, "Aster Hall", "9000", 4, True, contact=f"Bert, {shared}, {phone}")
    import_season(SYSTEM, replace(small_season("2027-28", next_dates()), sites=(site,)))
    held = json.loads(exporting.export(SYSTEM, ZOE))
    assert (held["offices"], held["venue_contacts"]) == ([], [])
    assert shared not in {mail["recipient"] for mail in held["mail"]}
    erasing.erase(SYSTEM, ZOE)
    assert (officers_of(ASTER)[Office.SECRETARY].email, stored_season("2027-28").sites) == (shared, (site,))
    assert traces() == set()
