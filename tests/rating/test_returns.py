"""Tournaments that are run elsewhere: registering, sending, deadlines, and the league entry."""

import json
from dataclasses import replace
from datetime import date

import pytest
from py4swiss.trf import TrfParser

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import ForbiddenError, UserError
from interclub.events.formats.trf import TrfResult, read_trf
from interclub.league.entries.operations.teams import enter
from interclub.league.entries.queries.club import entry_of, why_blocked
from interclub.rating.operations import decisions, returns, starting, uploads
from interclub.rating.operations.receipts import return_reminders
from interclub.rating.queries.next_list import compute_list
from interclub.rating.queries.return_reports import return_report
from interclub.rating.queries.returns import gaps_of, own_return
from interclub.rules.league.entry import new_teams
from interclub.site.privacy.operations import erasing, exporting
from tests.rating.test_rating_lists import JULY, publish
from tests.support.league import ASTER, BIRCH, actor, mail_to, prepare
from tests.support.rating import ASTERS, particulars, registered, tournament


def club():
    return actor("aster-club")


def held(return_id):
    return own_return(SYSTEM, return_id)


def counts():
    draft = compute_list(SYSTEM)
    return len(draft.games), len(draft.corrections), len(draft.waiting)


def test_fiens_open_ends_on_11_july_and_on_11_august_her_club_is_blocked_until_it_sends_the_results(league, at):
    season, end = prepare(), date(2027, 7, 11)
    at("2027-07-01T12:00")
    return_id = registered("Fien's Open", [end])
    at("2027-08-10T23:59")
    assert why_blocked(season, ASTER, clock.now()) == []
    at("2027-08-11T00:00")
    assert "Fien's Open were due for the rating by Tue 10 Aug" in why_blocked(season, ASTER, clock.now())[0]
    assert why_blocked(season, BIRCH, clock.now()) == []
    returns.send_file(club(), return_id, tournament(day=end))
    assert (why_blocked(season, ASTER, clock.now()), held(return_id).came_late) == ([], True)


def test_a_blocked_club_enters_only_with_the_rtns_reason_and_cannot_talk_its_way_out(league, at):
    season, return_id = prepare(), registered(days=[date(2027, 5, 1)])
    at("2027-07-05T12:00")
    with pytest.raises(UserError, match=r"cannot enter until it has sent them \(art. 30.c\)"):
        enter(club(), season, ASTER, new_teams([5]), waiver="Please")
    with pytest.raises(UserError, match="give a reason"):
        enter(actor("rtn"), season, ASTER, new_teams([5]))
    with pytest.raises(UserError, match="only the ratings officer"):
        returns.cancel(club(), return_id, "Never mind")
    for day in (date(2027, 7, 1), date(2026, 5, 1)):
        with pytest.raises(UserError, match="only the ratings officer"):
            returns.correct(club(), return_id, particulars(days=[day]), "Fien", fide_rated=False)
    enter(actor("rtn"), season, ASTER, new_teams([5, 5]), waiver="The arbiter is ill.")
    enter(club(), season, ASTER, new_teams([5]))
    with pytest.raises(UserError, match="cannot enter"):
        enter(club(), season, ASTER, new_teams([5, 5]))
    assert entry_of(season, ASTER).waiver == "The arbiter is ill."
    for received in (True, False):
        returns.acknowledge(actor("ratings"), return_id, received=received)
        assert bool(why_blocked(season, ASTER, clock.now())) is not received
    returns.cancel(actor("ratings"), return_id, "It was not played.")
    assert why_blocked(season, ASTER, clock.now()) == []
    with pytest.raises(UserError, match="Ask them"):
        returns.restore(club(), return_id)


def test_what_cannot_be_rated_is_not_registered_and_a_mistyped_year_can_be_put_right(league):
    day = date(2026, 8, 15)
    for changes, cause in [
        ({"control": "25 min + 10 s"}, "needs 60 minutes each for 60 moves, and this time control gives 35"),
        ({"days": [day] * 4}, "4 rounds fall on"),
        ({"days": [day] * 3, "control": "90/40+30+30"}, "take 15 hours"),
        ({"name": " "}, "Give the tournament's name"),
    ]:
        with pytest.raises(UserError, match=cause):
            registered(**changes)
    with pytest.raises(ForbiddenError):
        returns.register(actor("birch-club"), ASTER, particulars(), "Fien", fide_rated=False)
    return_id = registered(days=[date(2025, 12, 1)])
    with pytest.raises(UserError, match="registered already"):
        registered("summer open", [date(2025, 12, 1)])
    returns.correct(club(), return_id, particulars(days=[date(2026, 12, 1)], youth=True), "Fien", fide_rated=False)
    assert (held(return_id).state(), held(return_id).due) == ("planned", date(2026, 12, 8))


def test_a_clubs_file_counts_once_accepted_and_a_replacement_changes_nothing_until_it_is_accepted_too(league, at):
    starting.start(SYSTEM, JULY)
    return_id = registered()
    returns.send_file(club(), return_id, tournament())
    upload_id, received = held(return_id).row.upload_id, held(return_id).row.received_at
    assert (counts(), mail_to("aster-club")[-1].subject) == ((0, 0, 1), "Results received: Summer Open")
    decisions.accept_upload(actor("ratings"), upload_id)
    assert len(publish().games) == 3
    at("2027-01-01T12:00")
    returns.send_file(club(), return_id, tournament([ASTERS[1], ASTERS[0], *ASTERS[2:]]))
    assert (counts(), held(return_id).row.received_at) == ((0, 0, 1), received)
    decisions.accept_upload(actor("ratings"), upload_id)
    assert counts() == (0, 1, 0)
    with pytest.raises(UserError, match="only the ratings officer"):
        returns.cancel(club(), return_id, "We lost")
    uploads.withdraw(actor("ratings"), upload_id, "Round 2 is missing.")
    assert (counts(), held(return_id).state()) == ((0, 3, 0), "overdue")
    assert "Round 2 is missing." in mail_to("aster-club")[-1].body


def test_a_file_that_is_not_the_whole_tournament_is_refused_and_the_earlier_one_stays(league):
    return_id = registered(days=[date(2026, 8, 14), date(2026, 8, 15)], control="100+10")
    whole = tournament(rounds=2)
    returns.send_file(club(), return_id, whole)
    first, *others = whole.players
    pending = replace(first, rounds=(first.rounds[0], first.rounds[1]._replace(outcome=TrfResult.NONE)))
    for file, cause in [
        (tournament(), "Rounds in the file: 1. Rounds registered: 2"),
        (tournament(rounds=3), "Rounds in the file: 3"),
        (replace(whole, start=date(2026, 9, 1), end=date(2026, 9, 2)), "Choose the right file"),
        (replace(whole, players=(pending, *others)), "Results of round 2 are missing"),
        (replace(whole, players=(replace(first, rating=2210), *others)), "rated 2210. A rated game needs 120"),
    ]:
        with pytest.raises(UserError, match=cause):
            returns.send_file(club(), return_id, file)
    assert sorted(pairing[1].day for pairing in held(return_id).row.upload.pairings) == [14] * 3 + [15] * 3


def test_results_are_received_once_they_have_member_numbers_and_for_fide_its_ids(league, tmp_path):
    return_id = registered(fide_rated=True)
    people = [("Aster01, Ann", 200_001), ("Stranger, Sam", 300_002)]
    returns.send_file(club(), return_id, tournament([*people, *ASTERS[2:4]]))
    assert [gap.partition(": ")[2] for gap in gaps_of(held(return_id))] == [
        "Aster01, Ann; Stranger, Sam.",
        "Aster03, Ann; Aster04, Ann.",
    ]
    returns.give_numbers(club(), return_id, {1: "10101"}, rest_are_outsiders=True)
    assert held(return_id).row.received_at is None
    returns.send_file(club(), return_id, tournament(people))
    assert held(return_id).state() == "received"
    for fide, ids in [(False, [10101, None]), (True, [200_001, 300_002])]:
        (file := tmp_path / "open.trf").write_bytes(return_report(held(return_id), fide=fide))
        assert [one.fide_number for one in TrfParser.parse(file).player_sections] == ids
    report = read_trf(file.read_bytes(), "open.trf")
    assert (report.arbiter, report.round_dates) == ("Zoe Claes", (date(2026, 8, 15),))
    assert b"Fien Maes" in file.read_bytes()


def test_corrected_dates_move_the_games_and_ask_for_a_new_acceptance(league):
    return_id = registered()
    returns.send_file(actor("ratings"), return_id, tournament())
    returns.correct(club(), return_id, particulars("Aster Open", [date(2026, 8, 16)]), "Fien", fide_rated=False)
    upload = held(return_id).row.upload
    assert (upload.name, upload.pairings[0][1], upload.accepted) == ("Aster Open", date(2026, 8, 16), False)


def test_each_reminder_is_sent_once_and_the_last_also_to_the_ratings_officer(league, at):
    registered(days=[date(2026, 10, 1)])
    for day in ("10-23", "10-24", "10-25", "10-30", "10-31", "11-01", "11-20"):
        at(f"2026-{day}T08:00")
        for task in return_reminders(clock.now()) * 2:
            task.run()
    sent = [(mail.created_at.day, mail.subject.partition(":")[0]) for mail in mail_to("aster-club")]
    assert sent == [(24, "Results due"), (30, "Results due"), (1, "Results overdue")]
    assert "cannot enter teams" in mail_to("ratings")[0].body


def test_the_responsible_person_and_the_arbiter_are_exported_and_erased(league):
    about = replace(particulars(), arbiter="Ann Aster01")
    return_id = returns.register(club(), ASTER, about, "Ann Aster01", fide_rated=False)
    returns.send_file(club(), return_id, tournament())
    assert "rating_return" in {one["table"] for one in json.loads(exporting.export(SYSTEM, "10101"))["mentions"]}
    erasing.erase(SYSTEM, "10101")
    db.session.expire_all()
    assert b"Aster01" not in return_report(held(return_id), fide=False)
