from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest
from xlsxwriter import Workbook

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.files.problems import ValidationProblems
from interclub.errors import ForbiddenError, UserError
from interclub.events.formats.entry_list import read_entry_list
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import absences, entrants, entries, entry_files, team_lists
from interclub.events.queries import applicants, roster
from interclub.events.queries.entry_files import preview_entry_file
from interclub.events.queries.rounds import outdated_draft
from interclub.people.models.people import Person
from interclub.rules.events.event import AbsenceKind, EventBoard, EventPlayer, Pairing, Round
from interclub.seasons.history import history
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.support.league import actor
from tests.support.pages import soup, text_of

HALF, NONE = AbsenceKind.HALF_POINT, AbsenceKind.NO_POINT
TEAMS = {"system": "schools", "teams": True, "boards": 2}


def make(size=0, *published, days=None, **settings):
    """With a round for each of `published`, in which 1 meets 2 and 3 meets 4."""
    event = new_event(size, **{"system": "swiss", "rounds": 5} | settings)

    def pairing(*pair):
        seats = zip(*(event.by_id[one].players for one in pair), strict=True)
        return Pairing(*pair, tuple(EventBoard((one.id, other.id)) for one, other in seats))

    rounds = tuple(Round(n, (pairing(1, 2), pairing(3, 4)), state) for n, state in enumerate(published, 1))
    return stored(replace(event, rounds=rounds, dates=days or event.dates))


def now(event_id):
    return load_event(event_by_id(event_id))


def names(players):
    return [one.last_name for one in players]


def born(number, day):
    member = db.session.query(Person).filter_by(id=number).one()
    member.birth_date, member.birth_year, member.sex = day, day.year, "F"
    db.session.commit()


def test_members_are_copied_from_the_list_and_entered_once(league):
    born("10101", date(2011, 3, 4))
    event_id = make()
    assert entries.enter_members(SYSTEM, event_id, ["10101", "10202", "10101"]) == 2
    assert entries.enter_members(SYSTEM, event_id, ["10101"]) == 0
    first, _second = now(event_id).players.values()
    assert (first.club, first.national_rating, first.sex, first.birth_date) == ("Aster", 2180, "F", date(2011, 3, 4))
    assert names(roster.search("ÄSTER01")[0]) == ["Aster01"]
    with pytest.raises(ForbiddenError):
        entries.enter_members(actor("birch-club"), event_id, ["10203"])


@pytest.mark.parametrize("year", range(2009, 2013))
def test_no_condition_of_entry_tells_a_members_day_of_birth(year):
    event = new_event(2, system="swiss", admission={"under": 2026 - year})
    guest = EventPlayer(0, "Claes", "Zoë", birth_year=year)

    def answers(born):
        member = EventPlayer(0, "Claes", "Zoë", person_id="10101", birth_year=born.year, birth_date=born)
        return applicants.why_barred(event, member), applicants.are_one(member, guest)

    assert len(set(map(answers, (date(2010, 1, 2), date(2010, 7, 1), date(2011, 1, 1))))) == 1


def test_a_guest_is_not_entered_twice_but_a_namesake_is(league):
    event_id = make()
    entries.enter_guest(SYSTEM, event_id, EventPlayer(0, "Van Damme", "Zoë", birth_year=2001))
    for twin in (EventPlayer(0, "zoe", "van damme"), EventPlayer(0, "Vandamme", "Zoe", birth_year=2001)):
        with pytest.raises(UserError, match="entered already"):
            entries.enter_guest(SYSTEM, event_id, twin)
    entries.enter_guest(SYSTEM, event_id, EventPlayer(0, "Van Damme", "Zoë", birth_year=1970))
    assert len(now(event_id).entrants) == 2


@pytest.mark.parametrize(
    ("admission", "guest", "cause"),
    [
        ({"members_only": True}, {}, "members only"),
        ({"under": 16}, {}, "not known"),
        ({"under": 16}, {"birth_date": date(2010, 1, 1)}, "not under 16"),
        ({"sex": "F"}, {"sex": "M"}, "women and girls"),
    ],
)
def test_whoever_does_not_meet_a_condition_is_refused_with_it(league, admission, guest, cause):
    with pytest.raises(UserError, match=cause):
        entries.enter_guest(SYSTEM, make(admission=admission), EventPlayer(0, "Guest", **guest))


def test_a_member_whose_sex_was_typed_in_dutch_may_enter_an_event_for_women(league):
    db.session.query(Person).filter_by(id="10101").update({"sex": "V"})
    db.session.commit()
    event_id = make(admission={"sex": "F"})
    entries.enter_members(SYSTEM, event_id, ["10101"])
    assert [one.players[0].person_id for one in now(event_id).entrants] == ["10101"]


def test_one_too_many_refuses_all_who_were_ticked(league):
    event_id = make(2, most_entrants=3)
    with pytest.raises(UserError, match="at most 3 players"):
        entries.enter_members(SYSTEM, event_id, ["10101", "10102"])
    assert len(now(event_id).entrants) == 2


def test_a_late_entrant_starts_in_the_next_round_where_the_system_takes_them(league):
    event_id = make(4, True, False)
    entries.enter_members(SYSTEM, event_id, ["10101"])
    late = now(event_id).entrants[-1]
    assert (late.first_round, outdated_draft(now(event_id))) == (2, 2)
    entrants.start_earlier(SYSTEM, event_id, late.id)
    absences.mark_run(SYSTEM, event_id, [late.id], 1, 1, HALF)
    assert now(event_id).absent == {(late.id, 1): HALF}
    with pytest.raises(UserError, match="no late entries"):
        entries.enter_members(SYSTEM, make(4, True, system="round-robin"), ["10101"])


def test_the_paired_withdraw_and_return_and_only_the_others_are_removed(league):
    event_id = make(5, True, False)
    first, *_, last = now(event_id).by_id
    with pytest.raises(UserError, match="Withdraw"):
        entrants.remove(SYSTEM, event_id, first)
    absences.mark_run(SYSTEM, event_id, [last], 1, 1, NONE)
    entrants.remove(SYSTEM, event_id, last)
    entrants.withdraw(SYSTEM, event_id, first)
    event = now(event_id)
    assert (len(event.entrants), len(event.present(2)), event.absences) == (4, 3, ())
    assert [one.number for one, *_ in event.pairings_of(first)] == [1]
    entrants.bring_back(SYSTEM, event_id, first)
    assert len(now(event_id).present(2)) == 4


def test_nobody_is_both_paired_and_absent(league):
    event_id = make(4, True, False)
    first = now(event_id).entrants[0].id
    with pytest.raises(UserError, match="is paired in round 1"):
        absences.mark_run(SYSTEM, event_id, [first], 1, 4, HALF)
    assert not now(event_id).absences
    absences.mark_run(SYSTEM, event_id, [first], 2, 4, HALF)
    absences.mark_run(SYSTEM, event_id, [first], 3, 3, None)
    event = now(event_id)
    assert list(event.absent) == [(first, 2), (first, 4)]
    assert (len(event.rounds[1].pairings), outdated_draft(event)) == (1, 2)
    assert ("Round 3", "Half-point bye", "Present") in [v for one in history(f"event:{event_id}") for v in one.values]
    with pytest.raises(UserError, match="kind of absence"):
        absences.mark_run(SYSTEM, event_id, [first], 3, 3, AbsenceKind.CLUB_DUTY)


def test_a_team_is_of_one_club_where_the_preset_says_so(league):
    event_id = make(**TEAMS, admission={"one_club": True})
    with pytest.raises(UserError, match="not of Aster"):
        entries.enter_team(SYSTEM, event_id, "Mixed", ["10101", "10201"])
    team = entries.enter_team(SYSTEM, event_id, "Aster", ["10103", "10101"])
    entries.enter_members(SYSTEM, event_id, ["10102"], team)
    assert names(now(event_id).by_id[team].players) == ["Aster03", "Aster01", "Aster02"]
    with pytest.raises(UserError, match="entered already"):
        entries.enter_team(SYSTEM, event_id, "Aster 2", ["10101"])


def test_a_fixed_order_takes_no_change_once_round_1_is_paired(league):
    event_id = make(4, False, **TEAMS)
    team = now(event_id).entrants[0]
    with pytest.raises(UserError, match="fixed"):
        team_lists.reorder(SYSTEM, event_id, team.id, [one.id for one in team.players[::-1]])
    with pytest.raises(UserError, match="fixed"):
        entries.enter_members(SYSTEM, event_id, ["10101"], team.id)


def test_an_order_changes_between_days_and_earlier_rounds_keep_theirs(league):
    youth = TEAMS | {"admission": {"board_order": "between-days"}}
    days = (date(2026, 9, 5), date(2026, 9, 5), date(2026, 9, 12))
    during, after = make(4, True, days=days, **youth), make(4, True, True, days=days, **youth)
    team = now(during).entrants[0]
    with pytest.raises(UserError, match="playing day"):
        team_lists.reorder(SYSTEM, during, team.id, [one.id for one in team.players[::-1]])
    team = now(after).entrants[0]
    team_lists.reorder(SYSTEM, after, team.id, [one.id for one in team.players[::-1]])
    entries.enter_members(SYSTEM, after, ["10101"], team.id)
    team = now(after).entrants[0]
    assert names(team.order_in(2)) == ["Player101", "Player102", "Aster01"]
    assert names(team.order_in(3)) == ["Player102", "Player101", "Aster01"]
    assert team.players[-1].plays_from is None
    team_lists.confirm(SYSTEM, after, team.players[-1].id)
    assert now(after).entrants[0].players[-1].plays_from == 3


def test_players_enter_the_pool_where_teams_are_drawn(league):
    event_id = make(system="bughouse", teams=True, boards=2)
    entries.enter_members(SYSTEM, event_id, ["10101", "10102"])
    team_lists.take_off(SYSTEM, event_id, now(event_id).pool[0].id)
    assert (now(event_id).entrants, names(now(event_id).pool)) == ((), ["Aster02"])


def test_a_file_is_refused_with_every_problem(league):
    data = b"member_number;name;rating\n10101;;\n10101;;\n999;;\n10102;Other;\n;Guest;high\n;;1500\n"
    with pytest.raises(UserError) as refusal:
        preview_entry_file(now(make()), data, "list.csv")
    assert [problem.line for problem in refusal.value.problems] == [3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    "line", [";Total;;;", ";Totaal: 1;;;", ";TOTAL;1 joueur;;", "Gesamt;;;10102;", ";Moyenne Elo;;;", ";;Total;10102;"]
)
def test_a_line_of_totals_is_left_out_with_a_note(line):
    data = f"nr;name;first_name;member;team\n1;;;10101;\n{line}\n".encode()
    listed = read_entry_list(data, "list.csv", problems := ValidationProblems())
    assert ([one.player.person_id for one in listed], len(problems)) == (["10101"], 0)
    assert problems.notes[0] == "list.csv, line 3: sums up the list, so it was left out"


def test_a_player_or_a_team_may_be_called_total(league):
    data = b"team;name;first_name;member\nTotal;;;10101\n;Total;Ann;\n;Summe, Hans;;\n;Totalo;;\n"
    _listed, found = preview_entry_file(now(make()), data, "list.csv")
    assert [one.player.last_name for one in found] == ["Aster01", "Total", "Summe", "Totalo"]


def test_a_workbook_enters_teams_in_board_order_and_only_once(league):
    data, event_id = BytesIO(), make(**TEAMS)
    lines = (("Ploeg", "Bord", "Stamnummer", "Naam"), ("A", 2, 10101), ("a", 1, None, "Peeters, Jan"))
    with Workbook(data) as book:
        sheet = book.add_worksheet()
        for number, line in enumerate(lines):
            sheet.write_row(number, 0, line)
    listed, _found = preview_entry_file(now(event_id), data.getvalue(), "list.xlsx")
    assert [entry_files.enter_listed(SYSTEM, event_id, listed, "list.xlsx") for _tap in range(2)] == [2, 0]
    assert [names(team.players) for team in now(event_id).entrants] == [["Peeters", "Aster01"]]


def test_an_organiser_enters_edits_and_marks_absent_and_sees_no_birth(app, browser):
    with app.app_context():
        born("10201", date(2011, 3, 4))
        event_id = make(honours={"ages": [16, 20]})
    client, base = browser("aster-club"), f"/organise/{event_id}"
    client.submit(f"{base}/entries/members?q=birch01", {"member": "10201"}, form="#members")
    assert "Zoë Guest is entered" in text_of(
        client.submit(f"{base}/entries/guest", {"last_name": "Guest", "first_name": "Zoë"})
    )
    preview = client.submit(f"{base}/entries/file", {"file": (BytesIO(b"name,elo\nFiled,1500\n"), "list.csv")})
    index = soup(client.submit("", page=soup(preview)))
    member, filed, _guest = (link["href"] for link in index.select("main li a"))
    assert "U16" in text_of(client.page(member))
    assert "2011" not in str(client.page(member).main)
    client.submit(member, {"category": "U20", "eligible": "no"})
    client.submit(filed, {"last_name": "Mended"})
    client.submit(f"{base}/absences?round=2", {"entrant": member.split("/")[-1], "kind": HALF.value, "last": 3})
    with app.app_context():
        event = now(event_id)
    one, _guest, other = event.entrants
    assert (one.category, one.players[0].eligible, list(event.absent)) == ("U20", False, [(one.id, 2), (one.id, 3)])
    assert (other.name, other.players[0].national_rating) == ("Mended", 1500)


def test_a_team_is_built_and_reordered_by_clicking(app, browser):
    with app.app_context():
        event_id = make(**TEAMS)
    client = browser("aster-club")
    team = soup(client.submit(f"/organise/{event_id}/entries", {"name": "Rooks"}))
    adding = team.select_one("a[href*='entries/members']")["href"]
    team = soup(client.submit(adding, {"member": ["10101", "10102"]}, form="#members"))
    for _tap in range(2):
        moved = soup(client.submit("", form="main li form", page=team))
    assert [link.text for link in moved.select("main li a")] == ["Ann Aster02", "Ann Aster01"]


def test_a_file_enters_only_the_players_as_its_preview_showed_them(app, browser):
    with app.app_context():
        event_id = make()
    client, address = browser("aster-club"), f"/organise/{event_id}/entries/file"
    preview = soup(client.submit(address, {"file": (BytesIO(b"name,member number\nBirch01,10201\n"), "list.csv")}))
    with app.app_context():
        born("10201", date(2011, 3, 4))
    again = soup(client.submit(address, page=preview))
    assert "changed after you opened the page" in text_of(again)
    assert "1 player is entered" in text_of(client.submit(address, page=again))
