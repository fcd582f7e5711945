from dataclasses import replace

import pytest
from sqlalchemy import func, select

from interclub.core.database import db
from interclub.core.models import changes_to
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.league.access import Fixture
from interclub.league.matchday.operations import cards
from interclub.league.models.review import FindingRow
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations import seasons
from interclub.league.tasks.operations.tick import tick
from interclub.people.models.people import Person
from interclub.rules.common.results import SIDES, Result, Side
from tests.support.apps import at_once
from tests.support.league import (
    ASTER,
    BIRCH,
    actor,
    brussels,
    enter,
    entries,
    findings,
    mail_to,
    match_of,
    player,
    titulars,
)


@pytest.fixture(autouse=True)
def _sunday_evening(league, at):
    at("2026-09-27T19:00")


def signed(team="Aster 2"):
    return [bool(Fixture.load(match_of(team)).match.signature(side)) for side in SIDES]


def sign(name, side, revision, team="Aster 2"):
    cards.sign_card(actor(name), match_of(team).id, side, revision)


def table():
    db.session.expire_all()
    return {row.team: row.match_points for row in match_of("Aster 2").series.standings if row.played}


def own_findings(team="Aster 2"):
    return findings(FindingRow.match_id == match_of(team).id)


def with_typed(name, results="1111"):
    match = match_of("Aster 2")
    boards = entries(match, results)
    boards[3] = replace(boards[3], typed=(name, ""))
    cards.save_card(actor("aster-captain"), match.id, Side.HOME, boards, len(match.cards))
    return match.cards[-1].boards[3].players[Side.HOME]


def test_a_complete_card_is_confirmed_counts_at_once_and_is_mailed_to_the_visitor():
    enter("Aster 2", "11=0")
    assert (signed(), table()) == ([True, False], {"Aster 2": 2, "Birch 3": 0})
    (mail,) = mail_to("birch-captain")
    assert mail.subject == "Card entered: Aster 2 – Birch 3 2½–1½"
    assert "by Mon 28 Sept, 12:00" in mail.body


def test_a_card_in_progress_is_kept_but_neither_counts_nor_is_confirmed():
    assert enter("Aster 2", "111.").outcome.halves == (6, 0)
    assert (signed(), table(), mail_to("birch-captain")) == ([False, False], {}, [])


def test_the_visitor_corrects_and_the_home_team_confirms():
    enter("Aster 2", "11=0")
    enter("Birch 3", "1==0")
    assert signed() == [False, True]
    assert "by Mon 28 Sept, 20:00" in mail_to("aster-captain")[0].body
    sign("aster-captain", Side.HOME, 2)
    assert signed() == [True, True]
    assert [step.kind for step in match_of("Aster 2").steps] == ["entered", "corrected", "confirmed"]


def test_changing_a_signed_card_voids_the_signatures_keeps_the_old_one_and_tells_the_others():
    enter("Aster 1", "11110000")
    sign("birch-captain", Side.AWAY, 1, "Aster 1")
    match = enter("Aster 1", "00000000")
    assert signed("Aster 1") == [True, False]
    assert [card.boards[0].result for card in match.cards] == [Result.HOME_WINS, Result.AWAY_WINS]
    assert mail_to("birch-captain")[-1].subject == mail_to("rtn")[-1].subject == "Card changed: Aster 1 – Birch 1 0–8"
    change = next(entry for entry in changes_to(match.subject) if entry.action == "card-saved")
    assert (change.actor.email, change.before["boards"][0][2], change.after["boards"][0][2]) == (
        "aster-captain@example.org",
        "1-0",
        "0-1",
    )


def test_sending_the_same_card_twice_changes_nothing():
    match = enter("Aster 2", "11=0")
    cards.save_card(actor("aster-captain"), match.id, Side.HOME, entries(match, "11=0"), 0)
    assert (len(match.cards), len(match.steps), len(mail_to("birch-captain"))) == (1, 1, 1)


def test_a_signature_never_lands_on_a_version_that_was_not_seen():
    enter("Aster 2", "11=0")
    enter("Aster 2", "1111")
    with pytest.raises(ConflictError):
        sign("birch-captain", Side.AWAY, 1)


def test_a_club_cannot_take_a_result_off_a_complete_card():
    enter("Aster 2", "1111")
    with pytest.raises(UserError, match="Board 4: Give the result"):
        enter("Aster 2", "111.")


def test_the_card_opens_at_the_start(at):
    at("2026-09-27T13:59:59")
    with pytest.raises(UserError, match="opens when the match starts"):
        enter("Aster 2", "1111")


def test_the_visitor_may_enter_the_card_only_once_the_home_team_is_late(at):
    at("2026-09-27T23:59:59")
    with pytest.raises(UserError, match="home team enters the card first"):
        enter("Birch 3", "0000")
    at("2026-09-28T00:00:00")
    enter("Birch 3", "0000")
    sign("aster-captain", Side.HOME, 1)
    tick(brussels("2026-09-30T00:00"))
    assert own_findings() == [("Aster 2", None, "late-result")]


@pytest.mark.parametrize(("moment", "late"), [("2026-09-27T23:59:59", False), ("2026-09-28T00:00:00", True)])
def test_late_entry_is_accepted_and_recorded_as_late(at, moment, late):
    at(moment)
    enter("Aster 2", "1111")
    assert table()["Aster 2"] == 2
    assert own_findings() == [("Aster 2", None, "late-result")] * late


def test_a_visitor_who_signs_at_one_past_twelve_is_the_only_one_fined(at):
    at("2026-09-27T22:00")
    enter("Aster 2", "1111")
    at("2026-09-28T12:01")
    sign("birch-captain", Side.AWAY, 1)
    assert own_findings() == [("Birch 3", None, "late-signature")]


def test_division_one_can_send_the_score_first(at):
    cards.send_score(actor("aster-captain"), match_of("Aster 1").id, (9, 7))
    at("2026-09-27T23:00")
    enter("Aster 1", "1111=000")
    enter("Cedar 1", "1111=000")
    assert findings() == [("Cedar 1", None, "late-score")]


@pytest.mark.parametrize(("team", "halves"), [("Aster 1", (9, 9)), ("Aster 1", (9, 6)), ("Aster 2", (4, 4))])
def test_a_score_that_cannot_be_is_refused(team, halves):
    with pytest.raises(UserError, match="score"):
        cards.send_score(actor("aster-captain"), match_of(team).id, halves)


def test_the_opponents_illegal_player_is_the_opponents_finding():
    enter("Aster 2", "1111", away=[*titulars("Birch 3")[:3], player(BIRCH, 21)])
    assert findings() == [("Birch 3", 4, "unqualified")]


@pytest.mark.parametrize("typed", ["10121", "aster21, ANN", " Ánn  Aster21 "])
def test_a_member_who_is_on_no_list_is_found_by_number_or_name_and_flagged(typed):
    assert with_typed(typed) == player(ASTER, 21)
    assert findings() == [("Aster 2", 4, "unqualified")]


def test_an_unknown_name_becomes_one_unqualified_guest_and_survives_an_export(tmp_path):
    guest = with_typed("=Łukasz <b>Müller</b>")
    assert with_typed("=Łukasz <b>Müller</b>", "1110") == guest
    assert findings() == [("Aster 2", 4, "unqualified")]
    season = seasons.stored_season()
    write_season(season, tmp_path / "export")
    assert read_season(tmp_path / "export") == season


def test_a_namesake_in_another_club_is_not_blamed():
    assert with_typed("Ann Cedar01").startswith("guest-")


def test_every_problem_is_named_at_once_and_nothing_is_stored():
    match = match_of("Aster 2")
    people = db.session.scalar(select(func.count(Person.id)))
    boards = entries(match, "1111", home=[None, "10109", "10109", "10112"])
    boards[3] = replace(boards[3], typed=("New Guest", "99999"))
    with pytest.raises(cards.CardError) as raised:
        cards.save_card(actor("aster-captain"), match.id, Side.HOME, boards, 0)
    assert [board for board, _ in raised.value.problems] == [1, 2, 3, 4]
    assert (match.cards, db.session.scalar(select(func.count(Person.id)))) == ([], people)


def test_the_rtn_corrects_without_signing_for_anybody():
    match = enter("Aster 2", "1111")
    cards.save_card(actor("rtn"), match.id, None, entries(match, "0000"), 1)
    assert (signed(), table()["Birch 3"]) == ([False, False], 2)
    assert "The RTN has changed the card" in mail_to("aster-captain")[-1].body


@pytest.mark.parametrize(("name", "side"), [("birch-captain", Side.HOME), ("aster-club", None), ("admin", Side.HOME)])
def test_only_a_sides_own_club_and_the_rtn_act_for_it(name, side):
    match = match_of("Aster 2")
    with pytest.raises(ForbiddenError):
        cards.save_card(actor(name), match.id, side, entries(match, "1111"), 0)


def test_two_home_teams_against_one_other_club_have_separate_cards():
    enter("Aster 2", "1111")
    enter("Aster 3", "0000")
    assert table() == {"Aster 2": 2, "Birch 3": 0, "Aster 3": 0, "Birch 2": 2}


def test_two_matches_of_a_series_saved_at_once_both_reach_the_table(app):
    assert at_once(app, lambda: enter("Aster 2", "1111"), lambda: enter("Aster 3", "0000")) == [None, None]
    assert len(table()) == 4
    assert seasons.verify() == []


def test_of_two_saves_of_one_card_at_once_the_second_gets_a_conflict(app):
    def save(results):
        match = match_of("Aster 2")
        cards.save_card(actor("aster-captain"), match.id, Side.HOME, entries(match, results), 0)

    errors = at_once(app, lambda: save("1111"), lambda: save("0000"))
    assert {type(error) for error in errors} == {ConflictError, type(None)}
    assert len(match_of("Aster 2").cards) == 1


def test_a_last_name_alone_finds_the_clubs_player():
    assert with_typed("aster17") == player(ASTER, 17)


def test_after_the_time_to_plead_only_the_rtn_changes_a_card(at):
    match = enter("Aster 2", "111+")
    at("2026-10-05T23:59:59")
    enter("Birch 3", "11=+")
    at("2026-10-06T00:00:00")
    with pytest.raises(UserError, match="settled"):
        enter("Birch 3", "00--")
    sign("aster-captain", Side.HOME, 2)
    cards.save_card(actor("rtn"), match.id, None, entries(match, "1111"), 2)
    assert len(match.cards) == 3


def test_a_card_that_is_entered_weeks_late_can_still_be_corrected(at):
    at("2026-10-20T10:00")
    enter("Aster 2", "1111")
    assert len(enter("Birch 3", "1110").cards) == 2


def test_a_mail_names_no_deadline_for_a_step_that_was_taken_in_time():
    for team, results in (("Aster 2", "1111"), ("Birch 3", "1110"), ("Aster 2", "1111")):
        enter(team, results)
    assert "Please sign or correct it:" in mail_to("birch-captain")[-1].body
