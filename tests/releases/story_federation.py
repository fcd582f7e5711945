"""The story's part outside the league's matches: who may play, events' paperwork, arbiters and selections."""

from datetime import date, timedelta

from interclub.cases.forums import forum_of
from interclub.cases.operations import deciding, filing
from interclub.cases.queries import to_file
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.events.operations.arbiters import add_arbiter
from interclub.events.operations.finishing import finish
from interclub.events.operations.notices import set_notice
from interclub.events.prizes.operations import set_prizes, set_terms
from interclub.events.prizes.queries import PrizeTerms
from interclub.events.registration.operations import organising
from interclub.events.reports.operations import send_report
from interclub.grades.models import OutsideKind
from interclub.grades.operations import OutsideWork, enter_outside, record_grade, set_address, take_step
from interclub.rating.operations import returns
from interclub.rules.common.bars import BanCause, ClubBan
from interclub.rules.common.cases import DisputeOutcome, PanelVote, SanctionKind
from interclub.rules.league.grades import ArbiterGrade, GradeStep
from interclub.rules.selections.call import BoardDecision
from interclub.selections.operations import applications, calls, candidates, invitations
from interclub.standing.operations import annulments, bans, dues, residents, unrated
from interclub.standing.queries.annulments import unpaid_entries
from interclub.standing.queries.dues import dues_cases
from tests.support import cases, rating, registrations, selections
from tests.support.bars import add_period, lapse
from tests.support.league import ASTER, BIRCH, CEDAR, DUNE, player, user


def tell_of_the_federation(season):
    today = clock.now().date()
    _championship(season, today)
    _standing(season, today)
    _protest(today)
    _registrations()
    _grades(today)
    _returns(today)
    _selection(today)


def _championship(season, today):
    """It ends after one round, on a day on which two of its players had no licence."""
    day = today - timedelta(days=1)
    about = cases.members_event(day)
    event_id = int(about.partition(":")[2])
    set_notice(SYSTEM, event_id, {"start": "14:00", "house_rules": "Phones are switched off."})
    add_arbiter(SYSTEM, event_id, user_id=user("arbiter").id, chief=True)
    set_prizes(SYSTEM, event_id, "overall", [(5000, "Cup", 2000), (2500, "", 0)])
    set_terms(SYSTEM, event_id, PrizeTerms(other_fees=8000))
    complaint = filing.record(SYSTEM, about, "complaint-0", cases.KIM, "The light is too weak.")
    filing.add_statement(complaint.token, "It was so all evening.")
    deciding.decide(SYSTEM, complaint.id, "It was the same for all.", DisputeOutcome.REJECTED)
    filing.appeal(complaint.token, "One lamp was out.")
    offender = forum_of(about).respondents()[0].id
    fine = filing.propose_sanction(SYSTEM, about, offender, SanctionKind.FINE, "A phone.", fine=2500, hearing=False)
    deciding.decide(SYSTEM, fine.id, "It is not disputed.", DisputeOutcome.ALLOWED)
    add_period(SYSTEM, season.name, player(ASTER, 2), lapse(day, day))
    annulments.annul(SYSTEM, unpaid_entries(today)[0].player_id)
    finish(SYSTEM, event_id, early=True)
    send_report(SYSTEM, event_id, "It ended early, since the hall was flooded.")


def _standing(season, today):
    ban = ClubBan(DUNE, BanCause.NOTICE, today + timedelta(days=1), today + timedelta(days=5))
    bans.save_ban(SYSTEM, ban, [player(DUNE, 20)], "The region has asked for it.")
    residents.set_residence(SYSTEM, player(CEDAR, 3), date(2023, 5, 1))
    unrated.set_aside(SYSTEM, season.name, player(CEDAR, 20))
    for place in (7, 8):
        add_period(SYSTEM, season.name, player(BIRCH, place), lapse("2026-09-27", "2026-09-27"))
    charged, exempt, *_ = dues_cases(season)
    dues.charge(SYSTEM, season.name, charged.first.origin, 2500)
    dues.exempt(SYSTEM, season.name, exempt.first.origin, foreign_licence=True)


def _protest(today):
    about = cases.event_of("youth", day=today)
    deciding.name_panel(SYSTEM, about, dict(list(cases.PANEL.items())[: len(forum_of(about).seats)]))
    protest = filing.record(SYSTEM, about, to_file(forum_of(about), clock.now())[0].key, cases.KIM, "It was mate.")
    votes = (PanelVote.NONE, *[PanelVote.ALLOW, PanelVote.REJECT] * 3)
    deciding.decide(SYSTEM, protest.id, "The witnesses disagree.", votes=dict(enumerate(votes)))


def _registrations():
    """One has paid, one has not, and one waits for a place."""
    event_id = registrations.open_event(places=2)
    first, *_ = [registrations.registered(event_id, who) for who in (player(ASTER, 1), "Visser", player(BIRCH, 3))]
    organising.take_payment(SYSTEM, event_id, first.id)


def _grades(today):
    arbiter = user("arbiter").id
    record_grade(SYSTEM, arbiter, ArbiterGrade.B, date(2022, 3, 1), "The regional federation")
    set_address(SYSTEM, arbiter, "Invented Street 1, 1000 Brussels")
    enter_outside(
        SYSTEM, arbiter, OutsideWork(OutsideKind.LEAGUE, "Division I", date(2023, 10, 1), date(2024, 3, 1), 6)
    )
    for year in (2023, 2024, 2025):
        days = date(year, 4, 10), date(year, 4, 16)
        details = {"chief": True, "nationally_rated": True, "time_control": "90 min + 30 s/move"}
        work = OutsideWork(OutsideKind.NATIONAL, "Coast Open", *days, 80, "Town hall", "A club", **details)
        enter_outside(SYSTEM, arbiter, work)
    take_step(SYSTEM, arbiter, GradeStep.APPLIED, today)


def _returns(today):
    day = today - timedelta(days=4)
    sent = rating.registered("Closed group", [day])
    returns.send_file(SYSTEM, sent, rating.tournament(rating.ASTERS[:1:-1], "Closed group", day))
    rating.registered("Rating weekend", [today + timedelta(weeks=3)])


def _selection(today):
    """One has accepted and has a bill, and one has not yet confirmed an application."""
    selections.know_members()
    call_id = calls.open_call(SYSTEM, "youth", "Youth abroad", today + timedelta(weeks=20))
    calls.change_call(SYSTEM, call_id, {"amounts": {"flight": 28000}, "apply_by": today + timedelta(weeks=2)})
    details = {"email": "candidate@example.org", "motivation": "Works hard."}
    key = candidates.add_candidate(SYSTEM, call_id, player(ASTER, 4), "applicants", **details)
    candidates.set_exception(SYSTEM, call_id, key, "Missed the championship.", BoardDecision.PLACE, "Was ill.")
    invitations.invite(SYSTEM, call_id, [key])
    invitations.record_reply(SYSTEM, call_id, key, accepts=True)
    applications.apply(call_id, player(BIRCH, 4), "applicant@example.org", "Would like to go.")
