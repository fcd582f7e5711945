from datetime import date

import pytest
from sqlalchemy import select

from interclub.cases import queries
from interclub.cases.forums import forum_of
from interclub.cases.operations import deciding, filing
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.errors import ConflictError, ForbiddenError, NotFoundError, UserError
from interclub.events.operations import finishing
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.cases import DisputeOutcome, PanelVote, SanctionKind
from interclub.site.other_tasks import upkeep_tasks
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.support.cases import KIM, PANEL, event_of
from tests.support.league import ASTER, actor, brussels

pytestmark = pytest.mark.usefixtures("league")
ALLOWED, REJECTED = DisputeOutcome.ALLOWED, DisputeOutcome.REJECTED


def subjects(name):
    return list(db.session.scalars(select(Mail.subject).filter_by(recipient=f"{name}@example.org").order_by(Mail.id)))


def sanction(about, kind=SanctionKind.PRIZES, **options):
    first = forum_of(about).respondents()[0].id
    return filing.propose_sanction(actor("rtn"), about, first, kind, "Left without a word.", **options)


def test_kims_protest_gets_three_votes_each_way_and_is_rejected(at):
    about, organiser = event_of("youth", play={"end": "19:30:00"}), actor("organiser")
    at("2026-09-25T20:30")
    case = filing.send(about, "appeal-1", KIM, "The flag had not fallen.")
    at("2026-09-25T20:31")
    with pytest.raises(UserError, match=r"by Fri 25 Sept?, 20:30"):
        filing.send(about, "appeal-1", KIM, "Nor had mine.")
    filing.confirm(case.token)
    votes = dict(enumerate([PanelVote.ALLOW] * 3 + [PanelVote.REJECT] * 3 + [PanelVote.NONE]))
    with pytest.raises(UserError, match="Name every member"):
        deciding.decide(organiser, case.id, "Split.", votes=votes)
    with pytest.raises(UserError, match="two seats"):
        deciding.name_panel(organiser, about, PANEL | {6: PANEL[0].upper()})
    deciding.name_panel(organiser, about, PANEL)
    with pytest.raises(UserError, match="Nobody has voted"):
        deciding.decide(organiser, case.id, "Split.", votes=dict.fromkeys(PANEL, PanelVote.NONE))
    deciding.decide(organiser, case.id, "Split.", ALLOWED, votes)
    assert (case.outcome, len(case.votes)) == (REJECTED, 7)
    with pytest.raises(UserError, match="no decision here to appeal"):
        filing.appeal(case.token, "Unfair.")
    deciding.reopen(organiser, case.id, "Gil's vote was misread.")
    deciding.decide(organiser, case.id, "Four to three.", votes=votes | {6: PanelVote.ALLOW})
    assert (case.outcome, case.to_carry_out) == (ALLOWED, True)


def test_a_ladder_appeal_goes_by_friday_and_its_committee_is_reminded_once(at):
    about, club = event_of("keizer", ASTER, date(2026, 9, 22)), actor("aster-club")
    assert [one.key for one in forum_of(about).occasions()] == ["appeal-1"]
    at("2026-09-26T09:00")
    with pytest.raises(UserError, match="The time is over"):
        filing.record(club, about, "appeal-1", KIM, "Touched piece.")
    with pytest.raises(UserError, match="cannot date from before"):
        filing.record(club, about, "appeal-1", KIM, "Touched piece.", posted_at=brussels("2026-09-21T12:00"))
    case = filing.record(club, about, "appeal-1", KIM, "Touched piece.", posted_at=brussels("2026-09-25T23:59"))
    assert case.due.first_late == brussels("2026-10-10T00:00")
    assert [len(queries.waiting_for(actor(who))) for who in ("aster-club", "birch-club", "rtn")] == [1, 0, 0]
    for moment, reminders in (("10-06T23:00", 0), ("10-07T00:01", 1), ("10-08T00:01", 1)):
        at(f"2026-{moment}")
        for task in upkeep_tasks(clock.now()):
            task.run()
        assert sum("Waiting" in subject for subject in subjects("aster-club")) == reminders


def test_a_bughouse_appeal_has_fourteen_days():
    (occasion,) = forum_of(event_of("bughouse", ASTER)).occasions()
    assert (occasion.deadline.first_late, occasion.procedure.decided_by) == (brussels("2026-10-10T00:00"), "board")


def test_an_event_that_finishes_early_ends_with_its_last_round():
    about = event_of(day=date(2026, 9, 1))
    row = forum_of(about).row
    finishing.finish(SYSTEM, row.id, early=True)
    row.dates = (date(2026, 9, 1), date(2026, 12, 1))
    assert not queries.to_file(forum_of(about), clock.now())[0].is_open(clock.now())


def test_what_nobody_confirms_tells_no_official_and_is_forgotten(at):
    about = event_of()
    case = filing.send(about, "complaint-0", KIM, "Cold.")
    assert filing.send(about, "complaint-0", KIM, "Cold.") is case
    assert subjects("rtn") == []
    with pytest.raises(UserError, match="not confirmed"):
        deciding.decide(actor("rtn"), case.id, "No.", REJECTED)
    token = case.token
    at("2026-10-02T20:00")
    assert not tick(clock.now(), upkeep_tasks(clock.now())).failing
    assert subjects("kim") == []
    with pytest.raises(NotFoundError):
        filing.confirm(token)


def test_what_is_withdrawn_before_it_is_confirmed_leaves_no_address():
    filing.withdraw(filing.send(event_of(), "complaint-0", KIM, "Cold.").token)
    assert (queries.has_cases(), subjects("kim")) == (False, [])


def test_the_organiser_answers_a_complaint_but_neither_decides_nor_withdraws_it():
    case, organiser = filing.record(SYSTEM, event_of(), "complaint-0", KIM, "Cold."), actor("organiser")
    filing.add_statement((organiser, case.id), "The boiler broke.")
    for step in (
        lambda: deciding.decide(organiser, case.id, "No.", REJECTED),
        lambda: filing.withdraw((organiser, case.id)),
        lambda: filing.add_statement((actor("aster-club"), case.id), "Hello."),
    ):
        with pytest.raises(ForbiddenError):
            step()
    filing.withdraw(case.token)
    with pytest.raises(ConflictError, match="withdrawn"):
        deciding.decide(actor("rtn"), case.id, "No.", REJECTED)
    assert [subject.split(" · ")[-1] for subject in subjects("kim")] == ["Filed", "Statement added", "Withdrawn"]


def test_a_sanction_waits_for_the_partys_view_and_falls_with_an_appeal(at):
    about, rtn = event_of(), actor("rtn")
    case = sanction(about, email=KIM.email)
    with pytest.raises(UserError, match="heard first"):
        deciding.decide(rtn, case.id, "Proved.", ALLOWED)
    with pytest.raises(UserError, match="can drop"):
        filing.withdraw(case.token)
    filing.add_statement(case.token, "I was ill.")
    deciding.decide(rtn, case.id, "Proved.", ALLOWED)
    assert queries.sanctioned(about, SanctionKind.PRIZES) == {case.respondent}
    at("2026-10-10T00:00")
    with pytest.raises(UserError, match="The time is over"):
        filing.appeal(case.token, "Here is the note.")
    with pytest.raises(ForbiddenError):
        filing.appeal(case.token, "Here is the note.", brussels("2026-10-09T12:00"))
    appeal = filing.appeal((rtn, case.id), "Here is the note.", brussels("2026-10-09T12:00"))
    with pytest.raises(ConflictError, match="taken over"):
        deciding.reopen(rtn, case.id, "A mistake.")
    deciding.decide(rtn, appeal.id, "The note is good.", ALLOWED)
    assert queries.sanctioned(about, SanctionKind.PRIZES) == set()
    assert queries.waiting_for(rtn) == []


def test_no_sanction_is_imposed_after_45_days_above_the_maximum_or_in_a_clubs_event(at):
    about = event_of(day=date(2026, 8, 11))
    with pytest.raises(UserError, match="maximum is €200"):
        sanction(about, SanctionKind.FINE, fine=20001)
    with pytest.raises(UserError, match="own events"):
        sanction(event_of(club_id=ASTER))
    case = sanction(about, SanctionKind.FINE, fine=20000, hearing=False)
    at("2026-09-26T00:00")
    with pytest.raises(UserError, match="had to be imposed before midnight on Fri 25"):
        deciding.decide(actor("rtn"), case.id, "Proved.", ALLOWED)
    deciding.decide(actor("rtn"), case.id, "Too late.", REJECTED)
    assert case.outcome is REJECTED


def test_deleting_an_event_deletes_its_cases():
    event_id = stored(new_event(4, system="swiss", rounds=3), None)
    case = filing.record(SYSTEM, f"event:{event_id}", "complaint-0", KIM, "My entry was refused.")
    filing.add_statement(case.token, "Twice.")
    deciding.decide(SYSTEM, case.id, "It was full.", REJECTED)
    filing.appeal(case.token, "It was not.")
    finishing.delete_event(SYSTEM, event_id)
    assert not queries.has_cases()
