"""The complaints that an event takes, and its director's sanctions (art. 14, 15, 56 and 57)."""

from interclub.rules.common.cases import CaseDays, CaseKind, Decider, Procedure, SanctionRules
from interclub.rules.events.settings import PresetSection


class Complaints(PresetSection):
    #: Whether it takes complaints about the event as a whole, and for how long after its end.
    taken: bool = True
    days: CaseDays = 15
    commission_days: CaseDays = 14
    #: Against a decision in a round. Its time runs from the round's scheduled end.
    appeal: Procedure | None = None
    sanctions: SanctionRules = SanctionRules()

    def procedures(self, *, of_club: bool) -> dict[CaseKind, Procedure]:
        """The director has no part in a club's own event."""
        found = {CaseKind.APPEAL: self.appeal} if self.appeal else {}
        if of_club:
            general = {CaseKind.COMPLAINT: Procedure(decided_by=Decider.ORGANISER, days=self.days)}
        else:
            general = {
                kind: Procedure(decided_by=Decider.DIRECTOR, days=days, commission_days=self.commission_days)
                for kind, days in ((CaseKind.COMPLAINT, self.days), (CaseKind.SANCTION, self.sanctions.days))
            }
        return found | {kind: one for kind, one in general.items() if self.taken or kind is CaseKind.SANCTION}
