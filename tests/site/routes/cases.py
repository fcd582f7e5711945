from interclub.cases.operations import filing
from interclub.core.actor import SYSTEM
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of_four
from tests.site.routes.who import ANY_ORGANISER, ANYONE, OWN_ORGANISER, RTN

NATIONAL = RTN | {"organiser"}
TABLE = [
    (ANYONE, "cases.file cases.sent cases.follow cases.own_step"),
    (ANY_ORGANISER | {"ratings"}, "cases.index"),
    (OWN_ORGANISER, "organise.complaints"),
    (NATIONAL, "cases.forum cases.record cases.case cases.step cases.carried_out"),
    (RTN, "cases.sanction cases.decide cases.reopen"),
]


def arguments():
    """A complaint about an event of the federation."""
    about = f"event:{stored(swiss_of_four(), None)}"
    case = filing.record(SYSTEM, about, "complaint-0", filing.CaseParty("Pia Parent"), "The hall is cold.")
    return {"about": about, "case_id": case.id, "case_token": case.token, "case_step": "state"}
