"""Where one system's rules meet the shared moves, withdrawals and titles."""

from dataclasses import replace

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import ladder as no_shows
from interclub.events.operations import rounds
from interclub.events.operations.adjusting import Move, adjust
from interclub.events.systems.base import system_of
from interclub.rules.events.event import AbsenceKind
from interclub.rules.events.keizer.ladder import Ladder
from interclub.rules.events.keizer.no_shows import repaired
from interclub.rules.events.keizer.pairing import NO_EXEMPTION
from interclub.rules.events.teams import plan
from tests.events.builder import paired, played
from tests.events.ladders import away, declares, ladder, tables, with_entrant
from tests.events.stored import stored
from tests.events.team_tables import outcome, team_event


def loaded(event_id):
    return load_event(event_by_id(event_id))


def opened(event):
    event_id = stored(event)
    return event_id, [None, *loaded(event_id).by_id]


def test_a_no_show_in_a_published_ladder_round_never_makes_the_opponent_absent(league):
    event_id, ids = opened(ladder(4, "1-2:? 3-4:1"))
    with pytest.raises(UserError, match="No-shows"):
        adjust(SYSTEM, event_id, 1, Move.NO_SHOW, ids[2])
    no_shows.settle(SYSTEM, event_id, 1, {ids[2]: AbsenceKind.UNANNOUNCED})
    assert Ladder(loaded(event_id)).scores[ids[1]] == 110 + 110


def test_after_a_double_forfeit_a_latecomer_gives_the_other_no_win(league):
    event_id, ids = opened(ladder(4, "1-2:x 3-4:1"))
    no_shows.settle(SYSTEM, event_id, 1, {ids[2]: AbsenceKind.NOTIFIED})
    scores = Ladder(loaded(event_id)).scores
    assert (scores[ids[1]], 3 * scores[ids[2]]) == (110, 4 * 110)


def test_the_notes_on_a_bye_go_when_its_holder_is_paired_on_the_night():
    event = paired(ladder(3))
    assert declares(event.rounds[0], NO_EXEMPTION)
    again = repaired(away(event, 1, event.rounds[0].pairings[0].first, kind="unannounced"), 1)
    assert ([len(one) for one in tables(again)], declares(again, NO_EXEMPTION)) == ([2], False)


def test_a_ladder_with_no_round_has_a_final_table_but_no_champion():
    event = ladder(3)
    final = system_of(event.preset).final_outcome(event)
    assert ([line.values[0] for line in final.tables[0].lines], final.awards) == ([110, 110, 109], ())


def test_a_stored_round_robin_does_not_rest_on_the_words_of_its_notes(league):
    event = played(paired(team_event("bughouse", 4), "round-robin"), lambda _: "10")
    stored(ladder(3))
    event_id, ids = opened(replace(event, rounds=(replace(event.rounds[0], notes=()),)))
    found = plan.round_robin_of(loaded(event_id))
    assert found == plan.TeamRoundRobin(tuple(ids[team] for team in plan.round_robin_of(event).teams), 3)


def test_a_round_robin_is_kept_with_its_first_round_and_undone_with_it(league):
    event_id, _ = opened(team_event("bughouse", 4))
    rounds.pair(SYSTEM, event_id, "double-round-robin")
    assert plan.regular_rounds(loaded(event_id)) == 6
    rounds.undo(SYSTEM, event_id, 1)
    assert plan.regular_rounds(loaded(event_id)) == 7


def test_a_clubs_own_school_event_gives_no_national_title():
    event = replace(team_event("schools", 2, "1-2:1111", rounds=1), club_id=1)
    assert [note.text for note in outcome(event).awards] == ["Inter-school champion %(value)s: %(names)s"]


@pytest.mark.parametrize(("size", "champion"), [(4, 2), (3, 1)])
def test_35_c_forfeiting_the_finals_last_round_costs_the_title_but_leaving_on_a_bye_does_not(size, champion):
    def by_strength(match):
        if match.is_complete:
            return "----" if match.first == 1 else "++++"
        if 1 in match.entrants:
            return "1111" if match.first == 1 else "0000"
        return "1100" if size == 3 or 2 not in match.entrants else "1110" if match.first == 2 else "0001"

    for seed in range(40):
        event = replace(team_event("youth-interclubs-u16", size), seed=str(seed))
        event = played(paired(played(paired(event), by_strength)), by_strength)
        last = tables(paired(event).rounds[2])
        if (1,) in last or {1, 4} in map(set, last):
            break
    event = played(paired(with_entrant(event, 1, withdrawn_from=3)), by_strength)
    assert [note.entrants for note in outcome(event).awards] == [(champion,)]
