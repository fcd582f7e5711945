"""The names of the scheduled jobs."""

from interclub.core.language import _


def job_name(job: str) -> str:
    return {
        "reassess": _("Record missed deadlines, uphold routine findings, lapse open ones"),
        "windows": _("Close the time to appeal or countersign"),
        "import": _("Take note of an import, without mail"),
        "plan": _("Work out what is due"),
        "findings": _("Tell clubs of their findings"),
        "press": _("Publish the table for the press"),
        "tables": _("Publish the round's tables"),
        "date": _("Remind to agree a date for a cup tie"),
        "unplayed": _("Report a cup tie that is not played in time"),
        "lineup": _("Remind of a missing lineup"),
        "recheck": _("Warn of a saved lineup that has gone bad"),
        "forfeit": _("Remind to announce a forfeit"),
        "score": _("Remind to send the team score"),
        "card": _("Remind to enter the card"),
        "signature": _("Remind to sign the card"),
        "confirmation": _("Remind to confirm corrections"),
        "games": _("Remind hosts to send in the games"),
        "plea": _("Remind of the time to plead"),
        "lapse": _("Remind the {director} of findings about to lapse"),
        "returns": _("Remind organisers to send their results for the rating"),
        "stakes": _("Work out what is at stake"),
        "event-report": _("Remind of an organiser's report"),
        "backup": _("Back up the database"),
        "selections": _("Report lapsed invitations"),
        "cases": _("Remind of complaints"),
        "registrations": _("Move the waiting lists of events on, and send their fields"),
        "unconfirmed": _("Forget registrations, complaints and applications that were not confirmed"),
        "pull": _("Pull a rehearsal from its source"),
    }[job]
