"""A complaint, a protest that the panel has decided, a ladder appeal, a fine, and an objection to a rating."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from interclub.cases.forums import Forum, forum_of
from interclub.cases.operations import deciding, filing
from interclub.cases.operations.filing import CaseParty
from interclub.cases.queries import to_file
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.models import EventRow
from interclub.people.models.ratings import RatingList
from interclub.rating.queries.public import ranking
from interclub.rules.common.cases import DisputeOutcome, PanelVote, SanctionKind
from interclub.seasons.models import SeasonRow

VOTES = (PanelVote.NONE, *[PanelVote.ALLOW, PanelVote.REJECT] * 3)


def add_to(row: SeasonRow, now: datetime) -> None:
    national, youth = _event("Open"), _event("Youth championship")
    text = "The light over the last row of tables is too weak to read a scoresheet by."
    filing.record(SYSTEM, national.about, "complaint-0", CaseParty(national.respondents()[0].name), text)
    offender, text = national.respondents()[1].id, "A phone rang in round 2, after a warning in round 1."
    fine = filing.propose_sanction(SYSTEM, national.about, offender, SanctionKind.FINE, text, fine=2500, hearing=False)
    deciding.decide(SYSTEM, fine.id, "The arbiter's note is not disputed.", DisputeOutcome.ALLOWED)

    adults = [one.name for one in national.respondents()[2:]]
    deciding.name_panel(SYSTEM, youth.about, dict(enumerate(adults[: len(youth.seats)])))
    protest = _appeal(youth, now, "The arbiter gave the game as lost on time, but it was mate before the flag fell.")
    deciding.decide(SYSTEM, protest, "The witnesses disagree.", votes=dict(enumerate(VOTES)))
    _appeal(_event("Club ladder"), now, "I was made to move a piece that I had only adjusted.")

    day = db.session.scalars(select(func.max(RatingList.day))).one()
    rated = db.session.scalars(ranking(day)).first()
    if rated:
        party, text = CaseParty(rated.person.name), "My win in round 3 of the Masters is counted as a draw."
        filing.record(SYSTEM, f"rating:{day}:{rated.person_id}", "objection-0", party, text, adults[-1])


def _event(name: str) -> Forum:
    return forum_of(db.session.scalars(select(EventRow).filter_by(name=name).order_by(EventRow.id)).all()[0].subject)


def _appeal(forum: Forum, now: datetime, text: str) -> int:
    """On the evening of the latest round."""
    latest, party = to_file(forum, now)[0], CaseParty(forum.respondents()[0].name)
    sent = min(now, (latest.opens_at or now) + timedelta(hours=17))
    return filing.record(SYSTEM, forum.about, latest.key, party, text, posted_at=sent).id
