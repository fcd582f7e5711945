"""Cases in words."""

from interclub.cases.models import CaseRow
from interclub.core.language import _, figures
from interclub.rules.common.cases import CaseKind, Decider, DisputeOutcome, PanelSeat, PanelVote, SanctionKind


def outcome_name(outcome: DisputeOutcome) -> str:
    return {
        DisputeOutcome.ALLOWED: _("allowed"),
        DisputeOutcome.REJECTED: _("rejected"),
        DisputeOutcome.WITHDRAWN: _("withdrawn"),
    }[outcome]


def case_outcome(outcome: DisputeOutcome, kind: CaseKind) -> str:
    if kind is CaseKind.SANCTION:
        return _("imposed") if outcome is DisputeOutcome.ALLOWED else _("dropped")
    return outcome_name(outcome)


def kind_name(kind: CaseKind) -> str:
    return {
        CaseKind.COMPLAINT: _("Complaint about the event"),
        CaseKind.APPEAL: _("Appeal against the arbiter"),
        CaseKind.OBJECTION: _("Objection to a rating"),
        CaseKind.SANCTION: _("Sanction"),
        CaseKind.COMMISSION: _("Appeal to the disputes commission"),
    }[kind]


def case_title(row: CaseRow) -> str:
    return _("Case %(number)s: %(kind)s", number=row.id, kind=kind_name(row.kind))


def who_decides(decider: Decider) -> str:
    return {
        Decider.DIRECTOR: _("The {director} decides."),
        Decider.ORGANISER: _("The event's organiser decides."),
        Decider.COMMITTEE: _("The tournament committee decides."),
        Decider.BOARD: _("The club's board decides."),
        Decider.PANEL: _("The appeals panel decides by majority. A tie upholds the arbiter."),
        Decider.RATINGS: _("The ratings officer decides."),
        Decider.COMMISSION: _("The disputes commission decides."),
    }[decider]


def sanction_name(sanction: SanctionKind, fine: int | None = None) -> str:
    name = {
        SanctionKind.WARNING: _("Warning"),
        SanctionKind.REPRIMAND: _("Reprimand"),
        SanctionKind.RESULT: _("Change of a result"),
        SanctionKind.FINE: _("Fine"),
        SanctionKind.PRIZES: _("Loss of prizes"),
        SanctionKind.EXCLUSION: _("Suspension or exclusion from the event"),
    }[sanction]
    return f"{name} ({figures.euros(fine)})" if fine else name


def seat_name(seat: PanelSeat) -> str:
    return {
        "chair": _("Youth director, in the chair"),
        "delegate": _("Delegate of %(region)s", region=seat.region),
        "player": _("Player of %(region)s", region=seat.region),
    }[seat.role]


def vote_name(vote: PanelVote) -> str:
    return {
        PanelVote.ALLOW: _("For the appeal"),
        PanelVote.REJECT: _("Against the appeal"),
        PanelVote.NONE: _("Absent or abstaining"),
    }[vote]


def step_name(action: str) -> str:
    """By the action in the audit log."""
    return {
        "case.filed": _("Filed"),
        "case.proposed": _("Sanction proposed"),
        "case.stated": _("Statement added"),
        "case.withdrawn": _("Withdrawn"),
        "case.decided": _("Decided"),
        "case.reopened": _("Reopened"),
        "case.reminded": _("Waiting for a decision"),
    }[action]
