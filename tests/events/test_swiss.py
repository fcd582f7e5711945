from dataclasses import replace
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from interclub.errors import UserError
from interclub.events.engines import child, tie_breaks
from interclub.events.engines.errors import OutOfTimeError
from interclub.events.operations.trf_import import event_from_trf
from interclub.events.queries.presets import changed, load_preset
from interclub.events.systems.base import DeadEndError
from interclub.events.systems.swiss import SYSTEM
from interclub.rules.common.results import Result
from interclub.rules.events.event import Absence, AbsenceKind, Entrant, EventBoard, EventPlayer, Pairing, Round
from interclub.rules.events.swiss import checks
from interclub.rules.events.swiss.history import baku, first_colour
from tests.events.builder import new_event, paired, played
from tests.support.results import RESULTS

SHARED = Path(__file__).parents[3] / "shared"
editions = pytest.mark.parametrize("edition", ["2026", "2017"])


def swiss(size, rounds=5, tie_breaks=(), **settings):
    return new_event(
        size, system="swiss", rounds=rounds, tie_breaks=tie_breaks, swiss={"first_colour": "white"} | settings
    )


def tables(event):
    return [(pairing.first, pairing.second) for pairing in event.rounds[-1].pairings]


def by_hand(event, *rounds):
    """A round is such as "1=2 304 5": White, a sign of RESULTS and Black; alone, the bye."""

    def pairing(text):
        if len(text) == 1:
            return Pairing(int(text), None)
        white, black = int(text[0]), int(text[2])
        return Pairing(white, black, (EventBoard((white, black), Result(RESULTS[text[1]])),))

    made = (Round(number, tuple(map(pairing, text.split())), True) for number, text in enumerate(rounds, 1))
    return replace(event, entrants=tuple(replace(one, number=one.id) for one in event.entrants), rounds=tuple(made))


def values(event):
    return {line.entrant: line.values for line in SYSTEM.outcome(event).tables[0].lines}


@editions
def test_round_1_pairs_the_halves_with_alternating_colours_past_an_absentee(edition):
    event = replace(swiss(8, edition=edition), absences=(Absence(2, 1, AbsenceKind.HALF_POINT),))
    assert tables(paired(event)) == [(1, 5), (6, 3), (4, 7), (8, None)]
    assert tables(paired(swiss(4, edition=edition, first_colour="black"))) == [(3, 1), (2, 4)]


def test_the_first_colour_follows_the_events_lot_and_is_told():
    events = {first_colour(one): one for one in (replace(swiss(2, first_colour="lot"), seed=seed) for seed in "abcdef")}
    assert [tables(paired(events[colour])) for colour in "wb"] == [[(1, 2)], [(2, 1)]]
    assert "Black" in paired(events["b"]).rounds[0].notes[0].text


@editions
def test_acceleration_pairs_the_upper_group_within_itself(edition):
    assert tables(paired(swiss(8, edition=edition, accelerated=True))) == [(1, 3), (4, 2), (5, 7), (8, 6)]


def test_baku_has_82_of_161_in_the_upper_group_for_5_of_9_rounds():
    virtual = baku(swiss(161, rounds=9))
    assert (len(virtual), virtual[82]) == (82, (2, 2, 2, 1, 1))


@editions
def test_a_whole_event_with_every_kind_of_result_breaks_no_absolute_criterion(edition):
    event = swiss(13, edition=edition, accelerated=True)
    event = replace(event, entrants=(*event.entrants[:-1], replace(event.entrants[-1], withdrawn_from=3)))
    for number in range(1, 6):
        event = played(paired(event), lambda pairing, number=number: "1=0+1-0x"[(pairing.first + number) % 8])
        assert SYSTEM.warnings(event, number) == []
        assert sorted(one for pair in tables(event) for one in pair if one) == [one.id for one in event.present(number)]


@editions
def test_an_arbiters_result_counts_as_given(edition):
    event = by_hand(swiss(4, edition=edition), "113 402")
    first, second = event.rounds[0].pairings
    first = replace(first, boards=(EventBoard((1, 3), Result.HOME_HALF),))
    event = replace(event, rounds=(Round(1, (first, second), True),))
    assert tables(paired(event)) == [(2, 1), (3, 4)]
    assert [values(event)[one][0] for one in (1, 3)] == [0.5, 0]


def test_each_kind_of_bye_has_its_points():
    kinds = {4: AbsenceKind.FULL_POINT, 5: AbsenceKind.HALF_POINT, 6: AbsenceKind.NO_POINT}
    event = replace(by_hand(swiss(6), "1-2 3"), absences=tuple(Absence(one, 1, kind) for one, kind in kinds.items()))
    assert {one: own[0] for one, own in values(event).items()} == {1: 0, 2: 1, 3: 1, 4: 1, 5: 0.5, 6: 0}


def test_a_late_entrant_is_numbered_by_rating():
    event = by_hand(swiss(4), "113 402")
    late = Entrant(9, (EventPlayer(9, "Late", national_rating=2187),), first_round=2)
    assert SYSTEM.numbers(replace(event, entrants=(*event.entrants, late))) == {1: 1, 2: 2, 9: 3, 3: 4, 4: 5}


def test_tie_breaks_part_those_with_the_same_score_in_order():
    event = by_hand(swiss(4, tie_breaks=["DE", "BPG", "SB"]), "211 314", "114 213", "113 412")
    assert [(one, own[:4]) for one, own in values(event).items()] == [
        (2, (2, 1, 1, 3)),
        (1, (2, 2, 1, 2)),
        (3, (1, 1, 2, 1)),
        (4, (1, 2, 2, 2)),
    ]


def test_every_tie_break_on_offer_is_one_that_gacrux_knows_and_no_other_is_taken():
    from gacrux.tiebreak import tiebreak

    assert {column.key.split("/")[0] for column in SYSTEM.tie_breaks} <= set(tiebreak(None, 0, None).tiebreaklist)
    with pytest.raises(UserError, match="BUCH"):
        tie_breaks.table(swiss(2), ["BUCH"])


def test_the_averages_of_ratings_drop_out_with_an_unrated_player():
    event = by_hand(swiss(4, tie_breaks=["ARO"]), "113 402")
    assert values(event)[1] == (1, 2185, Fraction(51, 100), 2985)
    unrated = replace(event.entrants[2], players=(EventPlayer(3, "New"),))
    event = replace(event, entrants=(*event.entrants[:2], unrated, event.entrants[3]))
    assert values(event)[1] == (1, None, None, None)


def test_a_pairing_by_hand_is_warned_of_rematches_colours_and_a_second_bye():
    event = by_hand(swiss(5), "112 3+4 5", "114 213 5", "112 413 5")
    assert [(note.text, note.entrants) for note in SYSTEM.warnings(event, 3)] == [
        (checks.REMATCH, (1, 2)),
        (checks.THIRD_IN_A_ROW, (1,)),
        (checks.SECOND_BYE, (5,)),
    ]


@pytest.mark.parametrize(("edition", "absent"), [("2026", ""), ("2017", "↓1 ↓2")])
def test_the_reasons_are_scores_colours_and_floats(edition, absent):
    cells = SYSTEM.reasons(by_hand(swiss(5, edition=edition), "113 4=2", "112 3=4"), 3).cells
    assert cells[1] == ("2", "WW", "Black, absolutely", "↓2")
    assert cells[2] == ("0.5", "BB", "White, absolutely", "↑2")
    assert cells[5] == ("0", "––", "", absent)


@editions
def test_a_dead_end_offers_the_fewest_rematches(edition):
    """Those who have not met form two triangles, so one rematch is the least."""
    event = by_hand(swiss(6, edition=edition), "1=4 2=5 3=6", "5=1 6=2 4=3", "1=6 2=4 3=5")
    with pytest.raises(DeadEndError) as caught:
        paired(event)
    assert [way.key for way in caught.value.ways] == ["fewest-rematches"]
    event = paired(event, "fewest-rematches")
    assert [note.text for note in SYSTEM.warnings(event, 4)].count(checks.REMATCH) == 1
    assert "fewest rematches" in event.rounds[-1].notes[0].text


def test_a_dead_end_of_colours_goes_on_as_a_round_robin_if_that_fits():
    event = by_hand(swiss(4, rounds=3), "1=3 2=4", "1=4 2=3")
    with pytest.raises(DeadEndError) as caught:
        paired(event)
    assert sorted(tables(paired(event, caught.value.ways[0].key))) == [(1, 2), (3, 4)]
    assert caught.value.ways[0].key == "round-robin"


def test_running_out_of_time_is_a_dead_end_with_a_way_on(monkeypatch):
    def late(*_arguments):
        raise OutOfTimeError

    monkeypatch.setattr(child, "run", late)
    with pytest.raises(DeadEndError, match="time") as caught:
        paired(swiss(4))
    assert [way.key for way in caught.value.ways] == ["fewest-rematches"]


def test_the_presets_have_the_regulations_rounds_and_only_slow_games_are_rated():
    presets = {name: load_preset(name) for name in ("swiss", "blitz", "rapid", "youth")}
    assert [(one.rounds, one.rated) for one in presets.values()] == [(9, True), (11, False), (7, False), (9, True)]
    assert presets["youth"].seeding == "higher"


@pytest.mark.skipif(not SHARED.is_dir(), reason="the worked example is not in ../shared")
def test_the_danish_worked_example_has_its_35_games_its_places_and_its_expected_scores():
    data = (SHARED / "data/swiss/worked-example-2017-rules.trf").read_bytes()
    event = event_from_trf(data, "example.trf", date(2022, 4, 9), "2017")
    games = [set(tables(event.after(number))) for number in range(1, 8)]
    assert sum(map(len, games)) == 35
    assert [set(tables(paired(event.after(number)))) for number in range(7)] == games

    lines = (SHARED / "sources/swiss-worked-example.da.txt").read_text(encoding="utf-8").splitlines()
    header, *body = (line.split("\t") for line in lines if line.count("\t") > 14 and line.split("\t")[1])
    rows = {int(cells[0]): dict(zip(header, cells, strict=True)) for cells in body if cells[0].isdigit()}
    entrants = (
        replace(one, players=(replace(one.players[0], fide_rating=int(rows[one.id]["Fide rat."])),))
        for one in event.entrants
    )
    event = replace(event, entrants=tuple(entrants), preset=changed(event.preset, {"tie_breaks": ["BH"]}))
    found = {line.entrant: (line.rank, line.values[-2]) for line in SYSTEM.outcome(event).tables[0].lines}
    assert found == {one: (int(row["PI"]), Fraction(row["Eo"].replace(",", "."))) for one, row in rows.items()}
