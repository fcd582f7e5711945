from datetime import date

import pytest

from interclub.cases import queries
from interclub.cases.forums import forum_of
from interclub.cases.operations import deciding, filing
from interclub.errors import UserError
from interclub.events.operations import configuring, finishing, results, rounds
from interclub.events.prizes.operations import set_prizes
from interclub.events.prizes.queries import prize_plan
from interclub.events.queries.applicants import Barred
from interclub.events.queries.rounds import result_cells
from interclub.finance.operations import bills
from interclub.league.members.operations.periods import correct_period
from interclub.league.members.queries.register import periods_of
from interclub.people.queries.clearance import obstacles
from interclub.rules.common.bars import IN_LEAGUE
from interclub.rules.common.cases import DisputeOutcome, SanctionKind
from tests.support.cases import event_of, members_event
from tests.support.league import actor

pytestmark = pytest.mark.usefixtures("league")
ALLOWED = DisputeOutcome.ALLOWED


def imposed(about, kind, words="A phone rang.", **options):
    first = forum_of(about).respondents()[0].id
    case = filing.propose_sanction(actor("rtn"), about, first, kind, words, hearing=False, **options)
    deciding.decide(actor("rtn"), case.id, "Proved.", ALLOWED)
    return case


def barred_rounds(about, person):
    return [number for number in (1, 2, 3) if person in Barred(forum_of(about).event, number).obstacles]


def test_a_fine_is_billed_and_what_was_paid_comes_back_when_it_is_overturned():
    case, rtn = imposed(members_event(), SanctionKind.FINE, fine=5000), actor("rtn")
    assert (case.bill.left, case.bill.due_on, case.to_carry_out) == (5000, date(2026, 10, 25), False)
    bills.record_payment(actor("treasurer"), case.bill.book, case.bill.id, 2000, date(2026, 9, 25))
    appeal = filing.appeal(case.token, "It was not mine.")
    deciding.decide(rtn, appeal.id, "It was not.", ALLOWED)
    assert (case.bill.left, case.bill.refundable) == (0, 2000)
    deciding.reopen(rtn, appeal.id, "The wrong case.")
    assert (case.bill.left, case.bill.refundable) == (3000, 0)


def test_an_exclusion_bars_from_the_rest_of_that_event_alone_until_it_is_taken_back():
    about, other, rtn = members_event(), members_event(date(2026, 9, 24)), actor("rtn")
    case = imposed(about, SanctionKind.EXCLUSION)
    assert (barred_rounds(about, case.person_id), barred_rounds(other, case.person_id)) == ([2, 3], [])
    assert obstacles(IN_LEAGUE, case.barred_from) == {}
    assert [row for row, _forum in queries.waiting_for(actor("organiser"))] == [case]
    event_id = forum_of(about).row.id
    with pytest.raises(UserError, match="may not play"):
        rounds.publish(rtn, event_id, rounds.pair(rtn, event_id), confirmed=True)
    deciding.reopen(rtn, case.id, "The wrong player.")
    assert barred_rounds(about, case.person_id) == []


def test_an_exclusion_follows_postponed_rounds_and_is_changed_only_through_its_case():
    about, rtn = members_event(), actor("rtn")
    case, row = imposed(about, SanctionKind.EXCLUSION), forum_of(about).row
    dates = [row.dates[0], date(2026, 9, 30), date(2026, 11, 6)]
    configuring.configure(rtn, row.id, name=row.name, place="", dates=dates, settings={})
    assert barred_rounds(about, case.person_id) == [2, 3]
    (bar,) = periods_of(case.person_id)
    with pytest.raises(UserError, match=f"follows case {case.id}"):
        correct_period(rtn, "2026-27", case.person_id, bar, None)
    deciding.reopen(rtn, case.id, "The wrong player.")
    assert periods_of(case.person_id) == ()


def test_deleting_an_event_lifts_its_fines_and_suspensions():
    about, rtn = members_event(), actor("rtn")
    bill, person = imposed(about, SanctionKind.FINE, fine=5000).bill, imposed(about, SanctionKind.EXCLUSION).person_id
    event_id, event = forum_of(about).row.id, forum_of(about).event
    cells = result_cells(event, event.rounds[0])
    results.enter(rtn, event_id, 1, [results.Edit(cell, shown, "") for cell, shown in cells.items()])
    rounds.undo(rtn, event_id, 1)
    finishing.delete_event(rtn, event_id)
    assert (bill.left, periods_of(person)) == (0, ())


def test_lifting_one_suspension_leaves_another_of_the_same_days():
    about, until = members_event(), date(2026, 10, 2)
    with pytest.raises(UserError, match="Only a suspension"):
        imposed(about, SanctionKind.WARNING, until=until)
    with pytest.raises(UserError, match="has passed"):
        imposed(about, SanctionKind.EXCLUSION, until=date(2026, 9, 24))
    cases = [imposed(about, SanctionKind.EXCLUSION, words, until=until) for words in ("Rude.", "Late.")]
    for case, left in zip(cases, ([2], []), strict=True):
        deciding.decide(actor("rtn"), filing.appeal(case.token, "No.").id, "Not proved.", ALLOWED)
        assert barred_rounds(about, case.person_id) == left


def test_a_loss_of_prizes_passes_the_prize_on_until_it_is_taken_back():
    about, rtn = event_of(), actor("rtn")
    event_id = forum_of(about).row.id
    set_prizes(rtn, event_id, "overall", [(10000, "", 0)])
    finishing.finish(rtn, event_id, early=True)

    def cash():
        forum = forum_of(about)
        pools = prize_plan(forum.row, forum.event).awarded.pools
        return {win.entrant: win.cash for pool in pools for win in pool.wins}

    first, second = cash()
    case = filing.propose_sanction(rtn, about, first, SanctionKind.PRIZES, "Arranged.", hearing=False)
    deciding.decide(rtn, case.id, "Proved.", ALLOWED)
    assert cash() == {second: 10000}
    deciding.reopen(rtn, case.id, "The wrong player.")
    assert cash() == {first: 5000, second: 5000}
