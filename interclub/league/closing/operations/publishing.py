"""Storing a decision and, in a closed season, publishing what follows from it."""

from collections.abc import Iterator
from dataclasses import replace

from interclub.core.database import db
from interclub.core.write import Write
from interclub.finance.operations.ledger import settle_prizes
from interclub.league.access import recipients
from interclub.league.closing.models import (
    DECISION_FIELDS,
    PLACING_FIELDS,
    DecisionRow,
    EntitlementRow,
    PlacingRow,
    team_names,
)
from interclub.league.closing.queries import Closing, subject
from interclub.league.labels import closing as words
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
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, teams_of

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
            people = recipients(*(teams[placing.team] for placing in placings))
            season_mail(write, closing.row, people, template, entitlement=entitlement, placings=placings, words=words)


def _shares(closing: Closing, revision: Revision) -> Iterator[Share]:
    teams = closing.season.teams
    for entitlement in revision.entitlements:
        if placings := [one for one in revision.placings if teams[one.team].club_id == entitlement.club_id]:
            yield entitlement, placings


def add_decision(season: SeasonRow, decision: Decision, author_id: int | None) -> None:
    ids = {name: team_id for team_id, name in team_names(season).items()}
    row = DecisionRow(
        season_id=season.id,
        author_id=author_id,
        team_id=ids.get(decision.team or ""),
        rival_ids=tuple(ids[name] for name in decision.rivals),
        **{name: getattr(decision, name) for name in DECISION_FIELDS},
    )
    db.session.add(row)
    db.session.flush()
    if revision := decision.revision:
        for position, placing in enumerate(revision.placings):
            figures = {name: getattr(placing, name) for name in PLACING_FIELDS}
            db.session.add(PlacingRow(decision_id=row.id, position=position, team_id=ids[placing.team], **figures))
        for one in revision.entitlements:
            db.session.add(
                EntitlementRow(decision_id=row.id, club_id=one.club_id, divisions=one.divisions, cap=one.cap)
            )
