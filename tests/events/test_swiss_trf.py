import subprocess
import sys
from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest
from click.testing import CliRunner

from interclub.cli import main
from interclub.core.actor import SYSTEM, VISITOR
from interclub.errors import UserError
from interclub.events.models import EventRow, event_by_id, load_event
from interclub.events.operations import rounds
from interclub.events.operations.trf_import import event_from_trf
from interclub.events.queries.trf_export import export_trf
from interclub.rules.events.event import Absence, AbsenceKind
from tests.events.builder import new_event, paired, played
from tests.events.stored import stored
from tests.support.pages import text_of

TODAY = date(2026, 9, 8)


def trf(*rounds, head="XXR 5\nXXC white1", numbers=range(1, 999)):
    lines = (
        f"001 {number:4}      {'Player, No ' + str(number):33} {2000 - number}{'':39}{own}"
        for number, own in zip(numbers, rounds, strict=False)
    )
    return "\n".join([head, *lines]).encode()


AFTER_ONE = ("   3 w 1", "   4 b 1", "   1 b 0", "   2 w 0")


def command(tmp_path, data, *options):
    (file := tmp_path / "open.trf").write_bytes(data)
    return CliRunner().invoke(main, ["event", "pair", str(file), "--format", "csv", *options])


def eventful():
    event = new_event(9, system="swiss", rounds=6, tie_breaks=["BH/C1", "SB"], swiss={"accelerated": True})
    one, two, three, *others = event.entrants
    born = replace(
        one.players[0], birth_date=date(2011, 3, 14), birth_year=2011, sex="F", fide_id=201, nationality="BEL"
    )
    event = replace(
        event,
        federation="NED",
        arbiter="Zoe Claes",
        entrants=(
            replace(one, players=(born,)),
            replace(two, first_round=2),
            replace(three, withdrawn_from=3),
            *others,
        ),
        absences=(
            Absence(4, 2, AbsenceKind.HALF_POINT),
            Absence(5, 2, AbsenceKind.NO_POINT),
            Absence(6, 3, AbsenceKind.FULL_POINT),
            Absence(7, 5, AbsenceKind.HALF_POINT),
        ),
    )
    for number in range(3):
        event = played(paired(event), lambda pairing, number=number: "1=0+-x"[(pairing.first + number) % 6])
    return event


def test_an_event_comes_back_from_its_report_and_is_paired_on_alike():
    event = eventful()
    data = export_trf(EventRow(), event, SYSTEM)
    back = event_from_trf(data, "open.trf", TODAY)
    assert export_trf(EventRow(), back, SYSTEM) == data
    assert [set(one.pairings) for one in back.rounds] == [set(one.pairings) for one in event.rounds]
    assert (back.absences, back.dates) == (event.absences, event.dates)
    assert [replace(one, players=()) for one in back.entrants] == [replace(one, players=()) for one in event.entrants]
    assert back.entrants[0].players[0].birth_date == date(2011, 3, 14)
    assert paired(back).rounds[-1] == paired(event).rounds[-1]


def test_the_rating_columns_hold_the_fide_rating_whatever_seeds():
    event = new_event(2, system="swiss", rounds=1)
    one, two = event.entrants
    event = replace(event, entrants=(replace(one, players=(replace(one.players[0], fide_rating=1987),)), two))
    lines = export_trf(EventRow(), event, VISITOR).decode().splitlines()
    assert [line[48:52] for line in lines if line.startswith("001")] == ["1987", "    "]


def test_a_round_under_way_comes_back_without_results():
    event = paired(new_event(4, system="swiss", rounds=3))
    back = event_from_trf(export_trf(EventRow(), event, VISITOR), "open.trf", TODAY)
    assert back.rounds[0].pairings == event.rounds[0].pairings


def test_the_public_report_has_no_birth_and_no_draft():
    event = eventful()
    drafted = replace(event, rounds=(*event.rounds, replace(paired(event).rounds[-1], published=False)))
    data = export_trf(EventRow(), drafted, VISITOR)
    assert b"2011" not in data
    assert data == export_trf(EventRow(), event, VISITOR)


@pytest.mark.parametrize("rules", ["2017", "2026"])
@pytest.mark.parametrize(
    ("data", "options", "pairs"),
    [
        (trf(*AFTER_ONE), [], "2,1 3,4"),
        (trf(*AFTER_ONE), ["--round", "1"], "1,3 4,2"),
        (trf(*AFTER_ONE[:3], AFTER_ONE[3] + "  0000 - H"), [], "2,1 3,0"),
        (trf(*AFTER_ONE, head="142 5\n240 H 002    4"), [], "2,1 3,0"),
        (trf(*AFTER_ONE, head="XXR 5\nXXZ 4"), [], "2,1 3,0"),
        (trf(*AFTER_ONE, head="XXR 5\nXXP 1 2"), [], "4,1 2,3"),
        (trf("", "", "", "", head="XXR 5\nXXA    1  1.0\nXXA    2  1.0"), [], "1,2 3,4"),
        (trf("", "", "", "", head="142 5\n192 FIDE_DUTCH_BAKU"), [], "1,2 3,4"),
        (trf("", "", "", head="142 5\n152 B", numbers=(2, 5, 9)), [], "5,2 9,0"),
    ],
)
def test_the_command_pairs_by_start_number_as_the_file_asks(tmp_path, rules, data, options, pairs):
    lines = command(tmp_path, data, "--rules", rules, *options).stdout.split()
    assert (lines[0], sorted(lines[1:])) == ("white,black", sorted(pairs.split()))


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (trf(*AFTER_ONE), ["--round", "3"], "Round 2 is not paired yet"),
        (trf(*AFTER_ONE, head="XXR 1"), [], "ends with round 1"),
        (trf("   2 w", "   1 b"), [], "Player 1 has no result in round 1"),
        (trf("   2 w 1", "   1 b 0"), [], "No pairing"),
        (trf(*AFTER_ONE, head="XXS WW=3.0"), [], "other points"),
        (trf(*AFTER_ONE, head="XXR seven"), [], "whole number"),
        (trf(*AFTER_ONE, head="XXZ 7"), [], "start number of no player"),
        (trf(*[""] * 998), [], "limit of a Swiss"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_command_names_why_it_cannot_pair(tmp_path, data, options, cause):
    result = command(tmp_path, data, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_command_loads_no_database():
    imports = "import sys, interclub.cli, interclub.events.engines.editions, interclub.events.formats.trf.swiss"
    program = f"{imports}; print(*sys.modules)"
    assert "sqlalchemy" not in subprocess.check_output([sys.executable, "-c", program], text=True).split()


@pytest.mark.parametrize(
    ("head", "cause"),
    [("XXR 5\nXXP 1 2", "keeps players apart"), ("XXR 5\nXXA    4  1.0  1.0", "Baku"), ("212 PTS,XYZ", "XYZ")],
)
def test_an_import_refuses_what_the_event_could_not_keep_to(head, cause):
    with pytest.raises(UserError, match=cause):
        event_from_trf(trf(*AFTER_ONE, head=head), "open.trf", TODAY)


def test_an_organiser_imports_a_file_once_and_the_public_downloads_it(browser):
    organiser, data = browser("aster-club"), trf(*AFTER_ONE, head="012 Aster Open\nXXR 5")
    url = organiser.page("/organise/new").find("a", string="Import a Swiss")["href"]
    assert "no player line" in text_of(organiser.submit(url, {"file": (BytesIO(b"hello"), "open.trf")}))
    first, second = (organiser.submit(url, {"file": (BytesIO(data), "open.trf")}) for _tap in range(2))
    assert "Aster Open" in text_of(first)
    assert first.request.path == second.request.path
    page = browser().page(first.request.path.replace("organise", "events").rstrip("/"))
    assert page.select_one('a[href="https://www.gacrux.no"]')
    assert b"Player, No 4" in browser().get(page.select_one('a[href$=".trf"]')["href"]).data


def test_a_field_that_fits_is_offered_a_round_robin(app, browser):
    with app.app_context():
        event_id = stored(new_event(6, system="swiss", rounds=5))
    browser("aster-club").submit(f"/organise/{event_id}", form='form[action$="round-robin"]')
    with app.app_context():
        assert event_by_id(event_id).preset.system == "round-robin"


@pytest.mark.parametrize(
    "line", ["XXP " + " ".join(map(str, range(1, 101))), "250       1.0   1  60    1  100"], ids=["pairs", "points"]
)
def test_records_that_multiply_out_beyond_any_tournament_are_refused(line):
    with pytest.raises(UserError, match="more than 100,000") as refusal:
        event_from_trf(trf(*[""] * 100, head="\n".join([line] * 30)), "open.trf", TODAY)
    assert len(refusal.value.problems) == 1


@pytest.mark.parametrize("edition", ["2017", "2026"])
def test_a_bye_given_ahead_stays_the_pairings_bye(edition):
    event = event_from_trf(trf("", "0000 - U", ""), "open.trf", TODAY, edition)
    assert event.absences == (Absence(2, 1, AbsenceKind.PAIRING_BYE),)
    event = paired(event)
    assert [one.entrants for one in event.rounds[0].pairings] == [(1, 3)]
    assert b"0000 - U" in export_trf(EventRow(), event, VISITOR)


@pytest.mark.parametrize(
    ("head", "tables"),
    [("XXC white1", [(1, 3), (4, 2)]), ("XXC white1 rank", [(4, 2), (1, 3)])],
    ids=["number", "line"],
)
def test_an_import_before_round_1_keeps_the_files_order_whatever_the_ratings(app, browser, head, tables):
    data = trf("", "", "", "", head=f"XXR 3\n{head}", numbers=(4, 3, 2, 1)).replace(b"1997", b"2500")
    organiser = browser("aster-club")
    url = organiser.page("/organise/new").find("a", string="Import a Swiss")["href"]
    event_id = int(organiser.submit(url, {"file": (BytesIO(data), "open.trf")}).request.path.split("/")[2])
    with app.app_context():
        rounds.pair(SYSTEM, event_id)
        event = load_event(event_by_id(event_id))
    found = [tuple(int(event.by_id[one].name.split()[1]) for one in game.entrants) for game in event.rounds[0].pairings]
    assert found == tables


def test_an_entry_files_preview_names_what_it_left_out(app, browser):
    with app.app_context():
        event_id = stored(new_event(0, system="swiss", rounds=5))
    file = BytesIO(b"name;rating;paid\nEk, Jo;NC;x\nTotal;;1"), "list.csv"
    shown = text_of(browser("aster-club").submit(f"/organise/{event_id}/entries/file", {"file": file}))
    assert all(words in shown for words in ("The file has 1 player.", "line 3: sums up", "were not read: paid"))
