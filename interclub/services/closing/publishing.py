"""Storing a decision and, in a closed season, publishing what follows from it."""

from collections.abc import Iterator
from dataclasses import replace

from interclub.language import closing as words
from interclub.rules.league.decision import (
    Decision,
    DecisionKind,
    Entitlement,
    Placing,
    Revision,
    next_number,
    published,
    since_closing,
)
from interclub.services.closing.state import Closing, subject
from interclub.services.matchday import to_tell
from interclub.services.money.ledger import settle_prizes
from interclub.services.write import Write
from interclub.store.closing import add_decision
from interclub.store.seasons import teams_of

#: A club's entitlement, and the placings of its teams.
Share = tuple[Entitlement, list[Placing]]


def append(write: Write, closing: Closing, draft: Decision, *, publish: bool = True) -> Closing:
    """Numbers, dates and audits it. The caller has authorised it. Of several at once, only the last need `publish`."""
    decision = replace(draft, number=next_number(closing.decisions), at=write.now)
    before, after = published(closing.decisions), closing.after(decision)
    if (
        publish
        and since_closing(after.decisions)
        and decision.kind is not DecisionKind.FINALISE
        and after.preview.revision != before
    ):
        decision = replace(decision, revision=after.preview.revision)
    add_decision(closing.row, decision, write.actor.user_id)
    write.audit(subject(closing.row), "closing-decision", after={"number": decision.number})
    if revision := decision.revision:
        settle_prizes(write, closing.row, {one.team: one.prize for one in revision.placings if one.prize})
        tell_clubs(write, closing, "closing-revised" if before else "closing-closed", revision, before)
    return closing.after(decision)


def tell_clubs(
    write: Write, closing: Closing, template: str, revision: Revision, known: Revision | None = None
) -> None:
    """Each club hears of its own teams, unless nothing about them differs from what is `known`."""
    teams = teams_of(closing.row)
    unchanged = list(_shares(closing, known)) if known else []
    for entitlement, placings in _shares(closing, revision):
        if (entitlement, placings) not in unchanged:
            people = to_tell(*(teams[placing.team] for placing in placings))
            write.mail(people, template, season=closing.row, entitlement=entitlement, placings=placings, words=words)


def _shares(closing: Closing, revision: Revision) -> Iterator[Share]:
    teams = closing.season.teams
    for entitlement in revision.entitlements:
        if placings := [one for one in revision.placings if teams[one.team].club_id == entitlement.club_id]:
            yield entitlement, placings
