import pytest

from interclub.core.actor import SYSTEM, Actor
from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.events.models import CellPart, event_by_id, load_event
from interclub.events.operations import results, rounds
from interclub.events.operations.adjusting import CHANGED_BY_HAND, Move, adjust
from interclub.events.operations.results import Edit
from interclub.events.queries.rounds import OUTDATED, Cell, pairing_terms, review_round
from interclub.events.systems.base import DeadEndError, Way
from interclub.rules.common.results import Result
from interclub.rules.events.event import AbsenceKind, EventNote
from interclub.seasons.history import history
from tests.events import stand_in as stand_ins
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.support.league import user
from tests.support.pages import soup, text_of

stand_in = stand_ins.stand_in
pytestmark = pytest.mark.usefixtures("stand_in")


class Evening:
    def __init__(self, size=4, **settings):
        self.id = stored(new_event(size, system="swiss", rounds=3, **settings))
        self.ids = [one.id for one in self.event.entrants]

    @property
    def event(self):
        return load_event(event_by_id(self.id))

    def start(self):
        rounds.publish(SYSTEM, self.id, rounds.pair(SYSTEM, self.id), confirmed=True)
        return self

    def cell(self, table, part=CellPart.RESULT, board=1):
        return Cell(part, tuple(self.ids[2 * table - 2 : 2 * table]), board)

    def enter(self, *edits):
        return results.enter(SYSTEM, self.id, 1, edits)

    def play(self):
        self.start().enter(Edit(self.cell(1), "", "1-0"), Edit(self.cell(2), "", "0-1"))
        return self

    def results(self):
        return [board.result for pairing in self.event.rounds[0].pairings for board in pairing.boards]


def test_a_double_tap_pairs_once_even_while_the_engine_runs(league, stand_in):
    night = Evening()

    def second_tap(way):
        assert not db.session().in_transaction()
        del stand_in.while_pairing
        rounds.pair(SYSTEM, night.id, number=1)

    stand_in.while_pairing = second_tap
    assert rounds.pair(SYSTEM, night.id, number=1) == rounds.pair(SYSTEM, night.id) == 1
    assert [one.number for one in night.event.entrants] == [1, 2, 3, 4]
    assert [change.what for change in history(f"event:{night.id}")].count("Round paired") == 1


def test_a_pairing_is_dropped_whole_if_the_event_changed_meanwhile(league, stand_in):
    night = Evening()

    def change(way):
        event_by_id(night.id).revision += 1
        db.session.commit()

    stand_in.while_pairing = change
    with pytest.raises(ConflictError):
        rounds.pair(SYSTEM, night.id)
    assert not night.event.rounds
    assert not any(one.number for one in night.event.entrants)


def test_pairing_takes_the_organiser_and_every_result(league):
    night = Evening().start()
    with pytest.raises(ForbiddenError):
        rounds.pair(Actor.of(user("birch-club")), night.id)
    with pytest.raises(UserError, match="Round 1 still lacks results"):
        rounds.pair(SYSTEM, night.id)


def test_only_the_draft_that_was_shown_is_published_and_its_breaches_are_public(league):
    night = Evening().play()
    rounds.pair(SYSTEM, night.id)
    shown = fingerprint(review_round(night.event, 2))
    adjust(SYSTEM, night.id, 2, Move.TURN, night.ids[0])
    with pytest.raises(ConflictError):
        rounds.publish(SYSTEM, night.id, 2, seen=shown, confirmed=True)
    draft = review_round(night.event, 2)
    with pytest.raises(rounds.WarningsError, match="have met"):
        rounds.publish(SYSTEM, night.id, 2, seen=fingerprint(draft))
    rounds.publish(SYSTEM, night.id, 2, seen=fingerprint(draft), confirmed=True)
    assert night.event.rounds[1].notes == (CHANGED_BY_HAND, *draft.warnings)


def test_a_double_tap_does_not_swap_back(league):
    night = Evening().start()
    seen = fingerprint(pairing_terms(night.event.rounds[0]))
    adjust(SYSTEM, night.id, 1, Move.SWAP, *night.ids[1:3], seen=seen)
    with pytest.raises(ConflictError):
        adjust(SYSTEM, night.id, 1, Move.SWAP, *night.ids[1:3], seen=seen)


def test_no_shows_and_latecomers_are_paired_anew_on_the_night(league):
    night = Evening().play().start()
    a, b, c, d = night.ids
    for absent in (a, c):
        adjust(SYSTEM, night.id, 2, Move.NO_SHOW, absent)
    adjust(SYSTEM, night.id, 2, Move.VISIT, b, d)
    assert [one.entrants for one in night.event.rounds[1].pairings] == [(d, b)]
    assert night.event.absent == {(a, 2): AbsenceKind.NO_POINT, (c, 2): AbsenceKind.NO_POINT}
    assert night.event.rounds[1].notes == (CHANGED_BY_HAND,)
    with pytest.raises(rounds.WarningsError):
        adjust(SYSTEM, night.id, 2, Move.SWAP, a, d)
    assert (a, 2) in night.event.absent
    adjust(SYSTEM, night.id, 2, Move.SWAP, a, d, confirmed=True)
    assert list(night.event.absent) == [(c, 2)]
    assert EventNote(stand_ins.REMATCH, (a, b)) in night.event.rounds[1].notes


def test_two_people_with_the_same_old_sheet_lose_nothing(league):
    night = Evening().start()
    night.enter(Edit(night.cell(1), "", "1-0"), Edit(night.cell(2), "", ""))
    saved = night.enter(Edit(night.cell(1), "", "0-1"), Edit(night.cell(2), "", "1/2-1/2"))
    assert list(saved.refused) == [night.cell(1)]
    assert not night.enter(Edit(night.cell(1), "", "1-0"), Edit(night.cell(2), "", "")).refused
    assert night.results() == [Result.HOME_WINS, Result.DRAW]


def test_a_result_lands_on_no_other_pairing_and_must_be_one(league):
    night = Evening().start()
    adjust(SYSTEM, night.id, 1, Move.TURN, night.ids[0])
    assert len(night.enter(Edit(night.cell(1), "", "1-0"), Edit(night.cell(2), "", "2-0")).refused) == 2
    assert night.results() == [None, None]


def test_a_correction_keeps_later_pairings_warns_of_the_draft_and_shows_in_the_history(league):
    night = Evening().play()
    rounds.pair(SYSTEM, night.id)
    drafted = night.event.rounds[1].pairings
    assert night.enter(Edit(night.cell(1), "1-0", "")).refused
    assert night.enter(Edit(night.cell(1), "1-0", "0-1")).outdated == 2
    assert night.event.rounds[1].pairings == drafted
    assert EventNote(OUTDATED, value="1") in review_round(night.event, 2).warnings
    assert history(f"event:{night.id}")[0].values == [("Round 1, Ann Player001 – Ann Player002", "1–0", "0–1")]


def test_a_board_takes_a_player_of_its_own_team_who_is_on_no_other(league):
    night = Evening(2, teams=True, boards=2).start()
    (one, two), (stranger, _other) = ([str(p.id) for p in team.players] for team in night.event.entrants)
    top, second = (night.cell(1, CellPart.HOME, board) for board in (1, 2))
    assert "not in Team 1" in night.enter(Edit(top, one, stranger)).refused[top]
    saved = night.enter(Edit(top, one, two), Edit(night.cell(1), "", "1-0"))
    assert (list(saved.refused), saved.changed) == ([top], 1)
    night.enter(Edit(top, one, two), Edit(second, two, one))
    assert [str(board.players[0]) for board in night.event.rounds[0].pairings[0].boards] == [two, one]


def test_the_note_on_a_lineup_goes_once_it_is_put_right(league, stand_in):
    breach = EventNote("Board 1 is taken.")
    stand_in.warnings = lambda event, number: [breach] if event.rounds[0].pairings[0].boards[0].players[0] else []
    night = Evening(2, teams=True, boards=2).start()
    assert night.event.rounds[0].notes == (breach,)
    night.enter(Edit(night.cell(1, CellPart.HOME), str(night.event.entrants[0].players[0].id), ""))
    assert not night.event.rounds[0].notes


def test_only_a_last_round_without_results_is_undone(league):
    night = Evening().play().start()
    with pytest.raises(UserError, match="Only the last"):
        rounds.undo(SYSTEM, night.id, 1)
    for _tap in range(2):
        rounds.undo(SYSTEM, night.id, 2)
    with pytest.raises(UserError, match="has results"):
        rounds.undo(SYSTEM, night.id, 1)
    assert len(night.event.rounds) == 1


def test_from_a_dead_end_to_results_by_hand_without_javascript(app, browser, stand_in):
    def dead_end(way):
        raise DeadEndError("No pairing exists.", [Way("other", "Another way", "It bends a rule.")])

    stand_in.while_pairing = dead_end
    with app.app_context():
        night = Evening(2)
    client, base = browser("aster-club"), f"/organise/{night.id}/rounds"
    page = soup(client.submit(base, form="#next form"))
    assert [text_of(one) for one in page.select("#dead-end button")] == ["Another way", "Pair by hand", "Try again"]
    page = soup(client.submit(base, form="form:has([value=by-hand])", page=page))
    link = page.select_one("#unpaired a")["href"]
    assert "Start no. 2" in text_of(client.submit(link, {"move": "host", "other": night.ids[1]}, form="#join"))
    sheet = soup(client.submit(f"{base}/1", form="#publish"))
    name = sheet.select_one("[type=radio]")["name"]
    assert "All results are in" in text_of(client.submit(f"{base}/1", {name: "1-0"}, form="#sheet", page=sheet))
    conflict = soup(client.submit(f"{base}/1", {name: "0-1"}, form="#sheet", page=sheet))
    assert "Somebody else saved “1–0”" in text_of(conflict)
    assert conflict.select_one("[checked]")["value"] == "0-1"
    assert soup(client.submit(f"{base}/1", form="#sheet", page=conflict)).select_one("[checked]")["value"] == "0-1"
    assert client.page(f"{base}/1").select_one(f"[name=seen-{name}]")["value"] == "0-1"
