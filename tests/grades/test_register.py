import json
from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import select

from interclub.cases.operations.filing import confirm, send
from interclub.core.actor import SYSTEM
from interclub.core.clock import now
from interclub.core.database import db
from interclub.core.models import PersonalChange
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.events.operations.arbiters import add_arbiter
from interclub.events.operations.finishing import finish, reopen
from interclub.events.operations.notices import set_championship
from interclub.grades import operations
from interclub.grades.models import REGISTER_TABLES, OutsideKind
from interclub.grades.operations import OutsideWork, enter_outside, record_grade, take_step, undo_step
from interclub.grades.queries import own_file
from interclub.league.arbiters.operations import file_report
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.disputes.queries import DisputeGround
from interclub.league.hall.operations import note
from interclub.people.models.people import ERASED, Person
from interclub.rating.models import RatingReturn
from interclub.rules.events.championships import Championship
from interclub.rules.league.dispute import DisputeKind, DisputeOutcome
from interclub.rules.league.grades import ArbiterGrade, GradeStep
from interclub.rules.league.hall import Presence
from interclub.site.privacy.operations.erasing import erase
from interclub.site.privacy.operations.exporting import export
from tests.events.stored import stored
from tests.league.rescheduling.steps import appoint
from tests.site.routes.organise import swiss_of, swiss_of_four
from tests.support.cases import KIM, event_of
from tests.support.league import BIRCH, actor, mail_to, match_of, player, user
from tests.support.pages import text_of

MATCHES = OutsideWork(OutsideKind.LEAGUE, "Division I", date(2022, 10, 2), date(2023, 3, 5), 5)


def rated_open(year, players=60, **more):
    day = date(year, 8, 1)
    return OutsideWork(OutsideKind.LOCAL, "Coast Open", day, day, players, nationally_rated=True, **more)


def bram(*work):
    user("arbiter").name = "Bram Bos"
    db.session.commit()
    record_grade(SYSTEM, user("arbiter").id, ArbiterGrade.B, date(2020, 1, 1))
    for one in work:
        enter_outside(actor("arbiter"), user("arbiter").id, one)
    return user("arbiter").id


def file():
    return own_file(SYSTEM, user("arbiter").id)


def test_the_commission_advises_before_the_board_decides_and_a_step_can_be_undone(league):
    own = bram(MATCHES, rated_open(2021, chief=True), rated_open(2022), rated_open(2023, 50))
    with pytest.raises(UserError, match=r"grade B: 3 \(4 needed"):
        take_step(actor("arbiter"), own, GradeStep.APPLIED)
    enter_outside(actor("arbiter"), own, rated_open(2023), file().outside[-1].id)
    take_step(actor("arbiter"), own, GradeStep.APPLIED)
    assert [mail.subject for mail in mail_to("rtn")] == ["Application received: Bram Bos, Grade A"]
    with pytest.raises(ForbiddenError):
        take_step(actor("arbiter"), own, GradeStep.FAVOURABLE)
    with pytest.raises(ConflictError):
        take_step(SYSTEM, own, GradeStep.CONFIRMED)
    take_step(SYSTEM, own, GradeStep.FAVOURABLE)
    with pytest.raises(UserError, match="reason"):
        take_step(SYSTEM, own, GradeStep.SENT_BACK)
    for step in (GradeStep.SENT_BACK, GradeStep.FAVOURABLE, GradeStep.CONFIRMED):
        assert file().grade is ArbiterGrade.B
        take_step(SYSTEM, own, step, reason="Minuted.")
    assert (file().grade, file().wanted, file().is_eligible) == (ArbiterGrade.A, ArbiterGrade.FIDE, False)
    undo_step(SYSTEM, own, file().steps[-1].id)
    assert (file().grade, file().pending.step) == (ArbiterGrade.B, GradeStep.FAVOURABLE)


def test_what_cannot_be_so_is_refused(league):
    own = bram(MATCHES)
    for changes, cause in (
        ({}, "in the file already"),
        ({"last_day": date(2023, 9, 1)}, "different seasons"),
        ({"last_day": date(2022, 9, 1)}, "before the first"),
        ({"last_day": date(2030, 1, 1)}, "up to today"),
        ({"size": 0}, "from 1 to"),
    ):
        with pytest.raises(UserError, match=cause):
            enter_outside(SYSTEM, own, replace(MATCHES, **changes))
    with pytest.raises(UserError, match="Grade B since"):
        record_grade(SYSTEM, own, ArbiterGrade.A, date(2019, 1, 1))


def test_matches_here_and_outside_add_up_while_they_are_free_of_trouble(league, at):
    bram(OutsideWork(OutsideKind.LEAGUE, "Elsewhere", date(2026, 9, 6), date(2026, 9, 13), 4))
    appoint("Aster 1")
    at("2026-09-27T20:00")
    match = match_of("Aster 1")
    assert file().norms == []
    file_report(SYSTEM, match.id, "Quiet.", 0)
    assert [(norm.ground, norm.day) for norm in file().norms] == [("league", date(2026, 9, 27))]
    ground = DisputeGround(DisputeKind.ARBITER, match.season, match.away.club_id, match=match, team=match.away)
    appeal = filing.file(actor("birch-captain"), ground, "The flag had not fallen.")
    assert file().norms == []
    outcomes.decide(actor("rtn"), appeal.id, DisputeOutcome.REJECTED, "It had.")
    assert len(file().norms) == 1
    note(SYSTEM, match.id, Presence(arbiter_absent=True), [])
    assert (file().norms, file().seasons[0].matches[0].trouble) == ([], "the arbiter was absent")


def test_a_championship_here_is_a_norm_while_it_is_finished(league):
    own, event = bram(), swiss_of_four()
    event_id = stored(event.after(1), club_id=None)
    add_arbiter(SYSTEM, event_id, user_id=own, chief=True)
    finish(SYSTEM, event_id, early=True)
    assert (file().norms, file().events[0].field.players) == ([], 4)
    set_championship(SYSTEM, event_id, Championship.JUNIOR)
    assert [(norm.ground, norm.chief) for norm in file().norms] == [("championship", True)]
    reopen(SYSTEM, event_id, "A wrong result")
    assert file().norms == []


def test_an_open_here_is_a_norm_if_it_is_rated_and_has_over_50_players(league):
    own = bram()
    for players, fide_rated in ((52, True), (52, False), (50, True)):
        event_id = stored(swiss_of(players).after(1), club_id=BIRCH)
        add_arbiter(SYSTEM, event_id, user_id=own, chief=False)
        finish(SYSTEM, event_id, early=True)
        db.session.add(RatingReturn(event_id=event_id, responsible="Fien", fide_rated=fide_rated, registered_at=now()))
        db.session.commit()
    assert [one.norm and one.norm.ground for one in file().events] == ["rated", None, None]


def test_the_file_tells_of_appeals_in_an_event_once_they_are_confirmed(league, at):
    own, about = bram(), event_of("youth", play={"end": "19:30:00"})
    add_arbiter(SYSTEM, int(about.partition(":")[2]), user_id=own, chief=True)
    at("2026-09-25T20:30")
    case = send(about, "appeal-1", KIM, "The flag had not fallen.")
    assert file().events[0].appeals == ""
    confirm(case.token)
    assert file().events[0].appeals.endswith("2026: not decided yet.")


def test_the_arbiter_fills_the_file_and_prints_the_dossier(app, browser, printed_as_text):
    with app.app_context():
        bram(MATCHES, rated_open(2021), rated_open(2022))
    arbiter = browser("arbiter")
    url = arbiter.page("/me/arbiter").find("a", string="Grades and norms")["href"]
    assert "not met Norms as chief arbiter: 0" in text_of(arbiter.page(url))
    typed = {"name": "<b>Open", "first_day": "2023-08-01", "last_day": "2023-08-07", "size": "60", "winners": "Wim"}
    arbiter.submit(f"{url}outside/event", typed | {"chief": "y", "fide_rated": "y"})
    arbiter.submit(arbiter.page(url).find("a", string="<b>Open")["href"], {"place": "Ostend"})
    arbiter.submit(f"{url}address", {"address": "Kerkstraat 1"})
    assert "waits for the commission" in text_of(arbiter.submit(url, form="#application form"))
    browser("rtn").submit(f"{url}application", {"step": "favourable"})
    dossier = text_of(arbiter.get(f"{url}dossier.pdf"))
    for fact in (
        "Kerkstraat 1",
        "<b>Open (entered from outside)",
        "Place Ostend",
        "Winners Wim",
        "Grade A · eligible",
        "in favour",
    ):
        assert fact in dossier


def test_the_file_is_exported_and_erased(league):
    own = bram(MATCHES, rated_open(2021, chief=True), rated_open(2022), rated_open(2023))
    operations.set_address(SYSTEM, own, "Kerkstraat 1")
    take_step(SYSTEM, own, GradeStep.APPLIED)
    records = json.loads(export(SYSTEM, "arbiter@example.org"))["records"]
    assert {table.__tablename__ for table in REGISTER_TABLES} <= records.keys()
    enter_outside(SYSTEM, own, rated_open(2024, winners=db.session.get(Person, player(BIRCH, 1)).name))
    erase(SYSTEM, player(BIRCH, 1))
    assert file().outside[-1].winners == ERASED
    erase(SYSTEM, "arbiter@example.org")
    assert [row for table in REGISTER_TABLES for row in db.session.scalars(select(table))] == []
    assert "Kerkstraat" not in repr(db.session.scalars(select(PersonalChange.after)).all())
