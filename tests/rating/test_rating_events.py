"""Events in the rating: the ratings officer's acceptance, corrections, and uploads of the same games."""

import json
from dataclasses import replace
from datetime import date

import pytest

from interclub.core.actor import SYSTEM, VISITOR
from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.events import models as events_models
from interclub.events.formats.trf import read_trf
from interclub.events.models import RoundRow, event_by_id, load_event
from interclub.events.operations import results
from interclub.events.operations.configuring import configure
from interclub.events.operations.finishing import finish, reopen
from interclub.events.queries.rounds import Cell
from interclub.events.queries.trf_export import export_trf
from interclub.rating.operations import decisions, publishing, starting, uploads
from interclub.rating.queries import tournaments
from interclub.rating.queries.next_list import compute_list, tournament_of
from interclub.rating.queries.tournaments import TournamentState
from interclub.rules.common.results import Result, forfeited
from interclub.rules.rating.games import GameRemark
from interclub.site.privacy.operations.exporting import export
from tests.events.stored import stored
from tests.rating.test_rating_lists import JULY, history, publish
from tests.site.routes.organise import swiss_of
from tests.support.league import ASTER, actor, player
from tests.support.pages import text_of

PLAYED = date(2026, 8, 20)


@pytest.fixture
def started(league):
    starting.start(SYSTEM, JULY)


def swiss(club_id=ASTER, day=PLAYED, rated=True):
    """A finished event of Aster's first six, in which 10101 (2180) beat 10104 (2120), and two more games."""
    event = swiss_of(6).after(1)

    def member(one):
        about = {"person_id": player(ASTER, one.id), "last_name": f"Aster{one.id:02}", "birth_date": date(2011, 3, 14)}
        return replace(one, players=(replace(one.players[0], **about),))

    preset = event.preset.model_copy(update={"rated": rated})
    event_id = stored(replace(event, entrants=tuple(map(member, event.entrants)), dates=(day,), preset=preset), club_id)
    finish(SYSTEM, event_id, early=True)
    return event_id


def reverse_first_game(event_id, result=Result.AWAY_WINS):
    reopen(SYSTEM, event_id, "A wrong result")
    pairing = load_event(event_by_id(event_id)).rounds[0].pairings[0]
    cell = Cell(events_models.CellPart.RESULT, pairing.entrants, 1)
    results.enter(SYSTEM, event_id, 1, [results.Edit(cell, Result.HOME_WINS.value, result.value)])
    finish(SYSTEM, event_id, early=True)


def mark_rated(event_id, rated):
    reopen(SYSTEM, event_id, "The rating")
    row = event_by_id(event_id)
    configure(SYSTEM, event_id, name=row.name, place="", dates=row.dates, settings={"rated": rated})
    finish(SYSTEM, event_id, early=True)


def report(event_id, **changes):
    row = event_by_id(event_id)
    return replace(read_trf(export_trf(row, load_event(row), VISITOR), "open.trf"), **changes)


def moved(event_id, day):
    return report(event_id, name="Another name", start=day, end=day, round_dates=())


def upload_matched(trf):
    upload_id, _held = uploads.add(SYSTEM, trf, 120)
    uploads.resolve(SYSTEM, upload_id, {one: player(ASTER, one) for one in range(1, 7)}, rest_are_outsiders=False)
    return upload_id


def next_list():
    draft = compute_list(SYSTEM)
    return len(draft.games), len(draft.corrections), [one.id for one in draft.waiting]


def test_a_clubs_event_counts_once_accepted_and_the_federations_once_finished(started):
    own = swiss()
    assert next_list() == (0, 0, [own])
    with pytest.raises(ForbiddenError):
        decisions.accept(actor("aster-club"), own)
    decisions.accept(actor("ratings"), own)
    assert next_list() == (3, 0, [])
    national = swiss(None, date(2026, 8, 21))
    assert next_list() == (6, 0, [])
    decisions.refuse(SYSTEM, national)
    assert next_list() == (3, 0, [])


def test_only_the_results_that_were_shown_are_accepted(started):
    event_id = swiss()
    seen = fingerprint(tournaments.of_event(event_by_id(event_id)).games)
    decisions.accept(SYSTEM, event_id, seen=seen)
    reverse_first_game(event_id)
    with pytest.raises(ConflictError):
        decisions.accept(SYSTEM, event_id, seen=seen)
    assert next_list() == (0, 0, [event_id])


def test_no_game_counts_before_its_day(started, at):
    at("2026-09-10T12:00")
    with pytest.raises(UserError, match="still to come"):
        decisions.accept(SYSTEM, swiss(day=date(2026, 9, 11)))
    swiss(None, date(2026, 9, 11))
    draft = compute_list(SYSTEM)
    assert (draft.games, len(draft.remarks[GameRemark.FUTURE])) == ([], 3)
    at("2026-09-11T12:00")
    assert len(compute_list(SYSTEM).games) == 3


def test_a_correction_waits_for_a_new_acceptance_and_then_goes_into_the_next_list(started, at):
    event_id = swiss()
    decisions.accept(SYSTEM, event_id)
    publish()
    at("2027-01-01T12:00")
    reverse_first_game(event_id)
    assert next_list() == (0, 0, [event_id])
    decisions.accept(SYSTEM, event_id)
    publish()
    # A lead of 60 expects 0.58: 24 x 0.42 for the win, and 24 x -0.58 for the loss.
    assert (history("10101"), history("10104")) == ([2166, 2190, 2180], [2134, 2110, 2120])


def test_an_acceptance_taken_back_after_a_list_gives_the_points_back_and_reopening_does_not_stop_that(started, at):
    event_id = swiss()
    decisions.accept(SYSTEM, event_id)
    publish()
    at("2027-04-01T12:00")
    decisions.refuse(SYSTEM, event_id)
    reopen(SYSTEM, event_id, "To keep the points")
    publish()
    finish(SYSTEM, event_id, early=True)
    decisions.accept(SYSTEM, event_id)
    publish()
    assert history("10101") == [2190, 2180, 2190, 2180]


def test_a_club_cannot_take_counted_games_out_of_the_rating_by_itself(started):
    event_id = swiss()
    decisions.accept(SYSTEM, event_id)
    publish()
    mark_rated(event_id, False)
    assert next_list() == (0, 0, [event_id])
    decisions.accept(SYSTEM, event_id)
    assert next_list() == (0, 3, [])


@pytest.mark.parametrize("day", [PLAYED, date(2026, 8, 25)])
def test_the_report_of_a_rated_event_is_not_taken_as_an_upload(started, day):
    with pytest.raises(UserError, match="games of the event Open"):
        uploads.add(SYSTEM, moved(swiss(), day), 120)


@pytest.mark.parametrize("day", [PLAYED, date(2026, 8, 25)])
def test_an_event_that_is_rated_after_its_upload_was_counted_adds_no_game_and_brings_its_corrections(started, day):
    event_id = swiss(rated=False)
    upload_id = upload_matched(moved(event_id, day))
    assert len(publish().games) == 3
    mark_rated(event_id, True)
    assert next_list() == (0, 0, [event_id])
    decisions.accept(SYSTEM, event_id)
    assert next_list() == (0, 0, [])
    assert tournament_of(tournaments.upload_with(upload_id)).state is TournamentState.COPY
    reverse_first_game(event_id)
    decisions.accept(SYSTEM, event_id)
    assert next_list() == (0, 1, [])


@pytest.mark.parametrize("day", [PLAYED, date(2026, 8, 25)])
@pytest.mark.parametrize(("listed", "expected"), [(False, (2, 0, [])), (True, (0, 1, []))])
def test_a_game_that_became_a_forfeit_in_the_event_does_not_count_through_its_upload(started, day, listed, expected):
    event_id = swiss(None, rated=False)
    upload_matched(moved(event_id, day))
    if listed:
        publish()
    mark_rated(event_id, True)
    reverse_first_game(event_id, forfeited(False, True))
    assert next_list() == expected


def test_a_game_whose_colours_the_event_corrected_does_not_count_twice(started):
    event_id = swiss(None, rated=False)
    upload_matched(report(event_id, round_dates=(date(2026, 8, 21),)))
    mark_rated(event_id, True)
    with writing(SYSTEM) as write:
        write.housekeeping()
        row = db.session.get_one(RoundRow, (event_id, 1))
        old, *others = row.pairings
        board = replace(old.boards[0], players=old.boards[0].players[::-1])
        row.pairings = (replace(old, first=old.second, second=old.first, boards=(board,)), *others)
    assert next_list() == (3, 0, [])


def test_a_members_export_has_their_rated_games_with_corrections_and_their_uploaded_games(started):
    event_id = swiss(None, rated=False)
    upload_matched(report(event_id))
    publish()
    mark_rated(event_id, True)
    reverse_first_game(event_id)
    publishing.store(SYSTEM, replace(compute_list(SYSTEM), opens=JULY))
    loser, other = (json.loads(export(SYSTEM, number)) for number in ("10104", "10102"))
    assert [(one["white_id"], one["white_halves"]) for one in loser["records"]["rated_game"]] == [("10101", 2)]
    assert [(one["old_halves"], one["halves"]) for one in loser["rating_corrections"]] == [([2, 0], [0, 2])]
    assert loser["uploaded_games"] == [
        {"tournament": "Open", "round": 1, "day": "2026-08-20", "colour": "black", "score": 0}
    ]
    assert other["rating_corrections"] == []


def test_an_unmatched_upload_is_not_called_left_out_once_its_event_counts(started):
    event_id = swiss(rated=False)
    upload_id, _held = uploads.add(SYSTEM, report(event_id), 120)
    assert next_list() == (0, 0, [upload_id])
    mark_rated(event_id, True)
    decisions.accept(SYSTEM, event_id)
    assert next_list() == (3, 0, [])


def test_the_officer_accepts_by_clicking_and_the_organiser_sees_the_state(app, browser):
    with app.app_context():
        starting.start(SYSTEM, JULY)
        event_id = swiss()
    officer, manager = browser("ratings"), browser("aster-club")

    def state():
        return text_of(manager.page(f"/organise/{event_id}/").select_one("#rating"))

    assert state() == "Waits for the ratings officer"
    assert "wait for you: 1" in text_of(officer.page("/ratings/desk"))
    link = officer.page("/ratings/desk/tournaments").select_one("#tournaments a")["href"]
    assert "Ann Aster01 \N{EN DASH} Ann Aster04" in text_of(officer.page(link))
    assert "is accepted" in text_of(officer.submit(link))
    assert state() == "Counts"
    assert "is left out" in text_of(officer.submit(link))
    assert state() == "Left out by the ratings officer"


def test_only_the_federations_officers_get_birth_dates(app, browser):
    with app.app_context():
        event_id = swiss()
    assert "2011" not in browser("aster-club").get(f"/organise/{event_id}/report.trf").text
    assert "2011" not in browser("rtn").get(f"/events/{event_id}/report.trf").text
    assert "2011/03/14" in browser("rtn").get(f"/organise/{event_id}/report.trf").text
    assert "2011/03/14" in browser("ratings").get(f"/ratings/desk/events/{event_id}/report.trf").text


def test_the_report_names_the_arbiter_and_time_control_and_adding_them_keeps_the_acceptance(app, browser):
    with app.app_context():
        event_id = swiss()
        decisions.accept(SYSTEM, event_id)
    url = f"/events/{event_id}/report.trf"
    assert "032 BEL" in browser().get(url).text
    browser("aster-club").submit(f"/organise/{event_id}/notice", {"time_control": "90+30", "federation": "ned"})
    typed = {"name": "Zoë Claes"}
    browser("aster-club").submit(f"/organise/{event_id}/arbiters", typed)
    page = browser("aster-club").page(f"/organise/{event_id}/")
    assert "Counts" in text_of(page)
    assert {"032 NED", "102 Zoe Claes", "122 90 min + 30 s/move from move 1"} <= set(
        browser().get(url).text.splitlines()
    )
