from dataclasses import asdict, replace
from datetime import date

import pytest
from flask import get_template_attribute

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError
from interclub.errors import ForbiddenError, UserError
from interclub.league.amendments.operations.seasons import delete_season
from interclub.league.competitions.operations import creating, ties
from interclub.league.fixtures.operations.editing import remove_match
from interclub.league.rescheduling.operations import agreements
from interclub.league.rulings.operations.measures import take
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.rules.league.competition import CupDraw, Ground, Slot
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import every_season
from tests.league.competitions.cups import CUP, PLAY_BY, add_cup, correct, cup, pairs, play, tie
from tests.support.apps import new_app
from tests.support.league import actor, brussels, mail_to

pytestmark = pytest.mark.usefixtures("league")
SEMIS = [(1, "Aster 1", "Dune 1"), (1, "Birch 1", "Cedar 1")]


def to_the_final(at):
    add_cup()
    play(at, "Aster 1", "Dune 1", "11=0", "2026-10-01")
    play(at, "Birch 1", "Cedar 1", "1010", "2026-10-02")


def test_winners_advance_and_are_told(at):
    to_the_final(at)
    assert pairs() == [*SEMIS, (2, "Aster 1", "Birch 1")]
    assert "Final: Aster 1 – Birch 1" in mail_to("birch-captain")[-1].body
    play(at, "Aster 1", "Birch 1", "0001", "2026-11-02")
    assert cup().champion.name == "Birch 1"
    assert verify() == []


def test_a_rulings_preview_says_who_would_go_through(at, app):
    to_the_final(at)
    ruling = Ruling(0, RulingKind.SCORE, clock.now(), 1, "Aster 1", "As sent.", home_score=0, away_score=8)
    with pytest.raises(UnconfirmedError) as asked:
        take(actor("rtn"), tie("Aster 1", "Dune 1").id, ruling, heard=True, seen="")
    with app.test_request_context():
        page = get_template_attribute("rulings/effects.html", "details")(asked.value.facts, cup().season)
    assert "Aster 1 – Dune 1: Aster 1 → <strong>Dune 1</strong>" in page
    assert pairs()[-1] == (2, "Aster 1", "Birch 1")


def test_a_correction_replaces_a_tie_that_is_not_played(at):
    to_the_final(at)
    correct("Aster 1", "Dune 1", "00=1")
    assert pairs() == [*SEMIS, (2, "Dune 1", "Birch 1")]
    assert "Match removed: Aster 1 – Birch 1" in [mail.subject for mail in mail_to("birch-captain")]
    assert verify() == []


def test_a_correction_sets_a_played_tie_aside_and_taking_it_back_restores_it(at):
    to_the_final(at)
    play(at, "Aster 1", "Birch 1", "1111", "2026-11-02")
    correct("Aster 1", "Dune 1", "00=1")
    assert (cup().champion, cup().set_aside) == (None, [tie("Aster 1", "Birch 1")])
    assert pairs()[-1] == (4, "Dune 1", "Birch 1")
    assert "no longer counts" in mail_to("rtn")[-1].subject
    assert verify() == []
    correct("Aster 1", "Dune 1", "11=0")
    assert (cup().champion.name, len(pairs())) == ("Aster 1", 3)
    assert verify() == []


@pytest.mark.slow
def test_a_cup_is_closed_after_its_final_and_can_be_reopened(at, tmp_path):
    to_the_final(at)
    with pytest.raises(UserError, match="not decided yet"):
        ties.close(actor("rtn"), CUP)
    ties.decide(actor("rtn"), CUP, 2, 1, Ground.AWARDED, 1)
    at("2027-02-01T12:00")
    ties.close(actor("rtn"), CUP)
    with pytest.raises(UserError, match="is closed"):
        ties.take_back(actor("rtn"), CUP, 2, 1)
    write_season(stored_season(CUP), tmp_path / "cup")
    assert import_season(SYSTEM, replace(read_season(tmp_path / "cup"), name="copy", ledger=())).closed_at
    ties.reopen(actor("rtn"), CUP)
    ties.take_back(actor("rtn"), CUP, 2, 1)
    assert cup().champion is None


def test_the_director_can_let_the_played_tie_stand(at):
    to_the_final(at)
    play(at, "Aster 1", "Birch 1", "1111", "2026-11-02")
    correct("Aster 1", "Dune 1", "00=1")
    ties.decide(actor("rtn"), CUP, 1, 1, Ground.AWARDED, 1)
    assert (cup().champion.name, len(pairs())) == ("Aster 1", 3)


def test_a_level_tie_is_replayed_at_the_visitors_or_decided_by_hand(at):
    add_cup()
    with pytest.raises(UserError, match="ended level"):
        ties.decide(actor("rtn"), CUP, 1, 1, Ground.BLITZ, 1)
    play(at, "Aster 1", "Dune 1", "====", "2026-10-01")
    ties.decide(actor("rtn"), CUP, 1, 1, Ground.REPLAY)
    play(at, "Dune 1", "Aster 1", "====", "2026-10-05")
    ties.decide(actor("rtn"), CUP, 1, 1, Ground.BLITZ, 4)
    assert cup().tie(2, 1).teams == (4, None)
    ties.take_back(actor("rtn"), CUP, 1, 1)
    assert cup().tie(1, 1).is_level
    assert verify() == []


def test_an_unplayed_tie_is_reminded_of_reported_and_awarded(at):
    add_cup()
    for moment in ("2026-10-08T12:00", "2026-10-21T12:00"):
        at(moment)
        assert not tick(clock.now()).failing
    assert "No date yet: Aster 1" in [mail.subject for mail in mail_to("aster-captain")]
    assert "2 cup ties are not played in time" in [mail.subject for mail in mail_to("rtn")]
    ties.decide(actor("rtn"), CUP, 1, 1, Ground.AWARDED, 4)
    ties.decide(actor("rtn"), CUP, 1, 2, Ground.AWARDED, 2)
    assert pairs() == [(2, "Dune 1", "Birch 1")]
    ties.take_back(actor("rtn"), CUP, 1, 1)
    assert (1, "Aster 1", "Dune 1") in pairs()
    assert verify() == []


def test_captains_agree_a_free_day_within_the_round():
    add_cup()
    match_id, home = tie("Aster 1", "Dune 1").id, actor("aster-captain")
    for day, cause in (("2026-10-21", "must be played by"), ("2026-10-11", "has another match")):
        with pytest.raises(UserError, match=cause):
            agreements.propose(home, match_id, Side.HOME, brussels(f"{day}T19:30"))
    change = agreements.propose(home, match_id, Side.HOME, brussels("2026-10-20T19:30"))
    agreements.answer(actor("dune-captain"), change.id, agree=True)
    assert tie("Aster 1", "Dune 1").is_dated
    assert cup().series.dates == PLAY_BY


def test_each_round_is_drawn_once_the_one_before_is_decided():
    days = (*PLAY_BY, date(2026, 12, 20))
    add_cup(teams=None, play_by=days, pairing=CupDraw.EACH_ROUND)
    for one in cup().bracket.rounds[0]:
        assert len(cup().knockout.rounds) == 1
        ties.decide(SYSTEM, CUP, 1, one.number, Ground.AWARDED, one.teams[0])
    assert [number for number, *_teams in pairs()] == [2, 2]


def test_a_division_can_enter_later():
    add_cup(teams=None, play_by=[date(2026, 10, day) for day in (5, 10, 15, 20)], entry_rounds={1: 2})
    assert {team for number, *teams in pairs() if number == 1 for team in teams} == {
        *("Aster 2", "Aster 3", "Birch 2", "Birch 3")
    }


def test_two_places_are_swapped_unless_a_result_would_be_lost(at):
    add_cup()
    ties.swap(actor("rtn"), CUP, 1, Slot(team=3), Slot(team=4))
    assert pairs() == [(1, "Aster 1", "Cedar 1"), (1, "Birch 1", "Dune 1")]
    play(at, "Aster 1", "Cedar 1", "1111", "2026-10-01")
    with pytest.raises(UserError, match="has been played"):
        ties.swap(actor("rtn"), CUP, 1, Slot(team=3), Slot(team=4))
    with pytest.raises(UserError, match="follow from its bracket"):
        remove_match(actor("rtn"), tie("Birch 1", "Dune 1").id)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"play_by": PLAY_BY[:1]}, "has 2 rounds"),
        ({"play_by": PLAY_BY[::-1]}, "must come after"),
        ({"play_by": (date(2026, 9, 1), PLAY_BY[1])}, "has passed"),
        ({"teams": ["Aster 1"]}, "from 2 to"),
        ({"teams": ["Aster 1", "Elm 1"]}, "Elm 1 is not a team"),
        ({"entry_rounds": {1: 2}}, "Round 1 would have no match"),
        ({"title": " "}, "a name"),
        ({"colours": "XY"}, "pattern of W and B"),
    ],
)
def test_a_cup_that_cannot_be_played_is_refused(changes, cause):
    with pytest.raises(UserError, match=cause):
        add_cup(**changes)
    assert len(every_season()) == 1


def test_only_the_director_adds_a_cup_and_can_delete_it_again():
    with pytest.raises(ForbiddenError):
        creating.create_cup(actor("aster-club"), "2026-27", creating.CupSetup("Cup", PLAY_BY))
    add_cup()
    with pytest.raises(UserError, match="Cup rests on it"):
        delete_season(actor("rtn"), "2026-27")
    delete_season(actor("rtn"), CUP)
    assert ([season.name for season in every_season()], verify()) == (["2026-27"], [])


@pytest.mark.slow
def test_a_cup_survives_export_and_import(at, tmp_path):
    to_the_final(at)
    play(at, "Aster 1", "Birch 1", "1111", "2026-11-02")
    correct("Aster 1", "Dune 1", "====")
    ties.decide(actor("rtn"), CUP, 1, 1, Ground.LOT, 4)
    tick(clock.now())
    before = {name: stored_season(name) for name in ("2026-27", CUP)}
    for name, season in before.items():
        write_season(season, tmp_path / name)
    assert read_season(tmp_path / CUP) == before[CUP]
    with new_app(tmp_path / "other", quick=True) as app, app.app_context():
        with pytest.raises(UserError, match="Import that first"):
            import_season(SYSTEM, read_season(tmp_path / CUP))
        for name in before:
            import_season(SYSTEM, read_season(tmp_path / name))
        assert asdict(stored_season(CUP)) == asdict(before[CUP])
        assert verify() == []


def test_a_draw_that_does_not_fit_its_teams_is_not_read(tmp_path):
    add_cup()
    season = stored_season(CUP)
    wrong = replace(season.competition.knockout, rounds=(((Slot(team=9), Slot(tie=1)),),))
    write_season(replace(season, competition=replace(season.competition, knockout=wrong)), tmp_path / "cup")
    with pytest.raises(UserError, match="is not a draw of these teams"):
        read_season(tmp_path / "cup")
